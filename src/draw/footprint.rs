//! Paints where a search has been at work, over the board.

use std::collections::BTreeMap;
use std::sync::Arc;

use egui::{StrokeKind, vec2};
use engine::Cell;

use super::Canvas;

impl Canvas<'_> {
    /// The tint grows as the root of the count, so that rare cells still show beside common ones.
    pub fn paint_heat(&self, heat: &[(Cell, u32)]) {
        let most = heat.iter().map(|&(_, count)| count).max().unwrap_or(1) as f32;
        for &(cell, count) in heat {
            let strength = 0.42 * (count as f32 / most).sqrt();
            let tint = self.palette.corral.gamma_multiply(strength);
            self.painter.rect_filled(self.cell_rect(cell), 0.0, tint);
        }
    }

    /// A dot on each cell grows with the number of deadlocks that it is part of. The smallest
    /// deadlock on the `hovered` cell is drawn whole.
    pub fn paint_deadlocks(&self, deadlocks: &[Arc<[Cell]>], hovered: Option<Cell>) {
        let (side, color, mut counts) = (self.grid.cell, self.palette.bad, BTreeMap::new());
        for &cell in deadlocks.iter().flat_map(|boxes| boxes.iter()) {
            *counts.entry(cell).or_insert(0.0) += 1.0;
        }
        let most = counts.values().copied().fold(1.0, f32::max);
        for (cell, count) in counts {
            let center = self.cell_rect(cell).right_top() + vec2(-0.16, 0.16) * side;
            self.painter.circle_filled(center, side * (0.04 + 0.1 * (count / most).sqrt()), color);
        }
        let through =
            deadlocks.iter().filter(|boxes| hovered.is_some_and(|it| boxes.contains(&it)));
        let Some(smallest) = through.min_by_key(|boxes| boxes.len()) else { return };
        for &cell in smallest.iter() {
            let body = self.cell_rect(cell).shrink(side * 0.08);
            let fill = color.gamma_multiply(0.6);
            self.painter.rect(body, side * 0.13, fill, (2.0, color), StrokeKind::Inside);
        }
    }

    fn cell_rect(&self, (x, y): Cell) -> egui::Rect {
        self.grid.cell_rect((x.into(), y.into()))
    }
}
