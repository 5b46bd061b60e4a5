//! Writing the open puzzles with their solutions, or one line of moves alone.

use std::path::Path;

use engine::{Collection, Entry, Metric};

use super::symbols;
use crate::store::{Content, Destination, FileError, Written, file};
use crate::window::session::{Notice, Session, ShownLine, UiRequest};
use crate::window::text::{counted, reword};

/// Returns whether it has been saved.
pub fn save_collection(path: &Path, session: &mut Session) -> bool {
    let Some(document) = session.document() else { return false };
    let (mut collection, mut solved) = (Collection::clone(document.collection()), 0);
    let earlier = document.destination.clone();
    for (index, entry) in collection.entries.iter_mut().enumerate() {
        let Some(record) = session.read_record(index) else { continue };
        record.store_in(entry);
        solved += usize::from(record.summary().is_solved());
    }
    let mut destination = earlier.filter(|it| it.path() == path).unwrap_or(Destination::new(path));
    let loss = collection.is_archive.then(|| collection.choose_format(file::is_json(path)));
    let saved = match loss.flatten() {
        Some(loss) => Err(FileError::new(path, message!("not saved: {loss}", loss))),
        None => destination.write(Content::Collection(&collection)),
    };
    if let Err(error) = saved {
        session.cancel_closing();
        session.tell(Notice::error(error));
        return false;
    }
    let what = match collection.is_lone_board() {
        true => counted(collection.entries[0].solutions.len(), "answer"),
        false => counted(solved, "solved level"),
    };
    symbols::remember(path, None, session);
    session.notice = None;
    session.saved_as(destination, collection);
    let text = tr!("Saved {file} with {what}.", file = file::name(path), what);
    session.notice.get_or_insert(Notice::saved(text, saved));
    true
}

/// The solutions with the fewest moves and the fewest pushes may be two.
pub fn copy_with_solution(session: &mut Session) {
    let (Some(document), Some(record)) = (session.document(), session.record()) else { return };
    let (index, puzzle) = (session.selected(), record.canonical().puzzle().clone());
    let (title, author) = (Some(document.title(index)), document.author(index).map(str::to_owned));
    let mut entry = Entry { title, author, ..Entry::new(puzzle) };
    for metric in [Metric::Moves, Metric::Pushes] {
        if let Some(best) = record.solutions().best(Some(metric)).filter(|best| best.solves()) {
            entry.add_solution(&best.moves);
        }
    }
    let text = match entry.solutions.is_empty() {
        true => tr!("Copied the puzzle with its title. It has no solution yet."),
        false => tr!("Copied the puzzle with its title and its best solution."),
    };
    session.tell(Notice::plain(reword(session.game(), text)));
    session.ask(UiRequest::Copy(Collection::from(entry).to_text()));
}

pub fn save_solution(path: &Path, session: &mut Session) {
    let Some(view) = session.view().filter(|view| view.is_forward()) else { return };
    let (answer, line) = (Content::Answer(view.puzzle(), view.timeline().moves()), view.line());
    let saved = Destination::new(path).write(answer);
    if saved.as_ref().is_ok_and(|written| *written != Written::LeftAlone) {
        session.on_record(|record| record.mark_saved(|id| line == ShownLine::Solution(id)));
    }
    let (noun, file) = (reword(session.game(), tr!("solution")), file::name(path));
    session.tell(Notice::saved(tr!("Saved the {noun} as {file}.", noun, file), saved));
}
