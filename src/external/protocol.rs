//! What a solver of each game is given, and how its answers are told from the rest that it prints.

use engine::rotation::format::json;
use engine::{Kind, Message, Puzzle, ReadError, from_ops};

use super::report::{Report, Verdict};
use super::streams::KEPT_BYTES;

/// The puzzle as the solver gets it: a level's rows, or the contest's JSON on one line.
pub(super) fn input(puzzle: &Puzzle) -> String {
    let text = puzzle.write_state(&puzzle.start(), false);
    match puzzle.kind() {
        Kind::Sokoban => text,
        Kind::Rotation => text.replace('\n', "") + "\n",
    }
}

/// The names of `{level}` and `{output}`. Some solvers go by a file's extension.
pub(super) fn file_names(puzzle: &Puzzle) -> [&'static str; 2] {
    match puzzle.kind() {
        Kind::Sokoban => ["level.sok", "solution.sok"],
        Kind::Rotation => ["board.json", "answer.json"],
    }
}

/// Other lines are taken for debug output.
pub(super) fn is_answer(puzzle: &Puzzle, line: &str, is_ended: bool) -> bool {
    match puzzle.kind() {
        Kind::Sokoban => puzzle.read_answer(line.as_bytes()).is_ok_and(|moves| !moves.is_empty()),
        Kind::Rotation => {
            let has_ops = ["\"ops\"", "'ops'", "{ops"].iter().any(|key| line.contains(key));
            // A line that lacks its line break must be complete JSON.
            line.starts_with('{') && has_ops && (is_ended || json::parse(line).is_ok())
        }
    }
}

/// Reads and replays a `line` that [`is_answer`].
pub(super) fn judge_line(puzzle: &Puzzle, line: &str) -> Report {
    let report = match puzzle.kind() {
        Kind::Sokoban => judge_text(puzzle, line),
        Kind::Rotation => judge_ops(puzzle, line),
    };
    report.unwrap_or_else(|error| Report::failure(Verdict::Invalid, error))
}

/// Reads and replays the best answer in a file's `text`, or in all that a solver has printed.
pub(super) fn judge_text(puzzle: &Puzzle, text: &str) -> Result<Report, ReadError> {
    let moves = match puzzle.kind() {
        // The reader would credit the moves to the board above them, which may be a position that
        // the search passed through, or the level as the solver has tidied it.
        Kind::Sokoban => {
            let words = text.lines().filter(|line| !line.trim_start().starts_with('#'));
            puzzle.read_answer(Vec::from_iter(words).join("\n").as_bytes())?
        }
        Kind::Rotation => match text.lines().rfind(|line| is_answer(puzzle, line.trim(), false)) {
            Some(line) => return judge_ops(puzzle, line),
            None => puzzle.read_answer(text.as_bytes())?,
        },
    };
    // Counts can make a short text a far longer list than a line could spell out.
    if moves.len() > KEPT_BYTES {
        return Err(ReadError::malformed(message!("its list of moves is too long")));
    }
    Ok(Report::replay(puzzle, moves))
}

fn judge_ops(puzzle: &Puzzle, line: &str) -> Result<Report, ReadError> {
    let mut answer = json::parse(line)?;
    match json::ops(&answer) {
        // An op that cannot even be read may come after one that leaves the board.
        Err(error @ ReadError::Illegal(step, _)) => {
            if let Some(list) = answer.get_mut("ops").and_then(|ops| ops.as_array_mut()) {
                list.truncate(step - 1);
            }
            Ok(match Report::replay(puzzle, from_ops(json::ops(&answer).unwrap_or_default())) {
                earlier if earlier.verdict == Verdict::Illegal => earlier,
                legal => legal.voided(Verdict::Illegal, error),
            })
        }
        ops => Ok(Report::replay(puzzle, from_ops(ops?))),
    }
}

/// What to say of a solver that has ended with no answer.
pub(super) fn no_answer(puzzle: &Puzzle) -> Message {
    match puzzle.kind() {
        Kind::Sokoban => message!("it gave no moves"),
        Kind::Rotation => message!("it printed no line of {\"ops\":[...]}"),
    }
}
