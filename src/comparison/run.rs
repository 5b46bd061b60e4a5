//! Gives each solver each board, one at a time so that none slows another.

use std::time::Duration;

use engine::rotation::format::json;
use engine::rotation::{Board, BoardError, generate};
use engine::{Describe, Objective, Options, Puzzle, ReadError, from_ops};

use super::{BUILTIN, Plan, Trial, Verdict};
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
    let options = Options { time: Some(plan.time), ..options.clone() };
    for seeded in plan.boards() {
        let board = generate::shuffled(seeded.size, seeded.seed)?;
        for solver in &plan.solvers {
            let trial = Trial::new(solver, seeded);
            let trial = match &**solver {
                BUILTIN => run_builtin(trial, &board.clone().into(), &options, wants_to_stop),
                _ => run_external(trial, &board, plan.time, wants_to_stop),
            };
            if wants_to_stop() {
                return Ok(());
            }
            record(trial);
        }
    }
    Ok(())
}

fn run_builtin(
    trial: Trial,
    puzzle: &Puzzle,
    options: &Options,
    wants_to_stop: &dyn Fn() -> bool,
) -> Trial {
    let job = Job::start(puzzle.clone(), puzzle.start(), Objective::Solve, options.clone());
    let mut found_at = Duration::ZERO;
    let trial = loop {
        match job.next_event(TICK) {
            Some(Event::Improved(_)) => found_at = job.elapsed(),
            Some(Event::Finished(Ok(outcome))) => break trial.replayed(puzzle, outcome.moves),
            Some(Event::Finished(Err(error))) => break trial.failed(Verdict::Crashed, error),
            None if wants_to_stop() => job.cancel(),
            None => {}
        }
    };
    trial.timed(found_at)
}

fn run_external(
    trial: Trial,
    board: &Board,
    limit: Duration,
    wants_to_stop: &dyn Fn() -> bool,
) -> Trial {
    let mut solver = match ExternalSolver::start(&trial.solver, board, limit) {
        Ok(solver) => solver,
        Err(error) => {
            return trial.failed(Verdict::Crashed, message!("it cannot start: {error}", error));
        }
    };
    let mut answer = None;
    let has_ended = loop {
        let left = limit.saturating_sub(solver.elapsed());
        match solver.next_output(left.min(TICK)) {
            _ if wants_to_stop() => break false,
            Output::Answer(line, time) if time <= limit => answer = Some((line, time)),
            Output::Closed => break true,
            _ if left.is_zero() => break false,
            _ => {}
        }
    };
    let ended_at = solver.elapsed().min(limit);
    let failure = (has_ended || answer.is_none()).then(|| solver.failure()).flatten();
    let words = solver.last_words();
    let crash = failure.map(|status| message!("it ended with {status}{words}", status, words));
    if let Some((line, time)) = answer {
        let trial = judge(trial, &board.clone().into(), &line);
        return Trial { message: trial.message.or(crash), ..trial }.timed(time);
    }
    let last = if words.is_empty() { "".describe() } else { message!("; its last line") };
    let (status, cause) = match crash {
        Some(crash) => (Verdict::Crashed, crash),
        None if has_ended => (
            Verdict::Invalid,
            message!("it printed no line of {\"ops\":[...]}{last}{words}", last, words),
        ),
        None => (
            Verdict::Timeout,
            message!("the time ran out before it gave an answer{last}{words}", last, words),
        ),
    };
    trial.failed(status, cause).timed(ended_at)
}

/// Reads and replays the `line` that a solver has printed.
fn judge(trial: Trial, puzzle: &Puzzle, line: &str) -> Trial {
    let mut answer = match json::parse(line) {
        Ok(answer) => answer,
        Err(error) => return trial.failed(Verdict::Invalid, error),
    };
    match json::ops(&answer) {
        Ok(ops) => trial.replayed(puzzle, from_ops(ops)),
        // An op that cannot even be read may come after one that leaves the board.
        Err(error @ ReadError::Illegal(step, _)) => {
            if let Some(list) = answer.get_mut("ops").and_then(|ops| ops.as_array_mut()) {
                list.truncate(step - 1);
            }
            match trial.replayed(puzzle, from_ops(json::ops(&answer).unwrap_or_default())) {
                earlier if earlier.status == Verdict::Illegal => earlier,
                legal => legal.failed(Verdict::Illegal, error),
            }
        }
        Err(error) => trial.failed(Verdict::Invalid, error),
    }
}
