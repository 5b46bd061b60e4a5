//! The form that names the server and the team.

use egui::{Button, CollapsingHeader, ScrollArea, TextEdit, Ui};

use crate::window::match_day::{Command, Credentials};
use crate::window::session::MatchSettings;
use crate::window::widgets::form::{self, button_row, cancel_button, confirm_button, row};
use crate::window::widgets::time_field;

pub fn ui(ui: &mut Ui, (given, chosen): &mut (Credentials, MatchSettings)) -> Option<Command> {
    let is_plain = chosen.solves
        && chosen.repeats
        && [&chosen.command, &chosen.relay, &given.question].iter().all(|it| it.is_empty());
    let height = ui.ctx().content_rect().height() - 190.0;
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(480.0));
    area.show(ui, |ui| {
        form::grid(ui, |ui| {
            let url = field(&mut given.url, "http://host:port/");
            row(ui, tr!("Server"), url, tr!("The contest's, or your team's relay"));
            let token = field(&mut given.token, "").password(true);
            row(ui, tr!("Token"), token, tr!("It goes to this server alone, and is never saved"));
            let length = time_field(&mut chosen.seconds);
            row(ui, tr!("Length"), length, tr!("Of the match, which the server does not tell"));
        });
        let team = CollapsingHeader::new(tr!("Team and protocol")).default_open(!is_plain);
        team.show_unindented(ui, |ui| team_ui(ui, given, chosen));
    });
    let (has_server, mut next) = (!given.url.trim().is_empty(), None);
    button_row(ui, |ui| {
        if confirm_button(ui, tr!("Play it"), has_server) {
            next = Some(Command::Play);
        }
        cancel_button(ui);
        let fetch = ui.add_enabled(has_server, Button::new(tr!("Only fetch")));
        if fetch.on_hover_text(tr!("Open the board, and submit by hand")).clicked() {
            next = Some(Command::Fetch);
        }
        let rehearse = ui.button(tr!("Rehearse"));
        if rehearse.on_hover_text(tr!("Against a built-in practice server")).clicked() {
            next = Some(Command::Rehearse);
        }
    });
    next.map(|next| Command::Confirm(given.clone(), chosen.clone(), next.into()))
}

fn team_ui(ui: &mut Ui, given: &mut Credentials, chosen: &mut MatchSettings) {
    form::grid(ui, |ui| {
        let command = field(&mut chosen.command, "python3 mine.py");
        row(ui, tr!("Own solver"), command, tr!("A command whose answers are submitted too"));
        let tooltip = tr!("Team-mates play against this address, and only this window submits");
        row(ui, tr!("Relay at"), field(&mut chosen.relay, "0.0.0.0:9000"), tooltip);
        let token = field(&mut given.relay_token, "").password(true);
        row(ui, tr!("Relay token"), token, tr!("What team-mates give as their token"));
        let question = field(&mut given.question, tr!("Vietnam only"));
        row(ui, tr!("Question"), question, tr!("Its ID, in the Vietnamese protocol"));
    });
    ui.checkbox(&mut chosen.solves, tr!("Run pushturn's solver"));
    ui.checkbox(&mut chosen.repeats, tr!("Send the best answer again near the end"))
        .on_hover_text(tr!("Safer, but its later time loses a tie"));
}

pub fn field<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
    TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(6)
}
