//! The keys, and the rules of both games.

use egui::{RichText, ScrollArea, Sides, Ui};

use super::action::KEYS;
use super::widgets::{self, button_row, primary_button, strong};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Page {
    Keys,
    Sokoban,
    Rotation,
}

const SOKOBAN: [(&str, &str); 4] = [
    (
        "Rules",
        "Push every box onto a goal. The player walks left, up, right or down, and pushes one box \
         at a time into an empty square. A box cannot be pulled, so one wrong push may lose the \
         level. Fewer pushes and fewer moves are better.",
    ),
    (
        "Playing",
        "Move with the arrow keys or with W, A, S and D. During a replay, Left and Right step \
         through it instead. Click a square to walk there. Drag a box, or click it and then a \
         square, to push it there. Playing never changes a solution that you have.",
    ),
    (
        "When you are stuck",
        "Boxes turn red as soon as they are seen to be deadlocked. “Where did I go wrong?” goes \
         back to the last position that can be solved, and “Hint” makes the next push from there.",
    ),
    (
        "As text",
        "A level is written with # for a wall, @ for the player, $ for a box, a full stop for a \
         goal, * for a box on a goal and + for the player on one. Moves are the letters l, u, r \
         and d, in capitals for pushes.",
    ),
];

const ROTATION: [(&str, &str); 3] = [
    (
        "Rules",
        "Each number stands on the board twice. An op picks a square of n by n cells, with its top \
         left cell in column x and row y, and turns it a quarter clockwise. Equal numbers side by \
         side or one above the other are a pair. More pairs win, and then fewer ops.",
    ),
    (
        "Reading the board",
        "A pair is drawn as one domino. Pairs that an op makes light up in amber, and pairs that \
         it breaks flash red. The next op is outlined, with arrowheads for its direction. Point at \
         a cell to find its partner.",
    ),
    ("Playing", "Drag from one corner of a square to the opposite corner to turn it."),
];

pub(super) fn ui(ui: &mut Ui, page: &mut Page) {
    ui.horizontal(|ui| {
        ui.selectable_value(page, Page::Keys, "Keys");
        ui.selectable_value(page, Page::Sokoban, "Sokoban");
        ui.selectable_value(page, Page::Rotation, "Rotation puzzle");
    });
    let height = (ui.ctx().content_rect().height() - 230.0).min(480.0);
    ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
    let area = ScrollArea::vertical().auto_shrink(false).max_height(height);
    area.min_scrolled_height(height).show(ui, |ui| match page {
        Page::Keys => keys_ui(ui),
        Page::Sokoban => rules_ui(ui, &SOKOBAN),
        Page::Rotation => rules_ui(ui, &ROTATION),
    });
    button_row(ui, |ui| {
        if ui.add(primary_button(ui, "Done")).on_hover_text("Close the help  (Escape)").clicked() {
            ui.close();
        }
        ui.weak(concat!("pushturn ", env!("CARGO_PKG_VERSION")));
    });
}

fn keys_ui(ui: &mut Ui) {
    ui.spacing_mut().item_spacing = egui::vec2(36.0, 3.0);
    ui.spacing_mut().interact_size.y = 18.0;
    for groups in KEYS.chunks(2) {
        ui.columns(2, |columns| {
            for (ui, (title, keys)) in columns.iter_mut().zip(groups) {
                widgets::section(ui, title, |_| {});
                for (action, ..) in *keys {
                    let key = RichText::new(action.key_text(ui.ctx()).unwrap_or_default()).weak();
                    let label = action.label().trim_end_matches('…');
                    Sides::new().show(ui, |ui| ui.label(label), |ui| ui.label(key));
                }
            }
        });
        ui.add_space(10.0);
    }
}

fn rules_ui(ui: &mut Ui, paragraphs: &[(&str, &str)]) {
    ui.spacing_mut().item_spacing.y = 4.0;
    for &(title, text) in paragraphs {
        ui.label(strong(title, 14.0));
        ui.label(RichText::new(text).size(13.5).line_height(Some(20.0)));
        ui.add_space(10.0);
    }
}
