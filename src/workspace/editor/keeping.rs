//! Where a draft is kept: in the library as it is drawn, and in a collection when it is done.

use serde::{Deserialize, Serialize};

use super::{Editor, Version};
use crate::collection::{Collection, Entry, Origin, Provenance, ScoredSolution, Solution};
use crate::language::counted;
use crate::reading::{self};
use crate::workspace::{Command, Notice, Revision, Workspace};

const DRAFT_KEY: &str = "draft";
/// Of the drafts that others have displaced, so many outlast a restart.
const MOST_DISPLACED: usize = 20;

/// Where a finished draft goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Placement {
    /// In the place of the entry that it began as.
    Replace,
    Append,
    NewCollection,
}

#[derive(Serialize, Deserialize)]
struct StoredEditor {
    /// The current one last.
    drafts: Vec<StoredDraft>,
    is_open: bool,
}

#[derive(Serialize, Deserialize)]
struct StoredDraft {
    picture: String,
    title: String,
    original: Option<String>,
    is_retitled: bool,
}

impl Editor {
    /// The draft with its title and its solution, as a revision of `old` if there is one.
    fn entry(&self, old: Option<&Entry>) -> Option<Entry> {
        let puzzle = self.puzzle()?;
        let title = reading::title(self.title());
        let mut entry = Entry { title, ..Entry::new(puzzle.clone()) };
        if let Some(old) = old {
            (entry.author, entry.notes) = (old.author.clone(), old.notes.clone());
            let is_same = old.puzzle.as_ref() == Ok(puzzle);
            let solving = old.solutions.iter().filter(|it| {
                is_same || it.moves().is_ok_and(|it| puzzle.score_if_solved(&it).is_some())
            });
            entry.solutions = solving.cloned().collect();
        }
        for played in &self.test_solutions {
            let solution = ScoredSolution::new(puzzle, &played.moves, played.provenance.clone());
            if solution.solves() {
                entry.store(solution);
            }
        }
        if let Some(analysis) = &self.verdict.analysis
            && let Some((moves, _)) = &analysis.solution
        {
            let known = Provenance::now(Origin::found_by(puzzle.analysis_method()));
            entry.store(ScoredSolution::new(
                puzzle,
                moves,
                Provenance { optimal: analysis.optimal, ..known },
            ));
        }
        Some(entry)
    }
}

impl Workspace {
    pub(super) fn store_draft(&self) {
        let Some(Editor { version, earlier, is_open, .. }) = &self.editor else { return };
        let finals = earlier.chunk_by(|a, b| a.number == b.number).filter_map(<[_]>::last);
        let displaced = finals.rev().filter(|it| it.number != version.number && it.holds_work());
        let stored = |it: &Version| {
            let (title, original) = (it.title.clone(), it.original.clone());
            StoredDraft {
                picture: it.draft.picture(),
                title,
                original,
                is_retitled: it.is_retitled,
            }
        };
        let mut drafts: Vec<_> =
            [version].into_iter().chain(displaced.take(MOST_DISPLACED)).map(stored).collect();
        drafts.reverse();
        self.remember(DRAFT_KEY, &StoredEditor { drafts, is_open: *is_open });
    }

    /// Returns whether the editor was open when the window last closed.
    pub(in crate::workspace) fn recall_draft(&mut self) -> bool {
        let Some(StoredEditor { drafts, is_open }) = self.recall(DRAFT_KEY) else { return false };
        let version = |(number, StoredDraft { picture, title, original, is_retitled })| Version {
            title,
            original,
            is_retitled,
            number,
            ..Version::new(&picture)
        };
        let mut earlier: Vec<Version> = drafts.into_iter().enumerate().map(version).collect();
        if let (None, Some(current)) = (&self.editor, earlier.pop()) {
            self.editor = Some(Editor { earlier, has_news: false, ..Editor::new(current) });
        }
        is_open
    }

    /// The entry on the board, if the draft began as that.
    pub fn draft_original(&self) -> Option<usize> {
        let original = self.editor.as_ref()?.version.original.as_ref()?;
        (self.document.as_ref()?.entries()[self.selected].picture() == *original)
            .then_some(self.selected)
    }

    pub fn can_place_draft(&self, placement: Placement) -> bool {
        let is_level = self.editor().is_some_and(Editor::is_level);
        let takes_it = |it: &Collection| it.is_archive || is_level && !it.is_lone_board();
        match placement {
            Placement::Replace => self.draft_original().is_some(),
            Placement::Append => self.document.as_ref().is_some_and(|it| takes_it(it.collection())),
            Placement::NewCollection => true,
        }
    }

    pub(super) fn keep_draft(&mut self, placement: Placement) {
        let record = self.record_of(self.selected);
        let open = self.document.as_ref().map(|document| &**document.collection());
        let mut old = open
            .filter(|_| placement == Placement::Replace)
            .map(|it| it.entries[self.selected].clone());
        record.zip(old.as_mut()).into_iter().for_each(|(record, old)| record.store_in(old));
        let old = old.as_ref();
        let entry =
            self.editor().filter(|_| self.can_place_draft(placement)).and_then(|it| it.entry(old));
        let Some(entry) = entry else { return };
        let fits =
            |stored: &&Solution| entry.solutions.iter().any(|kept| kept.moves() == stored.moves());
        let dropped =
            old.map_or(0, |old| old.solutions.len() - old.solutions.iter().filter(fits).count());
        let picture = entry.picture();
        match open.cloned().filter(|_| placement != Placement::NewCollection) {
            Some(mut collection) => {
                let place = if placement == Placement::Replace {
                    self.selected
                } else {
                    collection.entries.len()
                };
                collection.entries.splice(place..collection.entries.len().min(place + 1), [entry]);
                self.replace_collection(collection, place);
            }
            None => self.open_unsaved(entry.into()),
        }
        if let Some(editor) = &mut self.editor {
            (editor.version.original, editor.version.is_retitled) = (Some(picture), false);
        }
        self.show_editor(false);
        self.store_draft();
        self.tell(match dropped {
            0 => Notice::success(tr!("It is in the collection, which is kept until you save it.")),
            count => {
                let text = tr!(
                    "{lists} of the old board cannot be kept with it.",
                    lists = counted(count, "move list")
                );
                Notice::warning(text).offering(tr!("Undo"), Command::Revise(Revision::Undo))
            }
        });
    }
}
