//! What differs between computers: the language, the screen, and whether files can be dropped.

use egui::{ViewportCommand, ViewportId};
use egui_kittest::kittest::{By, NodeT};

use super::*;

use crate::window::action::Action;
use crate::window::text::Language;

fn japanese_user() -> User {
    let mut user = User::new();
    user.platform.locales = vec!["ja-JP".into()];
    user.restart();
    user
}

impl User {
    fn stored_settings(&self) -> Settings {
        Settings::load(&self.path("settings.json"))
    }

    /// Keys, formats, placeholders and the program's own name are the same in every language.
    #[track_caller]
    fn assert_sees_no_english(&self) {
        const KEPT: &str = "pushturn Ctrl Shift Enter Space Escape Delete Backspace Home Left \
            Right Down PageUp PageDown English Language LURD JSON builtin python mine http host port";
        for node in self.harness.query_all(By::new()).map(|node| node.accesskit_node()) {
            let text =
                [node.label(), node.value()].into_iter().flatten().collect::<Vec<_>>().join(" ");
            let text = text.replace("{level}", "").replace("{output}", "");
            let mut words = text.split(|it: char| !it.is_ascii_alphabetic());
            assert!(words.all(|word| word.len() < 4 || KEPT.contains(word)), "{text}");
        }
    }
}

#[test]
fn a_japanese_system_gets_japanese_in_every_menu_and_dialog() {
    let mut user = japanese_user();
    user.assert_sees_no_english();
    for puzzle in [scrambled_board(4, 1).0, corridors(2).replace("Corridor", "廊下")] {
        user.paste(&puzzle);
        user.apply(Request::Action(Action::Solve));
        user.settle();
        user.assert_sees_no_english();
        let menus =
            [Key::F, Key::E, Key::V, Key::G, Key::S, Key::D, Key::C].map(|it| (Modifiers::ALT, it));
        let dialogs = [Key::N, Key::B, Key::U, Key::G].map(|it| (Modifiers::COMMAND, it));
        let others = [Key::F1, Key::F2, Key::F6].map(|it| (Modifiers::NONE, it));
        for (modifiers, key) in menus.into_iter().chain(dialogs).chain(others) {
            user.press_with(modifiers, key);
            user.assert_sees_no_english();
            user.press(Key::Escape);
        }
    }
    user.press(Key::F4);
    user.wait_for("下書き");
    user.assert_sees_no_english();
}

#[test]
fn an_error_is_japanese_down_to_its_cause() {
    let mut user = japanese_user();
    user.paste("#####\n#@$ #\n#####\n");
    assert!(user.sees("箱とゴールの数が違います"));
    user.assert_sees_no_english();
}

#[test]
fn what_is_saved_is_the_same_in_every_language() {
    let saved = |mut user: User| {
        user.open("corridor.sok", CORRIDOR);
        user.play("r");
        user.press(Key::K);
        user.play("rr");
        user.press_with(Modifiers::COMMAND, Key::S);
        let text = fs::read_to_string(user.path("corridor.sok")).unwrap();
        text.lines().filter(|line| !line.starts_with("Date:")).collect::<Vec<_>>().join("\n")
    };
    let english = saved(User::new());
    assert!(english.contains("rRR") && english.contains("Origin: played"), "{english}");
    assert_eq!(saved(japanese_user()), english);
}

#[test]
fn a_chosen_language_is_remembered_and_overrules_the_system() {
    let mut user = japanese_user();
    user.press_with(Modifiers::ALT, Key::V);
    user.click_containing("Language");
    user.click("English");
    user.restart();
    assert!(user.sees("Pick a sample"));
    assert_eq!(user.stored_settings().language, Some(Language::English));
}

#[test]
fn a_system_with_no_fonts_has_a_glyph_for_every_translation() {
    let user = japanese_user();
    let font = egui::FontId::proportional(13.0);
    let mut symbols = include_str!("../../../locales/ja.po").chars().filter(|it| !it.is_ascii());
    let lacks =
        |&symbol: &char| !user.harness.ctx.fonts_mut(|fonts| fonts.has_glyph(&font, symbol));
    assert_eq!(symbols.find(lacks), None);
}

#[test]
fn a_drop_is_invited_only_where_it_can_arrive() {
    let mut user = User::new();
    assert!(user.sees("open or paste") && !user.sees("drop"));
    user.platform.accepts_drops = true;
    user.restart();
    assert!(user.sees("open, drop or paste"));
}

#[test]
fn the_zoom_of_the_interface_is_remembered() {
    let mut user = User::new();
    for key in [Key::Plus, Key::Equals, Key::Plus, Key::Minus] {
        user.press_with(Modifiers::COMMAND, key);
    }
    assert_eq!(user.stored_settings().interface_zoom, 1.2);
    assert_eq!(User::with(user.stored_settings()).harness.ctx.zoom_factor(), 1.2);
    user.press_with(Modifiers::COMMAND, Key::Num0);
    assert_eq!(user.harness.ctx.zoom_factor(), 1.0);
}

/// A window's zoom after some seconds on a desktop that ignores it, and what it has asked for.
/// Sizes are in logical pixels.
fn opened(size: Vec2, screen: Vec2, interface_zoom: f32) -> (f32, Vec<ViewportCommand>) {
    let (context, mut commands) = (egui::Context::default(), Vec::new());
    let settings = Settings { interface_zoom, window_size: size.into(), ..Settings::default() };
    let mut app = Some(App::new(&context, Platform::default(), settings, Launch::default()));
    for seconds in [0.0, 1.0, 2.0, 3.0] {
        let zoom = context.zoom_factor();
        let screen_rect = Some(egui::Rect::from_min_size(Pos2::ZERO, size / zoom));
        let mut input = egui::RawInput { screen_rect, time: Some(seconds), ..Default::default() };
        input.viewports.get_mut(&ViewportId::ROOT).unwrap().monitor_size = Some(screen / zoom);
        let output = context.run_ui(input, |ui| show(ui, &mut app));
        commands.extend_from_slice(&output.viewport_output[&ViewportId::ROOT].commands);
        output.drop_without_applying_deltas();
    }
    commands
        .retain(|it| matches!(it, ViewportCommand::Maximized(_) | ViewportCommand::InnerSize(_)));
    (context.zoom_factor(), commands)
}

#[test]
fn a_window_that_is_too_large_is_maximised_or_else_shrunk() {
    let screen = vec2(1920.0, 1080.0);
    for zoom in [0.6, 1.0, 1.5] {
        assert_eq!(opened(SIZE, screen, zoom).1, []);
    }
    let (_, narrow) = opened(vec2(960.0, 1040.0), screen, 1.0);
    assert_eq!(narrow, [ViewportCommand::InnerSize(vec2(960.0, 1000.0))]);
    for (scale, fitting) in [(1.5, vec2(1280.0, 640.0)), (2.0, vec2(960.0, 460.0))] {
        let (_, commands) = opened(SIZE.min(screen / scale), screen / scale, 1.0);
        assert_eq!(
            commands,
            [ViewportCommand::Maximized(true), ViewportCommand::InnerSize(fitting)]
        );
    }
}

#[test]
fn the_interface_zooms_out_until_its_panels_fit() {
    let zoom = |size: Vec2, chosen| opened(size, vec2(4000.0, 4000.0), chosen).0;
    assert_eq!(zoom(vec2(960.0, 460.0), 1.0), 0.95);
    assert_eq!(zoom(vec2(1200.0, 1000.0), 3.0), 1.5);
    assert_eq!(zoom(vec2(1200.0, 1000.0), 1.2), 1.2);
}

#[test]
fn cmd_q_and_the_close_button_both_ask_about_unsaved_work() {
    let mut user = User::without_library();
    user.paste(HALL);
    user.play("rrr");
    user.press_with(Modifiers::MAC_CMD | Modifiers::COMMAND, Key::Q);
    user.click("Cancel");
    let viewport = user.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default();
    viewport.events.push(egui::ViewportEvent::Close);
    user.pause();
    assert!(user.sees("has 1 unsaved solution") && !user.session().has_quit());
}
