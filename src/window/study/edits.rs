//! Inserting, changing and deleting moves on the board. The solution that was there stays in the
//! list, and the edits go into a copy.

use std::ops::Range;

use engine::{Move, Origin, Provenance, ScoredSolution};

use crate::timeline::Heading;
use crate::window::session::{BoardView, Mode, Notice, Session, ShownLine};

/// The moves on the board, and the cursor.
type Version = (Vec<Move>, usize);

#[derive(Default)]
pub struct EditHistory {
    /// The board's line after the last edit. The history does not apply to any other.
    line_id: u64,
    earlier: Vec<Version>,
    undone: Vec<Version>,
}

impl EditHistory {
    /// Backward is Undo, and forward is Redo.
    pub fn can_undo(&self, heading: Heading, view: &BoardView) -> bool {
        let versions = if heading == Heading::Backward { &self.earlier } else { &self.undone };
        self.line_id == view.line_id() && !versions.is_empty()
    }

    /// Puts `moves` in the place of `range`, and the cursor after them.
    pub fn splice(&mut self, range: Range<usize>, moves: &[Move], session: &mut Session) {
        let Some(view) = session.view().filter(|view| view.mode() == Mode::Study) else { return };
        let (old, cursor) = (view.timeline().moves().to_vec(), view.timeline().cursor());
        if old.get(range.clone()).is_none_or(|replaced| replaced == moves) {
            return;
        }
        let new = [&old[..range.start], moves, &old[range.end..]].concat();
        if let Err(illegal) = view.puzzle().score(&new) {
            let text = tr!("Nothing was changed, since then {illegal}.", illegal);
            return session.tell(Notice::error(text));
        }
        if self.line_id != view.line_id() {
            self.earlier.clear();
        }
        self.earlier.push((old, cursor));
        self.undone.clear();
        self.show((new, range.start + moves.len()), session);
    }

    pub fn undo(&mut self, heading: Heading, session: &mut Session) {
        let Some(view) = session.view().filter(|view| self.can_undo(heading, view)) else { return };
        let Self { earlier, undone, .. } = self;
        let (from, to) =
            if heading == Heading::Backward { (earlier, undone) } else { (undone, earlier) };
        if let Some(version) = from.pop() {
            to.push((view.timeline().moves().to_vec(), view.timeline().cursor()));
            self.show(version, session);
        }
    }

    fn show(&mut self, (moves, cursor): Version, session: &mut Session) {
        let is_copy = |it: &&ScoredSolution| {
            it.provenance.name.as_deref() == Some(Provenance::EDITED) && !it.solves()
        };
        if let Some(copy) = session.shown_solution().filter(is_copy).map(|copy| copy.id) {
            session.on_record(|record| record.withdraw(copy));
        }
        let mut id = session.solutions().iter().find(|it| *it.moves == moves).map(|twin| twin.id);
        if id.is_none() && !moves.is_empty() {
            let mut provenance = Provenance::now(Origin::PlayedWithHelp);
            provenance.name = Some(Provenance::EDITED.into());
            id = session.keep(&moves, provenance);
        }
        session.notice = None;
        session.on_view(|view| {
            view.load(id.map_or(ShownLine::Unkept, ShownLine::Solution), &moves);
            view.seek(cursor as f64);
            self.line_id = view.line_id();
        });
    }
}
