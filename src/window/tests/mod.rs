//! The window as a user meets it, with no display: widgets are found by their accessible labels.

mod batches;
mod benchmark;
mod board;
mod collections;
mod contest;
mod desktop;
mod editor;
mod files;
mod inspecting;
mod jobs;
mod keys;
mod library;
mod monkey;
#[cfg(unix)]
mod own_solvers;
mod playing;
mod replay;
mod room;
mod shelf;
mod tasks;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use eframe::App as _;
use egui::{Event, Key, Modifiers, OutputCommand, Pos2, Role, Ui, UiBuilder, Vec2, vec2};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;
use engine::rotation::{self, Op, Turn, generate};
use tempfile::TempDir;

use super::Launch;
use super::app::screens::{Command, Screens};
use super::app::{App, Platform};
use crate::timeline::Timeline;
use crate::window::session::{BoardCommand, Mode, Request, Session, Settings, WatchedMoment};

/// Solved by `rRR`, and by nothing with fewer pushes.
const CORRIDOR: &str = "#######\n#@ $ .#\n#######\n";
/// Solved by `RRR`. A push up or down loses it.
const HALL: &str = "#########\n#       #\n# @$  . #\n#       #\n#########\n";

/// Waiting ends as soon as the awaited thing happens; this only bounds a failure.
const PATIENCE: Duration = Duration::from_secs(180);
const SIZE: Vec2 = vec2(1280.0, 820.0);
const FRAME_SECONDS: f32 = 1.0 / 20.0;

/// One frame, as eframe runs it. The harness could do that itself, but only by making eframe a
/// dependency of the tests and benchmarks that have no window.
fn show(ui: &mut Ui, app: &mut Option<App>) {
    let Some(app) = app else { return };
    let mut window = eframe::Frame::_new_kittest();
    app.logic(ui.ctx(), &mut window);
    app.ui(&mut ui.new_child(UiBuilder::new().max_rect(ui.ctx().content_rect())), &mut window);
}

/// A window, and a folder of its own.
struct User {
    /// The app needs the harness's context, so it moves in once that exists.
    harness: Harness<'static, Option<App>>,
    folder: TempDir,
    /// For the next start.
    platform: Platform,
}

impl User {
    /// A user who has turned "Solve on opening" off.
    fn new() -> Self {
        Self::with(Settings { solve_on_open: false, ..Settings::default() })
    }

    fn with(settings: Settings) -> Self {
        Self::start(settings, SIZE, |_| Launch::default())
    }

    /// One who is shown each level in Study.
    fn studying(mut settings: Settings) -> Self {
        settings.sokoban.mode = Mode::Study;
        Self::with(settings)
    }

    /// One whose library cannot be made, so that only files keep solutions.
    fn without_library() -> Self {
        let settings = Settings { solve_on_open: false, ..Settings::default() };
        let mut user = Self::start(settings, SIZE, |folder| {
            fs::create_dir(folder.join("library")).unwrap();
            Launch::default()
        });
        user.wait_for("Nothing is being stored");
        user
    }

    fn start(settings: Settings, size: Vec2, launch: impl FnOnce(&Path) -> Launch) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let launch = launch(folder.path());
        let builder = Harness::builder().with_size(size).with_step_dt(FRAME_SECONDS);
        let harness = builder.build_ui_state(show, None);
        let mut user = Self { harness, folder, platform: Platform::default() };
        user.launch(settings, launch);
        user
    }

    fn launch(&mut self, settings: Settings, launch: Launch) {
        let (settings_path, library_path) =
            (Some(self.path("settings.json")), Some(self.path("library")));
        let platform = Platform { settings_path, library_path, ..self.platform.clone() };
        *self.harness.state_mut() = Some(App::new(&self.harness.ctx, platform, settings, launch));
        self.pause();
    }

    /// Restarts, and continues where the user was.
    fn restart(&mut self) {
        self.restart_at_first_screen();
        if self.sees("Continue: ") && !self.sees("Rejoin the match?") {
            self.click_containing("Continue: ");
        }
    }

    /// Drops the window with no word of warning, and starts another.
    fn restart_at_first_screen(&mut self) {
        let settings = self.session().settings.clone();
        *self.harness.state_mut() = None;
        self.launch(settings, Launch::default());
    }

    fn app(&self) -> &App {
        self.harness.state().as_ref().unwrap()
    }

    fn screens(&self) -> &Screens {
        &self.app().screens
    }

    fn screens_mut(&mut self) -> &mut Screens {
        &mut self.harness.state_mut().as_mut().unwrap().screens
    }

    fn session(&self) -> &Session {
        &self.screens().session
    }

    fn watched(&self) -> Option<WatchedMoment> {
        self.screens().study.watched(self.session())
    }

    fn apply(&mut self, command: impl Into<Command>) {
        self.screens_mut().apply(command);
        self.pause();
    }

    /// Quitting first waits for the library. Returns once that is over.
    fn quit(&mut self) {
        self.press_with(Modifiers::COMMAND, Key::Q);
        self.wait_until(|user| !user.session().library.is_writing());
    }

    fn timeline(&self) -> &Timeline {
        self.session().view().unwrap().timeline()
    }

    fn is_solved(&self) -> bool {
        self.session().record().unwrap().is_solved()
    }

    /// The moves made.
    fn lurd(&self) -> String {
        self.timeline().puzzle().write_answer(self.timeline().moves_made())
    }

    /// Presses an arrow key for each letter, with Shift for a capital.
    fn play(&mut self, letters: &str) {
        for letter in letters.chars() {
            let keys = [Key::ArrowLeft, Key::ArrowUp, Key::ArrowRight, Key::ArrowDown];
            let key = keys["lurd".find(letter.to_ascii_lowercase()).unwrap()];
            self.press_with(
                if letter.is_uppercase() { Modifiers::SHIFT } else { Modifiers::NONE },
                key,
            );
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file and opens it.
    fn open(&mut self, name: &str, text: &str) {
        fs::write(self.path(name), text).unwrap();
        self.press_with(Modifiers::COMMAND, Key::O);
        self.choose(name);
    }

    /// Answers the file picker.
    fn choose(&mut self, name: &str) {
        let path = self.path(name).to_str().unwrap().to_owned();
        self.type_into(tr!("Path"), &path);
        self.press(Key::Enter);
    }

    fn type_into(&mut self, label: &str, text: &str) {
        self.harness.get_by_label(label).focus();
        self.press_with(Modifiers::COMMAND, Key::A);
        self.send(Event::Text(text.to_owned()));
    }

    /// Dialogs and menus take a few frames to appear.
    fn pause(&mut self) {
        self.harness.run_steps(3);
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.pause();
    }

    fn paste(&mut self, text: &str) {
        self.send(Event::Paste(text.to_owned()));
    }

    fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        self.harness.key_press_modifiers(modifiers, key);
        self.pause();
    }

    /// What a key with Ctrl puts on the clipboard.
    fn copied_by(&mut self, key: Key) -> Option<String> {
        let modifiers = Modifiers::COMMAND;
        let event = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        self.harness.input_mut().events.push(event);
        self.harness.step();
        self.harness.output().platform_output.commands.iter().find_map(|command| match command {
            OutputCommand::CopyText(text) => Some(text.clone()),
            _ => None,
        })
    }

    #[track_caller]
    fn click(&mut self, label: &str) {
        self.harness.get_by_label(label).click();
        self.pause();
    }

    #[track_caller]
    fn click_containing(&mut self, text: &str) {
        self.harness.get_by_label_contains(text).click();
        self.pause();
    }

    fn cell(&self, cell: (usize, usize)) -> Pos2 {
        self.app().layout.board.grid.unwrap().center(cell)
    }

    /// Presses the mouse button at `from` and lets go at `to`; in one place that is a click.
    fn drag(&mut self, from: Pos2, to: Pos2) {
        self.harness.hover_at(from);
        self.harness.drag_at(from);
        self.harness.hover_at(from.lerp(to, 0.5));
        self.harness.hover_at(to);
        self.harness.drop_at(to);
        self.pause();
    }

    fn drag_cells(&mut self, from: (usize, usize), to: (usize, usize)) {
        self.drag(self.cell(from), self.cell(to));
    }

    fn sees(&self, text: &str) -> bool {
        self.harness.query_all_by_label_contains(text).next().is_some()
    }

    #[track_caller]
    fn wait_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(self) {
            let shown = || self.harness.query_all_by_role(Role::Label).filter_map(|it| it.value());
            assert!(Instant::now() < deadline, "gave up at {:?}", shown().collect::<Vec<_>>());
            std::thread::sleep(Duration::from_millis(2));
            self.harness.step();
        }
        self.pause();
    }

    #[track_caller]
    fn wait_for(&mut self, text: &str) {
        self.wait_until(|user| user.sees(text));
    }

    /// Waits until no search runs and nothing moves.
    #[track_caller]
    fn settle(&mut self) {
        let is_at_work = |it: &Session| {
            let is_moving = it.view().is_some_and(|view| view.timeline().is_moving());
            is_moving || it.tasks.is_searching() || it.is_scanning() || it.library.is_writing()
        };
        self.wait_until(|user| !is_at_work(user.session()));
    }
}

/// A board's JSON, and ops that solve it.
fn scrambled_board(size: usize, count: usize) -> (String, Vec<Op>) {
    let (board, ops) = generate::scrambled(size, count, Turn::Counterclockwise, 4).unwrap();
    (rotation::format::write_board(&board, 0, None), ops)
}

/// `count` different levels, each a corridor with one box.
fn corridors(count: usize) -> String {
    let level = |index: usize| {
        let (walk, push) = (" ".repeat(index % 12), " ".repeat(index / 12 % 20));
        let wall = "#".repeat(walk.len() + push.len() + 5);
        format!("Corridor {}\n{wall}\n#@{walk}${push}.#\n{wall}\n\n", index + 1)
    };
    (0..count).map(level).collect()
}

/// A large warehouse behind a room where a box must be parked, so that no solution is found soon.
fn walled_off_warehouse() -> String {
    let hall = warehouse(50).replacen("###", "##$", 1).replacen("#@    ", "#   ..", 1);
    format!(" ###\n #@#\n##$###\n#    #\n#    #\n#    #\n{hall}")
}

/// A square hall strewn with boxes and goals: far too large to solve in the fewest moves.
fn warehouse(side: usize) -> String {
    let symbol = |x: usize, y: usize| match (x, y) {
        _ if x.min(y) == 0 || x.max(y) == side - 1 => '#',
        (1, 1) => '@',
        _ if x.min(y) < 2 || x.max(y) > side - 3 => ' ',
        _ if [x, y].map(|at| at % 3) == [0, 0] => '$',
        _ if [x, y].map(|at| (side - 1 - at) % 3) == [0, 0] => '.',
        _ => ' ',
    };
    (0..side).flat_map(|y| (0..side).map(move |x| symbol(x, y)).chain(['\n'])).collect()
}
