//! In Play, in the solver's place: the tools for the user's own game.

use egui::{Button, RichText, Ui};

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
    let reverse = cx.session.game().has_pushes.then_some((Action::Reverse, tr!("Reverse play")));
    let buttons: Vec<_> =
        [(Action::Snapshot, tr!("Snapshot"))].into_iter().chain(reverse).collect();
    ui.columns(buttons.len(), |columns| {
        for (ui, (action, label)) in columns.iter_mut().zip(buttons) {
            let button = Button::new(label).selected(is_reverse && action == Action::Reverse);
            cx.add_wide(ui, action, button, 30.0);
        }
    });
    if is_reverse {
        ui.label(RichText::new(translate(REVERSE_HELP)).small().weak());
    }
}
