//! How long a frame takes to build: the panels, and the triangles that go to the graphics card.
//!
//! `cargo test --release --lib frame_benchmark -- --ignored --nocapture`

use egui::{Context, RawInput, Rect};

use super::*;
use crate::timeline::Heading;
use crate::workspace::Command;

const FRAMES: usize = 300;

/// Builds frames at 1920 by 1080 of what `pastes` open, with a `command` before each.
fn measure(name: &str, pastes: &[&str], command: impl Fn(usize) -> Command) {
    let context = Context::default();
    let settings = Settings { solve_on_open: false, ..Settings::default() };
    let mut app = App::new(&context, Platform::default(), settings, Launch::default());
    pastes.iter().for_each(|&text| app.workspace.apply(Command::Paste(text.to_owned())));
    assert!(app.workspace.view().is_some() && app.workspace.rejected().is_none());
    let mut window = eframe::Frame::_new_kittest();
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1920.0, 1080.0)));
    let mut build = |index: usize| {
        let started = Instant::now();
        app.workspace.apply(command(index));
        let mut output = context.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| {
            app.logic(ui.ctx(), &mut window);
            app.ui(ui, &mut window);
        });
        output.textures_delta.clear();
        std::hint::black_box(context.tessellate(output.shapes, output.pixels_per_point));
        started.elapsed().as_secs_f64() * 1000.0
    };
    let mut times: Vec<f64> = (0..FRAMES).map(&mut build).collect();
    times.sort_by(f64::total_cmp);
    let (median, slow) = (times[FRAMES / 2], times[FRAMES * 95 / 100]);
    println!("{name:32} median {median:5.2} ms, 95th percentile {slow:5.2} ms");
}

#[test]
#[ignore = "a benchmark: it prints times"]
fn frame_benchmark() {
    let play = |_| Command::Play(Heading::Forward);
    let (board, ops) = scrambled_board(24, 330);
    measure("a turning 24 by 24 board", &[&board, &rotation::format::write_ops(&ops)], play);
    let (level, walk) = (warehouse(50), "rl".repeat(50_000));
    measure("a 50 by 50 level", &[&level, &walk], play);
    measure("a list of 10,000 levels", &[&corridors(10_000)], |index| Command::Select(index * 33));
    let scrub = |index: usize| Command::Seek((index * 7919 % 100_000) as f64 + 0.5);
    measure("scrubbing 100,000 moves", &[&level, &walk], scrub);
}
