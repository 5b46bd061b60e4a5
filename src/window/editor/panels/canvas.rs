//! The draft, the verdict's marks on it, and the mouse.

use egui::{Color32, PointerButton, Rect, Response, Role, Sense, StrokeKind, Ui, WidgetInfo, vec2};
use engine::Puzzle;
use engine::sokoban::design::{Area, Point};

use super::Shown;
use crate::draw::sokoban::Sheet;
use crate::draw::{Canvas, CellGrid, Marks, Palette};
use crate::timeline::Frame;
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

fn tints<'a>(palette: &Palette, editor: &Shown<'a>) -> [(&'a [Point], Color32); 3] {
    let verdict = editor.judge.verdict();
    [
        (&verdict.at_fault, palette.bad.gamma_multiply(0.45)),
        (&verdict.needless_boxes, palette.corral.gamma_multiply(0.7)),
        (&verdict.unused_squares, palette.corral.gamma_multiply(0.2)),
    ]
}

pub fn legend(palette: &Palette, editor: &Shown<'_>) -> Vec<Item> {
    let meanings = [
        tr!("At fault"),
        tr!("The solution never pushes this box"),
        tr!("The solution never comes here"),
    ];
    let tinted = tints(palette, editor)
        .into_iter()
        .zip(meanings)
        .filter(|((points, _), _)| !points.is_empty());
    let dead = editor.judge.verdict().dead_squares.first().and(Some((
        Icon::Cross,
        palette.bad,
        tr!("No box gets from here to a goal"),
    )));
    let items = tinted.map(|((_, color), meaning)| (Icon::Square, color, meaning)).chain(dead);
    items.filter(|_| editor.test.is_none()).collect()
}

impl DraftCanvas {
    pub fn ui(&mut self, ui: &mut Ui, cx: &PanelContext<'_>, editor: &Shown<'_>) -> Vec<Gesture> {
        let (room, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, tr!("Draft")));
        let (area, (columns, rows)) = (editor.sheet.canvas, editor.sheet.canvas.size());
        let mut camera = Camera::new(
            room.shrink2(vec2(16.0, 4.0)),
            vec2(columns as f32, rows as f32),
            self.zoom,
        );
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
                let (dead_squares, tints) =
                    (&editor.judge.verdict().dead_squares[..], tints(cx.palette, editor));
                Sheet { draft, area, dead_squares, tints }.paint(&canvas);
            }
            AnyDraft::Board(board) => {
                let (puzzle, mut marks) = (Puzzle::from(board.clone()), Marks::default());
                (marks.rotation.chosen, marks.rotation.hovered) =
                    (editor.sheet.chosen_op(), hovered);
                canvas.paint(&puzzle, &Frame::still(puzzle.start()), &marks);
            }
        }
        let cell = |point: Point| {
            grid.cell_rect((
                (point.x - area.min.x).max(0) as usize,
                (point.y - area.min.y).max(0) as usize,
            ))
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
                    Gesture::Press {
                        at: *self.held_at.insert(point(pos)),
                        erases: button == PointerButton::Secondary,
                    }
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
