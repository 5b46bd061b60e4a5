//! Where the user is, kept in the library so that the window can come back to it.

use serde::{Deserialize, Serialize};

use crate::library::Change;
use crate::workspace::board_view::Zoom;
use crate::workspace::document::DocumentSource;
use crate::workspace::{BoardView, Mode, ShownLine, Workspace};

/// The keys of the latest document's source, and of the latest text that has no file.
const LAST_SOURCE: &str = "last source";
const LAST_TEXT: &str = "last text";

/// A place in one document.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Place {
    level: usize,
    /// The puzzle's checksum, to find it if its file has changed.
    puzzle: Option<u32>,
    line: Line,
    cursor: usize,
    zoom: Option<Zoom>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
enum Line {
    /// In Study, with nothing that can be found again.
    #[default]
    Other,
    /// By its checksum.
    Solution(u32),
    Game,
    Reverse,
}

impl Place {
    /// Whether the user has only looked at the first level.
    pub fn is_first_look(&self) -> bool {
        self.level == 0 && !matches!(self.line, Line::Game | Line::Reverse)
    }
}

impl Workspace {
    pub(in crate::workspace) fn place(&self) -> Place {
        let Some(view) = &self.view else {
            return Place { level: self.selected, ..Place::default() };
        };
        let line = match view.line() {
            ShownLine::Empty | ShownLine::Unkept => Line::Other,
            ShownLine::Solution(_) => Line::Solution(view.line_checksum()),
            ShownLine::Game => Line::Game,
            ShownLine::Reverse => Line::Reverse,
        };
        let (puzzle, cursor) = (Some(view.puzzle_checksum()), view.timeline().cursor());
        Place { level: self.selected, puzzle, line, cursor, zoom: view.zoom }
    }

    /// Shows the place. If its puzzle is gone, it shows the nearest level.
    pub(in crate::workspace) fn go_to(&mut self, place: Place) {
        let Some(document) = &self.document else { return };
        let is_it = |&at: &usize| document.puzzle(at).map(|it| it.checksum(&[])) == place.puzzle;
        let count = document.entries().len();
        let nearest = place.level.min(count - 1);
        let found = place.puzzle.and([nearest].into_iter().chain(0..count).find(is_it));
        // Texts share their names, so the place may be in quite another one.
        let is_text = matches!(document.source(), DocumentSource::Text(_));
        self.select(found.unwrap_or(if is_text { 0 } else { nearest }));
        let Some(puzzle) = found.and(self.view.as_ref()).map(|view| view.puzzle().clone()) else {
            return;
        };
        match place.line {
            Line::Game => self.enter(Mode::Play),
            Line::Reverse => {
                self.set_reverse(true);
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
        self.on_view(|view| view.zoom = place.zoom);
    }

    pub(in crate::workspace) fn stored_place(&mut self) -> Option<Place> {
        let key = self.document.as_ref()?.source().key()?;
        self.recall(&key)
    }

    /// A replay that runs is left alone: it would keep the disk busy.
    pub(super) fn store_place(&mut self) {
        let is_replaying = self.view.as_ref().map(BoardView::timeline).and_then(|it| it.playing());
        let (place, Some(document), None) = (self.place(), &self.document, is_replaying) else {
            return;
        };
        if self.library.stored_place.replace(place) != Some(place)
            && let (Some(key), Ok(text)) = (document.source().key(), serde_json::to_string(&place))
        {
            self.library.send(Change::Memo(key, text));
        }
    }

    /// Takes note of the document that the next start is to open.
    pub(in crate::workspace) fn store_source(&mut self) {
        let source = self.document.as_ref().map(|document| document.source());
        if let (Some(document), Some(DocumentSource::Text(_))) = (&self.document, source) {
            self.library.send(Change::Memo(LAST_TEXT.into(), document.collection().to_text()));
        }
        let key = source.and_then(DocumentSource::key).unwrap_or_default();
        self.library.send(Change::Memo(LAST_SOURCE.into(), key));
        self.library.stored_place = None;
    }

    pub(in crate::workspace) fn last_source(&mut self) -> Option<DocumentSource> {
        self.recall(LAST_SOURCE)
    }

    pub(in crate::workspace) fn last_text(&mut self) -> Option<String> {
        self.library.memo(LAST_TEXT)
    }
}
