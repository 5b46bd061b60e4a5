//! The board: zooming, panning, and playing with the mouse.

use egui::{
    Align2, Label, Rect, Response, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo, vec2,
};

use crate::collection::Invalid;
use crate::draw::{self, Canvas, CellGrid, Marks, strong_font};
use crate::gui::PanelContext;
use crate::gui::games::{self, Pointer};
use crate::gui::widgets::{self, strong};
use crate::timeline::Frame;
use crate::workspace::{BoardView, Command, Overlay};

const MARGIN: Vec2 = vec2(20.0, 10.0);
/// A small puzzle does not fill a large window with cells larger than this, in points.
const LARGEST_CELL: f32 = 110.0;

#[derive(Default)]
pub(crate) struct BoardPanel {
    /// The side of a cell, while it is larger than fits.
    zoomed_cell: Option<f32>,
    /// From the middle of the panel to the middle of the board.
    pan: Vec2,
    /// The document and the entry that the zoom belongs to.
    subject: (u64, usize),
    /// Where the board was last painted.
    pub grid: Option<CellGrid>,
    /// The cell in which the pointer went down, while a square is being dragged out.
    anchor: Option<(usize, usize)>,
}

impl BoardPanel {
    /// A factor too small to fit, such as 0, shows the whole board.
    pub fn zoom_by(&mut self, factor: f32) {
        let Some(grid) = self.grid else { return };
        let cell = self.zoomed_cell.unwrap_or(grid.cell);
        let zoomed = (cell * factor).min(LARGEST_CELL * 1.5);
        (self.zoomed_cell, self.pan) = (Some(zoomed), self.pan * zoomed / cell);
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let workspace = cx.workspace;
        let Some(document) = workspace.document() else { return };
        let subject = (document.edition(), workspace.selected());
        if subject != self.subject {
            *self = Self { subject, ..Self::default() };
        }
        match (workspace.view(), &document.entries()[workspace.selected()].puzzle) {
            (Some(view), _) => self.board_ui(ui, cx, view),
            (None, Err(invalid)) => invalid_ui(ui, cx, invalid),
            (None, Ok(_)) => {}
        }
    }

    fn board_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
        let sense = Sense::CLICK | Sense::DRAG;
        let (area, response) = ui.allocate_exact_size(ui.available_size(), sense);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Board"));
        let grid = self.place(ui, &response, view);
        let watched = cx.workspace.watched_position();
        let mut pointer = Pointer {
            response: &response,
            grid,
            anchor: &mut self.anchor,
            command: None,
            caption: None,
        };
        let game = games::of(view.puzzle().kind());
        let mut marks = Marks::default();
        marks.rotation.tint = cx.workspace.settings().overlays.contains(&Overlay::PartnerDistance);
        if watched.is_some() {
            pointer.command = response.clicked().then_some(Command::Watch(false));
            pointer.caption = Some("The search's best position".to_owned());
        } else {
            (game.follow_pointer)(view, &mut pointer, &mut marks);
        }
        pointer.command.into_iter().for_each(|command| cx.send(command));
        let frame = watched.map_or_else(|| view.timeline().frame(), Frame::still);
        let canvas = Canvas { painter: &ui.painter_at(area), grid, palette: cx.palette };
        canvas.paint(view.puzzle(), &frame, &marks);

        if let Some(caption) = pointer.caption {
            caption_ui(ui, grid.rect().intersect(area), caption);
        }
    }

    /// Follows the wheel and the drags that pan, and says where the board now lies.
    fn place(&mut self, ui: &Ui, response: &Response, view: &BoardView) -> CellGrid {
        let (area, extent) = (response.rect, draw::extent(view.puzzle()));
        let room = area.size() - 2.0 * MARGIN;
        let fitting = CellGrid::fitting_cell(extent, room).min(LARGEST_CELL);
        let wheel = |input: &egui::InputState| (input.smooth_scroll_delta.y / 250.0).exp();
        let factor = ui.input(|input| input.zoom_delta() * wheel(input));
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            // Zooming about the pointer keeps the cell under it in place.
            self.pan -= pointer - area.center();
            self.zoom_by(factor);
            self.pan += pointer - area.center();
        }
        let is_playing = view.grabbed().is_some() || self.anchor.is_some();
        if response.dragged() && !is_playing && !response.drag_started() {
            self.pan += response.drag_delta();
        }
        self.zoomed_cell = self.zoomed_cell.filter(|&cell| cell > fitting);
        let cell = self.zoomed_cell.unwrap_or(fitting);
        let slack = ((extent * cell - room) / 2.0).max(Vec2::ZERO);
        self.pan = self.pan.clamp(-slack, slack);
        *self.grid.insert(CellGrid::new(
            extent,
            area.center() + self.pan,
            cell,
            ui.pixels_per_point(),
        ))
    }
}

/// A small tag on the board's top edge.
fn caption_ui(ui: &Ui, board: Rect, text: String) {
    let (palette, mut painter) = (widgets::palette(ui), ui.painter().clone());
    let galley = painter.layout_no_wrap(text, strong_font(11.5), palette.panel);
    let padding = vec2(9.0, 3.0);
    let anchor = board.center_top() - vec2(0.0, 8.0);
    let tag = Align2::CENTER_CENTER.anchor_size(anchor, galley.size() + 2.0 * padding);
    painter.set_clip_rect(tag);
    painter.rect_filled(tag, tag.height() / 2.0, palette.text);
    painter.galley(tag.min + padding, galley, palette.panel);
}

fn invalid_ui(ui: &mut Ui, cx: &PanelContext<'_>, invalid: &Invalid) {
    egui::Frame::new().inner_margin(16).show(ui, |ui| {
        widgets::card(ui, cx.palette.wash(cx.palette.bad), |ui| {
            ui.label(strong("This level cannot be played", 13.0).color(cx.palette.bad));
            ui.label(invalid.to_string());
        });
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let picture = RichText::new(&invalid.picture).monospace().size(18.0);
            ui.add(Label::new(picture).extend().selectable(true));
        });
    });
}
