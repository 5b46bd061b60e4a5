//! Moves that are opened or pasted onto the puzzles that are open already.

use std::cell::LazyCell;
use std::collections::HashMap;

use engine::{Canonical, Collection, Entry, Move, Origin, Provenance, ScoredSolution};

use crate::library::across_copies;
use crate::window::session::{BoardView, Notice, Request, Session, ShownLine};
use crate::window::text::{counted, reword};

/// Keeps and shows `moves` for the puzzle on the board, or plays on with them if they are pasted
/// into a game.
pub fn take_moves(moves: &[Move], origin: Origin, session: &mut Session) {
    let Some(view) = session.view() else { return };
    let list = ScoredSolution::new(view.puzzle(), moves, origin.into());
    let is_pasted = list.provenance.origin == Origin::Pasted;
    if is_pasted && !list.solves() && continues_game(view, &list.moves) {
        return session.ask(Request::PlayOn(list.moves.to_vec()));
    } else if list.illegal.is_some() {
        return show_illegal(&list, session);
    }
    let length = list.length();
    session.tell(if list.solves() {
        Notice::success(reword(session.game(), &tr!("Loaded a solution: {length}.", length)))
    } else {
        Notice::warning(tr!("Loaded {length}, which do not solve it.", length))
    });
    if let Some(id) = session.on_record(|record| record.keep(list)) {
        session.show(id);
    }
}

/// If `bytes` hold several solutions, keeps each under its heading.
pub fn keep_all_solutions(bytes: &[u8], origin: &Origin, session: &mut Session) {
    let Some(puzzle) = session.puzzle().cloned() else { return };
    let lists = puzzle.read_answers(bytes).ok().filter(|lists| lists.len() > 1);
    for list in lists.unwrap_or_default() {
        if let Some(moves) = list.moves().ok().filter(|it| puzzle.score_if_solved(it).is_some()) {
            session.keep(&moves, Provenance { name: list.title, ..origin.clone().into() });
        }
    }
}

/// Says what is wrong with `list`. Study shows how far its moves get, while a game stays on the board.
pub fn show_illegal(list: &ScoredSolution, session: &mut Session) {
    if session.view().is_some_and(|view| !view.line().is_played()) {
        session.load_line(ShownLine::Unkept, &list.moves);
        session.on_view(|view| view.seek(f64::INFINITY));
    }
    if let (false, Some(illegal)) = (session.offer_other_reading(list), &list.illegal) {
        session.tell(Notice::error(tr!("These moves were not kept, since {illegal}.", illegal)));
    }
}

/// Whether `moves` can be played on from the game's position, and are no copy of that game.
fn continues_game(view: &BoardView, moves: &[Move]) -> bool {
    view.line() == ShownLine::Game
        && !moves.starts_with(view.timeline().moves_made())
        && view.puzzle().play(&mut view.state(), moves).is_ok()
}

/// If the open collection has all of the `pasted` puzzles, in whatever orientation, gives it
/// their move lists and shows the first. Returns whether it has.
pub fn adopt(pasted: &Collection, session: &mut Session) -> bool {
    let Some(places) = places_of(&pasted.entries, session) else { return false };
    let (mut kept, mut refused) = (Vec::new(), Vec::new());
    for (entry, (copy, index)) in pasted.entries.iter().zip(&places) {
        let Some(record) = session.record_at(*index) else { continue };
        for list in entry.scored(None) {
            let (own, script) = (record.canonical(), copy.script(&list.moves));
            let Some(moves) = own.moves(&script).filter(|_| list.illegal.is_none()) else {
                refused.extend(list.illegal);
                continue;
            };
            let mut known = across_copies(list.provenance, own.starts_here(&script));
            if known.origin == Origin::Imported(None) {
                known.origin = Origin::Pasted;
            }
            kept.push(record.keep(ScoredSolution::new(own.puzzle(), &moves, known)));
        }
    }
    let first = places[0].1;
    if first != session.selected() {
        session.select(first);
    }
    if let Some(&id) = kept.first() {
        session.show(id);
    }
    let lists = counted(kept.len(), "move list");
    let text = tr!("The collection has this already. Added {lists}.", lists);
    session.tell(match refused.first() {
        Some(illegal) => {
            Notice::error(tr!("{text} One was not kept, since {illegal}.", text, illegal))
        }
        None if kept.is_empty() => Notice::plain(tr!("The collection has this already.")),
        None => Notice::success(text),
    });
    true
}

/// For each of `entries`, its canonical form and the place of its copy in the open collection.
fn places_of(entries: &[Entry], session: &Session) -> Option<Vec<(Canonical, usize)>> {
    let document = session.document()?;
    let has_lists = entries.iter().any(|entry| !entry.solutions.is_empty());
    let keys = LazyCell::new(|| {
        let key = |index| Some((Canonical::of(document.puzzle(index)?).key().to_owned(), index));
        let indices = (0..document.entries().len()).rev().chain([session.selected()]);
        indices.filter_map(key).collect::<HashMap<_, _>>()
    });
    let place = |entry: &Entry| {
        let copy = Canonical::of(entry.puzzle.as_ref().ok()?);
        // With no moves to bring, a turned copy is meant as a level of its own.
        let index = match has_lists {
            true => *keys.get(copy.key())?,
            false => document.place_of(session.selected(), |own| own == copy.puzzle())?,
        };
        Some((copy, index))
    };
    (has_lists || entries.len() == 1).then(|| entries.iter().map(place).collect())?
}
