//! The menu bar.

use egui::{Key, MenuBar, Modifiers, Popup, Ui, vec2};

use crate::window::action::Action::{self, *};
use crate::window::action::Shortcut;
use crate::window::panels::PanelContext;
use crate::window::panels::menu::{items_ui, menu, overlays_ui};
use crate::window::samples::SAMPLES;
use crate::window::session::{DocumentSource, Request, Theme};
use crate::window::text::{Language, translate};

type Content = fn(&mut Ui, &mut PanelContext<'_>);

/// Each opens with Alt and its key.
const MENUS: [(&str, Key, Content); 8] = [
    (msg!("File"), Key::F, file_ui),
    (msg!("Edit"), Key::E, |ui, cx| items_ui(ui, cx, EDIT)),
    (msg!("View"), Key::V, view_ui),
    (msg!("Game"), Key::G, |ui, cx| items_ui(ui, cx, GAME)),
    (msg!("Solver"), Key::S, |ui, cx| items_ui(ui, cx, SOLVER)),
    (msg!("Design"), Key::D, |ui, cx| items_ui(ui, cx, DESIGN)),
    (msg!("Contest"), Key::C, |ui, cx| items_ui(ui, cx, CONTEST)),
    (msg!("Help"), Key::H, |ui, cx| items_ui(ui, cx, &[&[Help]])),
];

/// A menu's items, in the groups that rules divide it into.
type Groups = &'static [&'static [Action]];

const LIBRARY: Groups = &[
    &[NewCollection, AddToCollection],
    &[Import, ImportFolder],
    &[ExportSolutions, ExportLibrary],
];
const SAVING: Groups = &[
    &[Save, SaveAs, SaveSolution],
    &[ExportPng, ExportSvg, ExportGif, SaveReport],
    &[Close, Quit],
];
const VIEW: Groups = &[
    &[BoardOnly, LevelPanel, SidePanel],
    &[ZoomIn, ZoomOut, ZoomToFit, FollowPlayer],
    &[TurnView, MirrorView, Coordinates],
];
const EDIT: Groups = &[
    &[Undo, Redo],
    &[CopyPuzzle, CopyWithDashes, CopyWithSolution, CopyPosition, CopyMoves, Paste],
    &[InsertOp, DeleteOp],
    &[Rename, Delete, Restore],
    &[Find],
];
const GAME: Groups = &[
    &[SwitchMode, PlayFromHere, Reverse],
    &[Restart, Snapshot],
    &[Hint, FindMistake, Demonstrate],
    &[PreviousLevel, NextLevel, NextUnsolved],
    &[Timer],
];
const SOLVER: Groups = &[
    &[Solve, SolveFromHere, Complete, SolveAll],
    &[Shorten, ShortenAll],
    &[BatchResults],
    &[Watch, Stop],
    &[SetUpSolvers, CompareSolvers],
];
const DESIGN: Groups = &[
    &[NewLevel, EditPuzzle, ResumeDraft],
    &[Generate, Analyze],
    &[Describe, MoveEarlier, MoveLater, RemoveLevel],
    &[UndoCollectionChange, DiscardChanges],
];
const CONTEST: Groups = &[&[NewBoard], &[PlayMatch, Rehearse], &[Submit, StopMatch]];

pub fn is_opened_by(shortcut: Shortcut) -> bool {
    MENUS.iter().any(|&(_, key, _)| shortcut == Shortcut::new(Modifiers::ALT, key))
}

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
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
            let is_uncovered = ui.memory(|memory| memory.top_modal_layer().is_none());
            if is_uncovered && ui.input_mut(|input| input.consume_key(Modifiers::ALT, key)) {
                Popup::open_id(ui.ctx(), Popup::default_response_id(&button));
                ui.ctx().request_repaint();
                // From here, the arrow keys go down into the menu.
                button.request_focus();
            }
            button.on_hover_text(format!("Alt+{}", key.name()));
        }
    });
}

fn file_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    items_ui(ui, cx, &[&[Open, OpenSolution, NameSymbols]]);
    let recent = &cx.session.settings.recent_files;
    ui.add_enabled_ui(!recent.is_empty(), |ui| {
        menu(ui, tr!("Open recent"), |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.to_string_lossy()).clicked() {
                    cx.send(Request::Open(DocumentSource::File(path.clone())));
                }
            }
        });
    });
    let unsaved = cx.session.unsaved_collections.sources();
    if !unsaved.is_empty() {
        menu(ui, tr!("Open unsaved"), |ui| {
            for source in unsaved {
                if ui.button(source.name()).clicked() {
                    cx.send(Request::Open(source.clone()));
                }
            }
        });
    }
    menu(ui, tr!("Open sample"), |ui| {
        for (index, sample) in SAMPLES.iter().enumerate() {
            if ui.button(translate(sample.name)).on_hover_text(translate(sample.summary)).clicked()
            {
                cx.send(Request::OpenSample(index));
            }
        }
    });
    ui.separator();
    items_ui(ui, cx, &[&[Shelf]]);
    menu(ui, tr!("Library"), |ui| items_ui(ui, cx, LIBRARY));
    ui.separator();
    items_ui(ui, cx, SAVING);
}

fn view_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    items_ui(ui, cx, VIEW);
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
    items_ui(
        ui,
        cx,
        &[&[LargerInterface, SmallerInterface, UsualInterface], &[ChooseSkin, BuiltInSkin]],
    );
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
