//! Opening, solving and stepping.

use egui::{ViewportId, vec2};

use super::*;
use crate::workspace::Theme;
use crate::workspace::samples::SAMPLES;

#[test]
fn a_level_is_solved_on_opening_and_steps_both_ways() {
    let mut user = User::with(Settings::default());
    user.open("corridor.xsb", CORRIDOR);
    user.wait_for("move 0 / 3");
    user.press(Key::ArrowRight);
    user.click("Step forward");
    assert!(user.sees("move 2 / 3") && user.sees("push 1 / 2"));
    user.press(Key::End);
    assert!(user.sees("boxes 1 / 1"));
    user.press(Key::ArrowLeft);
    assert!(user.sees("move 2 / 3") && user.sees("boxes 0 / 1"));
    user.press(Key::Home);
    user.click("By move");
    user.press(Key::ArrowRight);
    assert!(user.sees("move 2 / 3"));
    user.click("Step 2: push right");
    assert!(user.sees("move 3 / 3"));
}

#[test]
fn a_board_is_solved_and_plays_both_ways() {
    let mut user = User::new();
    user.open("board.json", &scrambled_board(6, 12).0);
    user.click("Method");
    user.click("quick");
    user.click("Solve");
    user.settle();
    user.press(Key::ArrowRight);
    let frame = user.timeline().frame();
    assert!(frame.t > 0.0 && frame.state == user.timeline().puzzle().start(), "in mid-turn");
    (0..4).for_each(|_| user.press(Key::CloseBracket));
    user.click("Play");
    user.settle();
    assert!(user.sees("pairs 18 / 18"));
    user.click("Play backwards");
    user.settle();
    assert_eq!(user.timeline().frame().state, user.timeline().puzzle().start());
}

#[test]
fn stopping_a_search_keeps_its_best_answer() {
    let mut settings = Settings::default();
    settings.rotation.seconds = 3600.0;
    let mut user = User::with(settings);
    user.open("board.json", &scrambled_board(24, 500).0);
    user.wait_for("answer at");
    assert!(user.sees("nodes") && user.sees("memory"));
    user.click("Stop");
    user.settle();
    assert!(user.findings().is_solved());
    user.press(Key::End);
    assert!(user.sees("pairs 288 / 288"));
}

#[test]
fn dragging_the_scrub_bar_comes_to_rest_on_a_whole_move() {
    let mut user = User::new();
    user.open("solved.sok", &format!("{CORRIDOR}Solution\nrRR\n"));
    let bar = user.harness.get_by_label("Scrub bar").rect();
    user.drag(bar.left_center() + vec2(8.0, 0.0), bar.lerp_inside(vec2(0.6, 0.5)));
    assert_eq!(user.timeline().playhead(), 2.0);
}

#[test]
fn a_search_that_was_asked_for_goes_on_while_other_levels_are_shown() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.sokoban.seconds = 3600.0;
    let mut user = User::with(settings);
    user.open("two.sok", &format!("{}\n{CORRIDOR}Solution\nrRR\n", warehouse(30)));
    user.click("Method");
    user.click("optimal-moves");
    user.click("Solve");
    user.press(Key::PageDown);
    user.press(Key::End);
    assert!(user.sees("move 3 / 3") && user.sees("1. Level 1: searching"));
    user.click("View");
    user.press(Key::Escape);
    user.harness.run_steps(20);
    assert!(user.workspace().is_busy(), "that Escape only closed the menu");
    user.press(Key::Escape);
    user.wait_for("Level 1: Stopped on request");
}

#[test]
fn an_answer_is_called_optimal_only_with_a_proof() {
    let mut settings = Settings { solve_on_open: false, ..Settings::default() };
    settings.rotation.method = crate::options::Method::Optimal;
    for (size, ops, seconds, report, label) in [
        (12, 200, 0.2, "Stopped by the time limit", "found · unsaved"),
        (4, 2, 3600.0, "Proved optimal in ops", "optimal · fewest ops"),
    ] {
        settings.rotation.seconds = seconds;
        let mut user = User::with(settings.clone());
        user.paste(&scrambled_board(size, ops).0);
        user.click("Solve");
        user.wait_for(report);
        assert!(user.findings().is_solved() && user.sees(label), "{report}");
    }
}

#[test]
fn an_unsolvable_level_is_called_so() {
    let mut user = User::with(Settings::default());
    user.paste("#####\n#$ .#\n# @ #\n#####");
    user.wait_for("Proved unsolvable");
    assert!(user.workspace().solutions().is_empty());
}

#[test]
fn one_click_on_a_sample_shows_it_solved_and_playing() {
    let mut user = User::new();
    user.click(SAMPLES[0].name);
    user.wait_until(|user| user.timeline().playhead() > 0.0);
    assert!(user.findings().is_solved());
    user.press_with(Modifiers::COMMAND, Key::W);
    assert!(user.workspace().document().is_none(), "a sample closes without a question");
}

#[test]
fn the_filter_narrows_the_list_and_the_page_keys() {
    let mut user = User::new();
    user.open("many.sok", &corridors(40));
    user.type_into("Filter", "idor 3");
    user.press(Key::Escape);
    assert!(user.sees("30. Corridor 30") && !user.sees("4. Corridor 4"));
    user.press(Key::PageDown);
    user.press(Key::PageDown);
    assert_eq!(user.workspace().selected(), 29);
}

#[test]
fn an_idle_window_asks_for_no_repaint() {
    let delay =
        |user: &User| user.harness.output().viewport_output[&ViewportId::ROOT].repaint_delay;
    let mut user = User::with(Settings::default());
    user.harness.run_steps(40);
    assert_eq!(delay(&user), Duration::MAX);
    user.open("corridor.xsb", CORRIDOR);
    user.settle();
    user.press(Key::Space);
    assert_eq!(delay(&user), Duration::ZERO);
    user.settle();
    user.harness.run_steps(40);
    assert_eq!(delay(&user), Duration::MAX);
}

/// The harness itself fails on a missing glyph, or on a control with no accessible name.
#[test]
fn every_control_fits_the_smallest_window_in_both_themes() {
    for theme in [Theme::Light, Theme::Dark] {
        let size = Vec2::from(Settings::SMALLEST_WINDOW);
        let mut user =
            User::start(Settings { theme, ..Settings::default() }, size, |_| Launch::default());
        user.open("many.sok", &corridors(40));
        user.settle();
        user.press(Key::D);
        let labels =
            ["By hand", "Hint", "Explain", "Solve all", "Last step", "Speed", "By move", "Shorten"];
        let rects = labels.map(|label| user.harness.get_by_label(label).rect());
        for (index, rect) in rects.iter().enumerate() {
            assert!(user.harness.ctx.content_rect().contains_rect(*rect), "{}", labels[index]);
            assert!(
                !rects[..index].iter().any(|other| other.intersects(*rect)),
                "{}",
                labels[index]
            );
        }
        user.press(Key::F1);
        for page in ["Sokoban", "Rotation puzzle", "Done"] {
            user.click(page);
        }
        for menu in ["File", "Edit", "View", "Solver", "Help", "Solver settings"] {
            user.click(menu);
            user.press(Key::Escape);
        }
    }
}
