//! The sections at the right of the board.

mod contest;
mod progress;
mod solutions;
mod solver;
mod steps;

use egui::{Frame, Margin, ScrollArea, Ui};

use crate::gui::PanelContext;

#[derive(Default)]
pub(super) struct Sidebar(steps::StepList);

impl Sidebar {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let bottom = ui.max_rect().bottom() - 12.0;
            Frame::new().inner_margin(Margin::symmetric(12, 10)).show(ui, |ui| {
                solver::ui(ui, cx);
                contest::ui(ui, cx);
                progress::ui(ui, cx);
                solutions::ui(ui, cx);
                self.0.ui(ui, cx, bottom);
            });
        });
    }
}
