//! The board: zooming, panning, and playing with the mouse.

use egui::{
    Align2, CursorIcon, Label, PointerButton, Rect, Response, RichText, Role, ScrollArea, Sense,
    Ui, Vec2, WidgetInfo, vec2,
};

use super::PanelContext;
use super::widgets::{self, strong};
use crate::collection::Invalid;
use crate::draw::{self, Canvas, CellGrid, Marks, strong_font};
use crate::puzzle::{Move, Puzzle};
use crate::rotation::Op;
use crate::sokoban::Square;
use crate::timeline::Frame;
use crate::workspace::{BoardView, Command, Overlay};

const MARGIN: Vec2 = vec2(20.0, 10.0);
/// A small puzzle does not fill a large window with cells larger than this, in points.
const LARGEST_CELL: f32 = 110.0;

#[derive(Default)]
pub(super) struct BoardPanel {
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
        let mut marks = Marks::default();
        marks.rotation.tint = cx.workspace.settings().overlays.contains(&Overlay::PartnerDistance);
        match view.puzzle() {
            _ if watched.is_some() => {
                if response.clicked() {
                    cx.send(Command::Watch(false));
                }
            }
            Puzzle::Sokoban(_) => marks.sokoban = handle_sokoban(cx, view, &response, grid),
            Puzzle::Rotation(_) => self.handle_rotation(cx, &response, grid, &mut marks),
        }
        let is_watching = watched.is_some();
        let frame = watched.map_or_else(|| view.timeline().frame(), Frame::still);
        let canvas = Canvas { painter: &ui.painter_at(area), grid, palette: cx.palette };
        canvas.paint(view.puzzle(), &frame, &marks);

        let caption = match (marks.rotation.chosen, marks.rotation.hovered) {
            _ if is_watching => Some("The search's best position".to_owned()),
            (Some(Op { x, y, n, .. }), _) => Some(format!("x {x}, y {y}, n {n}")),
            (None, Some((x, y))) => Some(format!("x {x}, y {y}")),
            (None, None) => None,
        };
        if let Some(caption) = caption {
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

    fn handle_rotation(
        &mut self,
        cx: &mut PanelContext<'_>,
        response: &Response,
        grid: CellGrid,
        marks: &mut Marks<'_>,
    ) {
        if response.drag_started_by(PointerButton::Primary) {
            self.anchor = pressed_cell(response, grid);
        }
        let pointer = response.interact_pointer_pos().map(|point| grid.nearest_cell(point));
        let size = (grid.rect().width() / grid.cell).round() as usize;
        let chosen = self.anchor.zip(pointer).and_then(|(from, to)| square_between(from, to, size));
        marks.rotation.chosen = chosen;
        if self.anchor.is_none() {
            marks.rotation.hovered = response.hover_pos().and_then(|point| grid.cell_at(point));
        }
        if response.drag_stopped() {
            self.anchor = None;
            chosen.into_iter().for_each(|op| cx.send(Command::Move(Move::Rotation(op))));
        }
    }
}

/// The cell in which the current drag began.
fn pressed_cell(response: &Response, grid: CellGrid) -> Option<(usize, usize)> {
    grid.cell_at(response.ctx.input(|input| input.pointer.press_origin())?)
}

/// The square with one corner in `anchor` that reaches towards `to` and stays on the board.
fn square_between(anchor: (usize, usize), to: (usize, usize), size: usize) -> Option<Op> {
    let goes_back = |from: usize, to: usize| to < from || from + 1 == size;
    let room = |from: usize, to: usize| if goes_back(from, to) { from } else { size - 1 - from };
    let reach = anchor.0.abs_diff(to.0).max(anchor.1.abs_diff(to.1));
    let reach = reach.min(room(anchor.0, to.0)).min(room(anchor.1, to.1));
    let start = |from: usize, to: usize| if goes_back(from, to) { from - reach } else { from };
    (reach > 0).then(|| Op::new(start(anchor.0, to.0), start(anchor.1, to.1), reach + 1))
}

/// A click on the floor walks there. A box is dragged, or clicked and then sent with a second click.
fn handle_sokoban<'a>(
    cx: &mut PanelContext<'_>,
    view: &'a BoardView,
    response: &Response,
    grid: CellGrid,
) -> draw::sokoban::Marks<'a> {
    let square = |(x, y): (usize, usize)| Square::new(x as u16, y as u16);
    let pointer = response.interact_pointer_pos().or(response.hover_pos());
    let pointed = pointer.and_then(|point| grid.cell_at(point)).map(square);
    let has_box = |square| view.sokoban().is_some_and(|(_, position)| position.has_box(square));
    let grabbed = view.grabbed();
    let destinations = grabbed.map_or(&[][..], |routes| routes.destinations());
    let target = pointed.filter(|square| destinations.contains(square));
    if response.drag_started_by(PointerButton::Primary) {
        let pressed = pressed_cell(response, grid).map(square).filter(|&square| has_box(square));
        pressed.into_iter().for_each(|square| cx.send(Command::Grab(Some(square))));
    } else if response.clicked() || (response.drag_stopped() && grabbed.is_some()) {
        cx.send(match (target, pointed, grabbed) {
            (Some(target), ..) => Command::PushTo(target),
            (None, Some(square), None) if !has_box(square) => Command::WalkTo(square),
            (None, _, Some(routes)) if pointed == Some(routes.origin()) || !response.clicked() => {
                Command::Grab(None)
            }
            (None, ..) => Command::Grab(pointed),
        });
    }
    if pointed.is_some_and(has_box) || target.is_some() {
        response.ctx.set_cursor_icon(CursorIcon::PointingHand);
    }
    let overlays = view.overlays();
    draw::sokoban::Marks {
        dead_squares: &overlays.dead_squares,
        corrals: &overlays.corrals,
        matching: &overlays.matching,
        packing_order: &overlays.packing_order,
        deadlocked: overlays.deadlock.as_ref().map_or(&[], |deadlock| &deadlock.boxes),
        losing_push: view.losing_push(),
        destinations,
        framed: [grabbed.map(|routes| routes.origin()), target],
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_in_any_direction_gives_a_square_on_the_board() {
        assert_eq!(square_between((1, 1), (2, 3), 6), Some(Op::new(1, 1, 3)));
        assert_eq!(square_between((4, 3), (2, 2), 6), Some(Op::new(2, 1, 3)));
        assert_eq!(square_between((0, 4), (5, 5), 6), Some(Op::new(0, 4, 2)));
        assert_eq!(square_between((5, 5), (4, 5), 6), Some(Op::new(4, 4, 2)));
        assert_eq!(square_between((2, 2), (2, 2), 6), None);
    }
}
