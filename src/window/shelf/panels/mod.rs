//! The shelf's panels: the list of collections, and beside it a collection, a search or the samples.

mod collection;
mod found;
mod levels;
mod list;
mod welcome;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::{Command, ShelfScreen};
use crate::window::panels::PanelContext;
use crate::window::widgets::panel_frame;

impl ShelfScreen {
    /// Everything between the menu bar and the status bar.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        accepts_drops: bool,
    ) -> Vec<Command> {
        let (session, mut commands) = (cx.session, Vec::new());
        let collections = &session.collections;
        let has_list = !collections.all().is_empty()
            || session.document().is_some()
            || self.history.removed(session).next().is_some();
        if has_list {
            let width = (ui.available_width() * 0.24).clamp(230.0, 320.0).round();
            let panel = Panel::left("collections").exact_size(width).resizable(false);
            panel.frame(panel_frame(cx.palette.panel, 10, 10)).show(ui, |ui| {
                list::ui(ui, cx, &mut self.search, &self.history, &mut commands);
            });
        }
        let is_editable = self.editable(session).is_some();
        let shown = self.shown.as_mut().filter(|shown| collections.chosen == Some(shown.id));
        CentralPanel::default().frame(panel_frame(cx.palette.backdrop, 0, 0)).show(ui, |ui| {
            let page =
                Frame::new().inner_margin(Margin { left: 20, right: 20, top: 14, bottom: 0 });
            if self.search.is_on() {
                commands.extend(page.show(ui, |ui| found::ui(ui, &self.search)).inner);
            } else if let Some(shown) = shown {
                page.show(ui, |ui| collection::ui(ui, cx, shown, is_editable, &mut commands));
            } else if collections.chosen.and_then(|id| collections.get(id)).is_none() {
                welcome::ui(ui, cx, accepts_drops);
            }
        });
        commands
    }
}
