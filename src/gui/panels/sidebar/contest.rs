//! The match that the board came from, and the button that submits an answer to it.

use egui::{Button, Label, RichText, Ui};

use crate::gui::{Action, PanelContext, widgets};
use crate::language::counted;

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(contest) = cx.workspace.contest() else { return };
    ui.add_space(6.0);
    widgets::section(ui, tr!("Contest"), |ui| {
        cx.add_for(ui, Action::Submit, Button::new(tr!("Submit")));
    });
    ui.add(Label::new(RichText::new(&contest.address).weak()).truncate());
    ui.label(match contest.submitted {
        Some(score) => tr!(
            "Submitted: {pairs} pairs, {ops}",
            pairs = score.placed,
            ops = counted(score.moves, "op")
        ),
        None => tr!("Nothing submitted yet").to_owned(),
    });
    let settings = cx.workspace.settings();
    if settings.beam_width + settings.most_ops + settings.largest_square > 0 {
        ui.label(
            RichText::new(tr!("Beam width, depth and largest square do not apply here."))
                .small()
                .weak(),
        );
    }
}
