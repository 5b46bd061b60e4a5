//! Where the board lies in its panel: zooming, panning, and following the player.

use egui::{Rect, Response, Ui, Vec2};

use crate::draw::CellGrid;
use crate::window::session::Zoom;

/// A small puzzle does not fill a large window with cells larger than this, in points.
const LARGEST_CELL: f32 = 110.0;
/// A followed player stays within this share of the panel, about its middle.
const FOLLOW_SHARE: f32 = 0.5;

pub struct Camera {
    /// The part of the panel that the board may fill.
    room: Rect,
    /// Columns and rows.
    extent: Vec2,
    fitting_cell: f32,
    cell: f32,
    pan: Vec2,
    /// Whether the wheel zooms by itself. With Ctrl it always does.
    pub has_wheel: bool,
}

impl Camera {
    pub fn new(room: Rect, extent: Vec2, zoom: Option<Zoom>) -> Self {
        let fitting_cell = CellGrid::fitting_cell(extent, room.size()).min(LARGEST_CELL);
        let Zoom { cell, pan } = zoom.unwrap_or(Zoom { cell: fitting_cell, pan: [0.0; 2] });
        Self {
            room,
            extent,
            fitting_cell,
            cell: cell.max(fitting_cell),
            pan: pan.into(),
            has_wheel: true,
        }
    }

    /// A factor too small to fit, such as 0, shows the whole board.
    pub fn zoom_by(&mut self, factor: f32) {
        let cell = (self.cell * factor).clamp(self.fitting_cell, LARGEST_CELL * 1.5);
        (self.cell, self.pan) = (cell, self.pan * cell / self.cell);
    }

    /// Follows the wheel, a pinch, and a drag if that `pans`.
    pub fn follow_pointer(&mut self, ui: &Ui, response: &Response, pans: bool) {
        let scrolled = if self.has_wheel { ui.input(|it| it.smooth_scroll_delta.y) } else { 0.0 };
        let factor = ui.input(|input| input.zoom_delta()) * (scrolled / 250.0).exp();
        if let Some(pointer) = response.hover_pos().filter(|_| factor != 1.0) {
            // Zooming about the pointer keeps the cell under it in place.
            self.pan -= pointer - self.room.center();
            self.zoom_by(factor);
            self.pan += pointer - self.room.center();
        }
        if response.dragged() && pans && !response.drag_started() {
            self.pan += response.drag_delta();
        }
    }

    /// Pans as little as it takes to have `place`, in cells, near the middle.
    pub fn keep_in_view(&mut self, place: Vec2) {
        let centred = (self.extent / 2.0 - place) * self.cell;
        let leeway = self.room.size().max(Vec2::ZERO) * FOLLOW_SHARE / 2.0;
        self.pan = self.pan.clamp(centred - leeway, centred + leeway);
    }

    fn bounded_pan(&self) -> Vec2 {
        let slack = ((self.extent * self.cell - self.room.size()) / 2.0).max(Vec2::ZERO);
        self.pan.clamp(-slack, slack)
    }

    pub fn zoom(&self) -> Option<Zoom> {
        (self.cell > self.fitting_cell)
            .then(|| Zoom { cell: self.cell, pan: self.bounded_pan().into() })
    }

    pub fn grid(&self, pixels_per_point: f32) -> CellGrid {
        let center = self.room.center() + self.bounded_pan();
        CellGrid::new(self.extent, center, self.cell, pixels_per_point)
    }
}
