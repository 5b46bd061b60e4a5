//! Help for a player: the next push, or the push that lost the level. Its searches are short and
//! run beside the main one.

use std::sync::Arc;
use std::time::Duration;

use super::{Command, Notice, Stage, Workspace};
use crate::job::{Event, Job};
use crate::options::{Method, Options};
use crate::outcome::{Outcome, Status};
use crate::puzzle::{Kind, Move, Task};
use crate::timeline::Timeline;

/// How long one question to the solver may take.
fn patience(kind: Kind) -> Duration {
    match kind {
        Kind::Sokoban => Duration::from_secs(15),
        // The rotation solver uses all the time it is given.
        Kind::Rotation => Duration::from_secs(1),
    }
}

/// A question about the line that was on stage when it was asked.
#[derive(Debug)]
pub(super) struct Coach {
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
    pub fn is_coaching(&self) -> bool {
        self.coach.is_some()
    }

    pub(super) fn ask_for_hint(&mut self) {
        let Some(stage) = self.stage.as_ref().filter(|stage| !stage.is_solved()) else { return };
        let made = stage.timeline().moves_made();
        let solutions = self.record().into_iter().flat_map(|record| &record.solutions);
        let known = solutions.filter(|solution| solution.solves()).map(|solution| &solution.moves);
        match stage.plan.iter().chain(known).find(|plan| plan.starts_with(made)) {
            Some(plan) => self.follow_plan(Arc::clone(plan)),
            None => self.consult(line_so_far(stage), None, "Looking for a hint…"),
        }
    }

    pub(super) fn find_mistake(&mut self) {
        let Some(stage) = self.stage.as_ref().filter(|stage| stage.kind() == Kind::Sokoban) else {
            return;
        };
        let line = line_so_far(stage);
        let pushes = line.tallies()[line.len()].pushes;
        let solvable = self.record().is_some_and(|record| record.is_solved()).then_some(0);
        let bisection = Bisection { solvable, lost: pushes + 1, is_proved: false, probe: pushes };
        self.consult(line, Some(bisection), "Looking for the losing push…");
    }

    fn consult(&mut self, line: Timeline, bisection: Option<Bisection>, status: &str) {
        let (puzzle, kind) = (line.puzzle().clone(), line.puzzle().kind());
        let moves = bisection.map_or(line.len(), |bisection| line.end_of_push(bisection.probe));
        let time = Some(patience(kind));
        let options = Options { method: Method::Auto, time, ..self.settings.options(kind) };
        let job = Job::start(puzzle, line.state_at(moves), Task::Solve, options);
        self.coach = Some(Coach { line, bisection, job });
        self.on_stage(Stage::pause);
        self.tell(Notice::plain(status));
    }

    pub(super) fn follow_coach(&mut self) {
        let Some(coach) = &self.coach else { return };
        let mut events = std::iter::from_fn(|| coach.job.next_event(Duration::ZERO));
        let result = events.find_map(|event| match event {
            Event::Improved(_) => None,
            Event::Finished(result) => Some(result),
        });
        let Some(result) = result else { return };
        let Some(Coach { line, bisection, .. }) = self.coach.take() else { return };
        let is_stale = |stage: &Stage| !stage.timeline().moves().starts_with(line.moves());
        match (result, bisection) {
            _ if self.stage.as_ref().is_some_and(is_stale) => self.notice = None,
            (Err(error), _) => self.tell(Notice::error(error)),
            (Ok(outcome), None) => self.give_hint(&line, outcome),
            (Ok(outcome), Some(mut bisection)) => {
                bisection.learn(outcome.status);
                match bisection.next_probe() {
                    Some(probe) => {
                        let status = format!("Checking the position after push {probe}…");
                        self.consult(line, Some(Bisection { probe, ..bisection }), &status);
                    }
                    None => self.name_mistake(&line, bisection),
                }
            }
        }
    }

    fn give_hint(&mut self, line: &Timeline, outcome: Outcome<Move>) {
        match outcome.status {
            Status::Solved => {
                self.on_stage(|stage| stage.seek(line.len() as f64));
                self.follow_plan([line.moves(), &outcome.moves].concat().into());
            }
            Status::Unsolvable => self.tell(
                Notice::warning("No move helps: this position cannot be solved.")
                    .offering("Find the losing push", Command::FindMistake),
            ),
            _ => self.tell(Notice::warning("No hint was found in time. Try “Solve from here”.")),
        }
    }

    /// Makes the next push or op of `plan`, a solution that starts with the moves made.
    fn follow_plan(&mut self, plan: Arc<[Move]>) {
        self.play_by_hand(|stage| {
            let mut state = stage.state();
            let rest = &plan[stage.timeline().cursor()..];
            let mut matters = |&step: &Move| {
                step.op().is_some() || stage.puzzle().apply(&mut state, step) == Ok(true)
            };
            let count = rest.iter().position(&mut matters).map_or(rest.len(), |index| index + 1);
            stage.make(&rest[..count]);
            stage.plan = Some(plan);
        });
        self.notice.get_or_insert(Notice::plain("That was the next step of a solution."));
    }

    fn name_mistake(
        &mut self,
        line: &Timeline,
        Bisection { solvable, lost, is_proved, .. }: Bisection,
    ) {
        let notice = match (solvable, is_proved) {
            _ if lost > line.tallies()[line.len()].pushes => {
                Notice::success("Nothing has gone wrong: this position can still be solved.")
            }
            (None, true) => Notice::warning("No push is to blame: the level cannot be solved."),
            (None, false) => Notice::warning("Even the start was not solved in time."),
            (Some(_), _) => {
                let end = line.end_of_push(lost);
                self.on_stage(|stage| {
                    stage.seek(end as f64 - 1.0);
                    stage.mistake = Some(line.moves()[..end].to_vec());
                });
                let verdict = match is_proved {
                    true => "lost the level",
                    false => "may have lost the level: no solution after it was found in time",
                };
                Notice::warning(format!("Push {lost} {verdict}. You are now just before it."))
                    .offering("Take a hint", Command::Hint)
            }
        };
        self.tell(notice);
    }
}

fn line_so_far(stage: &Stage) -> Timeline {
    Timeline::new(stage.puzzle().clone(), stage.timeline().moves_made())
}
