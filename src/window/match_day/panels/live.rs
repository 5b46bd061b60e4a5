//! A match under way: its clock, the connection, what the server holds, and who found what.

use egui::{Button, Label, RichText, Sides, Ui};
use engine::Score;

use crate::contest::{ClientError, MAX_SUBMISSIONS, MatchStatus};
use crate::window::action::Action;
use crate::window::match_day::{Command, LiveMatch};
use crate::window::panels::PanelContext;
use crate::window::session::Tone;
use crate::window::text::{self, clock_text, counted, sentence};
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, primary_button, strong};

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, live: &LiveMatch) -> Option<Command> {
    let (status, mut command) = (&live.status, None);
    widgets::section(ui, if live.is_rehearsal { tr!("Rehearsal") } else { tr!("Match") }, |ui| {
        if status.is_over && widgets::close_button(ui, tr!("Close the match"), tr!("Close")) {
            command = Some(Command::Close);
        }
    });
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        clock_ui(ui, cx, live);
        let (tone, text) = connection(status);
        widgets::card(ui, cx.palette.wash(tone_color(cx.palette, tone)), |ui| {
            ui.spacing_mut().interact_size.y = 16.0;
            ui.horizontal_top(|ui| {
                widgets::icon(ui, tone_icon(tone), tone_color(cx.palette, tone));
                ui.add(Label::new(text).wrap());
            });
            ui.add(Label::new(widgets::note(&live.address)).truncate());
        });
        figures_ui(ui, live);
        ui.add_space(4.0);
        if ui.horizontal_wrapped(|ui| buttons_ui(ui, cx, live)).inner {
            command = Some(Command::ShowBoard);
        }
        for warning in &live.warnings {
            ui.label(RichText::new(sentence(warning)).small().color(cx.palette.warning));
        }
    });
    command
}

fn clock_ui(ui: &mut Ui, cx: &PanelContext<'_>, live: &LiveMatch) {
    let status = &live.status;
    let clock = status.countdown.map(|left| clock_text(left.ceil() as u64));
    let (large, small) = match (clock, &status.puzzle) {
        _ if status.is_over => (tr!("Over").to_owned(), ""),
        (Some(clock), Some(_)) => (clock, tr!("to the end")),
        (Some(clock), None) => (clock, tr!("to the start")),
        (None, _) => (tr!("Waiting").to_owned(), tr!("for the start")),
    };
    ui.horizontal(|ui| {
        ui.label(strong(large, 30.0));
        ui.weak(small);
    });
    let left = status.countdown.filter(|_| status.puzzle.is_some()).unwrap_or(f64::INFINITY);
    widgets::meter(ui, (1.0 - left / status.length.as_secs_f64()) as f32, cx.palette.accent);
    ui.add_space(2.0);
}

fn connection(status: &MatchStatus) -> (Tone, String) {
    match &status.trouble {
        _ if status.is_over && status.is_delivered => {
            (Tone::Success, tr!("The server took the best answer").into())
        }
        Some(error) if status.is_over => (Tone::Error, tr!("Not delivered: {error}", error)),
        None if status.is_over => (Tone::Error, tr!("The best answer was not delivered").into()),
        Some(ClientError::Closed) if status.puzzle.is_none() => {
            (Tone::Success, tr!("Connected; it is not open yet").into())
        }
        Some(error) => (Tone::Warning, tr!("{error}; trying again", error = sentence(error))),
        None if status.puzzle.is_none() => (Tone::Plain, tr!("Connecting").into()),
        None => (Tone::Success, tr!("Connected; submitting each improvement").into()),
    }
}

fn score_text(score: Score) -> String {
    let ops = counted(score.moves, "op");
    if score.is_solved() { ops } else { tr!("{pairs} pairs, {ops}", pairs = score.placed, ops) }
}

fn figures_ui(ui: &mut Ui, live: &LiveMatch) {
    let status = &live.status;
    let line = |ui: &mut Ui, name: RichText, value: &str| {
        let spoken = format!("{}: {value}", name.text());
        let sides = Sides::new().shrink_left().wrap();
        let (_, value) = sides.show(ui, |ui| ui.label(name), |ui| ui.label(value));
        value.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Label, true, &spoken));
    };
    let weak = |text: &str| RichText::new(text).weak();
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = 16.0;
        let is_relayed = status.submissions_left.is_none() && status.puzzle.is_some();
        let held = status.held.map_or(tr!("nothing").to_owned(), |held| score_text(held.score));
        let holder =
            if is_relayed { tr!("The relay has from us") } else { tr!("The server holds") };
        line(ui, weak(holder), &held);
        let share = |value: u64, total: u64| tr!("{value} of {total}", value, total);
        if let Some(left) = status.submissions_left {
            line(ui, weak(tr!("Submissions left")), &share(left, MAX_SUBMISSIONS));
        }
        if let Some(figure) = status.progress.as_ref().and_then(|progress| progress.headline) {
            let pairs = share(figure.value as u64, figure.out_of.unwrap_or(0) as u64);
            line(ui, weak(tr!("Our search is at")), &pairs);
        }
        if let Some(port) = live.relay_port {
            line(ui, weak(tr!("Relay for team-mates")), &tr!("port {port}", port));
        }
        let mut sources: Vec<_> = status.sources.iter().collect();
        sources.sort_by_key(|(_, score)| score.rank(None));
        if !sources.is_empty() {
            ui.add_space(6.0);
            widgets::section(ui, tr!("Each one's best"), |_| {});
        }
        for (name, score) in sources {
            line(ui, RichText::new(text::of(name)), &score_text(*score));
        }
    });
}

/// Returns whether the user asks for the match's board.
fn buttons_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, live: &LiveMatch) -> bool {
    if live.status.is_over {
        cx.add_for(ui, Action::PlayMatch, primary_button(ui, tr!("Next match…")));
    } else {
        cx.add_for(ui, Action::StopMatch, Button::new(tr!("Leave")));
    }
    if cx.is_enabled(Action::Submit) {
        cx.add_for(ui, Action::Submit, Button::new(tr!("Submit these ops")));
        return false;
    }
    let is_elsewhere = live.status.puzzle.is_some() && !live.is_on_board(cx.session);
    is_elsewhere && ui.button(tr!("Show the board")).clicked()
}
