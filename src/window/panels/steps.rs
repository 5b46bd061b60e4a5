//! The list of steps, which follows the playhead.

use egui::{Align, Align2, FontId, ScrollArea, Ui, vec2};

use crate::timeline::Unit;
use crate::window::games;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardCommand, BoardView};
use crate::window::widgets::{self, fitted_text};

const ROW_HEIGHT: f32 = 22.0;

#[derive(Default)]
pub struct StepList {
    /// The current step, the number of steps and the list's height, when it was last scrolled.
    followed: (usize, usize, f32),
}

impl StepList {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, height: f32) {
        let (timeline, unit) = (view.timeline(), cx.session.settings.step_unit());
        let step_at = |moves: usize| match unit {
            Unit::Move => moves,
            Unit::KeyMove => timeline.tallies()[moves].key_moves,
        };
        // While a move is under way, it is the one that is marked.
        let current = step_at(timeline.playhead().ceil() as usize);
        let count = step_at(timeline.len());

        ui.spacing_mut().item_spacing.y = 0.0;
        let now = (current, count, height.round());
        let has_moved = std::mem::replace(&mut self.followed, now) != now;
        let list = ScrollArea::vertical().id_salt("steps").auto_shrink(false).animated(false);
        let list = list.max_height(height).min_scrolled_height(height);
        list.show_rows(ui, ROW_HEIGHT, count + 1, |ui, rows| {
            if has_moved {
                widgets::scroll_to_row(ui, current, rows.start, ROW_HEIGHT, Some(Align::Center));
            }
            for step in rows {
                if let Some(moves) = row_ui(ui, view, unit, step, step == current) {
                    // The clicked row stays under the pointer.
                    self.followed.0 = step;
                    cx.send(BoardCommand::Seek(moves as f64));
                }
            }
        });
    }
}

/// If the row is clicked, returns the number of moves up to the end of its step.
fn row_ui(
    ui: &mut Ui,
    view: &BoardView,
    unit: Unit,
    step: usize,
    is_current: bool,
) -> Option<usize> {
    let (palette, timeline) = (widgets::palette(ui), view.timeline());
    let end_of =
        |step: usize| if unit == Unit::KeyMove { timeline.end_of_key_move(step) } else { step };
    let (start, end) = (end_of(step.saturating_sub(1)), end_of(step));
    let (before, after) = (timeline.tallies()[start], timeline.tallies()[end]);
    let step_text = games::of(timeline.puzzle().kind()).step_text;
    let text = step_text(&timeline.moves()[start..end], after.key_moves > before.key_moves);
    let mut text = text.unwrap_or(tr!("start").to_owned());
    let lost = view.first_deadlock().map(|first| first.moves).filter(|&lost| lost <= end);
    if lost == Some(end) {
        text = tr!("{text}: deadlock", text);
    }
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let response = widgets::row(ui, size, is_current, &tr!("Step {step}: {text}", step, text));
    let (small, mut rest) = (FontId::proportional(11.5), response.rect.shrink2(vec2(10.0, 0.0)));
    rest.min.x = widgets::row_number(ui, rest, step, timeline.len()) + 12.0;
    let gain = after.placed as isize - before.placed as isize;
    if gain != 0 {
        let color = if gain > 0 { palette.good } else { palette.bad };
        fitted_text(ui, rest, Align2::RIGHT_CENTER, format!("{gain:+}"), small, color);
    }
    let color = if lost.is_some() { palette.bad } else { palette.text };
    fitted_text(ui, rest, Align2::LEFT_CENTER, text, FontId::proportional(12.5), color);
    response.clicked().then_some(end)
}
