//! How long a frame takes to build (the panels, and the triangles that go to the graphics card),
//! and how the window does with a large library.
//!
//! `cargo test --release --lib benchmark -- --ignored --nocapture --test-threads 1`

use egui::{Context, MouseWheelUnit, RawInput, Rect, TouchPhase, pos2};
use engine::sokoban::{Direction, Level, Step, lurd};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::*;
use crate::batch::Aim;
use crate::library::{Import, Library, RecordSummary};
use crate::timeline::Heading;
use crate::window::editor::{self, AnyDraft, Gesture};
use crate::window::session::DocumentSource;
use crate::window::study;

const FRAMES: usize = 300;

/// A window of 1920 by 1080 with no display.
struct Screen {
    context: Context,
    app: App,
}

impl Screen {
    fn start(library_path: Option<PathBuf>) -> Self {
        let context = Context::default();
        let settings = Settings { solve_on_open: false, ..Settings::default() };
        let platform = Platform { library_path, ..Platform::default() };
        Self { app: App::new(&context, platform, settings, Launch::default()), context }
    }

    fn frame(&mut self, events: Vec<Event>) {
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
        let (input, mut window) = (
            RawInput { screen_rect, events, ..RawInput::default() },
            eframe::Frame::_new_kittest(),
        );
        let mut output = self.context.run_ui(input, |ui| {
            self.app.logic(ui.ctx(), &mut window);
            self.app.ui(ui, &mut window);
        });
        output.textures_delta.clear();
        std::hint::black_box(self.context.tessellate(output.shapes, output.pixels_per_point));
    }

    fn run_until(&mut self, is_done: impl Fn(&Screens) -> bool) {
        self.frame(Vec::new());
        while !is_done(&self.app.screens) {
            std::thread::sleep(Duration::from_millis(16));
            self.frame(Vec::new());
        }
    }

    /// Times frames, each with the input that `prepare` gives it.
    fn measure(&mut self, name: &str, prepare: impl Fn(&mut Screens, usize) -> Vec<Event>) {
        let mut build = |index: usize| {
            let started = Instant::now();
            let events = prepare(&mut self.app.screens, index);
            self.frame(events);
            started.elapsed().as_secs_f64() * 1000.0
        };
        let mut times: Vec<f64> = (0..FRAMES).map(&mut build).collect();
        times.sort_by(f64::total_cmp);
        let (median, slow) = (times[FRAMES / 2], times[FRAMES * 95 / 100]);
        println!("{name:44} median {median:5.2} ms, 95th percentile {slow:5.2} ms");
    }
}

/// Builds frames of what `pastes` open, with a `command` before each.
fn measure(name: &str, pastes: &[&str], command: impl Fn(usize) -> BoardCommand) {
    let mut screen = Screen::start(None);
    pastes.iter().for_each(|&text| screen.app.screens.apply(Request::Paste(text.to_owned())));
    assert!(screen.app.screens.session.view().is_some_and(|view| view.timeline().len() > 0));
    screen.measure(name, |screens, index| {
        screens.apply(Request::Board(command(index)));
        Vec::new()
    });
}

fn scroll_at(pointer: Pos2, points: f32) -> Vec<Event> {
    let (unit, delta, modifiers) = (MouseWheelUnit::Point, vec2(0.0, -points), Modifiers::NONE);
    let source = egui::MouseWheelSource::Trackpad;
    let wheel = Event::MouseWheel { unit, delta, modifiers, phase: TouchPhase::Move, source };
    vec![Event::PointerMoved(pointer), wheel]
}

#[test]
#[ignore = "a benchmark: it prints times"]
fn frame_benchmark() {
    let play = |_| BoardCommand::Play(Heading::Forward);
    let (board, ops) = scrambled_board(24, 330);
    measure("a turning 24 by 24 board", &[&board, &rotation::format::write_ops(&ops)], play);
    let (level, walk) = (warehouse(50), "rl".repeat(50_000));
    measure("a 50 by 50 level", &[&level, &walk], play);
    let scrub = |index: usize| BoardCommand::Seek((index * 7919 % 100_000) as f64 + 0.5);
    measure("scrubbing 100,000 moves", &[&level, &walk], scrub);

    let mut screen = Screen::start(None);
    screen.app.screens.apply(Request::Paste(corridors(10_000)));
    screen.app.screens.apply(study::Command::StartBatch(Aim::Solve, 1.0, None));
    screen.app.screens.apply(Request::Stop);
    screen.run_until(|it| !it.session.tasks.is_searching() && !it.session.is_scanning());
    screen.measure("scrolling 10,000 results", |_, _| scroll_at(pos2(900.0, 500.0), 800.0));
}

/// A room of 18 by 12 squares with ten boxes, and ten solutions of about 300 moves. It is made by
/// walking and pulling at random from the solved position.
fn level_and_solutions(random: &mut Xoshiro256PlusPlus) -> (String, String) {
    let mut rows = vec![b"#".repeat(18); 12];
    for (x, y) in (1..17).flat_map(|x| (1..11).map(move |y| (x, y))) {
        rows[y][x] = if x % 2 + y % 2 == 0 && random.random_bool(0.4) { b'#' } else { b' ' };
    }
    (0..10).for_each(|y| rows[y + 1][2 * random.random_range(1..8) + 1] = b'*');
    rows[5][1] = b'@';
    let solved: Level = String::from_utf8(rows.join(&b'\n')).unwrap().parse().unwrap();
    let (mut position, mut moves) = (solved.start().clone(), Vec::new());
    let mut last_step = Step::Walk;
    for attempt in 0.. {
        if moves.len() >= 290 && last_step == Step::Walk {
            break;
        } else if attempt > 2000 {
            // The player has walled themselves in.
            return level_and_solutions(random);
        }
        let way = *Direction::ALL.choose(random).unwrap();
        let mut steps = [Step::Push, Step::Walk].into_iter();
        if let Some(step) = steps.find(|&step| solved.take_back(&mut position, way, step)) {
            last_step = step;
            moves.insert(0, way);
        }
    }
    let solution = |detours: usize| {
        let moves = [[moves[0], moves[0].opposite()].repeat(detours), moves.clone()].concat();
        format!("\nSolution\n{}\n", lurd::write(&solved, &position, &moves))
    };
    (solved.rows(&position).join("\n"), (0..10).map(solution).collect())
}

fn timed<T>(name: &str, work: impl FnOnce() -> T) -> T {
    let (started, result) = (Instant::now(), work());
    println!("{name:44} {:.2} s", started.elapsed().as_secs_f64());
    result
}

#[test]
#[ignore = "a benchmark: it prints times"]
fn library_benchmark() {
    const LEVELS: usize = 10_000;
    let (folder, mut random) = (tempfile::tempdir().unwrap(), Xoshiro256PlusPlus::seed_from_u64(1));
    let [archive, levels, library] =
        ["archive.sok", "levels.sok", "library"].map(|it| folder.path().join(it));
    let (mut with_solutions, mut without) = (String::new(), String::new());
    for number in 1..=LEVELS {
        let (board, solutions) = level_and_solutions(&mut random);
        without += &format!("{board}\nTitle: Room {number}\n\n");
        with_solutions += &format!("{board}\nTitle: Room {number}\n{solutions}\n");
    }
    fs::write(&archive, with_solutions).unwrap();
    fs::write(&levels, without).unwrap();
    timed("importing 100,000 solutions", || {
        let mut library = Library::open(&library).unwrap();
        let mut import = Import::new(&mut library, &|_| true);
        import.path(&archive).unwrap();
        assert_eq!(import.report.new_move_lists, 10 * LEVELS);
    });

    let start = || {
        let mut screen = Screen::start(Some(library.clone()));
        screen.frame(Vec::new());
        screen
    };
    let mut screen = timed("starting", start);
    let is_listed =
        |it: &Screens| it.session.document().unwrap().count(RecordSummary::is_solved) == LEVELS;
    for (name, path) in
        [("opening them with their solutions", archive), ("opening 10,000 levels", levels)]
    {
        timed(name, || {
            screen.app.screens.apply(Request::Open(DocumentSource::File(path)));
            screen.run_until(is_listed);
        });
        screen.run_until(|screens| !screens.session.is_scanning());
    }
    screen.measure("scrolling their list", |_, _| scroll_at(pos2(100.0, 500.0), 1500.0));
    screen.measure("another level in each frame", |screens, index| {
        screens.apply(Request::Select(index * 33));
        Vec::new()
    });
    drop(screen);
    timed("starting at the last of them", || start().run_until(is_listed));
}

/// Paints one wall on each level of the file that `LEVELS` names, or of a sample.
#[test]
#[ignore = "a benchmark: it prints times"]
fn editor_benchmark() {
    let path = std::env::var("LEVELS").unwrap_or("puzzles/sokoban/first-steps.sok".to_owned());
    let (mut screen, mut random) = (Screen::start(None), Xoshiro256PlusPlus::seed_from_u64(1));
    screen.app.screens.apply(Request::Open(DocumentSource::File(path.into())));
    let (mut strokes, mut verdicts) = (Vec::new(), Vec::new());
    for index in 0..screen.app.screens.session.document().unwrap().entries().len() {
        let screens = &mut screen.app.screens;
        screens.apply(editor::Command::Close);
        screens.apply(Request::Select(index));
        screens.apply(editor::Command::EditEntry);
        let AnyDraft::Level(draft) = screens.editor.sheet().unwrap().draft() else { continue };
        let Ok(level) = draft.level() else { continue };
        let free: Vec<_> = draft
            .points_of(&level.floor().collect::<Vec<_>>())
            .into_iter()
            .filter(|&it| draft.symbol(it) == ' ')
            .collect();
        let Some(&at) = free.choose(&mut random) else { continue };
        let started = Instant::now();
        [Gesture::Press { at, erases: false }, Gesture::Release]
            .into_iter()
            .for_each(|it| screens.apply(editor::Command::Gesture(it)));
        screen.frame(Vec::new());
        strokes.push(started.elapsed());
        screen.run_until(|screens| !screens.editor.judge().is_working());
        verdicts.push(started.elapsed());
    }
    for (name, mut times) in
        [("a stroke and its frame", strokes), ("the final verdict on the screen", verdicts)]
    {
        times.sort();
        println!(
            "{name:44} median {:.1?}, 95th percentile {:.1?}",
            times[times.len() / 2],
            times[times.len() * 95 / 100]
        );
    }
}
