//! Reading and writing through the public interface.

mod bytes;
mod dialects;
mod hosts;
mod json;
mod limits;
mod notes;
mod output;
mod properties;
mod rotation;
mod saving;
mod slc;
mod text;
mod version_1;

use pushturn_engine::{Collection, Entry, Puzzle, Solution};

/// Solved by `rRR`.
const HALL: &str = "#######\n#@ $ .#\n#######";
/// Rows of unequal length and indent.
const STEP: &str = "  ###\n###@#\n#  $#\n# # ##\n#   .#\n######";

/// Reads `text`, in which `{A}` stands for the board [`HALL`] and `{B}` for [`STEP`].
fn read(text: &str) -> Collection {
    let text = text.replace("{A}", HALL).replace("{B}", STEP);
    Collection::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"))
}

fn level(rows: &str) -> Puzzle {
    Puzzle::Sokoban(rows.parse().map(std::sync::Arc::new).unwrap())
}

fn puzzles(collection: &Collection) -> Vec<Option<Puzzle>> {
    collection.entries.iter().map(|entry| entry.puzzle.clone().ok()).collect()
}

/// With `-` for none.
fn titles(collection: &Collection) -> Vec<&str> {
    collection.entries.iter().map(|entry| entry.title.as_deref().unwrap_or("-")).collect()
}

/// Each stored list in plain LURD, or `?` if it cannot be played forwards.
fn lists(entry: &Entry) -> Vec<String> {
    let text = |moves: Vec<_>| Some(entry.puzzle.as_ref().ok()?.write_answer(&moves));
    let lists = entry.solutions.iter().map(|solution| solution.moves().ok().and_then(text));
    lists.map(|text| text.unwrap_or("?".to_owned())).collect()
}

fn refusal(bytes: impl AsRef<[u8]>) -> String {
    Collection::read(bytes.as_ref()).map(|read| read.entries.len()).unwrap_err().to_string()
}

/// Saving and reading again keeps every level, word and move list, other programs find no false
/// title, and a second save changes nothing.
fn assert_survives_saving(collection: &Collection) {
    let text = collection.to_text();
    let again = Collection::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let header = |from: &Collection| (from.title.clone(), from.author.clone(), from.notes.clone());
    assert_eq!(header(&again), header(collection), "{text}");
    assert_eq!(puzzles(&again), puzzles(collection), "{text}");
    for (new, old) in again.entries.iter().zip(&collection.entries) {
        assert_eq!((&new.title, &new.author), (&old.title, &old.author), "{text}");
        // A picture that cannot be written as a board is added to the notes.
        let picture = |entry: &Entry| entry.puzzle.clone().err().map(|invalid| invalid.picture);
        let has_grown = picture(new) != picture(old) && new.notes.starts_with(&old.notes);
        assert!(new.notes == old.notes || has_grown, "{:?} in\n{text}", old.notes);
        let stored = |entry: &Entry| {
            let facts = |s: &Solution| (s.title.clone(), s.notes.clone(), s.moves());
            entry.solutions.iter().map(facts).collect::<Vec<_>>()
        };
        assert_eq!(stored(new), stored(old), "{text}");
    }
    assert_no_title_lines(&text, &again);
    assert_eq!(again.to_text(), text);
}

/// By the SOK description, the last text line before a board is its title if no text is directly
/// above it. pushturn writes its titles as keys, so only a key may stand there.
fn assert_no_title_lines(text: &str, collection: &Collection) {
    let is_text = |line: &&str| !line.trim_start().starts_with("::");
    for count in 1..=collection.entries.len() {
        let mut start = collection.clone();
        start.entries.truncate(count - 1);
        // The words may be closed with one more line once a board follows them.
        let length = start.to_text().lines().count();
        let mut above: Vec<_> = text.lines().take(length + 1).filter(is_text).collect();
        while above.pop_if(|line| line.is_empty()).is_some() {}
        if let ([.., "", last] | [last], true) = (&above[..], length > 0) {
            let is_key =
                ["Collection: ", "Title: ", "Author: "].iter().any(|k| last.starts_with(k));
            let is_board = start
                .entries
                .iter()
                .any(|entry| entry.puzzle.as_ref().is_err_and(|invalid| invalid.picture == *last));
            assert!(is_key || is_board, "{last:?} names level {count} in\n{text}");
        }
    }
}
