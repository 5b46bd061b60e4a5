//! Makes the runs of a plan, one at a time so that none slows another.

use std::time::Duration;

use engine::{Move, Objective, Options, Outcome, Puzzle, Status};

use super::solver::Program;
use super::{Plan, Trial};
use crate::external::{self, Report, TICK, Verdict};
use crate::job::{Event, Job};

/// Hands `record` each trial as it ends, with the standard error of a solver that is a command. One
/// that `wants_to_stop` cuts short is left out. `limits` has the memory and threads for `builtin`.
pub(crate) fn run(
    plan: &Plan,
    limits: &Options,
    wants_to_stop: &dyn Fn() -> bool,
    mut record: impl FnMut(Trial, Option<&str>),
) {
    for (solver, problem) in &plan.runs {
        let report = match &solver.program {
            Program::Builtin(own) => {
                let options = Options {
                    time: Some(own.time.map_or(plan.time, |time| time.min(plan.time))),
                    memory: own.memory.or(limits.memory),
                    threads: own.threads.or(limits.threads),
                    ..own.clone()
                };
                run_builtin(&problem.puzzle, options, wants_to_stop)
            }
            Program::Command(command) => {
                external::run(command, &problem.puzzle, plan.time, wants_to_stop, |_| {})
            }
        };
        if wants_to_stop() {
            return;
        }
        let stderr = (!solver.is_builtin()).then_some(&*report.stderr);
        record(Trial::new(&solver.label, problem, &report), stderr);
    }
}

fn run_builtin(puzzle: &Puzzle, options: Options, wants_to_stop: &dyn Fn() -> bool) -> Report {
    let job = Job::start(puzzle.clone(), puzzle.start(), Objective::Solve, options);
    let mut found_at: Option<Duration> = None;
    let report = loop {
        match job.next_event(TICK) {
            Some(Event::Improved(_)) => found_at = Some(job.elapsed()),
            Some(Event::Finished(Ok(outcome))) => break judge(puzzle, outcome),
            Some(Event::Finished(Err(error))) => break Report::failure(Verdict::Crashed, error),
            None if wants_to_stop() => job.cancel(),
            None => {}
        }
    };
    report.timed(found_at.unwrap_or(job.elapsed()))
}

fn judge(puzzle: &Puzzle, Outcome { status, moves, message, .. }: Outcome<Move>) -> Report {
    let report = Report::replay(puzzle, moves);
    let verdict = match status {
        _ if report.verdict == Verdict::Solved || puzzle.game().scores_incomplete => report.verdict,
        Status::Unsolvable => Verdict::Unsolvable,
        Status::Timeout | Status::Cancelled => Verdict::Timeout,
        Status::Memory => Verdict::Memory,
        Status::Exhausted | Status::Solved => Verdict::Exhausted,
    };
    Report { verdict, score: report.score.filter(|_| verdict.has_score()), message, ..report }
}
