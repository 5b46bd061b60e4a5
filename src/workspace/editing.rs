//! Inserting, changing and deleting moves of the line on the board. The line that was there stays
//! among the solutions, and the edits go into a copy.

use std::ops::Range;

use super::{Mode, Notice, ShownLine, Workspace};
use crate::collection::{Origin, Provenance, ScoredSolution};
use crate::puzzle::Move;
use crate::timeline::Heading;

/// The moves on the board, and the cursor.
type Version = (Vec<Move>, usize);

/// The versions of the line on the board before its edits, and those that were undone.
#[derive(Debug, Default)]
pub(crate) struct Edits {
    earlier: Vec<Version>,
    undone: Vec<Version>,
}

impl Edits {
    pub fn can_retrace(&self, heading: Heading) -> bool {
        !if heading == Heading::Backward { &self.earlier } else { &self.undone }.is_empty()
    }
}

impl Workspace {
    /// Puts `moves` in the place of `range`, and the cursor after them.
    pub(super) fn splice(&mut self, range: Range<usize>, moves: &[Move]) {
        let Some(view) = self.view.as_mut().filter(|view| view.mode() == Mode::Study) else {
            return;
        };
        let (old, cursor) = (view.timeline().moves().to_vec(), view.timeline().cursor());
        if old.get(range.clone()).is_none_or(|replaced| replaced == moves) {
            return;
        }
        let new = [&old[..range.start], moves, &old[range.end..]].concat();
        if let Err(illegal) = view.puzzle().score(&new) {
            return self
                .tell(Notice::error(tr!("Nothing was changed, since then {illegal}.", illegal)));
        }
        view.edits.earlier.push((old, cursor));
        view.edits.undone.clear();
        self.show_version((new, range.start + moves.len()));
    }

    pub(super) fn retrace_edit(&mut self, heading: Heading) {
        let Some(view) = &mut self.view else { return };
        let current = (view.timeline().moves().to_vec(), view.timeline().cursor());
        let Edits { earlier, undone } = &mut view.edits;
        let (from, to) =
            if heading == Heading::Backward { (earlier, undone) } else { (undone, earlier) };
        if let Some(version) = from.pop() {
            to.push(current);
            self.show_version(version);
        }
    }

    fn show_version(&mut self, (moves, cursor): Version) {
        let is_draft = |it: &&ScoredSolution| {
            it.provenance.name.as_deref() == Some(Provenance::EDITED) && !it.solves()
        };
        if let Some(draft) = self.shown_solution().filter(is_draft).map(|draft| draft.id) {
            self.on_findings(|findings| findings.withdraw(draft));
        }
        let twin = self.solutions().iter().find(|it| *it.moves == moves).map(|twin| twin.id);
        let id = twin.or_else(|| {
            let known = Provenance {
                name: Some(Provenance::EDITED.into()),
                ..Provenance::now(Origin::PlayedWithHelp)
            };
            (!moves.is_empty()).then(|| self.keep(&moves, known))?
        });
        self.notice = None;
        self.on_view(|view| {
            let edits = std::mem::take(&mut view.edits);
            view.load(id.map_or(ShownLine::Unkept, ShownLine::Solution), &moves);
            view.seek(cursor as f64);
            view.edits = edits;
        });
    }
}
