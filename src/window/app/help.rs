//! The keys, and the rules of both games.

use egui::{RichText, ScrollArea, Sides, Ui};
use engine::{Game, Kind};

use crate::window::action::KEYS;
use crate::window::games;
use crate::window::text::{reword, translate};
use crate::window::widgets::form::button_row;
use crate::window::widgets::{self, primary_button, strong};

pub fn ui(ui: &mut Ui, game: &Game, page: &mut Option<Kind>) {
    ui.horizontal(|ui| {
        ui.selectable_value(page, None, tr!("Keys"));
        for kind in Kind::ALL {
            ui.selectable_value(page, Some(kind), translate(games::of(kind).name));
        }
    });
    let height = (ui.ctx().content_rect().height() - 230.0).min(480.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::vertical().auto_shrink(false).max_height(height);
    area.min_scrolled_height(height).show(ui, |ui| match page {
        None => keys_ui(ui, game),
        Some(kind) => rules_ui(ui, games::of(*kind).rules),
    });
    button_row(ui, |ui| {
        let done = ui.add(primary_button(ui, tr!("Done")));
        if done.on_hover_text(tr!("Close the help  (Escape)")).clicked() {
            ui.close();
        }
        ui.weak(concat!("pushturn ", env!("CARGO_PKG_VERSION")));
    });
}

fn keys_ui(ui: &mut Ui, game: &Game) {
    ui.spacing_mut().item_spacing = egui::vec2(36.0, 3.0);
    ui.spacing_mut().interact_size.y = 18.0;
    for groups in KEYS.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, (title, keys)) in columns.iter_mut().zip(groups) {
                widgets::section(ui, translate(title), |_| {});
                for (action, ..) in *keys {
                    let key = RichText::new(action.key_text(ui.ctx())).weak();
                    let label = reword(game, action.label().trim_end_matches('…'));
                    Sides::new().show(ui, |ui| ui.label(label), |ui| ui.label(key));
                }
            }
        });
        ui.add_space(10.0);
    }
    ui.weak(tr!(
        "In the editor the arrows move the cursor; with Shift they select, and with Ctrl they \
         move the selection."
    ));
    ui.weak(tr!("1 to 4 switch the overlays. Alt and a menu's first letter opens it."));
}

fn rules_ui(ui: &mut Ui, paragraphs: &[(&str, &str)]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for &(title, text) in paragraphs {
        ui.label(strong(translate(title), 14.0));
        ui.label(RichText::new(translate(text)).size(13.5).line_height(Some(20.0)));
        ui.add_space(10.0);
    }
}
