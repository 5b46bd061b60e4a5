//! Puts a row's answer on the board, beside the best of the other solvers' answers.

use std::sync::Arc;

use engine::{Collection, Entry, Origin, Provenance, SolutionId};

use crate::comparison::{Problem, Source, Trial};
use crate::window::session::{DocumentSource, Notice, Session, ShownLine};

/// Brings `problem` on the board. Unless the open collection has it, the levels of its file are
/// taken from the table's `problems`, since that file may have changed or lie on another machine.
/// Returns false if the user must first save the open collection.
pub fn open_puzzle(problem: &Problem, problems: &[Arc<Problem>], session: &mut Session) -> bool {
    let place = |session: &Session| {
        let usual = match problem.source {
            Source::File { level, .. } => level.saturating_sub(1),
            Source::Shuffled { .. } => 0,
        };
        session.document()?.place_of(usual, |puzzle| *puzzle == problem.puzzle)
    };
    match (place(session), &problem.source, problem.file_name()) {
        (Some(_), ..) => {}
        (None, &Source::Shuffled { size, seed }, _) => session.open_shuffled_board(size, seed),
        (None, _, name) => {
            let siblings = problems.iter().filter(|other| other.file_name() == name);
            let entries: Vec<_> = siblings.map(|sibling| entry(sibling)).collect();
            let is_archive = entries.len() > 1 && !problem.puzzle.game().has_collections;
            let source = DocumentSource::Text(name.unwrap_or_default().to_owned());
            session.open(source, Collection { entries, is_archive, ..Collection::default() });
        }
    }
    let Some(index) = place(session) else { return false };
    if session.puzzle() != Some(&problem.puzzle) {
        session.select(index);
    }
    true
}

fn entry(problem: &Problem) -> Entry {
    let title = match &problem.source {
        // The table may hold only some of the file's levels, which should keep their numbers.
        Source::File { level, title, .. } => title.clone().or(Some(level.to_string())),
        Source::Shuffled { .. } => None,
    };
    Entry { title, ..Entry::new(problem.puzzle.clone()) }
}

/// Shows `trial`, whose puzzle is on the board. Every solver's answer joins the solutions.
pub fn show(trial: &Trial, trials: &[Trial], keeps_playhead: bool, session: &mut Session) {
    // Moves that several solvers have found are kept once, under the name of the first.
    let own = keep(trial, session);
    for rival in rivals(trial, trials) {
        keep(rival, session);
    }
    session.notice = None;
    match own {
        Some(id) if keeps_playhead => session.show_in_place(id),
        Some(id) => session.show(id),
        None => session.load_line(ShownLine::Unkept, &[]),
    }
    show_rival(trial, trials, session);
    if let Some(message) = &trial.message {
        let text = tr!("{solver}: {message}.", solver = trial.solver, message);
        let notice = if trial.status.has_score() { Notice::warning } else { Notice::error };
        session.tell(notice(text));
    } else if let Some(twin) = rivals(trial, trials).find(|rival| rival.answer == trial.answer) {
        session.tell(Notice::plain(tr!("{solver} has the same moves.", solver = twin.solver)));
    }
    if !trial.status.has_score() {
        session.on_view(|view| view.seek(f64::INFINITY));
    }
}

/// Shows the best answer that differs from that of `trial` beside the board.
pub fn show_rival(trial: &Trial, trials: &[Trial], session: &mut Session) {
    let others = rivals(trial, trials).filter(|rival| rival.answer != trial.answer);
    let moves = others.max_by(|one, other| one.against(other)).map(Trial::moves);
    let kept = session.solutions().iter().find(|kept| Some(&*kept.moves) == moves.as_deref());
    session.compare(kept.map(|kept| kept.id));
}

/// The row whose answer is on the board.
pub fn on_board<'a>(trials: &'a [Trial], session: &Session) -> Option<&'a Trial> {
    let view = session.view().filter(|view| !view.line().is_played())?;
    let mut answers = trials.iter().filter(|it| it.problem.puzzle == *view.puzzle());
    answers.find(|trial| !trial.answer.is_empty() && trial.moves() == view.timeline().moves())
}

/// The other solvers' rows for the same puzzle, if they have any moves.
fn rivals<'a>(trial: &'a Trial, trials: &'a [Trial]) -> impl Iterator<Item = &'a Trial> {
    let others =
        trials.iter().filter(|it| it.problem == trial.problem && it.solver != trial.solver);
    others.filter(|rival| !rival.answer.is_empty())
}

fn keep(trial: &Trial, session: &mut Session) -> Option<SolutionId> {
    let moves = Some(trial.moves()).filter(|moves| !moves.is_empty())?;
    let origin = Origin::Solver(trial.solver.clone());
    session.withdraw_failures(session.selected(), &origin, &moves);
    session.keep(&moves, Provenance::now(origin))
}
