//! Help for a player: the next push, or the push that lost the level. Its searches are short and
//! run beside the main one.

use std::sync::Arc;
use std::time::Duration;

use crate::job::{Event, Job};
use crate::options::{Method, Options};
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Move, Task};
use crate::timeline::Timeline;
use crate::workspace::{BoardView, Command, Notice, ShownLine, Workspace};

/// A question about the line that was on the board when it was asked.
#[derive(Debug)]
pub(crate) struct HintSearch {
    /// Up to the position in question.
    line: Timeline,
    /// For a hint there is none.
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

impl Workspace {
    pub fn is_seeking_hint(&self) -> bool {
        self.hint_search.is_some()
    }

    /// The board, if it holds a game that is played forwards and is not yet won.
    pub fn game_in_play(&self) -> Option<&BoardView> {
        self.view.as_ref().filter(|view| view.line() == ShownLine::Game && !view.is_solved())
    }

    pub(in crate::workspace) fn ask_for_hint(&mut self) {
        let Some(view) = self.game_in_play() else { return };
        let made = view.timeline().moves_made();
        let known = self
            .solutions()
            .iter()
            .filter(|solution| solution.solves())
            .map(|solution| &solution.moves);
        match view.plan.iter().chain(known).find(|plan| plan.starts_with(made)) {
            Some(plan) => self.follow_plan(Arc::clone(plan)),
            None => self.start_hint_search(line_so_far(view), None, tr!("Looking for a hint…")),
        }
    }

    pub(in crate::workspace) fn find_mistake(&mut self) {
        let Some(view) = self.game_in_play().filter(|_| self.game().can_be_lost) else {
            return;
        };
        let line = line_so_far(view);
        let pushes = line.tallies()[line.len()].key_moves;
        let solvable = self.findings().is_some_and(|findings| findings.is_solved()).then_some(0);
        let bisection = Bisection { solvable, lost: pushes + 1, is_proved: false, probe: pushes };
        self.start_hint_search(line, Some(bisection), tr!("Looking for the losing push…"));
    }

    fn start_hint_search(&mut self, line: Timeline, bisection: Option<Bisection>, status: &str) {
        let (puzzle, kind) = (line.puzzle().clone(), line.puzzle().kind());
        let moves = bisection.map_or(line.len(), |bisection| line.end_of_key_move(bisection.probe));
        let time = Some(kind.game().hint_time);
        let limits = self.settings.options_after(&puzzle, &line.moves()[..moves]);
        let options = Options { method: Method::Auto, time, ..limits };
        let job = Job::start(puzzle, line.state_at(moves), Task::Solve, options);
        self.hint_search = Some(HintSearch { line, bisection, job });
        self.on_view(BoardView::pause);
        self.tell(Notice::plain(status));
    }

    pub(in crate::workspace) fn follow_hint_search(&mut self) {
        let Some(hint_search) = &self.hint_search else { return };
        let mut events = std::iter::from_fn(|| hint_search.job.next_event(Duration::ZERO));
        let result = events.find_map(|event| match event {
            Event::Improved(_) => None,
            Event::Finished(result) => Some(result),
        });
        let Some(result) = result else { return };
        let Some(HintSearch { line, bisection, .. }) = self.hint_search.take() else { return };
        let is_stale = |view: &BoardView| !view.timeline().moves().starts_with(line.moves());
        match (result, bisection) {
            _ if self.view.as_ref().is_some_and(is_stale) => self.notice = None,
            (Err(error), _) => self.tell(Notice::error(error)),
            (Ok(outcome), None) => self.give_hint(&line, outcome),
            (Ok(outcome), Some(mut bisection)) => {
                bisection.learn(outcome.status);
                match bisection.next_probe() {
                    Some(probe) => {
                        let status = tr!("Checking the position after push {probe}…", probe);
                        self.start_hint_search(
                            line,
                            Some(Bisection { probe, ..bisection }),
                            &status,
                        );
                    }
                    None => self.name_mistake(&line, bisection),
                }
            }
        }
    }

    fn give_hint(&mut self, line: &Timeline, outcome: Outcome<Move>) {
        match outcome.status {
            Status::Solved => {
                self.on_view(|view| view.seek(line.len() as f64));
                self.follow_plan([line.moves(), &outcome.moves].concat().into());
            }
            Status::Unsolvable => self.tell(
                Notice::warning(tr!("No move helps: this position cannot be solved."))
                    .offering(tr!("Find the losing push"), Command::FindMistake),
            ),
            _ => {
                self.tell(Notice::warning(tr!("No hint was found in time. Try “Solve from here”.")))
            }
        }
    }

    /// Makes the next push or op of `plan`, a solution that starts with the moves made.
    fn follow_plan(&mut self, plan: Arc<[Move]>) {
        let Some(view) = &mut self.view else { return };
        let (mut state, rest) = (view.state(), &plan[view.timeline().cursor()..]);
        let is_key = |&step: &Move| view.puzzle().apply(&mut state, step) == Ok(true);
        let count = rest.iter().position(is_key).map_or(rest.len(), |index| index + 1);
        view.plan = Some(Arc::clone(&plan));
        self.play_with_help(&rest[..count]);
        let text = self.game().reword(tr!("That was the next step of a solution."));
        self.notice.get_or_insert(Notice::plain(text));
    }

    fn name_mistake(
        &mut self,
        line: &Timeline,
        Bisection { solvable, lost, is_proved, .. }: Bisection,
    ) {
        let notice = match (solvable, is_proved) {
            _ if lost > line.tallies()[line.len()].key_moves => {
                Notice::success(tr!("Nothing has gone wrong: this position can still be solved."))
            }
            (None, true) => {
                Notice::warning(tr!("No push is to blame: the level cannot be solved."))
            }
            (None, false) => Notice::warning(tr!("Even the start was not solved in time.")),
            (Some(_), _) => {
                let end = line.end_of_key_move(lost);
                self.on_view(|view| {
                    view.seek(end as f64 - 1.0);
                    view.mistake = line.moves()[..end].last().copied();
                });
                Notice::warning(match is_proved {
                    true => tr!(
                        "Push {number} lost the level. You are now just before it.",
                        number = lost
                    ),
                    false => tr!(
                        "Push {number} may have lost the level: no solution after it was found in \
                         time. You are now just before it.",
                        number = lost
                    ),
                })
                .offering(tr!("Take a hint"), Command::Hint)
            }
        };
        self.tell(notice);
    }
}

fn line_so_far(view: &BoardView) -> Timeline {
    Timeline::new(view.puzzle().clone(), view.timeline().moves_made())
}
