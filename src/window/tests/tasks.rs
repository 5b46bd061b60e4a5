//! Work in the background, driven by commands and ticks alone.

use engine::Collection;
use engine::sokoban::Direction;

use super::*;
use crate::export::Clip;
use crate::task::{Role, Task, Tasks};
use crate::window::action::Action;
use crate::window::files::{self, Picture};
use crate::window::session::{HandMove, SolutionCommand, Tone};

/// The screens with no window, and a folder for their library.
struct Headless {
    screens: Screens,
    folder: TempDir,
}

impl Headless {
    fn with(text: &str) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = Settings { solve_on_open: false, ..Settings::default() };
        let screens = Screens::new(settings, Some(folder.path().join("library")), Tasks::default());
        let mut headless = Self { screens, folder };
        headless.screens.apply(Request::Paste(text.to_owned()));
        headless.tick_until(|it| it.library.is_up_to_date() && !it.is_scanning());
        headless
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn press(&mut self, action: Action) {
        self.screens.apply(Request::Action(action));
    }

    fn push_right(&mut self, count: usize) {
        for _ in 0..count {
            self.screens.apply(Request::Hand(HandMove::Go { way: Direction::Right, pulls: false }));
        }
    }

    /// Holds the library's write lock, and with it every task that needs the library.
    fn lock_library(&self) -> rusqlite::Connection {
        let other = rusqlite::Connection::open(self.path("library")).unwrap();
        other.execute_batch("BEGIN IMMEDIATE").unwrap();
        other
    }

    fn export(&mut self, name: &str, picture: Picture) {
        let path = self.path(name);
        self.screens.apply(files::Command::Export { path, picture, is_dark: false });
    }

    #[track_caller]
    fn tick_until(&mut self, is_done: impl Fn(&Session) -> bool) {
        let deadline = Instant::now() + PATIENCE;
        while !is_done(&self.screens.session) {
            assert!(Instant::now() < deadline, "gave up at {:?}", self.screens.session.notice);
            std::thread::sleep(Duration::from_millis(2));
            self.screens.tick(0.0);
        }
    }

    fn tone(&self) -> Option<Tone> {
        self.screens.session.notice.as_ref().map(|notice| notice.tone)
    }
}

fn import_of(path: PathBuf) -> files::Command {
    files::Command::Import(files::ImportForm { path, is_mine: false })
}

#[test]
fn quitting_waits_for_an_export_and_an_import() {
    let mut window = Headless::with(HALL);
    fs::write(window.path("old.sok"), format!("{CORRIDOR}Solution\nrRR\n")).unwrap();
    let lock = window.lock_library();
    window.push_right(3);
    window.screens.apply(files::Command::ExportLibrary(window.path("all.sok")));
    window.screens.apply(import_of(window.path("old.sok")));
    window.press(Action::Quit);
    assert!(!window.screens.session.has_quit());
    drop(lock);
    window.tick_until(Session::has_quit);
    let exported = Collection::read(&fs::read(window.path("all.sok")).unwrap()).unwrap();
    assert_eq!(exported.entries[0].best_solution().unwrap().len(), 3);
    let stored = window.screens.session.library.read(|library| library.all_puzzles());
    assert_eq!(stored.unwrap().entries.len(), 2);
}

#[test]
fn a_second_export_runs_beside_the_first_and_neither_hides_a_failure() {
    let mut window = Headless::with(HALL);
    window.push_right(3);
    window.export("moves.gif", Picture::Gif(Clip { moves: 0..3, speed: None }));
    window.export("no-such-folder/board.png", Picture::Png);
    window.export("board.svg", Picture::Svg);
    let labels = window.screens.session.tasks.active().filter_map(|task| task.label());
    assert_eq!(labels.count(), 3);
    window.press(Action::Quit);
    window.tick_until(|it| !it.tasks.is_writing() && !it.library.is_writing());
    assert!(window.path("moves.gif").is_file() && window.path("board.svg").is_file());
    assert!(window.tone() == Some(Tone::Error) && !window.screens.session.has_quit());
}

#[test]
fn a_panic_in_any_task_is_shown_as_an_error() {
    let mut window = Headless::with(HALL);
    let task: Task<()> =
        window.screens.session.tasks.start("test", Role::Helper, |_| panic!("oops"));
    task.state().wait();
    window.screens.tick(0.0);
    let notice = window.screens.session.notice.as_ref().unwrap();
    assert!(notice.tone == Tone::Error && notice.text.contains("bug in pushturn: oops"));
}

#[test]
fn stop_ends_the_grading_of_the_current_level_and_claims_no_result() {
    let mut window = Headless::with(&format!("{}\n{HALL}", walled_off_warehouse()));
    window.press(Action::Analyze);
    window.press(Action::Stop);
    assert!(
        window.screens.session.tasks.active().any(|it| it.label().is_some() && it.is_cancelled())
    );
    window.tick_until(|it| !it.tasks.is_searching());
    assert_eq!(window.tone(), None);
}

#[test]
fn no_command_waits_for_a_locked_library_and_none_reads_stale_data() {
    let mut window = Headless::with(HALL);
    let lock = window.lock_library();
    window.push_right(3);
    window.screens.apply(Request::Paste(CORRIDOR.to_owned()));
    window.screens.apply(Request::Paste(HALL.to_owned()));
    window.screens.apply(Request::Action(Action::Shelf));
    window.screens.tick(0.0);
    // A command that had waited for the writer would have returned only once that had failed.
    let session = &window.screens.session;
    assert!(session.library.is_writing() && session.record().unwrap().is_solved());
    drop(lock);
    window.tick_until(|it| it.collections.all().iter().any(|loose| loose.solved == 1));
    assert!(window.screens.session.record().unwrap().is_solved());
}

#[test]
fn quitting_asks_if_the_library_fails_to_store_a_collection_that_was_closed() {
    let mut window = Headless::with(HALL);
    let _lock = window.lock_library();
    window.push_right(3);
    window.press(Action::Close);
    window.press(Action::Quit);
    window.tick_until(|it| it.library.failure().is_some());
    let offer = window.screens.session.notice.clone().unwrap().offer.unwrap();
    assert!(*offer.1 == Request::Quit { anyway: true } && !window.screens.session.has_quit());
}

#[test]
fn a_mirrored_copy_gets_the_solution_that_was_still_being_written() {
    let mirrored = "#########\n#       #\n# .  $@ #\n#       #\n#########\n";
    let mut window = Headless::with(&format!("{HALL}\n{mirrored}"));
    let lock = window.lock_library();
    window.push_right(3);
    window.screens.apply(Request::Select(1));
    drop(lock);
    window.tick_until(|it| it.library.is_up_to_date());
    assert!(window.screens.session.record().unwrap().is_solved());
}

#[test]
fn an_import_does_not_bring_back_a_solution_whose_deletion_is_not_stored_yet() {
    let mut window = Headless::with(&format!("{HALL}Solution\nRRR\n"));
    let _lock = window.lock_library();
    let id = window.screens.session.solutions()[0].id;
    window.screens.apply(Request::Solution(SolutionCommand::Delete(id)));
    window.screens.apply(import_of(window.path("missing.sok")));
    window.tick_until(|it| !it.tasks.is_writing());
    assert!(window.screens.session.solutions().is_empty());
}

#[test]
fn what_the_library_could_not_store_is_missed_by_an_export_and_by_quitting() {
    let mut window = Headless::with(HALL);
    window.push_right(3);
    window.tick_until(|it| it.library.is_up_to_date());
    let _lock = window.lock_library();
    let puzzle =
        engine::Collection::read(CORRIDOR.as_bytes()).unwrap().entries.remove(0).puzzle.unwrap();
    let snapshot = engine::ScoredSolution::of(&puzzle, &puzzle.read_answer(b"r").unwrap());
    window.screens.session.on_record_of(&puzzle, None, "elsewhere", |record| record.keep(snapshot));
    window.tick_until(|it| it.library.failure().is_some());

    let path = window.path("all.json");
    window.screens.apply(crate::window::files::Command::ExportLibrary(path));
    window.tick_until(|it| !it.tasks.is_writing());
    assert!(window.screens.session.notice.as_ref().unwrap().text.contains("changes are missing"));
    window.press(Action::Quit);
    window.screens.tick(0.0);
    assert!(!window.screens.session.has_quit());
}
