//! Above the draft: brushes and tools, or the counts of a test play.

use egui::{Align2, Button, Color32, FontId, Ui, vec2};
use engine::sokoban::design::Brush;

use super::Shown;
use crate::window::action::Action::{self, *};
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
                for (action, label, tool) in [
                    (PaintTool, tr!("Swap cells"), Tool::Paint),
                    (SelectTool, tr!("Scramble"), Tool::Select),
                ] {
                    button(ui, cx, action, label, editor.sheet.tool == tool);
                }
                ui.separator();
                button(ui, cx, Arrange, Arrange.label(), false);
            }
        }
        ui.separator();
        [Undo, Redo].into_iter().for_each(|action| button(ui, cx, action, action.label(), false));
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
        brush_ui(ui, cx, action, (icon, color), is_chosen);
    }
    ui.separator();
    for (action, tool) in
        [(PaintTool, Tool::Paint), (FillTool, Tool::Fill), (SelectTool, Tool::Select)]
    {
        button(ui, cx, action, action.label(), editor.sheet.tool == tool);
    }
    ui.separator();
    [Rotate, Mirror].into_iter().for_each(|action| button(ui, cx, action, action.label(), false));
}

fn brush_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    action: Action,
    (icon, color): (Icon, Color32),
    is_chosen: bool,
) {
    let label = action.label();
    let response =
        widgets::row(ui, vec2(36.0 + widgets::text_width(ui, label, 13.0), 26.0), is_chosen, label);
    let inside = response.rect.shrink2(vec2(6.0, 0.0));
    icon.paint(ui.painter(), inside.left_center() + vec2(8.0, 0.0), 14.0, color);
    let (words, font) = (inside.with_min_x(inside.min.x + 20.0), FontId::proportional(13.0));
    fitted_text(ui, words, Align2::LEFT_CENTER, label, font, cx.palette.text);
    cx.wire(action, response);
}

fn button(ui: &mut Ui, cx: &mut PanelContext<'_>, action: Action, label: &str, is_chosen: bool) {
    cx.add_for(ui, action, Button::new(label).selected(is_chosen).frame_when_inactive(is_chosen));
}

fn test_ui(ui: &mut Ui, cx: &PanelContext<'_>, test: &BoardView) {
    let (timeline, game) = (test.timeline(), test.puzzle().game());
    let counts = game.counts((timeline.cursor(), timeline.tallies()[timeline.cursor()].key_moves));
    let (title, color) = if test.is_solved() {
        (tr!("Solved"), cx.palette.good)
    } else {
        (tr!("Testing"), cx.palette.text)
    };
    ui.label(strong(format!("{title}: {}", text::of(counts)), 14.0).color(color));
    ui.add_space(8.0);
}
