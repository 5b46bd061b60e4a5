//! The sections at the right of the board.

mod best;
mod contest;
mod game;
mod history;
mod move_text;
mod progress;
mod solutions;
mod solver;
mod steps;

use egui::{Button, Frame, Margin, ScrollArea, Ui};

use crate::gui::{PanelContext, games, widgets};
use crate::language::translate;
use crate::workspace::Mode;

/// The least height of the moves, in points.
const LOWEST: f32 = 110.0;

#[derive(Default)]
pub(super) struct Sidebar {
    figures: best::Figures,
    history: history::HistoryPlot,
    steps: steps::StepList,
    move_text: move_text::MoveText,
}

impl Sidebar {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.max_rect().bottom() - 12.0;
            Frame::new().inner_margin(Margin::symmetric(12, 10)).show(ui, |ui| {
                match cx.workspace.mode() {
                    Mode::Play => game::ui(ui, cx),
                    Mode::Study => solver::ui(ui, cx),
                }
                contest::ui(ui, cx);
                if cx.workspace.mode() == Mode::Study {
                    progress::ui(ui, cx, &mut self.history);
                }
                solutions::ui(ui, cx, &mut self.figures);
                self.moves_ui(ui, cx, bottom);
            });
        });
    }

    /// Fills the panel down to `bottom`.
    fn moves_ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, bottom: f32) {
        let Some(view) = cx.workspace.view().filter(|view| view.timeline().len() > 0) else {
            return;
        };
        let (game, is_study) = (games::of(cx.workspace.kind()), view.mode() == Mode::Study);
        let letter = game.letter;
        let as_text = letter.filter(|_| cx.workspace.settings().moves_as_text);
        ui.add_space(6.0);
        widgets::section(ui, if as_text.is_some() { tr!("Moves") } else { tr!("Steps") }, |ui| {
            let switch =
                Button::new(if as_text.is_some() { tr!("As a list") } else { tr!("As text") });
            if letter.is_some() && ui.add(switch.frame_when_inactive(false)).clicked() {
                cx.configure(|settings| settings.moves_as_text ^= true);
            }
            for &(action, label) in game.step_switches.iter().filter(|_| is_study) {
                let is_on = action.is_on(cx.workspace) == Some(true);
                cx.add_for(
                    ui,
                    action,
                    Button::new(translate(label)).selected(is_on).frame_when_inactive(is_on),
                );
            }
        });
        if is_study {
            (game.step_tools_ui)(ui, cx, view);
        }
        let height = (bottom - ui.cursor().top()).max(LOWEST);
        match as_text {
            Some(letter) => self.move_text.ui(ui, cx, view, letter, height),
            None => self.steps.ui(ui, cx, view.timeline(), height),
        }
    }
}
