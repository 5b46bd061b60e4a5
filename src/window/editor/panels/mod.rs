//! The editor's panels, which take the place of all others: its tools, its canvas and its verdict.

mod canvas;
mod sidebar;
mod toolbar;

use std::num::NonZeroUsize;

use egui::{CentralPanel, DragValue, Panel, Slider, Ui};
use engine::sokoban::design::generator::{BOXES, MAX_COUNT, PUSHES, SIZES};

pub use canvas::DraftCanvas;
pub use sidebar::Sidebar;

use super::verdict::Judge;
use super::{Command, EditorScreen, LevelOrder, Sheet};
use crate::window::panels::{PanelContext, legend};
use crate::window::session::BoardView;
use crate::window::text::sentence;
use crate::window::widgets::form::{self, row};
use crate::window::widgets::{self, panel_frame};

/// What the panels show of the editor.
pub struct Shown<'a> {
    pub sheet: &'a Sheet,
    pub judge: &'a Judge,
    pub test: Option<&'a BoardView>,
    pub is_generating: bool,
}

impl EditorScreen {
    /// Everything between the menu bar and the status bar.
    pub fn ui(
        &mut self,
        ui: &mut Ui,
        cx: &mut PanelContext<'_>,
        sidebar_width: f32,
    ) -> Vec<Command> {
        let Some(sheet) = &self.sheet else { return Vec::new() };
        let is_generating = self.generation.is_some();
        let editor = &Shown { sheet, judge: &self.judge, test: self.test.view(), is_generating };
        let (panel, backdrop, mut commands) = (cx.palette.panel, cx.palette.backdrop, Vec::new());
        let sidebar = Panel::right("verdict").exact_size(sidebar_width).resizable(false);
        sidebar
            .frame(panel_frame(panel, 12, 10))
            .show(ui, |ui| self.sidebar.ui(ui, cx, editor, &mut commands));
        CentralPanel::default().frame(panel_frame(backdrop, 0, 0)).show(ui, |ui| {
            Panel::top("tools")
                .frame(panel_frame(panel, 12, 6))
                .show(ui, |ui| toolbar::ui(ui, cx, editor));
            // The legend's height is fixed, so that the draft does not shift when the marks change.
            let strip =
                Panel::bottom("marks").exact_size(42.0).resizable(false).show_separator_line(false);
            strip
                .frame(panel_frame(backdrop, 16, 2))
                .show(ui, |ui| legend::ui(ui, &canvas::legend(cx.palette, editor)));
            ui.add_space(8.0);
            match editor.test {
                Some(test) => self.test_board.board_ui(ui, cx, test),
                None => {
                    let gestures = self.canvas.ui(ui, cx, editor);
                    commands.extend(gestures.into_iter().map(Command::Gesture));
                }
            }
        });
        commands
    }
}

pub fn generator_ui(ui: &mut Ui, order: &mut LevelOrder) -> Option<LevelOrder> {
    let mut count = order.count.get();
    form::grid(ui, |ui| {
        row(ui, tr!("Boxes"), Slider::new(&mut order.boxes, BOXES), tr!("In each level"));
        let size = Slider::new(&mut order.size, SIZES);
        row(ui, tr!("Size"), size, tr!("The most rows and columns, with the walls"));
        pushes_row(ui, order);
        let levels = DragValue::new(&mut count).range(1..=MAX_COUNT);
        row(ui, tr!("Levels"), levels, tr!("No two are the same"));
        let seed = DragValue::new(&mut order.seed);
        row(ui, tr!("Seed"), seed, tr!("It gives the same levels again, if the time is enough"));
        let time = widgets::time_field(&mut order.seconds);
        row(ui, tr!("Time"), time, tr!("The most for all the levels together"));
    });
    order.count = NonZeroUsize::new(count).unwrap_or(order.count);
    let fault = order.recipe().err();
    if let Some(fault) = &fault {
        ui.colored_label(widgets::palette(ui).bad, sentence(fault));
    }
    form::buttons(ui, tr!("Generate"), fault.is_none()).then_some(*order)
}

fn pushes_row(ui: &mut Ui, LevelOrder { pushes: (least, most), is_aimed, .. }: &mut LevelOrder) {
    ui.checkbox(is_aimed, tr!("Pushes")).on_hover_text(tr!(
        "The fewest pushes that solve each level. With no range, levels are as long as they can be \
         made, which is far slower"
    ));
    ui.add_enabled_ui(*is_aimed, |ui| {
        ui.horizontal(|ui| {
            ui.add(DragValue::new(least).range(PUSHES)).accessible_name(tr!("Least pushes"));
            ui.label("–");
            ui.add(DragValue::new(most).range(PUSHES)).accessible_name(tr!("Most pushes"));
        });
    });
    ui.end_row();
}
