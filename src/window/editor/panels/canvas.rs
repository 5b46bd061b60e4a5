//! The draft, the verdict's marks on it, and the mouse.

use egui::{Color32, PointerButton, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use engine::Puzzle;
use engine::sokoban::design::{Area, Point};

use super::Shown;
use crate::draw::sokoban::Sheet;
use crate::draw::{Canvas, CellGrid, Marks, Palette};
use crate::timeline::Frame;
use crate::window::editor::verdict::Verdict;
use crate::window::editor::{AnyDraft, Gesture};
use crate::window::panels::PanelContext;
use crate::window::panels::board::camera::Camera;
use crate::window::panels::legend::Item;
use crate::window::session::Zoom;
use crate::window::widgets::icons::Icon;

#[derive(Default)]
pub struct DraftCanvas {
    zoom: Option<Zoom>,
    /// The factor by which a key or a menu has asked to zoom.
    pub zoom_request: Option<f32>,
    /// Where the draft was last painted.
    pub grid: Option<CellGrid>,
    /// Where the pointer last was, while a button is down.
    held_at: Option<Point>,
}

/// The points that the verdict tints, each with their colour and its meaning.
fn tints<'a>(palette: &Palette, verdict: &'a Verdict) -> [(&'a [Point], Color32, &'static str); 3] {
    let idle = |strength| palette.corral.gamma_multiply(strength);
    [
        (&verdict.at_fault, palette.bad.gamma_multiply(0.45), tr!("At fault")),
        (&verdict.needless_boxes, idle(0.7), tr!("The solution never pushes this box")),
        (&verdict.unused_squares, idle(0.2), tr!("The solution never comes here")),
    ]
}

pub fn legend(palette: &Palette, editor: &Shown<'_>) -> Vec<Item> {
    let verdict = editor.judge.verdict();
    let tinted = tints(palette, verdict).into_iter().filter(|(points, ..)| !points.is_empty());
    let mut items: Vec<_> =
        tinted.map(|(_, color, meaning)| (Icon::Square, color, meaning)).collect();
    if !verdict.dead_squares.is_empty() {
        items.push((Icon::Cross, palette.bad, tr!("No box gets from here to a goal")));
    }
    if editor.test.is_none() { items } else { Vec::new() }
}

impl DraftCanvas {
    pub fn ui(&mut self, ui: &mut Ui, cx: &PanelContext<'_>, editor: &Shown<'_>) -> Vec<Gesture> {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("Draft")));
        let (area, (columns, rows)) = (editor.sheet.canvas, editor.sheet.canvas.size());
        let extent = vec2(columns as f32, rows as f32);
        let mut camera = Camera::new(room.shrink2(vec2(16.0, 4.0)), extent, self.zoom);
        if let Some(factor) = self.zoom_request.take() {
            camera.zoom_by(factor);
        }
        camera.follow_pointer(ui, &response, response.dragged_by(PointerButton::Middle));
        let grid = *self.grid.insert(camera.grid(ui.pixels_per_point()));
        self.zoom = camera.zoom();

        let canvas = Canvas { painter: &ui.painter_at(room), grid, palette: cx.palette };
        let hovered = response.hover_pos().and_then(|point| grid.cell_at(point));
        match editor.sheet.draft() {
            AnyDraft::Level(draft) => {
                let verdict = editor.judge.verdict();
                let tints = tints(cx.palette, verdict).map(|(points, color, _)| (points, color));
                Sheet { draft, area, dead_squares: &verdict.dead_squares, tints }.paint(&canvas);
            }
            AnyDraft::Board(board) => {
                let (puzzle, mut marks) = (Puzzle::from(board.clone()), Marks::default());
                marks.rotation.chosen = editor.sheet.chosen_op();
                marks.rotation.hovered = hovered;
                canvas.paint(&puzzle, &Frame::still(puzzle.start()), &marks);
            }
        }
        let cell = |point: Point| {
            let Point { x, y } = point.moved(-area.min.x, -area.min.y);
            grid.cell_rect((x.max(0) as usize, y.max(0) as usize))
        };
        let outline = |rect: Rect, fill: Color32, color: Color32| {
            canvas.painter.rect(rect, 3, fill, (2.0, color), StrokeKind::Inside)
        };
        let Palette { accent, text, .. } = *cx.palette;
        if let Some(Area { min, max }) = editor.sheet.selection() {
            outline(cell(min).union(cell(max)), accent.gamma_multiply(0.15), accent);
        }
        if let Some(cursor) = editor.sheet.cursor {
            outline(cell(cursor), Color32::TRANSPARENT, text);
        }
        if let Some(hovered) = hovered {
            outline(grid.cell_rect(hovered), Color32::TRANSPARENT, accent.gamma_multiply(0.5));
        }
        self.follow_pointer(&response, grid, area)
    }

    /// It reads the raw events, so that a press and its release in one frame still make a stroke.
    fn follow_pointer(&mut self, response: &Response, grid: CellGrid, area: Area) -> Vec<Gesture> {
        let mut gestures = Vec::new();
        let point = |position| {
            let (x, y) = grid.nearest_cell(position);
            area.min.moved(x as i32, y as i32)
        };
        let is_ours =
            response.is_pointer_button_down_on() || response.interact_pointer_pos().is_some();
        for event in response.ctx.input(|input| input.events.clone()) {
            let gesture = match (event, self.held_at) {
                (egui::Event::PointerButton { pos, button, pressed: true, .. }, None)
                    if is_ours
                        && button != PointerButton::Middle
                        && grid.rect().intersect(response.rect).contains(pos) =>
                {
                    let erases = button == PointerButton::Secondary;
                    Gesture::Press { at: *self.held_at.insert(point(pos)), erases }
                }
                (egui::Event::PointerMoved(pos), Some(last)) if point(pos) != last => {
                    Gesture::Drag(*self.held_at.insert(point(pos)))
                }
                (egui::Event::PointerButton { pressed: false, .. }, Some(_)) => {
                    self.held_at = None;
                    Gesture::Release
                }
                _ => continue,
            };
            gestures.push(gesture);
        }
        gestures
    }
}
