//! The board, and playing on it with the mouse.

pub mod camera;
mod caption;
mod side_by_side;
mod wheel;

use egui::{Label, Painter, Response, RichText, Role, ScrollArea, Sense, Ui, Vec2, WidgetInfo};
use engine::Invalid;

use crate::draw::{self, Canvas, CellGrid, Marks, rulers};
use crate::timeline::Frame;
use crate::window::action::Action;
use crate::window::games::{self, Pointer};
use crate::window::panels::PanelContext;
use crate::window::session::{BoardCommand, BoardView, Overlay, WatchedMoment};
use crate::window::text;
use crate::window::widgets::{self, strong};
use camera::Camera;
use wheel::Wheel;

#[derive(Default)]
pub struct BoardPanel {
    /// The document and the entry on the board. The panel is reset when they change.
    subject: (u64, usize),
    /// The factor by which a key or a menu has asked to zoom.
    pub zoom_request: Option<f32>,
    /// Where the board was last painted.
    pub grid: Option<CellGrid>,
    /// Where the player was in the last frame, in cells.
    focus: Option<Vec2>,
    /// The cell in which the pointer went down, while a square is being dragged out.
    anchor: Option<(usize, usize)>,
    wheel: Wheel,
}

impl BoardPanel {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let session = cx.session;
        let Some(document) = session.document() else { return };
        let subject = (document.identity(), session.selected());
        if subject != self.subject {
            *self = Self { subject, ..Self::default() };
        }
        match (session.view(), &document.entries()[session.selected()].puzzle) {
            (Some(view), _) => self.board_ui(ui, cx, view),
            (None, Err(invalid)) => invalid_ui(ui, cx, invalid),
            (None, Ok(_)) => {}
        }
    }

    pub fn board_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView) {
        let (watched, settings) = (cx.watched, &cx.session.settings);
        let compared = view.compared().filter(|_| watched.is_none());
        if let Some((_, other)) = compared {
            side_by_side::bar_ui(ui, cx, view, other);
        }
        let (whole, _) = ui.allocate_exact_size(ui.available_size(), Sense::hover());
        let halves = side_by_side::halves(whole, shown_extent(view));
        let area = if compared.is_some() { halves[0] } else { whole };
        let response = ui.interact(area, ui.scope_id().with("board"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("Board")));
        let frame =
            watched.map_or_else(|| view.frame(), |it| Frame::still(it.moment.position.clone()));
        let game = games::of(view.puzzle().kind());
        let focus = (game.focus)(&frame).filter(|_| settings.follow_player && watched.is_none());
        let grid = self.place(ui, cx, &response, view, focus);
        let anchor = &mut self.anchor;
        let mut pointer =
            Pointer { response: &response, grid, anchor, request: None, caption: None };
        let mut marks = lasting_marks(cx);
        if let Some(WatchedMoment { moment, .. }) = &watched {
            if response.clicked() {
                cx.send(BoardCommand::Watch(false));
            }
            let seconds = format!("{:.1}", moment.seconds);
            pointer.caption = Some(match view.moment {
                Some((run, _)) => tr!("Run {run}: its best position at {seconds} s", run, seconds),
                None => tr!("The search's best position").to_owned(),
            });
        } else {
            (game.follow_pointer)(view, &mut pointer, &mut marks);
            for action in self.wheel.actions(&response, view.mode()) {
                cx.send(action);
            }
        }
        if let Some(request) = pointer.request {
            cx.send(request);
        }
        let canvas = Canvas { painter: &ui.painter_at(area), grid, palette: cx.palette };
        let inside = paint_board(cx, &canvas, view, &frame, &marks);
        if let Some(WatchedMoment { moment, deadlocks }) = &watched {
            let hovered = response.hover_pos().and_then(|point| grid.cell_at(point));
            let canvas = Canvas { painter: &inside, ..canvas };
            canvas.paint_heat(&moment.heat);
            canvas.paint_deadlocks(deadlocks, hovered.map(|(x, y)| (x as u16, y as u16)));
        }
        if let Some((id, other)) = compared {
            let (own, grid) = (view.timeline(), grid.translated(halves[1].min - area.min));
            let second = Canvas { painter: &ui.painter_at(halves[1]), grid, palette: cx.palette };
            paint_board(cx, &second, view, &other.frame_at(own.playhead()), &lasting_marks(cx));
            let (shown, compared) = (cx.session.shown_solution(), cx.session.solution(*id));
            side_by_side::paint_title(ui, &canvas, shown, own, own.cursor(), cx.palette.accent);
            side_by_side::paint_title(
                ui,
                &second,
                compared,
                other,
                own.cursor(),
                cx.palette.warning,
            );
        }
        if let Some(text) = pointer.caption {
            caption::paint(&Canvas { painter: &inside, ..canvas }, text, response.hover_pos());
        }
    }

    /// Moves the camera, and says where the board now lies.
    fn place(
        &mut self,
        ui: &Ui,
        cx: &mut PanelContext<'_>,
        response: &Response,
        view: &BoardView,
        focus: Option<Vec2>,
    ) -> CellGrid {
        let (area, extent) = (response.rect, shown_extent(view));
        let mut room = area.shrink(draw::overhang(CellGrid::fitting_cell(extent, area.size())));
        if cx.is_on(Action::Coordinates) == Some(true) {
            room.min += rulers::thickness(extent);
        }
        let mut camera = Camera::new(room, extent, view.zoom);
        camera.has_wheel = false;
        let before = camera.zoom();
        let factor = self.zoom_request.take().inspect(|&factor| camera.zoom_by(factor));
        camera.follow_pointer(ui, response, view.grabbed().is_none() && self.anchor.is_none());
        // The camera follows only a player who moves, so that the user can pan elsewhere.
        let has_moved =
            std::mem::replace(&mut self.focus, focus).is_some_and(|it| Some(it) != focus);
        if let Some(focus) = focus.filter(|_| has_moved || factor.is_some()) {
            camera.keep_in_view(view.orientation.place_on_screen(focus, extent));
        }
        if camera.zoom() != before || factor.is_some() {
            cx.send(BoardCommand::Zoom(camera.zoom()));
        }
        *self.grid.insert(camera.grid(ui.pixels_per_point()).oriented(view.orientation))
    }
}

/// The columns and rows that the board takes on the screen.
fn shown_extent(view: &BoardView) -> Vec2 {
    view.orientation.extent_on_screen(draw::extent(view.puzzle()))
}

/// What the settings put on every board, whatever its position.
fn lasting_marks<'a>(cx: &PanelContext<'a>) -> Marks<'a> {
    let mut marks = Marks { skin: cx.session.skin.as_ref(), ..Marks::default() };
    marks.rotation.tint = cx.session.settings.overlays.contains(&Overlay::PartnerDistance);
    marks
}

/// Returns a painter that cannot reach the rulers.
fn paint_board(
    cx: &PanelContext<'_>,
    canvas: &Canvas<'_>,
    view: &BoardView,
    frame: &Frame,
    marks: &Marks<'_>,
) -> Painter {
    let mut painter = canvas.painter.clone();
    if cx.is_on(Action::Coordinates) == Some(true) {
        painter.shrink_clip_rect(rulers::paint(canvas, view.puzzle(), frame, marks));
    }
    Canvas { painter: &painter, ..*canvas }.paint(view.puzzle(), frame, marks);
    painter
}

fn invalid_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, invalid: &Invalid) {
    egui::Frame::new().inner_margin(16).show(ui, |ui| {
        widgets::card(ui, cx.palette.wash(cx.palette.bad), |ui| {
            ui.label(strong(tr!("This level cannot be played"), 13.0).color(cx.palette.bad));
            ui.label(text::of(invalid));
            ui.horizontal(|ui| {
                for action in [Action::EditPuzzle, Action::NameSymbols] {
                    cx.add_for(ui, action, egui::Button::new(action.label()));
                }
            });
        });
        ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            let picture = RichText::new(&invalid.picture).monospace().size(18.0);
            ui.add(Label::new(picture).extend().selectable(true));
        });
    });
}
