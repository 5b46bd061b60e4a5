//! The editor, which takes the place of all other panels: its tools, its canvas and its verdict.

mod canvas;
mod sidebar;
mod toolbar;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::board::BoardPanel;
use super::{legend, status};
use crate::gui::PanelContext;
use crate::workspace::Editor;

#[derive(Default)]
pub(crate) struct EditorPanels {
    pub canvas: canvas::DraftCanvas,
    sidebar: sidebar::Sidebar,
    test: BoardPanel,
}

impl EditorPanels {
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        editor: &Editor,
        sidebar_width: f32,
    ) {
        let frame = |fill, x, y| Frame::new().fill(fill).inner_margin(Margin::symmetric(x, y));
        let (panel, backdrop) = (cx.palette.panel, cx.palette.backdrop);
        let sidebar = Panel::right("verdict").exact_size(sidebar_width).resizable(false);
        sidebar.frame(frame(panel, 12, 10)).show(ui, |ui| self.sidebar.ui(ui, cx, editor));
        CentralPanel::default().frame(frame(backdrop, 0, 0)).show(ui, |ui| {
            Panel::top("tools")
                .frame(frame(panel, 12, 6))
                .show(ui, |ui| toolbar::ui(ui, cx, editor));
            // Its height is fixed, lest the board shift under the pointer when the marks change.
            let strip =
                Panel::bottom("marks").exact_size(42.0).resizable(false).show_separator_line(false);
            strip
                .frame(frame(backdrop, 16, 2))
                .show(ui, |ui| legend::ui(ui, &canvas::legend(cx.palette, editor)));
            ui.add_space(8.0);
            status::banner_ui(ui, cx);
            match editor.test() {
                Some(test) => self.test.board_ui(ui, cx, test),
                None => self.canvas.ui(ui, cx, editor),
            }
        });
    }
}
