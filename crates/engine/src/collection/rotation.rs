//! Between the files of rotation boards and an [`Entry`].

use super::archive::{self, ANSWERS_KEY};
use super::{Collection, Entry, Solution, json_lines};
use crate::puzzle::{from_ops, ops};
use crate::reading::ReadError;
use crate::rotation::Board;
use crate::rotation::format::{self, BoardFile};

pub(super) fn read(text: &str) -> Result<Entry, ReadError> {
    let BoardFile { board, ops, json } = format::read_board(text)?;
    let answers = json.get(ANSWERS_KEY).map(archive::read_answers).transpose()?;
    let mut entry = Entry { solutions: answers.unwrap_or_default(), ..Entry::new(board.into()) };
    if let Some(ops) = ops {
        entry.add_solution(&from_ops(ops));
    }
    Ok(entry)
}

/// The boards, if `text` has one on each line.
pub(super) fn read_lines(text: &str) -> Result<Option<Collection>, ReadError> {
    let Some(lines) = json_lines::split(text)?.filter(|lines| read(lines[0].1).is_ok()) else {
        return Ok(None);
    };
    let entry = |&(line, json): &(usize, &str)| {
        read(json)
            .map_err(|cause| ReadError::Malformed(message!("line {line}: {cause}", line, cause)))
    };
    let entries = lines.iter().map(entry).collect::<Result<_, _>>()?;
    Ok(Some(Collection { is_foreign: true, ..Collection::archive(entries) }))
}

/// The contest's JSON with the best answer beside it, and then all answers if that does not say
/// everything.
pub(super) fn to_text(entry: &Entry, board: &Board) -> String {
    let best = entry.best().map(|best| ops(&best.moves)).filter(|ops| !ops.is_empty());
    let text = format::write_board(board, 0, best.as_deref());
    match &entry.solutions[..] {
        [] => text,
        [Solution { title: None, notes, .. }] if notes.is_empty() => text,
        answers => {
            let members = text.trim_end().strip_suffix('}').expect("it is an object");
            format!("{members},\n{ANSWERS_KEY:?}: {}}}\n", archive::write_answers(answers))
        }
    }
}
