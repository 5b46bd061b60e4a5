//! The sheet that is drawn on: the draft, its undo history, and the chosen tool.

use std::mem;

use engine::sokoban::design::{Area, Brush, Draft, Point};
use engine::{Entry, Move};

use super::draft::{AnyDraft, MAX_SIDE, Version};
use crate::timeline::Heading;
use crate::window::session::Session;

/// The squares shown around a level, on which it can grow.
const MARGIN: i32 = 2;
/// The least columns and rows that are shown.
const SMALLEST_CANVAS: (i32, i32) = (13, 11);

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tool {
    /// On a rotation board it swaps two cells.
    #[default]
    Paint,
    Fill,
    /// On a rotation board it turns the square that is dragged out.
    Select,
}

/// From a press of a mouse button to its release.
#[derive(Clone, Copy, Debug)]
pub struct Stroke {
    pub first: Point,
    pub last: Point,
    pub effect: Effect,
    pub has_changed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Paint(Brush),
    Select,
    Carry,
    None,
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub version: Version,
    pub earlier: Vec<Version>,
    undone: Vec<Version>,
    pub tool: Tool,
    pub brush: Brush,
    /// Where the keys paint, once they have been used.
    pub cursor: Option<Point>,
    /// The part of the plane that is shown. It holds still during a stroke.
    pub canvas: Area,
    pub stroke: Option<Stroke>,
    /// Whether the draft has changed since it was last judged and stored.
    pub has_changed: bool,
    /// Moves that may solve the draft, in case the solver finds none in time.
    pub known_solution: Option<Vec<Move>>,
}

impl Sheet {
    pub fn new(version: Version, earlier: Vec<Version>) -> Self {
        Self { version, earlier, ..Self::default() }
    }

    /// Starts another draft, as a change that can be undone.
    pub fn begin(&mut self, version: Version) {
        (self.stroke, self.tool, self.known_solution) = (None, Tool::default(), None);
        self.change(|old| *old = Version { number: old.number + 1, ..version });
    }

    pub fn draft(&self) -> &AnyDraft {
        &self.version.draft
    }

    pub fn is_level(&self) -> bool {
        matches!(self.draft(), AnyDraft::Level(_))
    }

    /// Whether the draft began as the entry that is on the board.
    pub fn is_copy_of_shown(&self, session: &Session) -> bool {
        let shown = session.document().map(|it| it.entries()[session.selected()].picture());
        shown.is_some() && shown == self.version.original
    }

    pub fn title(&self) -> &str {
        &self.version.title
    }

    /// Backward is Undo, and forward is Redo.
    pub fn can_undo(&self, heading: Heading) -> bool {
        let versions = if heading == Heading::Backward { &self.earlier } else { &self.undone };
        !versions.is_empty()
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
    pub fn change(&mut self, edit: impl FnOnce(&mut Version)) {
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
            self.has_changed = true;
        }
    }

    pub fn undo(&mut self, heading: Heading) {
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
            (self.has_changed, self.stroke) = (true, None);
        }
    }

    /// Shows the draft in the middle, with nothing left over from an earlier one.
    pub fn fit_canvas(&mut self) {
        let area = self.draft().bounds().grown(MARGIN);
        let ((columns, rows), (least_columns, least_rows)) = (area.size(), SMALLEST_CANVAS);
        let (dx, dy) = ((least_columns - columns).max(0) / 2, (least_rows - rows).max(0) / 2);
        self.canvas = Area { min: area.min.moved(-dx, -dy), max: area.max.moved(dx, dy) };
        self.cursor = None;
    }

    pub fn grow_canvas(&mut self) {
        let bounds = self.draft().bounds();
        if !self.is_level() {
            self.canvas = bounds;
        } else if self.stroke.is_none() {
            let Area { min, max } = bounds.grown(MARGIN);
            let corners = self.selection().into_iter().flat_map(|area| [area.min, area.max]);
            self.canvas = corners.chain([min, max]).fold(self.canvas, Area::including);
        }
    }

    /// Puts the generator's level in the draft's place.
    pub fn take_filled_room(&mut self, level: &Entry) {
        self.known_solution = level.best_solution();
        if let AnyDraft::Level(old) = self.draft() {
            let walls = old.find("#").map(Area::of).reduce(|all, wall| all.including(wall.min));
            let corner = walls.unwrap_or_default().min;
            let new = Draft::read(&level.picture()).mapped(|point| point.moved(corner.x, corner.y));
            self.change(|version| {
                (version.draft, version.selection) = (AnyDraft::Level(new), None)
            });
        }
    }
}
