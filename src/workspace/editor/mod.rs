//! The editor: a draft, its undo history, and the solver's verdict on it.

mod keeping;
mod test_play;
mod tools;
mod verdict;

use std::mem;

pub(crate) use keeping::Placement;
pub(crate) use tools::{Gesture, Tool};

use super::background::Worker;
use super::{BoardView, Document, Notice, Workspace};
use crate::collection::{Entry, ScoredSolution};
use crate::puzzle::{Move, Puzzle};
use crate::rotation::{self, Board};
use crate::sokoban::design::{Area, Brush, Draft, Point};
use crate::timeline::Heading;
use tools::{Selection, Stroke};
use verdict::Verdict;

/// Each step that can be undone holds a whole draft, so the largest levels are left out.
const MAX_SIDE: usize = 256;
/// The squares shown around a level, on which it can grow.
const MARGIN: i32 = 2;
/// The least columns and rows that are shown.
const SMALLEST_CANVAS: (i32, i32) = (13, 11);

/// Something the user asks of the editor.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Edit {
    NewLevel,
    /// Starts from the entry on the board.
    OpenEntry,
    Resume,
    Close,
    Gesture(Gesture),
    Title(String),
    /// Starts or ends a test play.
    Test,
    ShowSolution,
    /// Puts walls on what the solution does not use.
    Trim,
    FillRoom {
        boxes: usize,
    },
    Keep(Placement),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum AnyDraft {
    Level(Draft),
    /// Swapping and turning keep a board valid.
    Board(Board),
}

impl AnyDraft {
    fn read(picture: &str) -> Self {
        let board = picture.starts_with('{').then(|| rotation::format::read_board(picture).ok());
        board
            .flatten()
            .map_or_else(|| Self::Level(Draft::read(picture)), |it| Self::Board(it.board))
    }

    fn picture(&self) -> String {
        match self {
            Self::Level(draft) => draft.rows(draft.bounds()).join("\n"),
            Self::Board(board) => rotation::format::write_board(board, 0, None),
        }
    }

    fn bounds(&self) -> Area {
        match self {
            Self::Level(draft) => draft.bounds(),
            Self::Board(board) => {
                let last = board.size() as i32 - 1;
                Area::default().including(Point::new(last, last))
            }
        }
    }
}

/// What Undo brings back.
#[derive(Clone, Debug)]
struct Version {
    draft: AnyDraft,
    selection: Option<Selection>,
    title: String,
    /// The picture of the entry that the draft began as.
    original: Option<String>,
    is_retitled: bool,
    /// Tells the versions of one draft from those of the drafts before it.
    number: usize,
}

impl Version {
    fn new(picture: &str) -> Self {
        let (selection, title, original, is_retitled, number) = Default::default();
        Self { draft: AnyDraft::read(picture), selection, title, original, is_retitled, number }
    }

    /// Whether it is neither blank nor just as a collection has it.
    fn holds_work(&self) -> bool {
        self.is_retitled
            || self.draft.picture()
                != AnyDraft::read(self.original.as_deref().unwrap_or("")).picture()
    }
}

#[derive(Debug)]
pub(crate) struct Editor {
    version: Version,
    earlier: Vec<Version>,
    undone: Vec<Version>,
    is_open: bool,
    pub tool: Tool,
    pub brush: Brush,
    /// Where the keys paint, once they have been used.
    pub cursor: Option<Point>,
    /// The part of the plane that is shown. It holds still during a stroke.
    pub canvas: Area,
    stroke: Option<Stroke>,
    pub verdict: Verdict,
    /// It owns its channel and goes with the draft that it judges, so no verdict is ever stale.
    judge: Option<Worker<Verdict>>,
    /// Whether the draft has changed since the judge was started and the library was told.
    has_news: bool,
    /// Moves that may solve the draft, for when it is too hard for the judge.
    known_solution: Option<Vec<Move>>,
    test: Option<BoardView>,
    /// Each version of the draft that was test played, with its game and its solutions.
    tested: Vec<Document>,
    /// They go into the collection with the draft, if they still solve it then.
    test_solutions: Vec<ScoredSolution>,
}

impl Editor {
    fn new(version: Version) -> Self {
        let (earlier, undone, is_open, tool, brush, cursor, canvas, stroke, verdict, judge, test) =
            Default::default();
        Self {
            version,
            earlier,
            undone,
            is_open,
            tool,
            brush,
            cursor,
            canvas,
            stroke,
            verdict,
            judge,
            has_news: true,
            known_solution: None,
            test,
            tested: Vec::new(),
            test_solutions: Vec::new(),
        }
    }

    pub fn draft(&self) -> &AnyDraft {
        &self.version.draft
    }

    pub fn is_level(&self) -> bool {
        matches!(self.draft(), AnyDraft::Level(_))
    }

    pub fn title(&self) -> &str {
        &self.version.title
    }

    pub fn test(&self) -> Option<&BoardView> {
        self.test.as_ref()
    }

    /// The draft, once it has been found playable.
    pub fn puzzle(&self) -> Option<&Puzzle> {
        self.verdict.puzzle.as_ref()
    }

    pub fn can_retrace(&self, heading: Heading) -> bool {
        !if heading == Heading::Backward { &self.earlier } else { &self.undone }.is_empty()
    }

    /// The selection, or else the whole draft, as text.
    pub fn copy(&self) -> String {
        match (self.draft(), self.selection()) {
            (AnyDraft::Level(draft), Some(area)) => draft.rows(area).join("\n") + "\n",
            (draft, _) => draft.picture() + "\n",
        }
    }

    /// Makes a change that Undo takes back, together with the rest of its stroke. One that would
    /// make the draft too large is not made.
    fn change(&mut self, edit: impl FnOnce(&mut Version)) {
        let mut new = self.version.clone();
        edit(&mut new);
        if new.draft.bounds().longer_side() > MAX_SIDE {
            return;
        }
        let old = mem::replace(&mut self.version, new);
        if (&old.draft, old.number) != (&self.version.draft, self.version.number) {
            let is_continued =
                self.stroke.as_mut().is_some_and(|it| mem::replace(&mut it.has_changed, true));
            self.earlier.extend((!is_continued).then_some(old));
            self.undone.clear();
            self.has_news = true;
        }
    }

    fn retrace(&mut self, heading: Heading) {
        let (from, to) = match heading {
            Heading::Backward => (&mut self.earlier, &mut self.undone),
            Heading::Forward => (&mut self.undone, &mut self.earlier),
        };
        if let Some(mut version) = from.pop() {
            if version.number == self.version.number {
                let Version { title, original, is_retitled, .. } = self.version.clone();
                version = Version { title, original, is_retitled, ..version };
            }
            to.push(mem::replace(&mut self.version, version));
            (self.has_news, self.stroke) = (true, None);
        }
    }

    /// Shows the draft in the middle, with nothing left over from an earlier one.
    fn fit_canvas(&mut self) {
        let Area { min, max } = self.draft().bounds().grown(MARGIN);
        let ((columns, rows), (least_columns, least_rows)) =
            (Area { min, max }.size(), SMALLEST_CANVAS);
        let (dx, dy) = ((least_columns - columns).max(0) / 2, (least_rows - rows).max(0) / 2);
        (self.canvas, self.cursor) =
            (Area { min: min.moved(-dx, -dy), max: max.moved(dx, dy) }, None);
    }

    fn grow_canvas(&mut self) {
        let bounds = self.draft().bounds();
        if !self.is_level() {
            self.canvas = bounds;
        } else if self.stroke.is_none() {
            let Area { min, max } = bounds.grown(MARGIN);
            let corners = self.selection().into_iter().flat_map(|area| [area.min, area.max]);
            self.canvas = corners.chain([min, max]).fold(self.canvas, Area::including);
        }
    }
}

impl Workspace {
    /// The editor, while it is on the screen.
    pub fn editor(&self) -> Option<&Editor> {
        self.editor.as_ref().filter(|editor| editor.is_open)
    }

    pub fn has_draft(&self) -> bool {
        self.editor.is_some()
    }

    /// Whether quitting would lose a draft, since the library cannot keep it.
    pub(super) fn has_unstored_draft(&self) -> bool {
        let holds_work = |it: &Editor| it.version.holds_work() || !it.test_solutions.is_empty();
        !self.is_storing() && self.editor.as_ref().is_some_and(holds_work)
    }

    pub(super) fn edit(&mut self, edit: Edit) {
        self.notice = None;
        match (edit, self.editor.as_mut().filter(|editor| editor.is_open)) {
            (Edit::NewLevel, _) => self.begin_draft(Version::new(""), None),
            (Edit::OpenEntry, _) => self.edit_entry(),
            (Edit::Resume, _) => self.show_editor(true),
            (Edit::Close, _) => self.show_editor(false),
            (Edit::Gesture(gesture), Some(editor)) if editor.test.is_none() => {
                editor.follow(gesture)
            }
            (Edit::Title(title), Some(editor)) => {
                (editor.version.title, editor.version.is_retitled) = (title, true);
                self.store_draft();
            }
            (Edit::Test, Some(_)) => self.switch_test(),
            (Edit::ShowSolution, Some(editor)) => editor.show_solution(),
            (Edit::Trim, Some(editor)) => editor.trim(),
            (Edit::FillRoom { boxes }, Some(_)) => self.fill_room(boxes),
            (Edit::Keep(placement), Some(_)) => self.keep_draft(placement),
            _ => {}
        }
        self.take_editor_news();
    }

    fn edit_entry(&mut self) {
        let Some(entry) = self.document.as_ref().map(|it| &it.entries()[self.selected]) else {
            return;
        };
        let (picture, title) = (entry.picture(), entry.title.clone().unwrap_or_default());
        if !picture.starts_with('{') && is_too_large(&picture) {
            return self.tell(Notice::error(tr!(
                "The editor takes up to {side} by {side} squares.",
                side = MAX_SIDE
            )));
        }
        let known = entry.best_solution();
        let version = Version { title, original: Some(picture.clone()), ..Version::new(&picture) };
        self.begin_draft(version, known);
    }

    /// An earlier draft is one Undo away.
    fn begin_draft(&mut self, version: Version, known_solution: Option<Vec<Move>>) {
        let displaces_work = self.editor.as_ref().is_some_and(|editor| editor.version.holds_work());
        match &mut self.editor {
            Some(editor) => {
                editor.stroke = None;
                editor.change(|old| *old = Version { number: old.number + 1, ..version });
            }
            None => self.editor = Some(Editor::new(version)),
        }
        if displaces_work {
            self.tell(Notice::plain(tr!("Undo brings back your earlier draft.")));
        }
        self.editor.iter_mut().for_each(|editor| {
            (editor.tool, editor.known_solution) = (Tool::default(), known_solution.clone())
        });
        self.show_editor(true);
    }

    pub(super) fn show_editor(&mut self, is_open: bool) {
        let Some(editor) = self.editor.as_mut().filter(|it| it.is_open || is_open) else { return };
        (editor.is_open, editor.has_news, editor.stroke) = (is_open, true, None);
        editor.fit_canvas();
        self.on_view(BoardView::pause);
        self.take_editor_news();
    }

    /// Puts the generator's level in the draft's place.
    pub(super) fn take_filled_room(&mut self, level: &Entry) {
        let Some(editor) = &mut self.editor else { return };
        editor.known_solution = level.best_solution();
        if let AnyDraft::Level(old) = editor.draft() {
            let walls = old.find("#").map(Area::of).reduce(|all, wall| all.including(wall.min));
            let corner = walls.unwrap_or_default().min;
            let new = Draft::read(&level.picture()).mapped(|point| point.moved(corner.x, corner.y));
            editor.change(|version| {
                (version.draft, version.selection) = (AnyDraft::Level(new), None)
            });
        }
        self.take_editor_news();
    }

    fn take_editor_news(&mut self) {
        let Some(editor) = &mut self.editor else { return };
        editor.grow_canvas();
        if mem::take(&mut editor.has_news) {
            editor.test = None;
            self.stop_filling_room();
            self.judge_draft();
            self.store_draft();
        }
    }

    pub(super) fn follow_editor(&mut self, seconds: f64) {
        let Some(editor) = &mut self.editor else { return };
        editor.follow_judge();
        if let Some(test) = &mut editor.test {
            test.tick(seconds, &self.settings, &self.waker);
        }
    }
}

fn is_too_large(picture: &str) -> bool {
    picture.lines().count() > MAX_SIDE || picture.lines().any(|row| row.chars().count() > MAX_SIDE)
}
