//! Moves that are opened or pasted onto the puzzles that are open already.

use std::cell::LazyCell;
use std::collections::HashMap;
use std::path::Path;

use crate::collection::{Collection, Entry, Origin, Provenance, ScoredSolution};
use crate::language::counted;
use crate::library::across_copies;
use crate::puzzle::{Canonical, Move};
use crate::reading::ReadError;
use crate::store::file;
use crate::workspace::{Command, Notice, ShownLine, Workspace};

impl Workspace {
    pub(in crate::workspace) fn open_solution(&mut self, path: &Path) {
        let name = file::name(path);
        let origin = Origin::Imported(Some(name.clone()));
        let bytes = file::read(path);
        match bytes.as_ref().map(|bytes| self.load_solution(bytes, origin)) {
            Ok(Ok(())) => {}
            Ok(Err(cause)) => self.tell(Notice::error(format!("{name}: {cause}"))),
            Err(error) => self.tell(Notice::error(error)),
        }
        // A solver may be about to write it.
        self.watch_answer_file(path, &bytes.unwrap_or_default());
    }

    /// A game stays on the board, and Study shows how far the moves get.
    pub(super) fn show_illegal(&mut self, list: &ScoredSolution) {
        if self.view.as_ref().is_some_and(|view| !view.line().is_played()) {
            self.load_line(ShownLine::Unkept, &list.moves);
            self.on_view(|view| view.seek(f64::INFINITY));
        }
        let misreading = self.view.as_ref().and_then(|view| view.puzzle().misreading(&list.moves));
        if let Some(misreading) = misreading {
            let (moves, origin) = (misreading.apply(&list.moves), list.provenance.origin.clone());
            self.offer_reading(misreading, Command::Keep(moves, origin));
        } else if let Some(illegal) = &list.illegal {
            self.tell(Notice::error(tr!("These moves were not kept, since {illegal}.", illegal)));
        }
    }

    pub(super) fn load_solution(&mut self, bytes: &[u8], origin: Origin) -> Result<(), ReadError> {
        let no_puzzle = || ReadError::NotFound(tr!("moves need an open puzzle").to_owned());
        let puzzle = self.view.as_ref().ok_or_else(no_puzzle)?.puzzle();
        let list = ScoredSolution::new(puzzle, &puzzle.read_answer(bytes)?, origin.into());
        if list.provenance.origin == Origin::Pasted
            && !list.solves()
            && self.continues_game(&list.moves)
        {
            self.play_with_help(&list.moves);
        } else if list.illegal.is_some() {
            self.show_illegal(&list);
        } else {
            let length = list.length();
            self.tell(match list.solves() {
                true => Notice::success(
                    self.game().reword(&tr!("Loaded a solution: {length}.", length)),
                ),
                false => Notice::warning(tr!("Loaded {length}, which do not solve it.", length)),
            });
            let id = self.findings_mut().ok_or_else(no_puzzle)?.keep(list);
            self.show(id);
        }
        Ok(())
    }

    /// Whether `moves` can be played on from the game's position, and are no copy of that game.
    fn continues_game(&self, moves: &[Move]) -> bool {
        self.view.as_ref().filter(|view| view.line() == ShownLine::Game).is_some_and(|view| {
            !moves.starts_with(view.timeline().moves_made())
                && view.puzzle().play(&mut view.state(), moves).is_ok()
        })
    }

    /// If the open collection has all of the `pasted` puzzles, in whatever orientation, gives it
    /// their move lists and shows the first. Returns whether it has.
    pub(super) fn adopt(&mut self, pasted: &Collection) -> bool {
        let Some(places) = self.places_of(&pasted.entries) else { return false };
        let (mut kept, mut refused) = (Vec::new(), Vec::new());
        for (entry, (copy, index)) in pasted.entries.iter().zip(&places) {
            let Some(findings) = self.findings_of(*index) else { continue };
            for list in entry.scored(None) {
                let (own, script) = (findings.canonical(), copy.script(&list.moves));
                let Some(moves) = own.moves(&script).filter(|_| list.illegal.is_none()) else {
                    refused.extend(list.illegal);
                    continue;
                };
                let mut known = across_copies(list.provenance, own.starts_here(&script));
                if known.origin == Origin::Imported(None) {
                    known = Provenance { origin: Origin::Pasted, ..known };
                }
                kept.push(findings.keep(ScoredSolution::new(own.puzzle(), &moves, known)));
            }
        }
        let first = places[0].1;
        if first != self.selected {
            self.select(first);
        }
        if let Some(&id) = kept.first() {
            self.show(id);
        }
        let text = tr!(
            "The collection has this already. Added {lists}.",
            lists = counted(kept.len(), "move list")
        );
        self.tell(match refused.first() {
            Some(illegal) => {
                Notice::error(tr!("{text} One was not kept, since {illegal}.", text, illegal))
            }
            None if kept.is_empty() => Notice::plain(tr!("The collection has this already.")),
            None => Notice::success(text),
        });
        true
    }

    fn places_of(&self, entries: &[Entry]) -> Option<Vec<(Canonical, usize)>> {
        let document = self.document.as_ref()?;
        let has_lists = entries.iter().any(|entry| !entry.solutions.is_empty());
        let keys = LazyCell::new(|| {
            let key =
                |index| Some((Canonical::of(document.puzzle(index)?).key().to_owned(), index));
            let indices = (0..document.entries().len()).rev().chain([self.selected]);
            indices.filter_map(key).collect::<HashMap<_, _>>()
        });
        let place = |entry: &Entry| {
            let copy = Canonical::of(entry.puzzle.as_ref().ok()?);
            // With no moves to bring, a turned copy is meant as a level of its own.
            let index = match has_lists {
                true => *keys.get(copy.key())?,
                false => document.place_of(self.selected, |own| own == copy.puzzle())?,
            };
            Some((copy, index))
        };
        (has_lists || entries.len() == 1).then(|| entries.iter().map(place).collect())?
    }
}
