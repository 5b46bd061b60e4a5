//! What the command line asks the window to show first.

use std::error::Error;
use std::io;
use std::path::{Path, PathBuf};

use crate::collection::decode;
use crate::language::counted;
use crate::sokoban::format::Alphabet;
use crate::store::file;
use crate::workspace::{Command, Notice, Workspace};

#[derive(Clone, Debug, Default)]
pub(crate) struct Launch {
    pub file: Option<PathBuf>,
    /// From 1.
    pub level: Option<usize>,
    pub solution: Option<PathBuf>,
    pub symbols: Option<Alphabet>,
}

impl Launch {
    pub(super) fn open_in(self, workspace: &mut Workspace) {
        let Some(file) = self.file else { return workspace.apply(Command::Return) };
        let opening = reading(file, Command::Open);
        match (self.symbols, opening) {
            (Some(symbols), Command::Open(path)) => read_in(workspace, Some(path), symbols),
            (Some(symbols), paste) => {
                workspace.apply(paste);
                read_in(workspace, None, symbols);
            }
            (None, opening) => workspace.apply(opening),
        }
        let Some(count) = workspace.document().map(|document| document.entries().len()) else {
            return;
        };
        let level = self.level.unwrap_or(if self.solution.is_some() {
            1
        } else {
            workspace.selected() + 1
        });
        if !(1..=count).contains(&level) {
            let text = tr!(
                "There is no level {level}: the file has {levels}.",
                level,
                levels = counted(count, "level")
            );
            return workspace.apply(Command::Tell(Notice::error(text)));
        }
        workspace.apply(Command::Select(level - 1));
        if let Some(solution) = self.solution {
            workspace.apply(reading(solution, Command::OpenSolution));
        }
    }
}

/// If the `symbols` do not fit, their chooser stays open and says why.
fn read_in(workspace: &mut Workspace, path: Option<PathBuf>, symbols: Alphabet) {
    workspace.apply(Command::AskForSymbols(path));
    workspace.apply(Command::TrySymbols(symbols.0));
    if workspace.symbol_choice().is_some_and(|choice| choice.preview.is_ok()) {
        workspace.apply(Command::AcceptSymbols);
    }
}

/// The command that `open`s the path. Standard input, written `-`, is taken as a paste.
fn reading(path: PathBuf, open: fn(PathBuf) -> Command) -> Command {
    if path != Path::new("-") {
        return open(path);
    }
    let read =
        || -> Result<_, Box<dyn Error>> { Ok(decode(&file::read_stream(io::stdin())?)?.into()) };
    match read() {
        Ok(text) => Command::Paste(text),
        Err(cause) => Command::Tell(Notice::error(tr!("standard input: {cause}", cause))),
    }
}
