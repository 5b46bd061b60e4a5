//! The match that the board came from, and the button that submits an answer to it.

use egui::{Button, Label, RichText, Ui};

use crate::window::action::Action;
use crate::window::match_day::by_hand::FetchedBoard;
use crate::window::panels::PanelContext;
use crate::window::text::counted;
use crate::window::widgets;

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, contest: &FetchedBoard) {
    ui.add_space(6.0);
    widgets::section(ui, tr!("Contest"), |ui| {
        cx.add_for(ui, Action::Submit, Button::new(tr!("Submit")));
    });
    ui.add(Label::new(RichText::new(&contest.address).weak()).truncate());
    ui.label(match contest.submitted {
        Some(score) => {
            let ops = counted(score.moves, "op");
            tr!("Submitted: {pairs} pairs, {ops}", pairs = score.placed, ops)
        }
        None => tr!("Nothing submitted yet").to_owned(),
    });
    let settings = &cx.session.settings;
    if settings.beam_width + settings.max_ops + settings.largest_square > 0 {
        ui.label(widgets::note(tr!("Beam width, depth and largest square do not apply here.")));
    }
}
