//! The scrub bar's chart of the score over a solution's steps.

use egui::{Color32, Mesh, Painter, Pos2, Rect, Vec2, pos2};

/// The part of the plane from the origin to `extent`, shown in `rect`.
#[derive(Clone, Copy)]
pub(super) struct Chart {
    pub rect: Rect,
    pub extent: Vec2,
}

impl Chart {
    pub fn point(&self, x: f32, y: f32) -> Pos2 {
        let share = Vec2::new(x, y) / self.extent.max(Vec2::splat(f32::EPSILON));
        self.rect.lerp_inside(Vec2::new(share.x, 1.0 - share.y))
    }

    /// The curve through `value` at 0, 1, 2… `last`, with no more points than can be seen.
    pub fn curve(&self, last: usize, value: impl Fn(usize) -> f32) -> Vec<Pos2> {
        let stride = (self.extent.x / self.rect.width().max(1.0) * 2.0).ceil().max(1.0) as usize;
        let places = (0..last).step_by(stride).chain([last]);
        places.map(|place| self.point(place as f32, value(place))).collect()
    }

    /// Fills the area under `curve` with a colour that fades towards the axis.
    pub fn shade(&self, painter: &Painter, curve: &[Pos2], color: Color32) {
        let mut mesh = Mesh::default();
        for (index, &point) in curve.iter().enumerate() {
            let height = (self.rect.bottom() - point.y) / self.rect.height();
            mesh.colored_vertex(point, color.gamma_multiply(0.06 + 0.3 * height.max(0.0)));
            mesh.colored_vertex(pos2(point.x, self.rect.bottom()), color.gamma_multiply(0.06));
            if let Some(before) = (2 * index as u32).checked_sub(2) {
                mesh.add_triangle(before, before + 1, before + 2);
                mesh.add_triangle(before + 1, before + 2, before + 3);
            }
        }
        painter.add(mesh);
    }
}
