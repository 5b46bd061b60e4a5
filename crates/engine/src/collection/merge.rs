//! Adding one collection to another, and telling whether replacing one would lose anything.

use std::collections::{HashMap, HashSet, VecDeque};
use std::sync::Arc;

use super::provenance::ALSO_CALLED;
use super::solution_set::same_moves;
use super::{Collection, Entry, Provenance, ScoredSolution, SolutionSet};
use crate::puzzle::{Move, Puzzle};

/// A puzzle, or the picture of an invalid level.
type Board = Result<Puzzle, String>;

impl Collection {
    /// Gives each entry the solutions that `other` has for the same board.
    pub fn adopt_solutions(&mut self, other: Self) {
        let places = self.places();
        for entry in other.entries {
            for &index in places.get(&entry.board()).into_iter().flatten() {
                for solution in &entry.solutions {
                    self.entries[index].keep(solution.clone());
                }
            }
        }
    }

    /// The indices of each board's entries.
    fn places(&self) -> HashMap<Board, VecDeque<usize>> {
        let mut places: HashMap<_, VecDeque<usize>> = HashMap::new();
        for (index, entry) in self.entries.iter().enumerate() {
            places.entry(entry.board()).or_default().push_back(index);
        }
        places
    }

    /// Whether the file of this collection can be written again with the puzzles of `other` added.
    pub fn can_take(&self, other: &Self) -> bool {
        !self.is_foreign
            && (self.is_archive || self.is_text() && other.entries.iter().all(Entry::is_level))
    }

    pub fn withdraw(&mut self, solutions: &[(Puzzle, Arc<[Move]>)]) {
        for (puzzle, moves) in solutions {
            for entry in self.entries.iter_mut().filter(|it| it.puzzle.as_ref() == Ok(puzzle)) {
                entry.remove_solution(moves);
            }
        }
    }

    /// Takes in the puzzles and solutions of `other`, and keeps its own words and order. New puzzles
    /// go to the end, unless `other` has all of ours in the same order: then they keep their numbers.
    pub fn merge(&mut self, other: &Self) {
        let (count, mut places) = (self.entries.len(), self.places());
        let mut order = Vec::new();
        for entry in &other.entries {
            if let Some(index) = places.get_mut(&entry.board()).and_then(VecDeque::pop_front) {
                self.entries[index].merge(entry);
                order.push(index);
            } else {
                let author =
                    other.author_of(entry).filter(|&name| self.author.as_deref() != Some(name));
                order.push(self.entries.len());
                self.entries.push(Entry { author: author.map(str::to_owned), ..entry.clone() });
            }
        }
        if order.iter().copied().filter(|&index| index < count).eq(0..count) {
            let mut entries: Vec<_> = self.entries.drain(..).map(Some).collect();
            self.entries.extend(order.into_iter().filter_map(|index| entries[index].take()));
            if !self.has_header() {
                (self.title, self.author) = (other.title.clone(), other.author.clone());
                self.notes.clone_from(&other.notes);
            }
        }
    }

    /// Whether it is one contest board with no answer and no words.
    pub fn is_bare_board(&self) -> bool {
        self.is_lone_board() && self.entries[0].solutions.is_empty()
    }

    /// Whether writing it again would keep every word of the `file` that it was read from.
    pub fn has_all_words_of(&self, file: &[u8]) -> bool {
        // An encoding other than UTF-8 was guessed, so its words may have been misread.
        let Ok(text) = str::from_utf8(file) else { return false };
        let rewritten = self.to_text();
        let kept: HashSet<&str> = words(&rewritten).collect();
        // Writing spells boards, moves and the names of keys in its own way.
        let is_notation = |word: &str| {
            word.chars().all(|letter| "lurdbpLURDBP".contains(letter))
                || ["title", "author", "collection", "set"].contains(&&*word.to_lowercase())
        };
        words(text).all(|word| kept.contains(word) || is_notation(word))
    }

    /// Whether every board, move list, title and line of notes of `other` is here too.
    pub fn holds_all_of(&self, other: &Self) -> bool {
        let own = self.contents_by_board();
        let holds = |(board, other): (&Board, &Contents)| {
            own.get(board).is_some_and(|own| {
                // A game in progress may have gone on since.
                let goes_on = |game: &String| own.lists.iter().any(|list| list.starts_with(game));
                let mut lacking = other.lists.difference(&own.lists);
                other.lines.is_subset(&own.lines)
                    && lacking.all(|list| other.games.contains(list) && goes_on(list))
            })
        };
        let header = |of: &Self| lines([of.title.as_deref(), Some(&of.notes)]);
        header(other).is_subset(&header(self)) && other.contents_by_board().iter().all(holds)
    }

    fn contents_by_board(&self) -> HashMap<Board, Contents> {
        let mut all: HashMap<Board, Contents> = HashMap::new();
        for entry in &self.entries {
            let contents = all.entry(entry.board()).or_default();
            let author = self.author_of(entry);
            contents.lines.extend(lines([entry.title.as_deref(), author, Some(&entry.notes)]));
            for stored in &entry.solutions {
                let mut known = Provenance::read(stored.title.as_deref(), &stored.notes, || 0);
                if known.name.take_if(|name| name == Provenance::UNFINISHED).is_some() {
                    contents.games.insert(stored.plain_text());
                }
                contents.lists.insert(stored.plain_text());
                contents.lines.extend(lines([known.name.as_deref(), Some(&known.notes)]));
            }
        }
        all
    }
}

/// What a collection has for one board, in all its copies.
#[derive(Default)]
struct Contents {
    lines: HashSet<String>,
    lists: HashSet<String>,
    /// Those of the lists that are games in progress.
    games: HashSet<String>,
}

/// The runs of letters in `text`.
pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|symbol: char| !symbol.is_alphabetic()).filter(|word| !word.is_empty())
}

fn lines<const N: usize>(texts: [Option<&str>; N]) -> HashSet<String> {
    let lines = texts.into_iter().flatten().flat_map(str::lines).filter(|line| !line.is_empty());
    lines.map(|line| line.trim_start_matches(ALSO_CALLED).to_owned()).collect()
}

impl Entry {
    fn board(&self) -> Board {
        self.puzzle.clone().map_err(|invalid| invalid.picture)
    }

    /// Takes in the move lists of `other`, and those of its words for which it has none of its own.
    fn merge(&mut self, other: &Self) {
        self.title = self.title.take().or_else(|| other.title.clone());
        if self.notes.is_empty() {
            self.notes.clone_from(&other.notes);
        }
        let mut twins = SolutionSet::default();
        for stored in &other.solutions {
            if self.solutions.iter().any(|own| own.covers(stored)) {
                continue;
            }
            let scored = self.puzzle.as_ref().ok().and_then(|it| ScoredSolution::read(it, stored));
            let has_twin = |scored: &ScoredSolution| {
                let mut lists = self.solutions.iter().filter_map(|own| own.moves().ok());
                stored.with_undone_moves().is_none()
                    && lists.any(|own| same_moves(&own, &scored.moves))
            };
            match scored.filter(has_twin) {
                Some(twin) => _ = twins.keep(twin),
                None => self.solutions.push(stored.clone()),
            }
        }
        if !other.solutions.is_empty() {
            twins.store_in(self);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adopted_solutions_keep_their_titles_and_notes() {
        let read =
            |lists| Collection::read(format!("7#|#@-$-.#|7#\n\n{lists}").as_bytes()).unwrap();
        let mut collection = read("Solution 3/2\nrRR");
        collection.adopt_solutions(read("Ada\nrRR\n\nBo\n3r\nOn a train\n\nSolution 3/2\nrrr"));
        assert_eq!(collection, read("Ada\nrRR\n\nBo\n3r\nOn a train"));
    }
}
