//! The help: the keys, which are also changed here, and the rules of both games.

mod keys;

use egui::{RichText, ScrollArea, Ui};
use engine::{Game, Kind};

pub use keys::KeyList;

use crate::window::action::Keymap;
use crate::window::games;
use crate::window::text::translate;
use crate::window::widgets::form::button_row;
use crate::window::widgets::{primary_button, strong};

/// `page` is the game whose rules are shown, or none for the keys.
pub fn ui(
    ui: &mut Ui,
    game: &Game,
    page: &mut Option<Kind>,
    list: &mut KeyList,
    keymap: &mut Keymap,
) {
    ui.horizontal(|ui| {
        ui.selectable_value(page, None, tr!("Keys"));
        for kind in Kind::ALL {
            ui.selectable_value(page, Some(kind), translate(games::of(kind).name));
        }
    });
    let height = (ui.ctx().content_rect().height() - 210.0).min(560.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    match page {
        None => list.ui(ui, height, game, keymap),
        Some(kind) => {
            list.stop_listening();
            scrolling(ui, "rules", height, |ui| rules_ui(ui, games::of(*kind).rules));
        }
    }
    button_row(ui, |ui| {
        let done = ui.add(primary_button(ui, tr!("Done")));
        if done.on_hover_text(tr!("Close the help  (Escape)")).clicked() {
            ui.close();
        }
        if page.is_none() {
            list.reset_ui(ui, keymap);
        }
        ui.weak(concat!("pushturn ", env!("CARGO_PKG_VERSION")));
    });
}

fn scrolling(ui: &mut Ui, name: &str, height: f32, content: impl FnOnce(&mut Ui)) {
    let area = ScrollArea::vertical().id_salt(name).auto_shrink(false).max_height(height);
    area.min_scrolled_height(height).show(ui, content);
}

fn rules_ui(ui: &mut Ui, paragraphs: &[(&str, &str)]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for &(title, text) in paragraphs {
        ui.label(strong(translate(title), 14.0));
        ui.label(RichText::new(translate(text)).size(13.5).line_height(Some(20.0)));
        ui.add_space(10.0);
    }
}
