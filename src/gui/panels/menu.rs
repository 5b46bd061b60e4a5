//! The menu bar.

use egui::{Button, MenuBar, Ui, vec2};

use crate::gui::Action::{self, *};
use crate::gui::{PanelContext, games};
use crate::workspace::samples::SAMPLES;
use crate::workspace::{Command, Theme};

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(9.0, 3.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        menu(ui, "File", |ui| file_ui(ui, cx));
        menu(ui, "Edit", |ui| {
            let groups: [&[_]; 3] = [
                &[Undo, Redo],
                &[CopyPuzzle, CopyWithDashes, CopyPosition, CopyMoves, Paste],
                &[ByHand],
            ];
            groups_ui(ui, cx, &groups);
        });
        menu(ui, "View", |ui| view_ui(ui, cx));
        menu(ui, "Solver", |ui| {
            let groups: [&[_]; 3] =
                [&[Solve, SolveFromHere, SolveAll, Shorten], &[Hint, FindMistake], &[Watch, Stop]];
            groups_ui(ui, cx, &groups);
        });
        menu(ui, "Help", |ui| groups_ui(ui, cx, &[&[Help]]));
    });
}

pub(super) fn menu(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) -> egui::Response {
    let content = |ui: &mut Ui| {
        ui.set_min_width(210.0);
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        content(ui);
    };
    ui.menu_button(title, content).response
}

fn groups_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, groups: &[&[Action]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            let key = action.key_text(ui.ctx()).into_iter();
            let label = cx.workspace.game().reword(action.label());
            cx.add_for(ui, action, key.fold(Button::new(label), Button::shortcut_text));
        }
    }
}

fn file_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    groups_ui(ui, cx, &[&[Open, OpenSolution]]);
    let recent = &cx.workspace.settings().recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        menu(ui, "Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                    cx.send(Command::Open(path.clone()));
                }
            }
        });
    });
    menu(ui, "Open sample", |ui| {
        for (index, sample) in SAMPLES.iter().enumerate() {
            if ui.button(sample.name).on_hover_text(sample.summary).clicked() {
                cx.send(Command::OpenSample(index));
            }
        }
    });
    ui.separator();
    let groups: [&[_]; 4] = [
        &[NewBoard, OpenUrl, Submit],
        &[Save, SaveAs, SaveSolution],
        &[ExportPng, ExportGif],
        &[Close, Quit],
    ];
    groups_ui(ui, cx, &groups);
}

fn view_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    cx.configure(|settings| {
        for (theme, label, tooltip) in [
            (Theme::System, "System theme", "Follow the desktop"),
            (Theme::Light, "Light theme", "Dark on light"),
            (Theme::Dark, "Dark theme", "Light on dark"),
        ] {
            ui.radio_value(&mut settings.theme, theme, label).on_hover_text(tooltip);
        }
    });
    ui.separator();
    overlays_ui(ui, cx);
    ui.separator();
    groups_ui(ui, cx, &[&[ZoomIn, ZoomOut, ZoomToFit], &[PreviousLevel, NextLevel]]);
}

/// A switch for each overlay that suits the puzzle on the board.
pub(super) fn overlays_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let overlays = games::of(cx.workspace.kind()).overlays;
    cx.configure(|settings| {
        for &(overlay, label, tooltip) in overlays {
            let mut is_on = settings.overlays.remove(&overlay);
            ui.checkbox(&mut is_on, label).on_hover_text(tooltip);
            settings.overlays.extend(is_on.then_some(overlay));
        }
    });
}
