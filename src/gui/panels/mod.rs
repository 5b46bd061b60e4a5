//! The panels, one file each, and where they lie. They know neither the dialogs nor the app.

mod board;
mod comparison;
mod editor;
mod header;
mod legend;
mod levels;
mod match_day;
mod menu;
mod replay_bar;
mod sidebar;
mod status;
mod welcome;

use egui::{CentralPanel, Frame, Margin, Panel, Ui};

use super::PanelContext;
use super::exporting::Export;
use crate::workspace::Workspace;

/// A window narrower than this, in points, has slimmer side panels.
const NARROW: f32 = 1050.0;

#[derive(Default)]
pub(super) struct Panels {
    pub board: board::BoardPanel,
    pub editor: editor::EditorPanels,
    pub levels: levels::LevelList,
    sidebar: sidebar::Sidebar,
    welcome: welcome::Welcome,
}

impl Panels {
    pub fn new(accepts_drops: bool) -> Self {
        Self { welcome: welcome::Welcome::new(accepts_drops), ..Self::default() }
    }

    /// A factor of 0 shows the whole board.
    pub fn zoom(&mut self, workspace: &Workspace, factor: f32) {
        match workspace.editor() {
            Some(_) => self.editor.canvas.zoom_request = Some(factor),
            None => self.board.zoom_request = Some(factor),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>, export: Option<&Export>) {
        let palette = cx.palette;
        let frame = |x, y| Frame::new().fill(palette.panel).inner_margin(Margin::symmetric(x, y));
        let (left, right) =
            if ui.available_width() < NARROW { (176.0, 236.0) } else { (236.0, 296.0) };
        let side = |panel: Panel, width| panel.exact_size(width).resizable(false);

        Panel::top("menu").frame(frame(8, 4)).show(ui, |ui| menu::ui(ui, cx));
        Panel::bottom("status").frame(frame(12, 2)).show(ui, |ui| {
            status::bar_ui(ui, cx, export);
        });
        if let Some(editor) = cx.workspace.editor() {
            return self.editor.ui(ui, cx, editor, right);
        }
        let levels = cx.workspace.document().map(|document| document.entries().len());
        let settings = cx.workspace.settings();
        if let Some(day) = cx.workspace.match_day().filter(|_| settings.show_levels) {
            let panel = side(Panel::left("match"), left + 40.0).frame(frame(12, 10));
            panel.show(ui, |ui| match_day::ui(ui, cx, day));
        } else if let Some(table) = cx.workspace.comparison().filter(|_| settings.show_levels) {
            let panel = side(Panel::left("comparison"), left + 84.0).frame(frame(10, 10));
            panel.show(ui, |ui| comparison::ui(ui, cx, table));
        } else if levels.is_some_and(|count| count > 1) && settings.show_levels {
            let panel = side(Panel::left("levels"), left).frame(frame(10, 10));
            panel.show(ui, |ui| self.levels.ui(ui, cx));
        }
        if levels.is_some() && settings.show_sidebar {
            side(Panel::right("solver"), right)
                .frame(frame(0, 0))
                .show(ui, |ui| self.sidebar.ui(ui, cx));
        }
        CentralPanel::default().frame(frame(0, 0).fill(palette.backdrop)).show(ui, |ui| {
            let strip = |panel: Panel| {
                panel.frame(frame(16, 8).fill(palette.backdrop)).show_separator_line(false)
            };
            if levels.is_some() {
                strip(Panel::top("header")).show(ui, |ui| header::ui(ui, cx));
            }
            if let Some(view) = cx.workspace.view() {
                strip(Panel::bottom("replay_bar")).show(ui, |ui| replay_bar::ui(ui, cx, view));
                let items = legend::items(cx, view);
                if !items.is_empty() {
                    let frame = frame(16, 0).fill(palette.backdrop);
                    strip(Panel::bottom("legend"))
                        .frame(frame)
                        .show(ui, |ui| legend::ui(ui, &items));
                }
            }
            status::banner_ui(ui, cx);
            match levels {
                Some(_) => self.board.ui(ui, cx),
                None => self.welcome.ui(ui, cx),
            }
        });
    }
}
