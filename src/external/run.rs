//! Runs a solver on one puzzle until it ends or its time does, and decides which answer counts.

use std::time::Duration;

use engine::reading::Limit;
use engine::{Describe, Message, Move, Puzzle, ReadError};

use super::files::RunFolder;
use super::{ExternalSolver, Output, Remains, Report, TICK, Verdict, protocol};

/// A solver that goes round in circles would otherwise leave a megabyte in each row of a table.
const MAX_UNFINISHED_MOVES: usize = 5000;

/// Why we stopped listening to a solver.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stop {
    Ended,
    /// Or its owner has asked for it.
    OutOfTime,
    Flooded,
}

/// `on_solution` hears of each printed solution that is better than all before it.
pub(crate) fn run(
    command: &str,
    puzzle: &Puzzle,
    limit: Duration,
    wants_to_stop: &dyn Fn() -> bool,
    mut on_solution: impl FnMut(&[Move]),
) -> Report {
    let mut solver = match ExternalSolver::start(command, puzzle, limit) {
        Ok(solver) => solver,
        Err(error) => {
            return Report::failure(Verdict::Crashed, message!("it cannot start: {error}", error));
        }
    };
    let (mut last, mut best) = (None, None);
    let stop = loop {
        let left = limit.saturating_sub(solver.elapsed());
        match solver.next_output(left.min(TICK)) {
            _ if wants_to_stop() => break Stop::OutOfTime,
            _ if solver.folder.as_ref().is_some_and(RunFolder::is_flooded) => break Stop::Flooded,
            Output::Answer(line, time) if time <= limit => {
                let answer = last.insert(protocol::judge_line(puzzle, &line).timed(time));
                if keep_better(&mut best, answer.clone(), puzzle)
                    && answer.verdict == Verdict::Solved
                {
                    on_solution(&answer.moves);
                }
            }
            Output::Ended => break Stop::Ended,
            _ if left.is_zero() => break Stop::OutOfTime,
            _ => {}
        }
    };
    let ended_at = solver.elapsed().min(limit);
    let remains = solver.finish();
    let report = if stop == Stop::Flooded {
        let cause = ReadError::TooLarge(Limit::FILE_BYTES);
        Report::failure(Verdict::Invalid, message!("its output is {cause}", cause)).timed(ended_at)
    } else {
        let answer = final_answer(puzzle, last, best, &remains, ended_at);
        conclude(puzzle, answer, &remains, stop, ended_at)
    };
    Report { stderr: remains.stderr, ..report }
}

/// Returns whether `answer` has taken the place of `best`.
fn keep_better(best: &mut Option<Report>, answer: Report, puzzle: &Puzzle) -> bool {
    let is_better = best.as_ref().is_none_or(|best| answer.beats(best, puzzle));
    if is_better {
        *best = Some(answer);
    }
    is_better
}

/// The answer that counts, given the `last` and the `best` line that the solver has printed.
fn final_answer(
    puzzle: &Puzzle,
    last: Option<Report>,
    mut best: Option<Report>,
    remains: &Remains,
    ended_at: Duration,
) -> Result<Report, Message> {
    let mut texts = Vec::new();
    if puzzle.game().scores_incomplete {
        // As in a contest, where each answer replaces the one before it.
        best = last;
    } else {
        // A list of moves may run over several lines.
        texts.push((&remains.stdout, last.map_or(ended_at, |line| line.time), false));
    }
    texts.extend(remains.files.iter().map(|file| (&file.text, file.time, file.is_output)));
    let mut lack = protocol::no_answer(puzzle);
    for (text, time, is_output) in texts {
        match protocol::judge_text(puzzle, text) {
            Ok(answer) => _ = keep_better(&mut best, answer.timed(time.min(ended_at)), puzzle),
            // Any lone word, such as "failed", is read as moves with a typo near their start.
            Err(ReadError::Illegal(..=3, _) | ReadError::NotFound(_)) => {}
            Err(error) if is_output || matches!(error, ReadError::Illegal(..)) => {
                lack = error.describe();
            }
            Err(_) => {}
        }
    }
    best.ok_or(lack)
}

/// Weighs the `answer`, or the lack of one, against the way in which the solver ended.
fn conclude(
    puzzle: &Puzzle,
    answer: Result<Report, Message>,
    remains: &Remains,
    stop: Stop,
    ended_at: Duration,
) -> Report {
    let words = remains.last_words(puzzle);
    let with_words = |cause: Message| match words.is_empty() {
        true => cause,
        false => message!("{cause}; its last line{words}", cause, words),
    };
    let crash =
        remains.failure.map(|status| message!("it ended with {status}{words}", status, words));
    let mut report = match answer {
        // Moves that fall short in Sokoban may be only the start of what it meant to print.
        Ok(answer) if answer.verdict == Verdict::Solved || puzzle.game().scores_incomplete => {
            return Report { message: answer.message.or(crash), ..answer };
        }
        Ok(answer) => answer,
        Err(lack) => Report::failure(Verdict::Invalid, with_words(lack)).timed(ended_at),
    };
    let (verdict, cause) = match crash {
        Some(crash) => (Verdict::Crashed, crash),
        None if stop == Stop::Ended => return report,
        None => {
            (Verdict::Timeout, with_words(message!("the time ran out before it gave an answer")))
        }
    };
    report.moves.truncate(MAX_UNFINISHED_MOVES);
    report.voided(verdict, cause).timed(ended_at)
}
