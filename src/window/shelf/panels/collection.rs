//! One collection on the shelf: its words, its progress, what can be done with it, and its levels.

use egui::{Button, Label, Popup, RichText, Sides, Ui};

use super::levels;
use crate::library::RecordSummary;
use crate::window::action::Action;
use crate::window::panels::{PanelContext, level_status, menu, notes};
use crate::window::session::Document;
use crate::window::shelf::Command;
use crate::window::shelf::shown::{Pick, ShownCollection};
use crate::window::text::counted;
use crate::window::widgets::icons::Icon;
use crate::window::widgets::{self, icon_button, primary_button, strong};

pub fn ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    shown: &mut ShownCollection,
    is_editable: bool,
    commands: &mut Vec<Command>,
) {
    let document = &shown.document;
    let heading = Label::new(strong(document.heading(), 20.0)).truncate();
    let tools_ui = |ui: &mut Ui| {
        commands.extend(menu_ui(ui, cx, is_editable));
        view_switch_ui(ui, cx);
    };
    Sides::new().shrink_left().truncate().show(ui, |ui| ui.add(heading), tools_ui);
    ui.add(Label::new(RichText::new(byline(document)).weak()).truncate());
    if !document.collection().notes.trim().is_empty() {
        notes::text_ui(ui, &document.collection().notes, (ui.available_height() * 0.14).max(36.0));
    }
    ui.add_space(2.0);
    if document.entries().is_empty() {
        ui.label(tr!(
            "Paste levels here, draw one with “New level”, or add some from another collection."
        ));
        return;
    }
    ui.horizontal_wrapped(|ui| {
        let resting = &mut ui.visuals_mut().widgets.inactive;
        (resting.weak_bg_fill, resting.bg_stroke) =
            (cx.palette.panel, (1.0, cx.palette.border).into());
        if shown.has_chosen() {
            commands.extend(chosen_ui(ui, cx, shown.chosen_count()));
        } else {
            cx.add_for(ui, Action::NextUnsolved, primary_button(ui, Action::NextUnsolved.label()));
            cx.add_for(ui, Action::ExportSolutions, Button::new(tr!("Export…")));
            for action in [Action::SolveAll, Action::ShortenAll] {
                cx.add_for(ui, action, Button::new(action.label()));
            }
        }
    });
    ui.add_space(4.0);
    commands.extend(levels::ui(ui, cx, shown));
}

/// The author and the progress.
fn byline(document: &Document) -> String {
    let (solved, count) = (document.count(RecordSummary::is_solved), document.entries().len());
    let totals = level_status::totals(solved, document.count(RecordSummary::is_own), count);
    match &document.collection().author {
        Some(author) => format!("{author} · {totals}"),
        None => totals,
    }
}

fn chosen_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, count: usize) -> Option<Command> {
    ui.label(strong(tr!("{levels} chosen", levels = counted(count, "level")), 13.0));
    cx.add_for(ui, Action::ExportSolutions, Button::new(tr!("Export…")));
    cx.add_for(ui, Action::AddToCollection, Button::new(Action::AddToCollection.label()));
    cx.add_for(ui, Action::RemoveLevel, Button::new(tr!("Remove")));
    let label = tr!("Choose none");
    widgets::close_button(ui, label, label).then_some(Command::Pick(Pick::None))
}

fn view_switch_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    cx.configure(|settings| {
        ui.selectable_value(&mut settings.shelf_as_table, true, tr!("Table"))
            .on_hover_text(tr!("Show the levels in a table that sorts"));
        ui.selectable_value(&mut settings.shelf_as_table, false, tr!("Pictures"))
            .on_hover_text(tr!("Show a picture of each level"));
    });
}

fn menu_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, is_editable: bool) -> Option<Command> {
    let (label, mut command) = (tr!("More for this collection"), None);
    let button = icon_button(ui, Icon::Dots, label, 26.0, None).on_hover_text(label);
    menu::popup(Popup::menu(&button), |ui| {
        let mut item = |ui: &mut Ui, label: &str, is_enabled: bool, chosen: Command| {
            if ui.add_enabled(is_enabled, Button::new(label)).clicked() {
                command = Some(chosen);
            }
        };
        item(ui, tr!("Rename…"), is_editable, Command::OpenCaptionForm);
        item(ui, tr!("Choose all levels"), true, Command::Pick(Pick::All));
        menu::items_ui(ui, cx, &[&[Action::Paste], &[Action::BatchResults, Action::SaveReport]]);
        ui.separator();
        item(ui, tr!("Remove from the shelf"), is_editable, Command::RemoveCollection);
    });
    command
}
