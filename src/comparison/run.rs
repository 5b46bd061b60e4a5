//! Gives each solver each board, one at a time so that none slows another.

use std::time::Duration;

use engine::rotation::format::json;
use engine::rotation::{Board, BoardError, generate};
use engine::{Describe, Message, Objective, Options, Puzzle, ReadError, from_ops};

use super::{BUILTIN, Plan, SeededBoard, Trial, Verdict};
use crate::external::{ExternalSolver, Output};
use crate::job::{Event, Job};

/// How often a trial asks whether to stop.
const TICK: Duration = Duration::from_millis(20);

/// Hands `record` each trial as it ends. One that `wants_to_stop` cuts short is left out.
/// `options` are for the built-in solver.
pub(crate) fn run(
    plan: &Plan,
    options: &Options,
    wants_to_stop: &dyn Fn() -> bool,
    mut record: impl FnMut(Trial),
) -> Result<(), BoardError> {
    plan.sizes.iter().try_for_each(|&size| Board::check_size(size))?;
    for seeded in plan.boards() {
        let board = generate::shuffled(seeded.size, seeded.seed)?;
        for solver in &plan.solvers {
            let puzzle = &Puzzle::from(board.clone());
            let attempt = Attempt { solver, seeded, puzzle, time: plan.time, wants_to_stop };
            let trial = match &**solver {
                BUILTIN => attempt.builtin(options),
                _ => attempt.external(&board),
            };
            if wants_to_stop() {
                return Ok(());
            }
            record(trial);
        }
    }
    Ok(())
}

struct Attempt<'a> {
    solver: &'a str,
    seeded: SeededBoard,
    puzzle: &'a Puzzle,
    time: Duration,
    wants_to_stop: &'a dyn Fn() -> bool,
}

impl Attempt<'_> {
    fn failed(&self, status: Verdict, message: Message) -> Trial {
        Trial::failed(self.solver, self.seeded, status, message)
    }

    fn builtin(&self, options: &Options) -> Trial {
        let options = Options { time: Some(self.time), ..options.clone() };
        let job = Job::start(self.puzzle.clone(), self.puzzle.start(), Objective::Solve, options);
        let mut found_at = Duration::ZERO;
        let trial = loop {
            match job.next_event(TICK) {
                Some(Event::Improved(_)) => found_at = job.elapsed(),
                Some(Event::Finished(Ok(outcome))) => {
                    break Trial::replayed(self.solver, self.seeded, self.puzzle, outcome.moves);
                }
                Some(Event::Finished(Err(error))) => {
                    break self.failed(Verdict::Crashed, error.describe());
                }
                None if (self.wants_to_stop)() => job.cancel(),
                None => {}
            }
        };
        timed(trial, found_at)
    }

    fn external(&self, board: &Board) -> Trial {
        let mut solver = match ExternalSolver::start(self.solver, board, self.time) {
            Ok(solver) => solver,
            Err(error) => {
                return self.failed(Verdict::Crashed, message!("it cannot start: {error}", error));
            }
        };
        let mut last = None;
        let has_ended = loop {
            let left = self.time.saturating_sub(solver.elapsed());
            match solver.next_output(left.min(TICK)) {
                _ if (self.wants_to_stop)() => break false,
                Output::Answer(line, time) if time <= self.time => last = Some((line, time)),
                Output::Closed => break true,
                _ if left.is_zero() => break false,
                _ => {}
            }
        };
        let ended_at = solver.elapsed().min(self.time);
        let failure = (has_ended || last.is_none()).then(|| solver.failure()).flatten();
        let words = solver.last_words().map(|words| format!(": {words}")).unwrap_or_default();
        let crash = failure.map(|status| message!("it ended with {status}{words}", status, words));
        let trial = match (last, crash) {
            (Some((line, time)), crash) => {
                let trial = self.judge(&line);
                return timed(Trial { message: trial.message.or(crash), ..trial }, time);
            }
            (None, Some(crash)) => self.failed(Verdict::Crashed, crash),
            (None, None) => {
                let last =
                    if words.is_empty() { "".describe() } else { message!("; its last line") };
                match has_ended {
                    true => self.failed(
                        Verdict::Invalid,
                        message!("it printed no line of {\"ops\":[...]}{last}{words}", last, words),
                    ),
                    false => self.failed(
                        Verdict::Timeout,
                        message!(
                            "the time ran out before it gave an answer{last}{words}",
                            last,
                            words
                        ),
                    ),
                }
            }
        };
        timed(trial, ended_at)
    }

    fn judge(&self, line: &str) -> Trial {
        let replayed = |ops| Trial::replayed(self.solver, self.seeded, self.puzzle, from_ops(ops));
        let mut answer = match json::parse(line) {
            Ok(answer) => answer,
            Err(error) => return self.failed(Verdict::Invalid, error.describe()),
        };
        match json::ops(&answer) {
            Ok(ops) => replayed(ops),
            // An op that cannot even be read may come after one that leaves the board.
            Err(error @ ReadError::Illegal(step, _)) => {
                let list = answer.get_mut("ops").and_then(|ops| ops.as_array_mut());
                list.into_iter().for_each(|list| list.truncate(step - 1));
                match replayed(json::ops(&answer).unwrap_or_default()) {
                    earlier if earlier.status == Verdict::Illegal => earlier,
                    Trial { moves, .. } => {
                        Trial { moves, ..self.failed(Verdict::Illegal, error.describe()) }
                    }
                }
            }
            Err(error) => self.failed(Verdict::Invalid, error.describe()),
        }
    }
}

fn timed(trial: Trial, time: Duration) -> Trial {
    Trial { seconds: time.as_millis() as f64 / 1000.0, ..trial }
}
