//! The tools for the user's own game, and its result. Play shows them where Study has the solver.

use egui::{Align2, Button, FontId, Role, Ui, WidgetInfo};
use engine::Score;

use super::finish::{self, Best, Finish};
use super::timer::Timer;
use crate::draw::strong_font;
use crate::window::action::Action;
use crate::window::panels::PanelContext;
use crate::window::session::ShownLine;
use crate::window::text::{clock_text, translate, unit};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, fitted_text, primary_button, strong};

const REVERSE_HELP: &str = msg!(
    "Hold Shift to pull as you walk, or drag a box. Before the first pull, \
    click any square to start there. It is solved when this meets your forward game."
);
const BUTTON_HEIGHT: f32 = 28.0;
const LINE_HEIGHT: f32 = 18.0;
/// Of the moves and of the pushes.
const COLUMN_WIDTHS: [f32; 2] = [38.0, 54.0];

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, timer: &Timer, finish: Option<&Finish>) {
    widgets::section(ui, tr!("Your game"), |ui| timer_ui(ui, cx, timer));
    match finish {
        Some(finish) => finish_ui(ui, cx, finish),
        None => tools_ui(ui, cx),
    }
}

fn timer_ui(ui: &mut Ui, cx: &PanelContext<'_>, timer: &Timer) {
    let Some(seconds) = timer.seconds() else { return };
    let time = clock_text(seconds as u64);
    let color = if timer.is_running() { cx.palette.text } else { cx.palette.weak_text };
    ui.label(strong(&time, 15.0).color(color))
        .on_hover_text(tr!(
            "Your time on this level. A move starts it, and leaving the board stops it."
        ))
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, tr!("Time: {time}", time)));
}

fn tools_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let is_reverse = cx.session.view().is_some_and(|view| view.line() == ShownLine::Reverse);
    let button = |action: Action| (action, Button::new(action.label()));
    let snapshot = (Action::Snapshot, Button::new(tr!("Snapshot")));
    cx.add_row(ui, BUTTON_HEIGHT, vec![button(Action::Restart), snapshot]);
    let reverse = (Action::Reverse, Button::new(Action::Reverse.label()).selected(is_reverse));
    let reverse = cx.session.game().has_pushes.then_some(reverse);
    cx.add_row(
        ui,
        BUTTON_HEIGHT,
        reverse.into_iter().chain([button(Action::Demonstrate)]).collect(),
    );
    if is_reverse {
        ui.label(widgets::note(translate(REVERSE_HELP)));
    } else if cx.session.view().is_some_and(|view| view.overlays().deadlock.is_some()) {
        // A newcomer's first deadlock is when they need to learn this key.
        let label = Action::Undo.with_key(ui.ctx(), tr!("Take it back"));
        cx.add_wide(ui, Action::Undo, primary_button(ui, &label), BUTTON_HEIGHT);
    }
}

fn finish_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, finish: &Finish) {
    let good = cx.palette.good;
    widgets::card(ui, cx.palette.wash(good), |ui| {
        ui.horizontal(|ui| {
            widgets::icon(ui, Icon::Medal, good);
            let title = if finish.had_help { tr!("Solved with help") } else { tr!("Solved!") };
            ui.label(strong(title, 17.0).color(good));
        });
        ui.label(finish.verdict().join("\n"));
        ui.scope(|ui| table_ui(ui, cx, finish));
        if let Some((label, _)) = finish::way_on(cx.session) {
            let label = Action::GoOn.with_key(ui.ctx(), label);
            cx.add_wide(ui, Action::GoOn, primary_button(ui, &label), BUTTON_HEIGHT);
        }
    });
    let (again, solution) =
        (Button::new(tr!("Play again")), Button::new(Action::Demonstrate.label()));
    cx.add_row(ui, BUTTON_HEIGHT, vec![(Action::Restart, again), (Action::Demonstrate, solution)]);
}

/// The game's length over those of the earlier best.
fn table_ui(ui: &mut Ui, cx: &PanelContext<'_>, finish: &Finish) {
    let (game, palette) = (cx.session.game(), cx.palette);
    let columns = if game.has_pushes { 2 } else { 1 };
    let line = |ui: &mut Ui, name: &str, cells: [String; 2], font: FontId, color| {
        let response = widgets::strip(ui, LINE_HEIGHT);
        let spoken = format!("{name}: {}", cells[..columns].join(", "));
        response.widget_info(|| WidgetInfo::labeled(Role::Label, true, &spoken));
        let mut room = response.rect;
        for (cell, width) in cells[..columns].iter().zip(COLUMN_WIDTHS).rev() {
            fitted_text(ui, room, Align2::RIGHT_CENTER, cell, font.clone(), color);
            room.max.x -= width;
        }
        fitted_text(ui, room, Align2::LEFT_CENTER, name, font, color);
    };
    let cells = |score: Score| [score.moves, score.pushes].map(|count| count.to_string());
    ui.spacing_mut().item_spacing.y = 0.0;
    let units = [game.step, noun!("push")].map(|noun| unit(2, noun));
    line(ui, "", units, FontId::proportional(11.5), palette.weak_text);
    line(ui, tr!("This game"), cells(finish.score), strong_font(12.0), palette.text);
    let own = [tr!("Your best"), tr!("Yours, by moves"), tr!("Yours, by pushes")];
    let known = [tr!("Best known"), tr!("Best, by moves"), tr!("Best, by pushes")];
    for (name, score) in rows(finish.own, own).into_iter().chain(rows(finish.known, known)) {
        line(ui, name, cells(score), FontId::proportional(12.0), palette.text);
    }
}

/// One row if the same solution has the fewest moves and the fewest pushes, or else two.
fn rows(best: Option<Best>, [both, moves, pushes]: [&str; 3]) -> Vec<(&str, Score)> {
    match best {
        None => Vec::new(),
        Some(Best([by_moves, by_pushes])) if by_moves == by_pushes => vec![(both, by_moves)],
        Some(Best([by_moves, by_pushes])) => vec![(moves, by_moves), (pushes, by_pushes)],
    }
}
