//! Where a draft is kept: in the library as it is drawn, and in a collection when it is done.

use engine::{Collection, Entry, Origin, Provenance, ScoredSolution, Solution, reading};
use serde::{Deserialize, Serialize};

use super::draft::{AnyDraft, Version};
use super::sheet::Sheet;
use super::verdict::Verdict;
use crate::window::action::Action;
use crate::window::session::{Addition, Notice, Page, Session, Target};
use crate::window::text::counted;

const DRAFT_KEY: &str = "draft";
/// How many earlier drafts are kept through a restart.
const MAX_EARLIER_DRAFTS: usize = 20;

/// Where a finished draft goes.
#[derive(Clone, Debug, PartialEq)]
pub enum Placement {
    /// In the place of the entry that it began as.
    Replace,
    /// At the end of the open collection.
    Append,
    Shelf(Target),
    /// In a collection of its own, which is not saved yet.
    Alone,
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
    /// Drafts of the first release have none.
    #[serde(default)]
    author: Option<String>,
    original: Option<String>,
    is_retitled: bool,
}

pub fn store(sheet: &Sheet, is_open: bool, session: &mut Session) {
    let finals = sheet.earlier.chunk_by(|a, b| a.number == b.number).filter_map(<[_]>::last);
    let earlier = finals.rev().filter(|it| it.number != sheet.version.number && it.holds_work());
    let stored = |it: &Version| StoredDraft {
        picture: it.draft.picture(),
        title: it.title.clone(),
        author: it.author.clone(),
        original: it.original.clone(),
        is_retitled: it.is_retitled,
    };
    let mut drafts: Vec<_> =
        [&sheet.version].into_iter().chain(earlier.take(MAX_EARLIER_DRAFTS)).map(stored).collect();
    drafts.reverse();
    session.library.remember(DRAFT_KEY, &StoredEditor { drafts, is_open });
}

/// The stored drafts, and whether the editor was open.
pub fn recall(session: &mut Session) -> Option<(Sheet, bool)> {
    let StoredEditor { drafts, is_open } = session.library.recall(DRAFT_KEY)?;
    let version =
        |(number, StoredDraft { picture, title, author, original, is_retitled })| Version {
            draft: AnyDraft::read(&picture),
            selection: None,
            title,
            author,
            original,
            is_retitled,
            number,
        };
    let mut earlier: Vec<Version> = drafts.into_iter().enumerate().map(version).collect();
    Some((Sheet::new(earlier.pop()?, earlier), is_open))
}

pub fn can_place(sheet: &Sheet, placement: &Placement, session: &Session) -> bool {
    let takes_it = |it: &Collection| it.is_archive || sheet.is_level() && !it.is_lone_board();
    match placement {
        Placement::Replace => sheet.is_copy_of_shown(session),
        Placement::Append => {
            !session.shows_shelf() && session.document().is_some_and(|it| takes_it(it.collection()))
        }
        Placement::Shelf(_) => session.library.is_storing(),
        Placement::Alone => !sheet.is_level() || !session.library.is_storing(),
    }
}

/// Puts the draft into a collection, with those of the `played` solutions that solve it. Returns
/// whether it has.
pub fn keep(
    sheet: &mut Sheet,
    verdict: &Verdict,
    played: &[ScoredSolution],
    placement: Placement,
    session: &mut Session,
) -> bool {
    let here = session.selected();
    let open = session.document().map(|document| Collection::clone(document.collection()));
    let replaced = open.as_ref().filter(|_| placement == Placement::Replace);
    let mut old = replaced.map(|it| it.entries[here].clone());
    if let (Some(old), Some(record)) = (&mut old, session.read_record(here)) {
        record.store_in(old);
    }
    let entry = finished_entry(sheet, verdict, played, old.as_ref());
    let Some(entry) = entry.filter(|_| can_place(sheet, &placement, session)) else { return false };
    let is_dropped =
        |list: &&Solution| entry.solutions.iter().all(|kept| kept.moves() != list.moves());
    let dropped = old.map_or(0, |old| old.solutions.iter().filter(is_dropped).count());
    (sheet.version.original, sheet.version.is_retitled) = (Some(entry.picture()), false);
    match (placement, open) {
        (Placement::Replace, Some(mut collection)) => {
            collection.entries[here] = entry;
            session.change_collection(collection, here);
        }
        (Placement::Append, Some(mut collection)) => {
            let place = collection.entries.len();
            collection.entries.push(entry);
            session.change_collection(collection, place);
        }
        (Placement::Shelf(target), _) => {
            if let Some(Addition { id, place: Some(place), .. }) =
                session.add_levels(target, vec![entry])
            {
                session.open_collection(id);
                session.select(place);
            }
        }
        _ => session.open_unsaved(entry.into()),
    }
    session.page = Page::Board;
    let shelved = session.document().filter(|it| !it.is_modified);
    session.tell(match dropped {
        0 if let Some(name) = shelved.map(|it| it.heading()) => {
            Notice::success(tr!("It is in {name}, on the shelf.", name))
        }
        0 => Notice::success(tr!("It is in the collection, which is kept until you save it.")),
        count => {
            let lists = counted(count, "move list");
            Notice::warning(tr!("{lists} of the old board cannot be kept with it.", lists))
                .offering(tr!("Undo"), Action::UndoCollectionChange)
        }
    });
    true
}

/// The draft with its title and its solutions. It takes over what still fits it of the `old` entry.
fn finished_entry(
    sheet: &Sheet,
    verdict: &Verdict,
    played: &[ScoredSolution],
    old: Option<&Entry>,
) -> Option<Entry> {
    let puzzle = verdict.puzzle.as_ref()?;
    let title = reading::title(sheet.title());
    let author = sheet.version.author.as_deref().and_then(reading::title);
    let mut entry = Entry { title, author, ..Entry::new(puzzle.clone()) };
    if let Some(old) = old {
        if sheet.version.author.is_none() {
            entry.author.clone_from(&old.author);
        }
        entry.notes.clone_from(&old.notes);
        let is_same = old.puzzle.as_ref() == Ok(puzzle);
        let solving = old.solutions.iter().filter(|it| {
            is_same || it.moves().is_ok_and(|it| puzzle.score_if_solved(&it).is_some())
        });
        entry.solutions = solving.cloned().collect();
    }
    for played in played {
        let solution = ScoredSolution::new(puzzle, &played.moves, played.provenance.clone());
        if solution.solves() {
            entry.store(solution);
        }
    }
    if let Some(analysis) = &verdict.analysis
        && let Some((moves, _)) = &analysis.solution
    {
        let mut provenance = Provenance::now(Origin::found_by(puzzle.analysis_method()));
        provenance.optimal = analysis.optimal;
        entry.store(ScoredSolution::new(puzzle, moves, provenance));
    }
    Some(entry)
}
