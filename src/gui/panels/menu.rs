//! The menu bar, and the look of every other menu.

use egui::containers::menu::MenuState;
use egui::{
    Button, Checkbox, Key, MenuBar, Modifiers, Popup, Rect, Response, StrokeKind, Ui, vec2,
};

use crate::gui::Action::{self, *};
use crate::gui::{PanelContext, games, widgets};
use crate::language::{Language, translate};
use crate::workspace::samples::SAMPLES;
use crate::workspace::{Command, Theme};

type Content = fn(&mut Ui, &mut PanelContext<'_>);

/// Each opens with Alt and its key.
const MENUS: [(&str, Key, Content); 8] = [
    (msg!("File"), Key::F, file_ui),
    (msg!("Edit"), Key::E, |ui, cx| {
        let copies = [CopyPuzzle, CopyWithDashes, CopyPosition, CopyMoves, Paste];
        items_ui(
            ui,
            cx,
            &[&[Undo, Redo], &copies, &[InsertOp, DeleteOp], &[Rename, Delete, Restore], &[Find]],
        );
    }),
    (msg!("View"), Key::V, view_ui),
    (msg!("Game"), Key::G, |ui, cx| {
        let levels = [PreviousLevel, NextLevel, NextUnsolved];
        items_ui(
            ui,
            cx,
            &[&[SwitchMode, PlayFromHere, Reverse], &[Snapshot, Hint, FindMistake], &levels],
        );
    }),
    (msg!("Solver"), Key::S, |ui, cx| {
        items_ui(
            ui,
            cx,
            &[&[Solve, SolveFromHere, Complete, SolveAll], &[Shorten, ShortenAll], &[Watch, Stop]],
        );
    }),
    (msg!("Design"), Key::D, |ui, cx| {
        let collection = [Describe, MoveEarlier, MoveLater, RemoveLevel];
        items_ui(
            ui,
            cx,
            &[
                &[NewLevel, EditPuzzle, ResumeDraft],
                &[Generate, Analyze],
                &collection,
                &[UndoRevision, DiscardRevisions],
            ],
        );
    }),
    (msg!("Contest"), Key::C, |ui, cx| {
        items_ui(
            ui,
            cx,
            &[&[NewBoard, CompareSolvers], &[PlayMatch, Rehearse], &[Submit, StopMatch]],
        );
    }),
    (msg!("Help"), Key::H, |ui, cx| items_ui(ui, cx, &[&[Help]])),
];

pub(super) fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding = vec2(9.0, 3.0);
        ui.spacing_mut().item_spacing.x = 0.0;
        for (title, key, content) in MENUS {
            // Where the key is not the first letter, it follows in brackets, as in Japanese menus.
            let mut title = translate(title).to_owned();
            if !title.starts_with(key.name()) {
                title += &format!("({})", key.name());
            }
            let button = menu(ui, &title, |ui| content(ui, cx));
            let is_pressed = ui.input_mut(|input| input.consume_key(Modifiers::ALT, key));
            if is_pressed && ui.memory(|memory| memory.top_modal_layer().is_none()) {
                Popup::open_id(ui.ctx(), Popup::default_response_id(&button));
                ui.ctx().request_repaint();
                // From here, the arrow keys go down into the menu.
                button.request_focus();
            }
            button.on_hover_text(format!("Alt+{}", key.name()));
        }
    });
}

fn styled(content: impl FnOnce(&mut Ui)) -> impl FnOnce(&mut Ui) {
    |ui: &mut Ui| {
        ui.set_min_width(210.0);
        ui.spacing_mut().button_padding = vec2(8.0, 2.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        content(ui);
        follow_keyboard(ui);
    }
}

/// Outlines the item that has the keyboard, and closes the menu when that chooses it.
fn follow_keyboard(ui: &mut Ui) {
    let item = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let Some(item) = item.filter(|item| item.layer_id == ui.layer_id()) else { return };
    let row = Rect::from_x_y_ranges(ui.min_rect().x_range(), item.rect.y_range());
    ui.painter().rect_stroke(row, 4, (1.0, widgets::palette(ui).accent), StrokeKind::Inside);
    if item.clicked() && MenuState::from_ui(ui, |menu, _| menu.open_item.is_none()) {
        ui.close();
    }
}

pub(super) fn menu(ui: &mut Ui, title: &str, content: impl FnOnce(&mut Ui)) -> Response {
    ui.menu_button(title, styled(content)).response
}

pub(super) fn popup(popup: Popup<'_>, content: impl FnOnce(&mut Ui)) {
    popup.show(styled(content));
}

/// An item for each action, with its key, and a rule between the `groups`.
pub(super) fn items_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, groups: &[&[Action]]) {
    for (index, group) in groups.iter().enumerate() {
        if index > 0 {
            ui.separator();
        }
        for &action in *group {
            let key = action.key_text(ui.ctx());
            let label = cx.workspace.game().reword(action.label());
            match action.is_on(cx.workspace) {
                Some(is_on) => {
                    let switch = switch_ui(ui, is_on, &label, &key);
                    cx.wire(action, switch)
                }
                None => cx.add_for(ui, action, Button::new(label).shortcut_text(key)),
            };
        }
    }
}

fn switch_ui(ui: &mut Ui, mut is_on: bool, label: &str, key: &str) -> Response {
    let switch = ui.add(Checkbox::new(&mut is_on, label));
    let end = egui::pos2(ui.max_rect().right() - 8.0, switch.rect.center().y);
    let (font, color) =
        (egui::TextStyle::Button.resolve(ui.style()), ui.visuals().weak_text_color());
    ui.painter().text(end, egui::Align2::RIGHT_CENTER, key, font, color);
    switch
}

fn file_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    items_ui(ui, cx, &[&[Open, OpenSolution, NameSymbols]]);
    let recent = &cx.workspace.settings().recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        menu(ui, tr!("Open recent"), |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                    cx.send(Command::Open(path.clone()));
                }
            }
        });
    });
    let revised = cx.workspace.revised_collections();
    if !revised.is_empty() {
        menu(ui, tr!("Open unsaved"), |ui| {
            for source in revised {
                if ui.button(source.name()).clicked() {
                    cx.send(Command::OpenSource(source.clone()));
                }
            }
        });
    }
    menu(ui, tr!("Open sample"), |ui| {
        for (index, sample) in SAMPLES.iter().enumerate() {
            if ui.button(translate(sample.name)).on_hover_text(translate(sample.summary)).clicked()
            {
                cx.send(Command::OpenSample(index));
            }
        }
    });
    menu(ui, tr!("Library"), |ui| {
        items_ui(ui, cx, &[&[OpenLibrary], &[Import, ImportFolder, ExportLibrary]])
    });
    ui.separator();
    let groups: [&[_]; 3] = [
        &[Save, SaveAs, SaveSolution],
        &[ExportPng, ExportSvg, ExportGif, SaveReport],
        &[Close, Quit],
    ];
    items_ui(ui, cx, &groups);
}

fn view_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    items_ui(
        ui,
        cx,
        &[&[LevelPanel, SidePanel, Coordinates, FollowPlayer], &[ZoomIn, ZoomOut, ZoomToFit]],
    );
    ui.separator();
    overlays_ui(ui, cx);
    ui.separator();
    menu(ui, tr!("Appearance"), |ui| appearance_ui(ui, cx));
    menu(ui, tr!("Language"), |ui| {
        cx.configure(|settings| {
            ui.radio_value(&mut settings.language, None, tr!("System language"));
            for language in Language::ALL {
                ui.radio_value(&mut settings.language, Some(language), language.name());
            }
        });
        ui.weak(tr!("The Japanese text is model-made."));
    });
}

fn appearance_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    items_ui(ui, cx, &[&[LargerInterface, SmallerInterface, UsualInterface]]);
    ui.separator();
    cx.configure(|settings| {
        for (theme, label, tooltip) in [
            (Theme::System, tr!("System theme"), tr!("Follow the desktop")),
            (Theme::Light, tr!("Light theme"), tr!("Dark on light")),
            (Theme::Dark, tr!("Dark theme"), tr!("Light on dark")),
        ] {
            ui.radio_value(&mut settings.theme, theme, label).on_hover_text(tooltip);
        }
    });
}

/// A switch for each overlay that suits the puzzle on the board. Their keys are 1, 2 and so on.
pub(super) fn overlays_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let overlays = games::of(cx.workspace.kind()).overlays;
    cx.configure(|settings| {
        for (it, key) in overlays.iter().zip(1..) {
            let switch = switch_ui(
                ui,
                settings.overlays.contains(&it.overlay),
                translate(it.label),
                &format!("{key}"),
            );
            if switch.on_hover_text(translate(it.meaning)).clicked() {
                settings.toggle(it.overlay);
            }
        }
    });
}
