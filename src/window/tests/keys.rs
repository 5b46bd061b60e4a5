//! Changing the keys, in the help's list.

use super::*;
use crate::window::action::{Action, Keymap};

impl User {
    /// Clicks `key` in the help's list, and presses `new`.
    fn rebind(&mut self, key: &str, new: Key) {
        self.harness.get_by_label(key).click_accesskit();
        self.pause();
        self.press(new);
    }

    fn saved_keys(&self) -> Keymap {
        Settings::load(&self.path("settings.json")).keys
    }
}

#[test]
fn vi_keys_walk_and_pull_and_their_clashes_are_shown_until_settled() {
    let mut user = User::new();
    user.paste(HALL);
    user.press(Key::F1);
    user.rebind("Walk right: D", Key::L);
    user.rebind("Walk left: A", Key::H);
    assert!(user.sees("H is the key of both “Walk left” and “Hint”"));
    user.click("Take it from “Hint”");
    assert!(!user.sees("is the key of both"));
    user.click("Done");
    assert_eq!(user.saved_keys(), user.session().settings.keys);
    user.restart();
    [Key::A, Key::H, Key::ArrowRight, Key::L].into_iter().for_each(|key| user.press(key));
    assert_eq!(user.lurd(), "lrR");
    user.click("Reverse play");
    user.drag_cells((5, 2), (5, 2));
    user.press_with(Modifiers::SHIFT, Key::H);
    assert!(user.sees("1 pull"));
}

#[test]
fn menus_and_tooltips_show_the_key_in_force() {
    let mut user = User::new();
    user.paste(HALL);
    user.press(Key::F1);
    user.rebind("Reverse play: R", Key::F12);
    user.click("Take snapshot: K");
    user.click("Remove the key");
    user.click("Done");
    let context = &user.harness.ctx;
    assert!(Action::Reverse.tooltip(context).ends_with("(F12)"));
    assert_eq!(Action::Snapshot.tooltip(context), Action::Snapshot.purpose());
    user.click("Game");
    assert!(user.sees("Reverse play F12"));
}

#[test]
fn escape_and_the_keys_that_the_window_needs_change_nothing() {
    let mut user = User::new();
    user.press(Key::F1);
    user.click("Add a key for “Hint”");
    user.press_with(Modifiers::ALT, Key::F);
    assert!(user.sees("The window needs that key"));
    user.press(Key::ShiftLeft);
    user.press(Key::Escape);
    assert!(user.sees("Click a key to change it"), "the help stays open");
    assert_eq!(user.session().settings.keys, Keymap::default());
}

#[test]
fn one_key_or_all_go_back_to_the_defaults() {
    let mut user = User::new();
    user.press(Key::F1);
    user.rebind("Add a key for “Timer”", Key::F12);
    let with_timer = user.saved_keys();
    user.rebind("Hint: H", Key::G);
    user.click("Hint: G");
    user.click("Use the default");
    assert_eq!(user.saved_keys(), with_timer);
    user.click("Reset all keys");
    assert_eq!(user.saved_keys(), Keymap::default());
    user.click("Bring my keys back");
    assert!(user.saved_keys().is_changed(Action::Timer));
}

#[test]
fn every_menu_fits_a_small_window() {
    let size = vec2(800.0, 600.0);
    let mut user = User::start(Settings::default(), size, |_| Launch::default());
    user.paste(HALL);
    for key in [Key::F, Key::E, Key::V, Key::G, Key::S, Key::D, Key::C] {
        user.press_with(Modifiers::ALT, key);
        let menu = user.harness.ctx.memory(|memory| {
            let mut layers = memory.areas().visible_layer_ids().into_iter();
            memory.area_rect(layers.find(|layer| layer.order == egui::Order::Foreground)?.id)
        });
        let menu = menu.unwrap();
        assert!(menu.top() > 20.0 && menu.bottom() <= size.y, "{key:?}: {menu}");
        user.press(Key::Escape);
    }
}
