//! The list of a collection's levels, each with its status and score.

use egui::{Align2, Button, FontId, Frame, Label, Margin, Panel, ScrollArea, TextEdit, Ui, vec2};

use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::{self, ROW_HEIGHT, fitted_text, strong};
use crate::gui::{Action, PanelContext};
use crate::workspace::{Command, Document, Workspace};

#[derive(Default)]
pub(crate) struct LevelList {
    filter: String,
    /// The places of the levels that pass the filter.
    passing: Vec<usize>,
    /// The filter and the document that `passing` was worked out for.
    passing_for: Option<(String, u64)>,
    /// The selection that was last scrolled into view, and the height of that view.
    followed: Option<(usize, f32)>,
}

impl LevelList {
    /// The listed level before (-1) or after (1) the selected one.
    pub fn neighbour(&self, workspace: &Workspace, way: isize) -> Option<usize> {
        let selected = workspace.selected();
        match way {
            ..0 => self.passing.iter().rfind(|&&index| index < selected).copied(),
            _ => self.passing.iter().find(|&&index| index > selected).copied(),
        }
    }

    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext<'_>) {
        let Some(document) = cx.workspace.document() else { return };
        ui.add(Label::new(strong(document.heading(), 14.0)).truncate());
        let filter = TextEdit::singleline(&mut self.filter).hint_text("Filter");
        ui.add(filter.desired_width(f32::INFINITY).margin(Margin::symmetric(8, 5)))
            .accessible_name("Filter")
            .on_hover_text("Show only the levels with this number, or with this in their title");
        self.refilter(document);

        let footer = Frame::new().inner_margin(Margin { top: 8, ..Margin::ZERO });
        Panel::bottom("solve all").frame(footer).show_separator_line(false).show(ui, |ui| {
            footer_ui(ui, cx, document);
        });
        ui.spacing_mut().item_spacing.y = 0.0;
        let selected = cx.workspace.selected();
        let view = (selected, ui.available_height());
        let has_moved = self.followed.replace(view) != Some(view);
        let target = self.passing.binary_search(&selected).ok().filter(|_| has_moved);
        let list = ScrollArea::vertical().auto_shrink(false).animated(false);
        list.show_rows(ui, ROW_HEIGHT, self.passing.len(), |ui, rows| {
            if let Some(target) = target {
                widgets::scroll_to_row(ui, target, rows.start, ROW_HEIGHT, None);
            }
            for &index in &self.passing[rows] {
                row_ui(ui, cx, document, index);
            }
        });
    }

    fn refilter(&mut self, document: &Document) {
        let key = (self.filter.trim().to_lowercase(), document.edition());
        if self.passing_for.as_ref() != Some(&key) {
            let passes = |&index: &usize| {
                key.0.is_empty()
                    || key.0.parse() == Ok(index + 1)
                    || document.title(index).to_lowercase().contains(&key.0)
            };
            self.passing = (0..document.entries().len()).filter(passes).collect();
            (self.passing_for, self.followed) = (Some(key), None);
        }
    }
}

fn row_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, document: &Document, index: usize) {
    let (palette, findings) = (cx.palette, document.findings(index));
    let is_searched = cx.workspace.search().is_some_and(|search| search.entry == index);
    let best = findings.solutions.best().filter(|best| best.solves());
    let (icon, color, note, state) =
        match (&document.entries()[index].puzzle, best, &findings.summary) {
            (Err(invalid), ..) => {
                (Icon::Cross, palette.bad, "invalid".into(), invalid.reason.clone())
            }
            _ if is_searched => (Icon::Dots, palette.accent, String::new(), "searching".into()),
            (_, Some(best), _) => (Icon::Check, palette.good, best.short_length(), best.length()),
            _ if findings.is_unsolvable => {
                (Icon::Cross, palette.bad, "none".into(), "unsolvable".into())
            }
            (.., Some(summary)) => {
                (Icon::Alert, palette.warning, String::new(), summary.headline.clone())
            }
            _ => (Icon::Ring, palette.weak_text, String::new(), "not solved yet".into()),
        };
    let title = document.title(index);
    let label = format!("{}. {title}: {state}", index + 1);
    let size = vec2(ui.available_width(), ROW_HEIGHT);
    let response = widgets::row(ui, size, index == cx.workspace.selected(), &label);

    let (small, mut rest) = (FontId::proportional(11.5), response.rect.shrink2(vec2(8.0, 0.0)));
    icon.paint(ui.painter(), rest.left_center() + vec2(5.0, 0.0), 11.0, color);
    rest.min.x += 18.0;
    let weak = palette.weak_text;
    // A title that only gives the number has more use for the room.
    if title != format!("Level {}", index + 1) {
        rest.min.x = widgets::row_number(ui, rest, index + 1, document.entries().len()) + 8.0;
    }
    rest.max.x = fitted_text(ui, rest, Align2::RIGHT_CENTER, note, small, weak).min.x - 4.0;
    fitted_text(ui, rest, Align2::LEFT_CENTER, title, FontId::proportional(13.0), palette.text);
    if response.on_hover_text(label).clicked() {
        cx.send(Command::Select(index));
    }
}

fn footer_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, document: &Document) {
    let (solved, count) = (document.solved_count(), document.entries().len());
    ui.weak(format!("{solved} of {count} solved"));
    widgets::meter(ui, solved as f32 / count as f32, cx.palette.good);
    let (action, label) = match cx.workspace.batch_remaining() {
        Some(remaining) => (Action::Stop, format!("Stop, {remaining} to go")),
        None => (Action::SolveAll, Action::SolveAll.label().to_owned()),
    };
    ui.vertical_centered_justified(|ui| cx.add_for(ui, action, Button::new(label)));
}
