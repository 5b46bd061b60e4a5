//! The searches that help a player: for the next push, or for the push that lost the level. They
//! are short, and run beside any search of Study.

use std::sync::Arc;
use std::time::Duration;

use engine::{Attempt, Method, Move, Options, Outcome, Status};

use super::open_game;
use crate::job::{Event, Job};
use crate::timeline::Timeline;
use crate::window::action::Action;
use crate::window::session::{BoardView, Mode, Notice, Session};

pub struct HintSearch {
    /// The moves up to the position that was asked about.
    line: Timeline,
    /// The board's line when it was asked. If another is loaded, the search is dropped.
    line_id: u64,
    /// Only in a search for the losing push.
    bisection: Option<Bisection>,
    job: Job,
}

/// Every position before a solvable one is solvable too, so halving finds the last. Positions are
/// named by the number of pushes made.
#[derive(Clone, Copy, Debug)]
struct Bisection {
    /// The last position known to be solvable.
    solvable: Option<usize>,
    /// The first position that was not solved.
    lost: usize,
    /// Whether `lost` is proved unsolvable, and did not just outlast the limit.
    is_proved: bool,
    probe: usize,
}

impl Bisection {
    fn learn(&mut self, status: Status) {
        match status {
            Status::Solved => self.solvable = Some(self.probe),
            _ => (self.lost, self.is_proved) = (self.probe, status == Status::Unsolvable),
        }
    }

    fn next_probe(&self) -> Option<usize> {
        let first_unknown = self.solvable.map_or(0, |pushes| pushes + 1);
        (first_unknown < self.lost).then(|| first_unknown.midpoint(self.lost))
    }
}

impl HintSearch {
    pub fn for_hint(session: &mut Session) -> Option<Self> {
        Self::start(line_so_far(open_game(session)?), None, tr!("Looking for a hint…"), session)
    }

    pub fn for_mistake(session: &mut Session) -> Option<Self> {
        let view = session.view()?;
        let line = Timeline::new(view.puzzle().clone(), moves_in_doubt(view)?);
        let pushes = line.tallies()[line.len()].key_moves;
        let solvable = session.record()?.is_solved().then_some(0);
        // The losing push is most often the one that made the first deadlock.
        let bisection = match view.first_deadlock().map(|first| first.pushes) {
            Some(lost) if lost <= pushes => {
                Bisection { solvable, lost, is_proved: true, probe: lost.saturating_sub(1) }
            }
            _ => Bisection { solvable, lost: pushes + 1, is_proved: false, probe: pushes },
        };
        Self::start(line, Some(bisection), tr!("Looking for the losing push…"), session)
    }

    fn start(
        line: Timeline,
        bisection: Option<Bisection>,
        status: &str,
        session: &mut Session,
    ) -> Option<Self> {
        let (puzzle, line_id) = (line.puzzle(), session.view()?.line_id());
        let count = bisection.map_or(line.len(), |bisection| line.end_of_key_move(bisection.probe));
        let time = Some(puzzle.game().hint_time);
        let limits = session.settings.options(puzzle.kind());
        let options = Options { method: Method::Auto, time, ..limits };
        let attempt = Attempt::solve(puzzle, &line.moves()[..count], &options).ok()?;
        let job = Job::start_in(&mut session.tasks, &attempt, |_, _| {});
        session.on_view(BoardView::pause);
        session.tell(Notice::plain(status));
        Some(Self { line, line_id, bisection, job })
    }
}

/// Takes in the result of the search in `slot`. Returns the solution that a search for a hint has
/// found, with the board at the position that it was asked about.
pub fn follow(slot: &mut Option<HintSearch>, session: &mut Session) -> Option<Arc<[Move]>> {
    slot.take_if(|search| session.view().is_none_or(|view| view.line_id() != search.line_id));
    if slot.take_if(|search| search.job.is_cancelled()).is_some() {
        session.notice = None;
    }
    let result = loop {
        if let Event::Finished(result) = slot.as_ref()?.job.next_event(Duration::ZERO)? {
            break result;
        }
    };
    let HintSearch { line, bisection, .. } = slot.take()?;
    match (result, bisection) {
        (Err(error), _) => session.tell(Notice::error(error)),
        (Ok(outcome), None) => return take_hint(&line, outcome, session),
        (Ok(outcome), Some(mut bisection)) => {
            bisection.learn(outcome.status);
            match bisection.next_probe() {
                Some(probe) => {
                    let status = tr!("Checking the position after push {probe}…", probe);
                    bisection.probe = probe;
                    *slot = HintSearch::start(line, Some(bisection), &status, session);
                }
                None => name_mistake(&line, bisection, session),
            }
        }
    }
    None
}

fn take_hint(
    line: &Timeline,
    outcome: Outcome<Move>,
    session: &mut Session,
) -> Option<Arc<[Move]>> {
    let notice = match outcome.status {
        Status::Solved => {
            session.on_view(|view| view.seek(line.len() as f64));
            return Some([line.moves(), &outcome.moves].concat().into());
        }
        Status::Unsolvable => {
            Notice::warning(tr!("No move helps: this position cannot be solved."))
                .offering(tr!("Find the losing push"), Action::FindMistake)
        }
        _ => Notice::warning(tr!("No hint was found in time. Try “Solve from here”.")),
    };
    session.tell(notice);
    None
}

fn name_mistake(line: &Timeline, bisection: Bisection, session: &mut Session) {
    let Bisection { solvable, lost, is_proved, .. } = bisection;
    let notice = match (solvable, is_proved) {
        _ if lost > line.tallies()[line.len()].key_moves => {
            session.on_view(|view| view.seek(line.len() as f64));
            Notice::success(tr!("Nothing has gone wrong: this position can still be solved."))
        }
        (None, true) => Notice::warning(tr!("No push is to blame: the level cannot be solved.")),
        (None, false) => Notice::warning(tr!("Even the start was not solved in time.")),
        (Some(_), _) => {
            let end = line.end_of_key_move(lost);
            session.on_view(|view| {
                view.seek(end as f64 - 1.0);
                view.mistake = line.moves()[..end].last().copied();
            });
            let notice = Notice::warning(match is_proved {
                true => {
                    tr!("Push {number} lost the level. You are now just before it.", number = lost)
                }
                false => tr!(
                    "Push {number} may have lost the level: no solution after it was found in \
                         time. You are now just before it.",
                    number = lost
                ),
            });
            match session.mode() {
                Mode::Play => notice.offering(tr!("Take a hint"), Action::Hint),
                Mode::Study => {
                    notice.offering(Action::SolveFromHere.label(), Action::SolveFromHere)
                }
            }
        }
    };
    session.tell(notice);
}

/// The moves that may hold a losing push: those of the game so far, or all that Study shows.
pub fn moves_in_doubt(view: &BoardView) -> Option<&[Move]> {
    let (moves, is_solved) = match view.mode() {
        Mode::Play => (view.timeline().moves_made(), view.is_solved()),
        Mode::Study => (view.timeline().moves(), view.ends_solved()),
    };
    let can_be_lost = view.puzzle().game().can_be_lost && view.is_forward();
    (can_be_lost && !is_solved && !moves.is_empty()).then_some(moves)
}

fn line_so_far(view: &BoardView) -> Timeline {
    Timeline::new(view.puzzle().clone(), view.timeline().moves_made())
}
