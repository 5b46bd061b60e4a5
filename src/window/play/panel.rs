//! The tools for the user's own game. Play shows them where Study has the solver.

use egui::{Button, Ui};

use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::ShownLine;
use crate::window::text::translate;
use crate::window::widgets;

const REVERSE_HELP: &str = msg!(
    "Pull with Shift and an arrow, or drag a box. Before the first pull, \
    click any square to start there. It is solved when this meets your forward game."
);

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let is_reverse = cx.session.view().is_some_and(|view| view.line() == ShownLine::Reverse);
    widgets::section(ui, tr!("Your game"), |_| {});
    let mut buttons = vec![(Action::Snapshot, Button::new(tr!("Snapshot")))];
    if cx.session.game().has_pushes {
        buttons.push((Action::Reverse, Button::new(tr!("Reverse play")).selected(is_reverse)));
    }
    cx.add_row(ui, 30.0, buttons);
    if is_reverse {
        ui.label(widgets::note(translate(REVERSE_HELP)));
    }
}
