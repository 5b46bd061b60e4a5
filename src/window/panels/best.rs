//! The solution with the fewest moves beside the one with the fewest pushes.

use std::collections::HashMap;

use egui::{Align2, FontId, Rect, Role, Sense, Ui, WidgetInfo, vec2};
use engine::{Metric, Puzzle, ScoredSolution, SolutionId};

use crate::draw::strong_font;
use crate::window::panels::PanelContext;
use crate::window::text::translate;
use crate::window::widgets::{fitted_text, strip};

const MEASURES: [&str; 5] = [
    msg!("moves"),
    msg!("pushes"),
    msg!("box lines"),
    msg!("box changes"),
    msg!("pushing sessions"),
];
const LINE_HEIGHT: f32 = 17.0;
const COLUMN_WIDTH: f32 = 74.0;
const TOOLTIP: &str = msg!(
    "A box line is a run of pushes in one direction, a box change is a push of \
    another box, and a pushing session is a run of pushes with no walk between them."
);

/// Each solution's figures, which take a replay to find.
#[derive(Default)]
pub struct Figures(HashMap<SolutionId, Option<[usize; 5]>>);

impl Figures {
    const MAX_KEPT: usize = 1000;

    fn of(&mut self, puzzle: &Puzzle, solution: &ScoredSolution) -> Option<[usize; 5]> {
        if self.0.len() > Self::MAX_KEPT {
            self.0.clear();
        }
        *self.0.entry(solution.id).or_insert_with(|| figures(puzzle, solution))
    }

    /// "3 moves, 2 pushes, 1 box lines…", for a game that has such figures.
    pub fn text(&mut self, puzzle: &Puzzle, solution: &ScoredSolution) -> Option<String> {
        let figures = MEASURES.iter().zip(self.of(puzzle, solution)?);
        let figures = figures.map(|(name, value)| format!("{} {value}", translate(name)));
        Some(figures.collect::<Vec<_>>().join(", "))
    }
}

fn figures(puzzle: &Puzzle, solution: &ScoredSolution) -> Option<[usize; 5]> {
    let (score, it) = (solution.score, puzzle.secondary_metrics(&solution.moves)?);
    Some([score.moves, score.pushes, it.box_lines, it.box_changes, it.pushing_sessions])
}

/// "moves 9 → 7, pushes 3…", for a game that has such figures.
pub fn changes_text(
    puzzle: &Puzzle,
    before: &ScoredSolution,
    after: &ScoredSolution,
) -> Option<String> {
    let pairs = figures(puzzle, before)?.into_iter().zip(figures(puzzle, after)?);
    let change = |(name, (before, after)): (&str, (usize, usize))| {
        let was = if before == after { String::new() } else { format!("{before} → ") };
        // A line breaks only between two figures.
        format!("{} {was}{after}", translate(name)).replace(' ', "\u{a0}")
    };
    Some(MEASURES.into_iter().zip(pairs).map(change).collect::<Vec<_>>().join(", "))
}

pub fn ui(ui: &mut Ui, cx: &PanelContext<'_>, puzzle: &Puzzle, figures: &mut Figures) {
    let Some(solutions) = cx.session.record().map(|it| it.solutions()) else { return };
    let best = |metric| solutions.best(Some(metric)).filter(|best| best.solves());
    let [Some(by_moves), Some(by_pushes)] = [Metric::Moves, Metric::Pushes].map(best) else {
        return;
    };
    if figures.of(puzzle, by_moves).is_none() {
        return;
    }
    let palette = cx.palette;
    let table = strip(ui, 6.0 * LINE_HEIGHT).on_hover_text(translate(TOOLTIP)).rect;
    let line = |column: Rect, row: usize| {
        let top = column.min + vec2(0.0, row as f32 * LINE_HEIGHT);
        Rect::from_min_size(top, vec2(column.width(), LINE_HEIGHT))
    };
    let (plain, strong) = (FontId::proportional(12.0), strong_font(12.0));
    for (name, row) in MEASURES.map(translate).into_iter().zip(1..) {
        let cell = line(table, row);
        fitted_text(ui, cell, Align2::LEFT_CENTER, name, plain.clone(), palette.weak_text);
    }
    let columns = [(tr!("Best moves"), by_moves), (tr!("Best pushes"), by_pushes)];
    for (place, (title, best)) in columns.into_iter().enumerate() {
        let right = table.max.x - (1 - place) as f32 * COLUMN_WIDTH;
        let column = table.with_min_x(right - COLUMN_WIDTH).with_max_x(right);
        let spoken = format!("{title}: {}", figures.text(puzzle, best).unwrap_or_default());
        let response = ui.interact(column, ui.scope_id().with(title), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
        let small = FontId::proportional(11.5);
        fitted_text(ui, line(column, 0), Align2::RIGHT_CENTER, title, small, palette.weak_text);
        for (value, row) in figures.of(puzzle, best).into_iter().flatten().zip(1..) {
            let font = if row == place + 1 { strong.clone() } else { plain.clone() };
            let cell = line(column, row);
            fitted_text(ui, cell, Align2::RIGHT_CENTER, value.to_string(), font, palette.text);
        }
    }
}
