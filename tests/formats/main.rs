//! Reading and writing through the public interface.

mod bytes;
mod limits;
mod properties;
mod rotation;
mod saving;
mod slc;
mod text;

use pushturn::{Collection, Entry, Puzzle};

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

/// Saving and reading again keeps every level, name and move list, and a second save changes nothing.
fn assert_survives_saving(collection: &Collection) {
    let text = collection.to_text();
    let again = Collection::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    let facts = |entry: &Entry| (entry.title.clone(), entry.author.clone(), lists(entry));
    let all = |from: &Collection| from.entries.iter().map(facts).collect::<Vec<_>>();
    assert_eq!(puzzles(&again), puzzles(collection), "{text}");
    assert_eq!((&again.title, &again.author), (&collection.title, &collection.author), "{text}");
    assert_eq!(all(&again), all(collection), "{text}");
    assert_eq!(again.to_text(), text);
}
