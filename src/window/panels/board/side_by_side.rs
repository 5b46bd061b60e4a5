//! Two solutions of one puzzle, stepping together.

use egui::{Align2, Button, Color32, Rect, Sides, Ui, vec2};
use engine::{Figure, ScoredSolution};

use crate::draw::{self, Canvas, rulers, strong_font};
use crate::timeline::Timeline;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardView, SolutionCommand};
use crate::window::text::{self, name_or_source, translate};
use crate::window::widgets::{close_button, fitted_text};

const TITLE_HEIGHT: f32 = 18.0;

pub fn bar_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, other: &Timeline) {
    let step = translate(cx.session.game().step);
    let text = match view.timeline().first_difference(other) {
        Some(alike) => tr!("They first differ at {step} {number}", step, number = alike + 1),
        None => tr!("They do not differ").to_owned(),
    };
    let buttons_ui = |ui: &mut Ui| {
        if close_button(ui, tr!("Close the second board"), tr!("Stop comparing")) {
            cx.send(SolutionCommand::Compare(None));
        }
        cx.add_for(ui, Action::SwapCompared, Button::new(tr!("Swap")));
        cx.add_for(ui, Action::FirstDifference, Button::new(tr!("Go there")));
    };
    egui::Frame::new().inner_margin(egui::Margin::symmetric(16, 0)).show(ui, |ui| {
        Sides::new().shrink_left().truncate().show(ui, |ui| ui.weak(text), buttons_ui);
    });
}

/// The two halves of `area` in which boards are largest, each below room for its title.
pub fn halves(area: Rect, extent: egui::Vec2) -> [Rect; 2] {
    let is_wide = area.width() / extent.x >= area.height() / extent.y;
    let (first, second) = if is_wide {
        area.split_left_right_at_fraction(0.5)
    } else {
        area.split_top_bottom_at_fraction(0.5)
    };
    [first, second].map(|half| half.with_min_y(half.top() + TITLE_HEIGHT))
}

/// Names a solution above its board, and says how far it is after `done` moves.
pub fn paint_title(
    ui: &Ui,
    canvas: &Canvas<'_>,
    solution: Option<&ScoredSolution>,
    timeline: &Timeline,
    done: usize,
    color: Color32,
) {
    let (half, board) = (canvas.painter.clip_rect(), canvas.grid.rect());
    let name = solution.map_or(tr!("These moves").to_owned(), |solution| {
        format!("{}, {}", text::of(solution.length()), name_or_source(&solution.provenance))
    });
    let placed = timeline.tallies()[done.min(timeline.len())].placed;
    let bottom = half.top().max(board.top() - draw::overhang(canvas.grid.cell) - rulers::HEIGHT);
    let line = Rect::from_x_y_ranges(half.x_range(), bottom - TITLE_HEIGHT..=bottom)
        .shrink2(vec2(16.0, 0.0));
    let puzzle = timeline.puzzle();
    let figure = Figure::out_of(puzzle.game().placed[0], placed, puzzle.target());
    let text = format!("{} · {name}", text::of(figure));
    fitted_text(ui, line, Align2::CENTER_CENTER, text, strong_font(12.0), color);
}
