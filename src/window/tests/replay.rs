//! Opening, solving and stepping.

use egui::{ViewportId, vec2};

use super::*;
use crate::batch::Aim;
use crate::window::samples::SAMPLES;
use crate::window::session::{Notice, Theme};
use crate::window::study;

#[test]
fn a_level_is_solved_on_opening_and_steps_both_ways() {
    let mut user = User::studying(Settings::default());
    user.open("corridor.xsb", CORRIDOR);
    user.wait_for("0 of 3 moves");
    user.press(Key::ArrowRight);
    user.click("Step forward");
    assert!(user.sees("2 of 3 moves") && user.sees("1 of 2 pushes"));
    user.press(Key::End);
    assert!(user.sees("1 of 1 boxes"));
    user.press(Key::ArrowLeft);
    assert!(user.sees("2 of 3 moves") && user.sees("0 of 1 boxes"));
    user.press(Key::Home);
    user.click("By move");
    user.press(Key::ArrowRight);
    assert!(user.sees("2 of 3 moves"));
    user.click("As a list");
    user.click("Step 2: push right");
    assert!(user.sees("3 of 3 moves"));
}

#[test]
fn a_board_is_solved_and_plays_both_ways() {
    let mut user = User::new();
    user.open("board.json", &scrambled_board(6, 12).0);
    user.click("Method");
    user.click("Quick answer");
    user.click("Solve");
    user.settle();
    user.press(Key::ArrowRight);
    let frame = user.timeline().frame();
    assert!(frame.t > 0.0 && frame.state == user.timeline().puzzle().start(), "in mid-turn");
    (0..4).for_each(|_| user.press(Key::CloseBracket));
    user.click("Replay");
    user.settle();
    assert!(user.sees("18 of 18 pairs"));
    user.click("Replay backwards");
    user.settle();
    assert_eq!(user.timeline().frame().state, user.timeline().puzzle().start());
}

#[test]
fn stopping_a_search_keeps_its_best_answer() {
    let mut settings = Settings::default();
    settings.rotation.seconds = 3600.0;
    let mut user = User::with(settings);
    user.open("board.json", &scrambled_board(24, 500).0);
    user.wait_for("Best answer: ");
    user.click("Details");
    assert!(user.sees("nodes") && user.sees("memory"));
    user.click("Stop");
    user.settle();
    assert!(user.is_solved());
    user.press(Key::End);
    assert!(user.sees("288 of 288 pairs"));
}

#[test]
fn dragging_the_scrub_bar_comes_to_rest_on_a_whole_move() {
    let mut user = User::studying(Settings::default());
    user.open("solved.sok", &format!("{CORRIDOR}Solution\nrRR\n"));
    let bar = user.harness.get_by_label("Scrub bar").rect();
    user.drag(bar.left_center() + vec2(8.0, 0.0), bar.lerp_inside(vec2(0.6, 0.5)));
    assert_eq!(user.timeline().playhead(), 2.0);
}

#[test]
fn a_search_that_was_asked_for_goes_on_while_other_levels_are_shown() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.sokoban.seconds = 3600.0;
    let mut user = User::studying(settings);
    user.open("two.sok", &format!("{}\n{CORRIDOR}Solution\nrRR\n", walled_off_warehouse()));
    user.click("Method");
    user.click("Prove fewest moves");
    user.click("Solve");
    user.press(Key::PageDown);
    user.press(Key::End);
    assert!(user.sees("3 of 3 moves") && user.sees("1. Level 1: searching"));
    user.click("View");
    user.press(Key::Escape);
    user.harness.run_steps(20);
    assert!(user.session().tasks.is_searching(), "that Escape only closed the menu");
    user.press(Key::Escape);
    user.wait_for("Level 1: Stopped on request");
}

#[test]
fn an_answer_is_called_optimal_only_with_a_proof() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.rotation.method = engine::Method::Optimal;
    for (size, ops, seconds, report, label) in [
        (12, 200, 0.2, "Stopped by the time limit", " ops: solver"),
        (4, 2, 3600.0, "Proved optimal in ops", "fewest ops · solver"),
    ] {
        settings.rotation.seconds = seconds;
        let mut user = User::with(settings.clone());
        user.paste(&scrambled_board(size, ops).0);
        user.click("Solve");
        user.wait_for(report);
        assert!(user.is_solved() && user.sees(label), "{report}");
    }
}

#[test]
fn an_unsolvable_level_is_called_so() {
    let mut user = User::studying(Settings::default());
    user.paste("#####\n#$ .#\n# @ #\n#####");
    user.wait_for("Proved unsolvable");
    assert!(user.session().solutions().is_empty());
}

#[test]
fn one_click_on_a_sample_shows_it_solved_and_playing() {
    let mut user = User::new();
    user.click(SAMPLES[0].name);
    user.click("See it solved");
    user.wait_until(|user| user.timeline().playhead() > 0.0);
    assert!(user.is_solved());
    user.press_with(Modifiers::COMMAND, Key::W);
    assert!(user.session().document().is_none(), "a sample closes without a question");
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let delay =
        |user: &User| user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    let mut user = User::studying(Settings::default());
    user.harness.run_steps(40);
    assert_eq!(delay(&user), Duration::MAX);
    user.open("corridor.xsb", CORRIDOR);
    user.settle();
    user.press(Key::Space);
    assert_eq!(delay(&user), Duration::ZERO);
    user.settle();
    user.harness.run_steps(40);
    assert_eq!(delay(&user), Duration::MAX);
    user.apply(study::Command::StartBatch(Aim::Shorten, 60.0, None));
    user.settle();
    user.screens_mut().session.tell(Notice::error("a message that floats"));
    user.harness.run_steps(40);
    assert_eq!(delay(&user), Duration::MAX);
}

/// The harness itself fails on a missing glyph, or on a control with no accessible name.
#[test]
fn every_control_fits_the_smallest_window_in_both_themes() {
    for theme in [Theme::Light, Theme::Dark] {
        let size = crate::window::app::scale::SMALLEST_LAYOUT;
        let mut user =
            User::start(Settings { theme, ..Settings::default() }, size, |_| Launch::default());
        user.open("many.sok", &format!("{HALL}\n{}", corridors(40)));
        user.play("rl");
        user.settle();
        let labels =
            ["Play", "Hint", "Next unsolved", "Last step", "Scrub bar", "8.0 / s", "Reverse play"];
        let rects = labels.map(|label| user.harness.get_by_label(label).rect());
        for (index, rect) in rects.iter().enumerate() {
            assert!(user.harness.ctx.content_rect().contains_rect(*rect), "{}", labels[index]);
            assert!(
                !rects[..index].iter().any(|other| other.intersects(*rect)),
                "{}",
                labels[index]
            );
        }
        user.click("8.0 / s");
        user.click("By move");
        assert!(user.session().settings.step_by_push);
        user.press(Key::Escape);
        user.press(Key::F1);
        for page in ["Sokoban", "Rotation puzzle", "Done"] {
            user.click(page);
        }
        user.click("Study");
        for menu in ["File", "Edit", "View", "Game", "Solver", "Help", "Solver settings"] {
            user.click(menu);
            user.press(Key::Escape);
        }
    }
}

#[test]
fn a_menu_opens_by_its_key_and_panels_hide() {
    let mut user = User::new();
    user.open("many.sok", &corridors(4));
    let width = |user: &User| user.harness.get_by_label("Board").rect().width();
    let narrow = width(&user);
    user.press_with(Modifiers::ALT, Key::V);
    (0..3).for_each(|_| user.press(Key::ArrowDown));
    user.press(Key::Enter);
    user.press(Key::F7);
    assert!(width(&user) > narrow + 500.0 && !user.sees("2. Corridor"));
}
