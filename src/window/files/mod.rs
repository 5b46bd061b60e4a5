//! Puzzles and solutions coming in and going out. Whatever fails leaves the current work untouched.

mod answer_file;
mod dialogs;
mod exchange;
mod incoming;
mod opening;
mod picture;
mod report;
mod saving;
mod skin;
mod symbols;
mod transfer;

use std::path::{Path, PathBuf};

use egui::Context;
use engine::Collection;
use engine::sokoban::format::Alphabet;

use crate::export::Clip;
use crate::library::{CollectionId, Library, Selection};
use crate::task::{self, Task};
use crate::window::action::Action;
use crate::window::games;
use crate::window::session::{
    AfterClosing, CollectionEvent, DocumentSource, FileChange, FileQuestion, FileWatch, Notice,
    Request, Session, Tone,
};
use crate::window::widgets::form;
use answer_file::AnswerFile;
use exchange::ExportForm;
pub use exchange::ImportForm;
use opening::RejectedPaste;
pub use picture::Picture;
pub use symbols::Subject;
use symbols::SymbolChoice;

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Asks for the file that this action needs.
    ChooseFile(Action),
    /// A file may hold puzzles, a solution to the puzzle on the board, or a comparison.
    Open(DocumentSource),
    /// Reads this file, or else the failed paste or the open collection, in these symbols.
    OpenWithSymbols(Option<PathBuf>, Alphabet),
    /// A solution to the puzzle on the board, even if the file holds puzzles too.
    OpenSolution(PathBuf),
    OpenSample(usize),
    /// Opens what was open when the window last closed.
    OpenLast,
    ResumeAnswerFile,
    Paste(String),
    /// Asks which symbol is which in this text.
    AskForSymbols(Subject),
    AcceptSymbols(Box<SymbolChoice>),
    /// Reads the open file again, even if that drops solutions or changes.
    Reload,
    /// Goes back to the file. A collection that has none is closed.
    DiscardChanges,
    Close,
    /// Writes the puzzles with their solutions.
    Save(PathBuf),
    /// Writes the moves on the board alone.
    SaveSolution(PathBuf),
    SaveReport(PathBuf),
    /// With no file, it goes back to the built-in look.
    ChooseSkin(Option<PathBuf>),
    ResumeSkin,
    OpenAnimationForm,
    ChooseClip(Clip),
    Export {
        path: PathBuf,
        picture: Picture,
        is_dark: bool,
    },
    /// Copies the puzzle on the board with its title and its best solutions.
    CopyWithSolution,
    OpenImportForm(PathBuf),
    /// Adds a file, a folder or a zip file to the library.
    Import(ImportForm),
    /// For these levels, or else for the open collection.
    OpenExportForm(Option<Box<Collection>>),
    ChooseSelection(Box<ExportForm>),
    ExportLevels(PathBuf),
    ExportLibrary(PathBuf),
}

#[derive(Default)]
pub struct Files {
    /// Of the open collection's file.
    watch: Option<FileWatch>,
    answer_file: Option<AnswerFile>,
    import: Option<Task<(Notice, Option<CollectionId>)>>,
    import_form: Option<ImportForm>,
    export_form: Option<ExportForm>,
    /// The levels for which a file is being chosen.
    export: Option<ExportForm>,
    /// What was exported last, which the form starts with.
    selection: Selection,
    exports: Vec<Task<Notice>>,
    rejected: Option<RejectedPaste>,
    symbol_choice: Option<SymbolChoice>,
    animation_form: Option<Clip>,
    /// The animation for which a file is being chosen.
    clip: Option<Clip>,
}

impl Files {
    /// The file that is watched for answers to the puzzle on the board.
    pub fn answer_file(&self, session: &Session) -> Option<&Path> {
        self.answer_file.as_ref()?.path_for(session)
    }

    pub fn command_for(&self, action: Action, session: &Session) -> Option<Command> {
        let (document, view) = (session.document(), session.view());
        let has_library = session.library.path().is_some();
        let has_moves = view.is_some_and(|view| view.timeline().len() > 0);
        let choose = Command::ChooseFile(action);
        Some(match action {
            Action::Open | Action::ChooseSkin => choose,
            Action::BuiltInSkin if session.settings.skin.is_some() || session.skin.is_some() => {
                Command::ChooseSkin(None)
            }
            Action::ExportSolutions if has_library && document.is_some() => {
                Command::OpenExportForm(None)
            }
            Action::CopyWithSolution if view.is_some() => Command::CopyWithSolution,
            Action::Import | Action::ImportFolder | Action::ExportLibrary
                if has_library && self.import.is_none() =>
            {
                choose
            }
            Action::NameSymbols if !document?.is_modified && session.game().has_pushes => {
                Command::AskForSymbols(Subject::OpenCollection)
            }
            Action::DiscardChanges if document?.is_modified => Command::DiscardChanges,
            Action::Close if document.is_some() => Command::Close,
            Action::Save | Action::SaveAs | Action::SaveReport if document.is_some() => choose,
            Action::OpenSolution | Action::ExportPng | Action::ExportSvg if view.is_some() => {
                choose
            }
            Action::SaveSolution if has_moves && view?.is_forward() => choose,
            Action::ExportGif if has_moves => Command::OpenAnimationForm,
            _ => return None,
        })
    }

    /// What to do with the file that was chosen for `action`.
    pub fn command_with(&self, action: Action, path: PathBuf, is_dark: bool) -> Option<Command> {
        let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
        let export = |path, picture| Command::Export { path, picture, is_dark };
        Some(match action {
            Action::Open => Command::Open(DocumentSource::File(path)),
            Action::OpenSolution => Command::OpenSolution(path),
            Action::Save | Action::SaveAs => Command::Save(path),
            Action::SaveSolution => Command::SaveSolution(path),
            Action::SaveReport => Command::SaveReport(path),
            Action::ChooseSkin => Command::ChooseSkin(Some(path)),
            Action::ExportPng if !is_svg => export(path, Picture::Png),
            Action::ExportPng | Action::ExportSvg => export(path, Picture::Svg),
            Action::ExportGif => export(path, Picture::Gif(self.clip.clone()?)),
            Action::Import | Action::ImportFolder => Command::OpenImportForm(path),
            Action::ExportSolutions => Command::ExportLevels(path),
            Action::ExportLibrary => Command::ExportLibrary(path),
            _ => return None,
        })
    }

    pub fn apply(&mut self, command: Command, session: &mut Session) {
        match command {
            Command::ChooseFile(Action::Save)
                if let Some(path) = session.document().and_then(|it| it.path_to_save_over()) =>
            {
                self.apply(Command::Save(path.to_owned()), session);
            }
            Command::ChooseFile(action) => {
                if let Some(question) = self.file_question(action, session) {
                    session.ask(question);
                }
            }
            Command::Open(source) => self.open(source, session),
            Command::OpenWithSymbols(path, symbols) => {
                let pasted = self.rejected.take().map(|rejected| Subject::Paste(rejected.text));
                let subject = path.map(Subject::File).or(pasted).unwrap_or(Subject::OpenCollection);
                self.symbol_choice = SymbolChoice::new(subject, session);
                // If the symbols do not fit, their dialog stays open and says why.
                if let Some(choice) = self.symbol_choice.take_if(|it| it.choose(symbols.0)) {
                    choice.accept(session);
                }
            }
            Command::OpenSolution(path) => self.open_solution(&path, session),
            Command::OpenSample(index) => self.open_sample(index, session),
            Command::OpenLast => self.open_last(session),
            Command::ResumeAnswerFile => self.answer_file = AnswerFile::resume(session),
            Command::Paste(text) => self.rejected = opening::paste(text, session).err(),
            Command::AskForSymbols(it) => self.symbol_choice = SymbolChoice::new(it, session),
            Command::AcceptSymbols(choice) => choice.accept(session),
            Command::Reload => opening::reload(true, session),
            Command::DiscardChanges => opening::discard_changes(session),
            Command::Close => session.close(AfterClosing::Close),
            Command::Save(path) => {
                if saving::save_collection(&path, session) {
                    self.watch_document(session);
                }
            }
            Command::SaveSolution(path) => saving::save_solution(&path, session),
            Command::SaveReport(path) => report::save(&path, session),
            Command::ChooseSkin(path) => skin::choose(path.as_deref(), session),
            Command::ResumeSkin => skin::resume(session),
            Command::OpenAnimationForm => {
                let moves =
                    session.view().map(|it| it.selection().unwrap_or(0..it.timeline().len()));
                self.animation_form = moves.map(|moves| Clip { moves, speed: None });
            }
            Command::ChooseClip(clip) => {
                self.clip = Some(clip);
                self.apply(Command::ChooseFile(Action::ExportGif), session);
            }
            Command::Export { path, picture, is_dark } => {
                self.exports.extend(picture::export(path, picture, is_dark, session))
            }
            Command::CopyWithSolution => saving::copy_with_solution(session),
            Command::OpenImportForm(path) => {
                self.import_form = Some(ImportForm { path, is_mine: false })
            }
            Command::Import(form) if self.import.is_none() => {
                self.import = transfer::import(form, session)
            }
            Command::Import(_) => {
                session.tell(Notice::warning(tr!("Another import is under way.")))
            }
            Command::OpenExportForm(levels) => {
                let open = || Some(Collection::clone(session.document()?.collection()));
                let levels = levels.map(|levels| *levels).or_else(open);
                self.export_form =
                    levels.map(|levels| ExportForm { levels, selection: self.selection });
            }
            Command::ChooseSelection(form) => {
                (self.selection, self.export) = (form.selection, Some(*form));
                self.apply(Command::ChooseFile(Action::ExportSolutions), session);
            }
            Command::ExportLevels(path) => {
                let form = self.export.take();
                self.exports.extend(form.and_then(|it| transfer::export(Some(it), path, session)))
            }
            Command::ExportLibrary(path) => {
                self.exports.extend(transfer::export(None, path, session))
            }
        }
    }

    pub fn follow_collection(&mut self, event: CollectionEvent, session: &mut Session) {
        if event == CollectionEvent::Replaced {
            self.watch_document(session);
            if self.answer_file.take().is_some() {
                AnswerFile::forget(session);
            }
        }
    }

    fn watch_document(&mut self, session: &mut Session) {
        let path = session.path().map(Path::to_owned);
        self.watch = path.map(|path| FileWatch::start(&path, &mut session.tasks));
    }

    pub fn tick(&mut self, session: &mut Session) {
        if self.watch.as_ref().and_then(FileWatch::change) == Some(FileChange::Settled) {
            opening::reload(false, session);
        }
        if let Some(file) = &mut self.answer_file {
            file.tick(session);
        }
        let mut results = Vec::new();
        self.exports.retain(|task| task.poll(drop).map(|result| results.push(result)).is_none());
        if !session.library.is_writing()
            && let Some(Ok((notice, imported))) = task::poll(&mut self.import, drop)
        {
            session.library.has_news = true;
            session.reread_collection();
            results.push(Ok(match imported.map(Request::ShowCollection) {
                Some(show) if session.shows_shelf() => {
                    session.ask(show);
                    notice
                }
                Some(show) => notice.offering(tr!("Show it"), show),
                None => notice,
            }));
        }
        for notice in results.into_iter().flatten() {
            if notice.tone == Tone::Error {
                // The window must not close before the user has seen it.
                session.ask(Request::CancelClosing);
                session.tell(notice);
            } else if session.notice.as_ref().is_none_or(|shown| shown.tone != Tone::Error) {
                session.tell(notice);
            }
        }
    }

    /// Whether a failed paste is shown. Another paste can take its place.
    pub fn shows_rejected_paste(&self) -> bool {
        self.rejected.is_some()
    }

    pub fn has_dialog(&self) -> bool {
        self.symbol_choice.is_some()
            || self.animation_form.is_some()
            || self.import_form.is_some()
            || self.export_form.is_some()
    }

    pub fn dialog_ui(&mut self, context: &Context, session: &Session) -> Option<Command> {
        let animation = (tr!("Animation"), 300.0);
        let rejected = (tr!("This cannot be opened"), 480.0);
        let symbols = (tr!("Which symbol is which?"), 660.0);
        let (import, export) = ((tr!("Import"), 400.0), (tr!("Export solutions"), 400.0));
        let animation_ui = |ui: &mut _, clip: &mut _| dialogs::animation_ui(ui, clip, session);
        form::dialog(context, &mut self.animation_form, animation, animation_ui)
            .or(form::dialog(context, &mut self.rejected, rejected, dialogs::rejected_ui))
            .or(form::dialog(context, &mut self.symbol_choice, symbols, dialogs::symbols_ui))
            .or(form::dialog(context, &mut self.import_form, import, exchange::import_ui))
            .or(form::dialog(context, &mut self.export_form, export, exchange::export_ui))
    }

    fn file_question(&self, action: Action, session: &mut Session) -> Option<FileQuestion> {
        let (document, game) = (session.document(), games::of(session.kind()));
        let named = |ending: &str| {
            let stem = match document?.path() {
                Some(path) => path.file_stem()?.to_string_lossy(),
                None => document?.name().into(),
            };
            Some(file_name(stem.trim_end_matches("-solved"), ending))
        };
        let (title, suggested_name) = match action {
            Action::Open => (tr!("Open a puzzle"), None),
            Action::ChooseSkin => (tr!("Load a skin"), None),
            Action::OpenSolution => (tr!("Open a solution"), None),
            Action::Save | Action::SaveAs => {
                let ending =
                    if document?.collection().is_archive { ".json" } else { game.puzzle_ending };
                (tr!("Save with solutions"), named(ending))
            }
            Action::SaveSolution => (tr!("Save the solution"), named(game.moves_ending)),
            Action::SaveReport => (tr!("Export a report"), named(".csv")),
            Action::ExportPng => (tr!("Export a picture"), named(".png")),
            Action::ExportSvg => (tr!("Export a picture"), named(".svg")),
            Action::ExportGif => (tr!("Export an animation"), named(".gif")),
            Action::Import => (tr!("Import a collection or a zip file"), None),
            Action::ImportFolder => (tr!("Import a folder"), None),
            Action::ExportSolutions => {
                let levels = &self.export.as_ref()?.levels;
                let fits_sok = levels.entries.iter().all(|it| it.kind().game().has_collections);
                let ending = if fits_sok { "-solutions.sok" } else { "-solutions.json" };
                let name = levels.title.as_deref().map(|title| file_name(title, ending));
                (
                    tr!("Export solutions"),
                    name.or_else(|| named(ending)).or(Some(file_name("", ending))),
                )
            }
            Action::ExportLibrary => {
                let fits_sok = session.library.read(Library::has_only_levels).unwrap_or(true);
                let name = if fits_sok { "pushturn-library.sok" } else { "pushturn-library.json" };
                (tr!("Export the library"), Some(name.to_owned()))
            }
            _ => return None,
        };
        Some(FileQuestion { action, title, suggested_name })
    }
}

/// A title as the name of a file, without what some systems forbid in one.
fn file_name(title: &str, ending: &str) -> String {
    let words = title.split(|symbol: char| " ,/\\:*?\"<>|".contains(symbol));
    let stem = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join("-");
    format!("{stem}{ending}").trim_start_matches(['-', '.']).to_owned()
}
