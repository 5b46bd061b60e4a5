//! Where the moves on the board went wrong.

use egui::{Button, Label, Ui};
use engine::{FirstDeadlock, ScoredSolution};

use super::PanelContext;
use crate::window::action::Action;
use crate::window::session::{BoardCommand, BoardView, Mode, Session};
use crate::window::text::translate;
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, strong};

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(view) = cx.session.view().filter(|view| is_shown(cx.session, view)) else { return };
    let first = view.first_deadlock();
    let (icon, color) = match first {
        Some(_) => (Icon::Cross, cx.palette.bad),
        None => (Icon::Alert, cx.palette.warning),
    };
    ui.add_space(4.0);
    widgets::card(ui, cx.palette.wash(color), |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.horizontal(|ui| {
            widgets::icon(ui, icon, color);
            ui.add(Label::new(strong(headline(first), 13.0).color(color)).wrap());
        });
        if let Some(first) = first {
            ui.label(translate(first.deadlock.reason));
        }
        ui.add_space(3.0);
        ui.horizontal_wrapped(|ui| {
            if let Some(&FirstDeadlock { moves, .. }) = first {
                let is_elsewhere = view.timeline().cursor() != moves;
                if ui.add_enabled(is_elsewhere, Button::new(tr!("Go there"))).clicked() {
                    cx.send(BoardCommand::Seek(moves as f64));
                }
            }
            cx.add_for(ui, Action::FindMistake, Button::new(tr!("Find the losing push")));
        });
    });
}

/// A player who has only just made a deadlock sees it on the board, and their own snapshot is not
/// meant to solve its level.
fn is_shown(session: &Session, view: &BoardView) -> bool {
    let timeline = view.timeline();
    match (view.mode(), view.first_deadlock()) {
        (Mode::Play, first) => {
            first.is_some_and(|it| it.pushes < timeline.tallies()[timeline.cursor()].key_moves)
        }
        (Mode::Study, Some(_)) => true,
        (Mode::Study, None) => {
            let is_own = session.shown_solution().is_some_and(ScoredSolution::is_own);
            session.game().can_be_lost && timeline.len() > 0 && !view.ends_solved() && !is_own
        }
    }
}

fn headline(first: Option<&FirstDeadlock>) -> String {
    match first {
        None => tr!("These moves do not solve the level").to_owned(),
        Some(FirstDeadlock { pushes: 0, .. }) => tr!("Deadlock from the start").to_owned(),
        Some(&FirstDeadlock { moves, pushes, .. }) => {
            tr!("Deadlock after push {pushes}, move {moves}", pushes, moves)
        }
    }
}
