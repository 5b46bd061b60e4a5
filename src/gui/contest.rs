//! A contest: the form that fetches its board, and the panel that submits answers.

use egui::{Button, Label, RichText, TextEdit, Ui};

use super::dialogs::{cancel_button, confirm_button};
use super::widgets::{self, button_row};
use super::{Action, PanelContext};
use crate::reading::counted;
use crate::workspace::{Command, Credentials};

pub(super) fn form_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, credentials: &mut Credentials) {
    let Credentials { url, token } = credentials;
    for (name, field) in [
        ("Server", TextEdit::singleline(url).hint_text("http://host:port/")),
        ("Token", TextEdit::singleline(token).password(true)),
    ] {
        let label = ui.label(name);
        ui.add(field.desired_width(f32::INFINITY).margin(6)).labelled_by(label.id);
    }
    ui.weak("The token goes to this server alone, and is never saved.");
    button_row(ui, |ui| {
        if confirm_button(ui, "Fetch", !credentials.url.trim().is_empty()) {
            cx.send(Command::Fetch(credentials.clone()));
            ui.close();
        }
        cancel_button(ui);
    });
}

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(contest) = cx.workspace.contest() else { return };
    ui.add_space(6.0);
    widgets::section(ui, "Contest", |ui| {
        cx.add_for(ui, Action::Submit, Button::new("Submit"));
    });
    ui.add(Label::new(RichText::new(&contest.address).weak()).truncate());
    ui.label(match contest.submitted {
        Some((revision, score)) => {
            format!("Revision {revision}: {} pairs, {}", score.placed, counted(score.moves, "op"))
        }
        None => "Nothing submitted yet".to_owned(),
    });
}
