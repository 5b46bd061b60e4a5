//! The look of every menu, and items for actions.

use egui::containers::menu::MenuState;
use egui::{Atom, AtomExt, Button, Checkbox, Popup, Rect, Response, StrokeKind, Ui, vec2};

use super::PanelContext;
use crate::window::action::Action;
use crate::window::text::translate;
use crate::window::{games, widgets};

fn styled(content: impl FnOnce(&mut Ui)) -> impl FnOnce(&mut Ui) {
    |ui: &mut Ui| {
        ui.set_min_width(210.0);
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        content(ui);
        follow_keyboard(ui);
    }
}

/// Outlines the item that has the keyboard, and closes the menu when that chooses it.
fn follow_keyboard(ui: &mut Ui) {
    let item = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let Some(item) = item.filter(|item| item.layer_id == ui.layer_id()) else { return };
    let row = Rect::from_x_y_ranges(ui.min_rect().x_range(), item.rect.y_range());
    ui.painter().rect_stroke(row, 4, (1.0, widgets::palette(ui).accent), StrokeKind::Inside);
    if item.clicked() && MenuState::from_ui(ui, |menu, _| menu.open_item.is_none()) {
        ui.close();
    }
}

pub fn menu(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) -> Response {
    ui.menu_button(title, styled(content)).response
}

pub fn popup(popup: Popup<'_>, content: impl FnOnce(&mut Ui)) {
    popup.show(styled(content));
}

/// An item for each action, with its key, and a rule between the `groups`.
pub fn items_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, groups: &[&[Action]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            let key = action.key_text(ui.ctx());
            let label = cx.label(action);
            match cx.is_on(action) {
                Some(is_on) => {
                    let switch = switch_ui(ui, is_on, &label, &key);
                    cx.wire(action, switch)
                }
                None => cx.add_for(ui, action, Button::new(label).shortcut_text(key)),
            };
        }
    }
}

fn switch_ui(ui: &mut Ui, mut is_on: bool, label: &str, key: &str) -> Response {
    // The empty atom keeps room for the key, however long the user has made it.
    let room = Atom::default().atom_size(vec2(widgets::text_width(ui, key, 13.0) + 16.0, 0.0));
    let switch = ui.add(Checkbox::new(&mut is_on, (label, room)));
    let end = egui::pos2(ui.max_rect().right() - 8.0, switch.rect.center().y);
    let font = egui::TextStyle::Button.resolve(ui.style());
    ui.painter().text(end, egui::Align2::RIGHT_CENTER, key, font, ui.visuals().weak_text_color());
    switch
}

/// A switch for each overlay that suits the puzzle on the board.
pub fn overlays_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let overlays = games::of(cx.session.kind()).overlays;
    cx.configure(|settings| {
        for it in overlays {
            let is_on = settings.overlays.contains(&it.overlay);
            let key = it.overlay.action().key_text(ui.ctx());
            let switch = switch_ui(ui, is_on, translate(it.label), &key);
            if switch.on_hover_text(translate(it.meaning)).clicked() {
                settings.toggle(it.overlay);
            }
        }
    });
    if cx.session.game().has_pushes {
        items_ui(ui, cx, &[&[Action::Reach]]);
    }
}
