//! The solutions that the puzzle on the board keeps.

use egui::{Button, Ui, vec2};

use crate::collection::ScoredSolution;
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, icon_button};
use crate::gui::{Action, PanelContext};
use crate::reading::counted;
use crate::workspace::{Command, ShownLine};

const ROW_HEIGHT: f32 = 40.0;
const COMPARE_WIDTH: f32 = 26.0;

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let (Some(view), Some(findings)) = (cx.workspace.view(), cx.workspace.findings()) else {
        return;
    };
    let solutions = findings.solutions.all();
    let has_line_aside = view.line() != ShownLine::ByHand && !findings.played.is_empty();
    if solutions.is_empty() && !has_line_aside {
        return;
    }
    ui.add_space(6.0);
    widgets::section(ui, &cx.workspace.game().reword("solutions"), |ui| {
        cx.add_for(ui, Action::Shorten, Button::new(Action::Shorten.label()));
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for solution in solutions {
            ui.horizontal(|ui| solution_ui(ui, cx, solution));
        }
        if has_line_aside && solutions.iter().all(|kept| *kept.moves != findings.played) {
            let words = [counted(findings.played.len(), "step"), "your line of play".to_owned()];
            if row_ui(ui, ui.available_width(), false, words, "Play on from where you left off") {
                cx.send(Command::Resume);
            }
        }
    });
}

fn solution_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, solution: &ScoredSolution) {
    let Some(view) = cx.workspace.view() else { return };
    let can_compare = cx.workspace.solutions().len() > 1 || view.line() == ShownLine::ByHand;
    let is_shown = view.line() == ShownLine::Solution(solution.id);
    let mut notes = vec![solution.name().to_owned()];
    notes.extend(solution.optimal.map(|metric| format!("fewest {}", metric.name())));
    notes.extend((!solution.solves()).then(|| "incomplete".to_owned()));
    notes.extend((!solution.is_saved).then(|| "unsaved".to_owned()));
    let has_button = can_compare && !is_shown;
    let reserved = if has_button { COMPARE_WIDTH + ui.spacing().item_spacing.x } else { 0.0 };
    let words = [solution.length(), notes.join(" · ")];
    if row_ui(ui, ui.available_width() - reserved, is_shown, words, "Replay these moves") {
        cx.send(Command::Show(solution.id));
    }
    if has_button {
        let is_compared = view.compared().is_some_and(|(id, _)| *id == solution.id);
        let label = format!("Compare with {}", solution.name());
        let fill = is_compared.then_some(cx.palette.warning);
        let button = icon_button(ui, Icon::Curves, &label, COMPARE_WIDTH, fill);
        if button.on_hover_text("Compare: lay these moves over the plot").clicked() {
            cx.send(Command::Compare((!is_compared).then_some(solution.id)));
        }
    }
}

/// Returns whether the row was clicked.
fn row_ui(ui: &mut Ui, width: f32, selected: bool, words: [String; 2], tooltip: &str) -> bool {
    let [length, notes] = words;
    let response =
        widgets::row(ui, vec2(width, ROW_HEIGHT), selected, &format!("{notes}: {length}"));
    widgets::title_and_note(ui, response.rect.shrink2(vec2(10.0, 5.0)), 13.0, &length, &notes);
    response.on_hover_text(tooltip).clicked()
}
