//! The offer to rejoin a match after a restart. It shows all that will happen, and asks for the token.

use egui::{Label, RichText, ScrollArea, Ui};

use super::form::field;
use crate::window::match_day::{Command, Credentials, StoredMatch};
use crate::window::text::clock_text;
use crate::window::widgets;
use crate::window::widgets::form::{self, row};

pub struct Offer {
    stored: StoredMatch,
    given: Credentials,
    /// Why the last try failed.
    failure: Option<String>,
    has_focus: bool,
}

impl Offer {
    pub fn new(stored: StoredMatch, failure: Option<String>) -> Self {
        Self { given: stored.credentials(), stored, failure, has_focus: false }
    }

    pub fn has_lapsed(&self) -> bool {
        self.stored.time_left().is_none()
    }
}

pub fn ui(ui: &mut Ui, Offer { stored, given, failure, has_focus }: &mut Offer) -> Option<Command> {
    let left = stored.time_left().unwrap_or_default();
    ui.ctx().request_repaint_after_secs(left.as_secs_f32().fract());
    let time = clock_text(left.as_secs() + 1);
    ui.label(tr!("The window closed during a match, which ends in {time}.", time));
    let fact = |ui: &mut Ui, name: &str, value: &str| {
        if !value.trim().is_empty() {
            ui.label(name);
            ui.add(Label::new(RichText::new(value.trim()).monospace()).wrap());
            ui.end_row();
        }
    };
    let height = ui.ctx().content_rect().height() - 240.0;
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        form::grid(ui, |ui| {
            fact(ui, tr!("Server"), &stored.address);
            fact(ui, tr!("Question"), &stored.question);
            fact(ui, tr!("Will run"), &stored.settings.command);
            fact(ui, tr!("Relay at"), &stored.settings.relay);
            let token = |ui: &mut Ui| {
                let token = ui.add(field(&mut given.token, "").password(true));
                if !ui.is_sizing_pass() && !std::mem::replace(has_focus, true) {
                    widgets::focus_and_select(&token, 0..0);
                }
                token
            };
            row(ui, tr!("Token"), token, tr!("It goes to this server alone, and is never saved"));
            if !stored.settings.relay.trim().is_empty() {
                let token = field(&mut given.relay_token, "").password(true);
                row(ui, tr!("Relay token"), token, tr!("What team-mates give as their token"));
            }
        });
    });
    if let Some(failure) = failure {
        ui.colored_label(widgets::palette(ui).bad, failure.as_str());
    }
    let rejoin = || Command::Rejoin(given.clone(), stored.clone());
    form::buttons(ui, tr!("Rejoin"), true).then(rejoin)
}
