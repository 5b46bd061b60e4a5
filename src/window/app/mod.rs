//! The app owns the screens. In each frame it shows their panels, and passes on what those and the
//! keys ask for.

mod dialogs;
mod help;
mod input;
mod launch;
mod layout;
mod menu;
mod picker;
pub mod scale;
pub mod screens;
mod status;
mod system_picker;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use egui::{Context, Ui, ViewportCommand};

pub use launch::Launch;

use crate::draw::{self, Skin};
use crate::task::Tasks;
use crate::window::action::Action;
use crate::window::session::{DocumentSource, Notice, Request, Settings, UiRequest};
use crate::window::text::Language;
use crate::window::widgets::style;
use crate::window::{compare, files};
use dialogs::{Dialogs, Naming};
use input::Intent;
use layout::Layout;
use picker::Picker;
use screens::{Command, Screens};
use system_picker::Choice;

/// The time between frames while an export or an import shows its progress, or a sample waits to play.
const POLL_INTERVAL: Duration = Duration::from_millis(50);
/// Each frame takes processor time from a search. So during a search, the pause after a frame is this
/// many times as long as the frame took, but from a quarter of a second to two seconds.
const SEARCH_PAUSE_FACTOR: f32 = 150.0;
/// A frame that comes later than this, in seconds, does not make the animation leap.
const LONGEST_TICK: f32 = 0.25;

/// The files and system services that the window may use. Tests give it their own, or none.
#[derive(Clone, Debug, Default)]
pub struct Platform {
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
pub struct App {
    pub screens: Screens,
    pub layout: Layout,
    platform: Platform,
    dialogs: Dialogs,
    picker: Option<Picker>,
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
        let tasks = Tasks::new(Arc::new(move || repainter.request_repaint()));
        let mut screens = Screens::new(settings.clone(), platform.library_path.clone(), tasks);
        launch.open_in(&mut screens);
        screens.apply(files::Command::ResumeSkin);
        let (window_size, stored_settings) = (settings.window_size, settings);
        Self { screens, platform, window_size, stored_settings, ..Self::default() }
    }

    fn take_input(&mut self, context: &Context) {
        if self.picker.is_some() || self.dialogs.is_open(&self.screens) {
            return;
        }
        for intent in input::intents(context, self.is_navigating) {
            let command = match intent {
                // While a failed paste is shown, only another paste gets past its dialog.
                Intent::Paste(text) => Some(Request::Paste(text).into()),
                _ if self.screens.files.shows_rejected_paste() => None,
                Intent::Drop(path) if is_picture(&path) => {
                    Some(files::Command::ChooseSkin(Some(path)).into())
                }
                Intent::Drop(path) => Some(Request::Open(DocumentSource::File(path)).into()),
                Intent::Key(modifiers, key) => input::meaning(modifiers, key, &self.screens),
            };
            self.carry_out(context, command);
        }
    }

    /// The file picker, or else any other dialog.
    fn dialog_ui(&mut self, context: &Context) -> Option<Command> {
        let Some(picker) = &mut self.picker else {
            return self.dialogs.ui(context, &mut self.screens);
        };
        let (action, choice) = (picker.purpose, picker.ui(context)?);
        self.picker = None;
        context.request_repaint();
        let Choice::Path(path) = choice else { return None };
        if action == Action::SaveComparison {
            return Some(compare::Command::Save(path).into());
        }
        let is_dark = context.theme() == egui::Theme::Dark;
        self.screens.files.command_with(action, path, is_dark).map(Command::from)
    }

    fn carry_out(&mut self, context: &Context, commands: impl IntoIterator<Item = Command>) {
        for command in commands {
            context.request_repaint();
            self.screens.apply(command);
        }
        let session = &mut self.screens.session;
        for request in self.screens.ui_requests.drain(..) {
            match request {
                UiRequest::ChooseFile(question) => {
                    self.picker =
                        Some(Picker::new(question, self.platform.file_dialog.clone(), session));
                }
                UiRequest::AskForName(id) => self.dialogs.naming = Some(Naming::new(id, session)),
                UiRequest::Copy(text) => context.copy_text(text),
                UiRequest::Paste => context.send_viewport_cmd(ViewportCommand::RequestPaste),
                UiRequest::ShowHelp => self.dialogs.help = Some(None),
                UiRequest::Zoom(factor) => self.layout.board.zoom_request = Some(factor),
                UiRequest::ZoomInterface(tenths) => {
                    session.settings.interface_zoom =
                        tenths.map_or(1.0, |it| scale::stepped_zoom(context, it));
                }
            }
        }
    }

    /// Keeps the title, the look and the stored settings in step with the screens.
    fn synchronise(&mut self, context: &Context) {
        let session = &self.screens.session;
        let title = session.document().map_or("pushturn".to_owned(), |document| {
            let mark = if session.unsaved_count() > 0 || document.is_modified { "*" } else { "" };
            format!("{}{mark} - pushturn", document.name())
        });
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
        let settings = &session.settings;
        self.platform.choose_language(settings);
        settings.keys.install(context);
        context.set_theme(style::preference(settings.theme));
        context.set_zoom_factor(settings.interface_zoom.min(scale::largest_zoom(context)));
        self.screen_fit.advance(context, settings.window_size.into());
        if context.input(|input| input.viewport().fullscreen != Some(true)) {
            self.window_size = scale::window_size(context).into();
        }
        let is_dragging = context.input(|input| input.pointer.any_down());
        if *settings != self.stored_settings && !is_dragging {
            self.store_settings();
        }
    }

    fn store_settings(&mut self) {
        self.stored_settings = self.screens.session.settings.clone();
        let settings = Settings { window_size: self.window_size, ..self.stored_settings.clone() };
        let Some(path) = &self.platform.settings_path else { return };
        if let Err(error) = settings.save(path) {
            self.platform.settings_path = None;
            let notice = Notice::warning(tr!("Settings will not be remembered. {error}", error));
            self.screens.session.tell(notice);
        }
    }

    /// An idle window asks for no frame at all. A task wakes it when it has news.
    fn schedule_next_frame(&self, context: &Context, frame_seconds: f32) {
        let session = &self.screens.session;
        let is_animating =
            self.screens.shown_view().is_some_and(|view| view.timeline().is_moving());
        let is_searching = session.tasks.is_searching();
        if is_animating {
            context.request_repaint();
        } else if session.tasks.is_writing()
            || is_searching && session.view().is_some_and(|view| view.plays_solution)
        {
            context.request_repaint_after(POLL_INTERVAL);
        } else if is_searching {
            let pause = SEARCH_PAUSE_FACTOR * frame_seconds;
            context.request_repaint_after_secs(pause.clamp(0.25, 2.0));
        }
        if let Some(delay) = self.screens.play.time_to_next_second() {
            context.request_repaint_after(delay);
        }
    }
}

/// A picture that is dropped on the window can only be meant as a skin.
fn is_picture(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    Skin::ENDINGS.iter().any(|it| ending.eq_ignore_ascii_case(it))
}

impl eframe::App for App {
    /// Runs even while the window is hidden, so that "Solve all" and quitting go on.
    fn logic(&mut self, context: &Context, frame: &mut eframe::Frame) {
        self.screens.tick(context.input(|input| input.stable_dt).min(LONGEST_TICK).into());
        let is_closing = context.input(|input| input.viewport().close_requested());
        if is_closing && !self.screens.session.has_quit() {
            self.screens.apply(Request::Quit { anyway: false });
        }
        let has_dialog = self.picker.is_some() || self.dialogs.is_open(&self.screens);
        if let Some(command) = input::clock(context, &self.screens, has_dialog) {
            self.screens.apply(command);
        }
        if self.screens.session.has_quit() {
            context.send_viewport_cmd(ViewportCommand::Close);
        } else if is_closing {
            context.send_viewport_cmd(ViewportCommand::CancelClose);
            context.send_viewport_cmd(ViewportCommand::Focus);
        }
        self.schedule_next_frame(context, frame.info().cpu_usage.unwrap_or_default());
    }

    fn ui(&mut self, ui: &mut Ui, _frame: &mut eframe::Frame) {
        let context = &ui.ctx().clone();
        self.take_input(context);
        let mut commands = self.layout.ui(ui, &mut self.screens, self.platform.accepts_drops);
        commands.extend(self.dialog_ui(context));
        self.carry_out(context, commands);
        self.synchronise(context);
        self.is_navigating = input::is_navigating(context);
    }

    fn on_exit(&mut self, _gl: Option<&eframe::glow::Context>) {
        self.store_settings();
    }
}
