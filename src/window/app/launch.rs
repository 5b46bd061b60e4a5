//! What the command line asks the window to show first.

use std::io;
use std::path::{Path, PathBuf};

use engine::decode;
use engine::sokoban::format::Alphabet;

use super::screens::Screens;
use crate::store::file;
use crate::window::session::{DocumentSource, Notice, Page, Request};
use crate::window::text::{self, counted};
use crate::window::{compare, editor, files, shelf};

#[derive(Clone, Debug, Default)]
pub struct Launch {
    pub file: Option<PathBuf>,
    /// From 1.
    pub level: Option<usize>,
    pub solution: Option<PathBuf>,
    pub symbols: Option<Alphabet>,
}

impl Launch {
    pub(super) fn open_in(self, screens: &mut Screens) {
        let Some(path) = self.file else {
            screens.apply(files::Command::OpenLast);
            screens.apply(files::Command::ResumeAnswerFile);
            screens.apply(compare::Command::Resume);
            screens.apply(editor::Command::Resume);
            if !screens.editor.is_open() && screens.session.page == Page::Board {
                screens.apply(shelf::Command::EnterUnlessEmpty);
            }
            return;
        };
        match (named_file(path, screens), self.symbols) {
            (path, Some(symbols)) => screens.apply(files::Command::OpenWithSymbols(path, symbols)),
            (Some(path), None) => screens.apply(Request::Open(DocumentSource::File(path))),
            (None, None) => {}
        }
        let count = screens.session.level_count();
        match self.level.or(self.solution.as_ref().and(Some(1))) {
            _ if count == 0 => return,
            Some(level) if !(1..=count).contains(&level) => {
                let levels = counted(count, "level");
                let text = tr!("There is no level {level}: the file has {levels}.", level, levels);
                return screens.session.tell(Notice::error(text));
            }
            Some(level) => screens.apply(Request::Select(level - 1)),
            None => {}
        }
        if let Some(path) = self.solution.and_then(|path| named_file(path, screens)) {
            screens.apply(files::Command::OpenSolution(path));
        }
    }
}

/// Returns `path`, unless it is `-`. That stands for standard input, which is taken as a paste.
fn named_file(path: PathBuf, screens: &mut Screens) -> Option<PathBuf> {
    if path != Path::new("-") {
        return Some(path);
    }
    let bytes = file::read_stream(io::stdin()).map_err(text::of);
    match bytes.and_then(|bytes| decode(&bytes).map(String::from).map_err(text::of)) {
        Ok(text) => screens.apply(Request::Paste(text)),
        Err(cause) => screens.session.tell(Notice::error(tr!("standard input: {cause}", cause))),
    }
    None
}
