//! Where the user is, kept in the library so that the window can come back to it.

use serde::{Deserialize, Serialize};

use super::Session;
use super::settings::Mode;
use super::source::DocumentSource;
use super::view::{ShownLine, Zoom};
use crate::draw::Orientation;

/// The keys of the latest document's source, and of the latest text that has no file.
const LAST_SOURCE: &str = "last source";
const LAST_TEXT: &str = "last text";

/// A place in one document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Place {
    level: usize,
    /// The puzzle's checksum, to find it if its file has changed.
    puzzle: Option<u32>,
    line: Line,
    cursor: usize,
    zoom: Option<Zoom>,
    orientation: Orientation,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// Study, with no stored solution on the board.
    #[default]
    Other,
    /// By its checksum.
    Solution(u32),
    Game,
    Reverse,
}

impl Session {
    pub(super) fn place(&self) -> Place {
        let Some(view) = &self.view else {
            return Place { level: self.selected, ..Place::default() };
        };
        let line = match view.line() {
            ShownLine::Empty | ShownLine::Unkept => Line::Other,
            ShownLine::Solution(_) => Line::Solution(view.line_checksum),
            ShownLine::Game => Line::Game,
            ShownLine::Reverse => Line::Reverse,
        };
        let (puzzle, cursor) = (Some(view.puzzle_checksum), view.timeline().cursor());
        let (zoom, orientation) = (view.zoom, view.orientation);
        Place { level: self.selected, puzzle, line, cursor, zoom, orientation }
    }

    /// Shows the place. If its puzzle is gone, it shows the nearest level.
    pub(super) fn go_to(&mut self, place: Place) {
        let Some(document) = &self.document else { return };
        let nearest = place.level.min(document.entries().len() - 1);
        let find = |checksum| document.place_of(nearest, |puzzle| puzzle.checksum(&[]) == checksum);
        let found = place.puzzle.and_then(find);
        // All pasted texts have the same name, so the stored place may belong to another paste.
        let is_text = matches!(document.source(), DocumentSource::Text(_));
        self.select(found.unwrap_or(if is_text { 0 } else { nearest }));
        let Some(puzzle) = found.and(self.puzzle()).cloned() else { return };
        match place.line {
            Line::Game => self.enter(Mode::Play),
            Line::Reverse => {
                self.show_reverse_game();
                self.on_view(|view| view.seek(place.cursor as f64));
            }
            Line::Other => self.enter(Mode::Study),
            Line::Solution(checksum) => {
                self.enter(Mode::Study);
                let shown =
                    self.solutions().iter().find(|it| puzzle.checksum(&it.moves) == checksum);
                if let Some(id) = shown.map(|solution| solution.id) {
                    self.show(id);
                    self.on_view(|view| view.seek(place.cursor as f64));
                }
            }
        }
        self.on_view(|view| (view.zoom, view.orientation) = (place.zoom, place.orientation));
    }

    pub(super) fn recall_place(&mut self) -> Place {
        let key = self.document().and_then(|document| document.source().key());
        key.and_then(|key| self.library.recall(&key)).unwrap_or_default()
    }

    /// Whether the user has done no more in this collection than look at its first level.
    pub fn is_first_look(&mut self) -> bool {
        let place = self.recall_place();
        place.level == 0 && !matches!(place.line, Line::Game | Line::Reverse)
    }

    /// Nothing is stored during a replay, which would keep the disk busy.
    pub(super) fn store_place(&mut self) {
        let is_replaying = self.view().is_some_and(|view| view.timeline().playing().is_some());
        let Some(document) = self.document.as_ref().filter(|_| !is_replaying) else { return };
        let place = self.place();
        if self.stored_place.replace(place) != Some(place)
            && let Some(key) = document.source().key()
        {
            self.library.remember(&key, &place);
        }
    }

    /// Makes the open collection the one that the next start opens, and the latest recent file.
    pub(super) fn store_source(&mut self) {
        let source = self.document.as_ref().map(|document| document.source());
        match (&self.document, source) {
            (Some(document), Some(DocumentSource::Text(_))) => {
                self.library.set_memo(LAST_TEXT, document.collection().to_text());
            }
            (_, Some(DocumentSource::File(path))) => self.settings.remember_file(path),
            _ => {}
        }
        let key = source.and_then(DocumentSource::key).unwrap_or_default();
        self.library.set_memo(LAST_SOURCE, key);
        self.stored_place = None;
    }

    pub fn last_source(&mut self) -> Option<DocumentSource> {
        self.library.recall(LAST_SOURCE)
    }

    pub fn last_text(&mut self) -> Option<String> {
        self.library.memo(LAST_TEXT)
    }
}
