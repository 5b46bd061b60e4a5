//! The offer of a solution that beats the one on the board. A search leaves a board alone once the
//! user has touched it, so this is how its later finds get there.

use egui::Ui;
use engine::ScoredSolution;

use crate::window::panels::PanelContext;
use crate::window::session::{Session, SolutionCommand};
use crate::window::text::{self, reword, short_counts};
use crate::window::widgets::primary_button;

/// The best of the solutions that beat the one on the board in moves or pushes and lose in neither,
/// unless it is beside the board already.
pub fn better_solution(session: &Session) -> Option<&ScoredSolution> {
    let shown = session.shown_solution().filter(|shown| shown.solves())?.score;
    let beats_it = |other: &&ScoredSolution| {
        let score = other.score;
        other.solves()
            && score != shown
            && score.moves <= shown.moves
            && score.pushes <= shown.pushes
    };
    let best = session.solutions().iter().filter(beats_it).min_by_key(|other| other.rank(None))?;
    (!session.view()?.uses(best.id)).then_some(best)
}

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(better) = better_solution(cx.session) else { return };
    let game = cx.session.game();
    let length = short_counts(game, (better.score.moves, better.score.pushes));
    let label = reword(game, &tr!("Show better solution: {length}", length));
    let button = primary_button(ui, &label).fill(cx.palette.good);
    let button = ui.vertical_centered_justified(|ui| ui.add(button)).inner;
    if button.on_hover_text(text::of(better.length())).clicked() {
        cx.send(SolutionCommand::Open(better.id));
    }
}
