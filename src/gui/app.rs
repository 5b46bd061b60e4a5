//! Shows the panels and dialogs, and carries out what they ask for.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Context, Ui, ViewportCommand};

use super::dialogs::Dialog;
use super::dialogs::picker::{self, Picker};
use super::dialogs::system_picker::Choice;
use super::exporting::{Export, Format};
use super::input::{self, Intent};
use super::panels::Panels;
use super::widgets::style;
use super::{Action, Launch, PanelContext, UiRequest, dialogs, scale};
use crate::collection::SolutionId;
use crate::draw::{self, Palette};
use crate::export::Clip;
use crate::language::Language;
use crate::puzzle::from_ops;
use crate::rotation::Op;
use crate::timeline::Heading;
use crate::workspace::{
    Command, DocumentSource, Edit, Gesture, LevelOrder, Mode, Notice, Revision, Settings,
    ShownLine, Waker, Workspace,
};

/// How often work in the background is looked at, where it cannot wake the window itself.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// Each frame takes processor time from a search, so the next waits so many times as long as the
/// last one took, within these seconds. Software rendering is then seldom, and a graphics card brisk.
const SEARCH_PAUSE: (f32, [f32; 2]) = (150.0, [0.25, 2.0]);
/// A match's clock shows every second.
const CLOCK_INTERVAL: Duration = Duration::from_millis(500);
/// A frame that comes later than this, in seconds, does not make the animation leap.
const LONGEST_TICK: f32 = 0.25;

/// What the window may use of the computer. Tests allow it less.
#[derive(Clone, Debug, Default)]
pub(super) struct Platform {
    pub settings_path: Option<PathBuf>,
    pub library_path: Option<PathBuf>,
    /// The system's, as a child of the window.
    pub file_dialog: Option<rfd::FileDialog>,
    pub accepts_drops: bool,
    /// The user's languages, the best first.
    pub locales: Vec<String>,
}

impl Platform {
    fn choose_language(&self, settings: &Settings) {
        settings.language.unwrap_or_else(|| Language::preferred(&self.locales)).choose();
    }
}

#[derive(Default)]
pub(super) struct App {
    pub workspace: Workspace,
    pub panels: Panels,
    platform: Platform,
    waker: Waker,
    dialog: Option<Dialog>,
    picker: Option<Picker>,
    export: Option<Export>,
    /// The animation for which the picker is open.
    clip: Option<Clip>,
    /// As last written to disk.
    stored_settings: Settings,
    window_size: [f32; 2],
    screen_fit: scale::ScreenFit,
    title: String,
    is_navigating: bool,
}

impl App {
    pub fn new(context: &Context, platform: Platform, settings: Settings, launch: Launch) -> Self {
        draw::install_fonts(context);
        style::install(context);
        platform.choose_language(&settings);
        // The zoom is a setting, which our own keys change.
        context.options_mut(|options| options.zoom_with_keyboard = false);
        context.set_theme(style::preference(settings.theme));
        let repainter = context.clone();
        let waker = Waker::new(move || repainter.request_repaint());
        let mut workspace =
            Workspace::new(settings.clone(), platform.library_path.clone(), waker.clone());
        launch.open_in(&mut workspace);
        let (window_size, stored_settings) = (settings.window_size, settings);
        let panels = Panels::new(platform.accepts_drops);
        Self { workspace, panels, platform, waker, window_size, stored_settings, ..Self::default() }
    }

    fn has_dialog(&self) -> bool {
        self.dialog.is_some()
            || self.picker.is_some()
            || self.workspace.is_asking_to_save()
            || self.workspace.symbol_choice().is_some()
    }

    fn take_input(&mut self, context: &Context) {
        if self.has_dialog() {
            return;
        }
        for intent in input::intents(context, self.is_navigating) {
            match intent {
                // While a failed paste is shown, only another paste gets past its dialog.
                Intent::Paste(text) => self.workspace.apply(Command::Paste(text)),
                _ if self.workspace.rejected().is_some() => {}
                Intent::Drop(path) => self.workspace.apply(Command::Open(path)),
                Intent::Key(modifiers, key) => {
                    if let Some(request) = input::meaning(modifiers, key, &self.workspace) {
                        self.carry_out(context, request);
                    }
                }
            }
        }
    }

    fn panels_ui(&mut self, ui: &mut Ui) -> Vec<UiRequest> {
        let palette = Palette::new(ui.visuals().dark_mode);
        let cx = &mut PanelContext { workspace: &self.workspace, palette, requests: Vec::new() };
        self.panels.ui(ui, cx, self.export.as_ref());
        if self.picker.is_none() {
            dialogs::ui(ui.ctx(), cx, &mut self.dialog);
        }
        std::mem::take(&mut cx.requests)
    }

    fn picker_ui(&mut self, context: &Context) {
        let Some(picker) = &mut self.picker else { return };
        let purpose = picker.purpose;
        let Some(choice) = picker.ui(context) else { return };
        self.picker = None;
        context.request_repaint();
        let Choice::Path(path) = choice else { return };
        match purpose {
            Action::Open => self.workspace.apply(Command::Open(path)),
            Action::OpenSolution => self.workspace.apply(Command::OpenSolution(path)),
            Action::Save | Action::SaveAs => self.workspace.apply(Command::Save(path)),
            Action::SaveSolution => self.workspace.apply(Command::SaveSolution(path)),
            Action::SaveReport => self.workspace.apply(Command::SaveReport(path)),
            Action::Import | Action::ImportFolder => self.workspace.apply(Command::Import(path)),
            Action::SaveComparison => self.workspace.apply(Command::SaveComparison(path)),
            Action::ExportLibrary => self.workspace.apply(Command::ExportLibrary(path)),
            _ => {
                let dark = context.theme() == egui::Theme::Dark;
                let timeline = self.workspace.view().map(|view| view.timeline().clone());
                let is_svg = path.extension().is_some_and(|it| it.eq_ignore_ascii_case("svg"));
                let format = match self.clip.take() {
                    Some(clip) if purpose == Action::ExportGif => Format::Gif(clip),
                    _ if is_svg || purpose == Action::ExportSvg => Format::Svg,
                    _ => Format::Png,
                };
                self.export =
                    timeline.map(|line| Export::start(line, path, format, dark, &self.waker));
            }
        }
    }

    fn carry_out(&mut self, context: &Context, request: UiRequest) {
        context.request_repaint();
        let command = match request {
            UiRequest::Command(command) => Some(command),
            UiRequest::Action(action) if !action.is_enabled(&self.workspace) => None,
            UiRequest::Action(action) => self.perform(context, action),
            UiRequest::Rename(id) => return self.ask_for_name(id),
            UiRequest::ExportClip(clip) => {
                self.clip = Some(clip);
                return self.ask_for_file(Action::ExportGif);
            }
        };
        command.into_iter().for_each(|command| self.workspace.apply(command));
    }

    fn ask_for_file(&mut self, purpose: Action) {
        let dialog = self.platform.file_dialog.clone();
        self.picker = Some(Picker::new(purpose, &mut self.workspace, dialog, &self.waker));
    }

    fn ask_for_name(&mut self, id: SolutionId) {
        let name = self.workspace.solution(id).and_then(|it| it.provenance.name.clone());
        self.dialog = Some(Dialog::Rename { id, name: name.unwrap_or_default(), is_new: true });
    }

    /// Returns what `action` asks of the workspace, or does it if it is the window's own business.
    fn perform(&mut self, context: &Context, action: Action) -> Option<Command> {
        let (workspace, view) = (&self.workspace, self.workspace.view());
        let playing = view.and_then(|view| view.timeline().playing());
        let mut settings = Box::new(workspace.settings().clone());
        if let Some(is_on) = action.switch(&mut settings, workspace.kind()) {
            *is_on ^= true;
            return Some(Command::Configure(settings));
        }
        Some(match action {
            _ if let Some(edit) = action.edit() => Command::Edit(edit),
            Action::Cut => {
                self.copy(context, action);
                Command::Edit(Edit::Gesture(Gesture::Erase))
            }
            Action::LargerInterface | Action::SmallerInterface | Action::UsualInterface => {
                settings.interface_zoom = match action {
                    Action::LargerInterface => scale::stepped_zoom(context, 1.0),
                    Action::SmallerInterface => scale::stepped_zoom(context, -1.0),
                    _ => 1.0,
                };
                Command::Configure(settings)
            }
            Action::NameSymbols => Command::AskForSymbols(None),
            Action::Analyze => Command::Analyze,
            Action::MoveEarlier => Command::Revise(Revision::Move(Heading::Backward)),
            Action::MoveLater => Command::Revise(Revision::Move(Heading::Forward)),
            Action::RemoveLevel => Command::Revise(Revision::Remove),
            Action::UndoRevision => Command::Revise(Revision::Undo),
            Action::DiscardRevisions => Command::Revise(Revision::Discard),
            Action::Save if let Some(path) = workspace.document()?.path_to_save_over() => {
                Command::Save(path.to_owned())
            }
            Action::Submit => Command::Submit { even_if_worse: false },
            Action::Rehearse => Command::Rehearse,
            Action::StopMatch => Command::StopMatch,
            Action::Close => Command::Close,
            Action::Quit => Command::Quit,
            Action::Undo => Command::Undo,
            Action::Redo => Command::Redo,
            Action::First => Command::Seek(0.0),
            Action::Back => Command::Step(Heading::Backward),
            Action::Replay if playing.is_some() => Command::Pause,
            Action::Replay => Command::Play(Heading::Forward),
            Action::ReplayBackwards if playing == Some(Heading::Backward) => Command::Pause,
            Action::ReplayBackwards => Command::Play(Heading::Backward),
            Action::Forward => Command::Step(Heading::Forward),
            Action::Last => Command::Seek(f64::INFINITY),
            Action::Slower => Command::ScaleSpeed(0.5),
            Action::Faster => Command::ScaleSpeed(2.0),
            Action::PreviousLevel => Command::Select(self.panels.levels.neighbour(workspace, -1)?),
            Action::NextLevel => Command::Select(self.panels.levels.neighbour(workspace, 1)?),
            Action::NextUnsolved => Command::Select(workspace.next_unsolved()?),
            Action::Find => {
                (self.panels.levels.wants_focus, settings.show_levels) = (true, true);
                Command::Configure(settings)
            }
            Action::SwitchMode if view?.mode() == Mode::Play => Command::SetMode(Mode::Study),
            Action::SwitchMode => Command::SetMode(Mode::Play),
            Action::PlayFromHere => Command::PlayFromHere,
            Action::Reverse => Command::SetReverse(view?.line() != ShownLine::Reverse),
            Action::Snapshot => Command::TakeSnapshot,
            Action::Delete => Command::Delete(workspace.shown_solution()?.id),
            Action::Restore => Command::Restore,
            Action::OpenLibrary => Command::OpenSource(DocumentSource::Library),
            Action::Hint => Command::Hint,
            Action::FindMistake => Command::FindMistake,
            Action::Solve => Command::Solve,
            Action::SolveFromHere => Command::SolveFromHere,
            Action::Complete => Command::Complete,
            Action::CompareAgain => Command::CompareSolvers { again: true },
            Action::SwapCompared => Command::SwapCompared,
            Action::FirstDifference => {
                Command::Seek(view?.timeline().first_difference(&view?.compared()?.1)? as f64 + 1.0)
            }
            Action::InsertOp => {
                let cursor = view?.timeline().cursor();
                settings.edit_ops = true;
                self.workspace.apply(Command::Configure(settings));
                Command::Splice { range: cursor..cursor, moves: from_ops([Op::new(0, 0, 2)]) }
            }
            Action::DeleteOp => {
                let cursor = view?.timeline().cursor();
                Command::Splice { range: cursor - 1..cursor, moves: Vec::new() }
            }
            Action::SolveAll => Command::SolveAll,
            Action::Shorten => Command::Shorten,
            Action::ShortenAll => Command::ShortenAll,
            Action::Stop => Command::Stop,
            Action::Watch => Command::Watch(!view?.watching),
            _ => {
                self.perform_in_window(context, action);
                return None;
            }
        })
    }

    fn perform_in_window(&mut self, context: &Context, action: Action) {
        match action {
            Action::ExportGif if let Some(view) = self.workspace.view() => {
                let moves = view.selection().unwrap_or(0..view.timeline().len());
                self.dialog = Some(Dialog::Animation(Clip { moves, speed: None }));
            }
            _ if picker::title(action).is_some() => self.ask_for_file(action),
            Action::CompareSolvers => {
                self.dialog =
                    Some(Dialog::Comparison(self.workspace.settings().comparison.clone()));
            }
            Action::NewBoard => self.dialog = Some(Dialog::NewBoard { size: 12, seed: 1 }),
            Action::PlayMatch => {
                let chosen = self.workspace.settings().match_day.clone();
                self.dialog = Some(Dialog::Match(self.workspace.credentials(), chosen));
            }
            Action::Generate => self.dialog = Some(Dialog::Generator(LevelOrder::default())),
            Action::Describe => self.dialog = self.workspace.captions().map(Dialog::Captions),
            Action::Help => self.dialog = Some(Dialog::Help(None)),
            Action::Rename if let Some(shown) = self.workspace.shown_solution() => {
                self.ask_for_name(shown.id)
            }
            Action::CopyPuzzle
            | Action::CopyWithDashes
            | Action::CopyPosition
            | Action::CopyMoves => self.copy(context, action),
            Action::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::ZoomIn => self.panels.zoom(&self.workspace, 1.5),
            Action::ZoomOut => self.panels.zoom(&self.workspace, 1.0 / 1.5),
            Action::ZoomToFit => self.panels.zoom(&self.workspace, 0.0),
            _ => {}
        }
    }

    fn copy(&mut self, context: &Context, action: Action) {
        if let Some(editor) = self.workspace.editor() {
            return context.copy_text(editor.copy());
        }
        let Some(view) = self.workspace.view() else { return };
        let (puzzle, dashes) = (view.puzzle(), action == Action::CopyWithDashes);
        let chosen = view.selection().filter(|_| view.line() != ShownLine::Reverse);
        let (notice, text) = match action {
            // Only moves that are written a letter each can be chosen.
            Action::CopyMoves | Action::CopyPuzzle if let Some(chosen) = chosen => (
                tr!("Copied the chosen moves."),
                puzzle.write_answer(view.timeline().moves())[chosen].to_owned(),
            ),
            Action::CopyMoves => {
                (tr!("Copied the moves."), puzzle.write_answer(view.timeline().moves()))
            }
            Action::CopyPosition => {
                (tr!("Copied the position."), puzzle.write_state(&view.state(), false))
            }
            _ => (tr!("Copied the puzzle."), puzzle.write_state(&puzzle.start(), dashes)),
        };
        context.copy_text(text);
        self.workspace.apply(Command::Tell(Notice::plain(notice)));
    }

    /// Keeps the title, the look and the stored settings in step with the workspace.
    fn synchronise(&mut self, context: &Context) {
        let title = self.workspace.document().map_or("pushturn".to_owned(), |document| {
            let mark =
                if self.workspace.unsaved_count() > 0 || document.is_revised { "*" } else { "" };
            format!("{}{mark} - pushturn", document.name())
        });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let settings = self.workspace.settings();
        self.platform.choose_language(settings);
        context.set_theme(style::preference(settings.theme));
        context.set_zoom_factor(settings.interface_zoom.min(scale::largest_zoom(context)));
        self.screen_fit.advance(context, settings.window_size.into());
        self.window_size = scale::window_size(context).into();
        let is_dragging = context.input(|input| input.pointer.any_down());
        if *self.workspace.settings() != self.stored_settings && !is_dragging {
            self.store_settings();
        }
    }

    fn store_settings(&mut self) {
        self.stored_settings = self.workspace.settings().clone();
        let settings = Settings { window_size: self.window_size, ..self.stored_settings.clone() };
        if let Some(Err(error)) =
            self.platform.settings_path.as_ref().map(|path| settings.save(path))
        {
            self.platform.settings_path = None;
            let notice = Notice::warning(tr!("Settings will not be remembered. {error}", error));
            self.workspace.apply(Command::Tell(notice));
        }
    }

    /// An idle window asks for no frame at all.
    fn schedule_next_frame(&self, context: &Context, frame_seconds: f32) {
        if self.workspace.is_animating() || self.workspace.batch_remaining().is_some() {
            context.request_repaint();
        } else if self.workspace.is_seeking_hint()
            || self.workspace.is_demonstrating()
            || self.export.is_some()
            || self.workspace.transfer().is_some()
        {
            context.request_repaint_after(POLL_INTERVAL);
        } else if self.workspace.is_in_match() {
            context.request_repaint_after(CLOCK_INTERVAL);
        } else if self.workspace.search().is_some() || self.workspace.generation().is_some() {
            let (factor, [least, most]) = SEARCH_PAUSE;
            context.request_repaint_after_secs((factor * frame_seconds).clamp(least, most));
        }
    }
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that "Solve all" goes on.
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.workspace.tick(context.input(|input| input.stable_dt).min(LONGEST_TICK).into());
        if let Some(notice) = self.export.as_ref().and_then(Export::finished) {
            self.export = None;
            self.workspace.apply(Command::Tell(notice));
        }
        if context.input(|input| input.viewport().close_requested()) && !self.workspace.has_quit() {
            self.workspace.apply(Command::Quit);
            if !self.workspace.has_quit() {
                context.send_viewport_cmd(ViewportCommand::CancelClose);
                context.send_viewport_cmd(ViewportCommand::Focus);
            }
        }
        self.schedule_next_frame(context, frame.info().cpu_usage.unwrap_or_default());
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.take_input(context);
        let requests = self.panels_ui(ui);
        self.picker_ui(context);
        for request in requests {
            self.carry_out(context, request);
        }
        self.synchronise(context);
        self.is_navigating = input::is_navigating(context);
        if self.workspace.has_quit() {
            context.send_viewport_cmd(ViewportCommand::Close);
        }
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.store_settings();
    }
}
