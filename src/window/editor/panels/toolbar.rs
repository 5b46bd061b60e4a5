//! Above the draft: brushes and tools, or the counts of a test play.

use egui::{Align2, Color32, FontId, Response, Ui, vec2};
use engine::sokoban::design::Brush;

use super::Shown;
use crate::window::action::Action::*;
use crate::window::editor::Tool;
use crate::window::panels::PanelContext;
use crate::window::session::BoardView;
use crate::window::text;
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, fitted_text, strong};

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, editor: &Shown<'_>) {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        match editor.test {
            Some(test) => test_ui(ui, cx, test),
            None if editor.sheet.is_level() => level_tools_ui(ui, cx, editor),
            None => {
                let tool = editor.sheet.tool;
                cx.add_switch(ui, PaintTool, tr!("Swap cells"), tool == Tool::Paint);
                cx.add_switch(ui, SelectTool, tr!("Scramble"), tool == Tool::Select);
                ui.separator();
                cx.add_switch(ui, Arrange, Arrange.label(), false);
            }
        }
        ui.separator();
        cx.add_switch(ui, Undo, Undo.label(), false);
        cx.add_switch(ui, Redo, Redo.label(), false);
    });
}

fn level_tools_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, editor: &Shown<'_>) {
    let palette = cx.palette;
    for (action, brush, icon, color) in [
        (WallBrush, Brush::Wall, Icon::Square, palette.wall),
        (GoalBrush, Brush::Goal, Icon::Ring, palette.packed_box),
        (BoxBrush, Brush::Box, Icon::Square, palette.loose_box),
        (PlayerBrush, Brush::Player, Icon::Disc, palette.player),
        (FloorBrush, Brush::Floor, Icon::Frame, palette.weak_text),
    ] {
        let is_chosen = editor.sheet.brush == brush && editor.sheet.tool != Tool::Select;
        cx.wire(action, brush_ui(ui, action.label(), icon, color, is_chosen));
    }
    ui.separator();
    let tools = [(PaintTool, Tool::Paint), (FillTool, Tool::Fill), (SelectTool, Tool::Select)];
    for (action, tool) in tools {
        cx.add_switch(ui, action, action.label(), editor.sheet.tool == tool);
    }
    ui.separator();
    cx.add_switch(ui, Rotate, Rotate.label(), false);
    cx.add_switch(ui, Mirror, Mirror.label(), false);
}

fn brush_ui(ui: &mut Ui, label: &str, icon: Icon, color: Color32, is_chosen: bool) -> Response {
    let size = vec2(36.0 + widgets::text_width(ui, label, 13.0), 26.0);
    let response = widgets::row(ui, size, is_chosen, label);
    let inside = response.rect.shrink2(vec2(6.0, 0.0));
    icon.paint(ui.painter(), inside.left_center() + vec2(8.0, 0.0), 14.0, color);
    let (words, font) = (inside.with_min_x(inside.min.x + 20.0), FontId::proportional(13.0));
    fitted_text(ui, words, Align2::LEFT_CENTER, label, font, widgets::palette(ui).text);
    response
}

fn test_ui(ui: &mut Ui, cx: &PanelContext<'_>, test: &BoardView) {
    let (timeline, game) = (test.timeline(), test.puzzle().game());
    let counts = game.counts((timeline.cursor(), timeline.tallies()[timeline.cursor()].key_moves));
    let (title, color) = match test.is_solved() {
        true => (tr!("Solved"), cx.palette.good),
        false => (tr!("Testing"), cx.palette.text),
    };
    ui.label(strong(format!("{title}: {}", text::of(counts)), 14.0).color(color));
    ui.add_space(8.0);
}
