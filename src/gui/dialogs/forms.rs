//! The dialogs that ask for a few settings before something starts.

use egui::{DragValue, Grid, Slider, TextEdit, Ui, Widget};

use crate::comparison::MAX_BOARDS;
use crate::export::Clip;
use crate::gui::widgets::{button_row, cancel_button, confirm_button};
use crate::gui::{PanelContext, UiRequest};
use crate::rotation::Board;
use crate::workspace::{Command, ComparisonSettings, Settings};

const SEED_TOOLTIP: &str = "The same size and seed always give the same board";

fn form(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    Grid::new("form").spacing([16.0, 10.0]).show(ui, |ui| {
        ui.spacing_mut().slider_width = 200.0;
        rows(ui);
    });
}

fn row(ui: &mut Ui, name: &str, field: impl Widget, tooltip: &str) {
    let label = ui.label(name);
    ui.add(field).labelled_by(label.id).on_hover_text(tooltip);
    ui.end_row();
}

fn size_row(ui: &mut Ui, size: &mut usize) {
    let slider = Slider::new(size, Board::MIN_SIZE..=Board::MAX_SIZE).step_by(2.0);
    row(ui, "Size", slider, "The number of rows and columns");
}

/// The dialog's two buttons. The main one closes it too.
fn buttons(ui: &mut Ui, label: &str, is_enabled: bool, confirm: impl FnOnce()) {
    button_row(ui, |ui| {
        if confirm_button(ui, label, is_enabled) {
            confirm();
            ui.close();
        }
        cancel_button(ui);
    });
}

pub(super) fn new_board_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    size: &mut usize,
    seed: &mut u32,
) {
    form(ui, |ui| {
        size_row(ui, size);
        row(ui, "Seed", DragValue::new(seed), SEED_TOOLTIP);
    });
    buttons(ui, "Create", true, || {
        cx.send(Command::NewBoard { size: *size, seed: (*seed).into() })
    });
}

pub(super) fn comparison_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    chosen: &mut ComparisonSettings,
) {
    let label = ui.label("Commands, one on each line");
    let field =
        TextEdit::multiline(&mut chosen.solvers).font(egui::TextStyle::Monospace).desired_rows(3);
    ui.add(field.desired_width(f32::INFINITY).margin(6)).labelled_by(label.id);
    ui.weak(
        "Such as python3 mine.py. It reads the contest's JSON and prints {\"ops\":[...]} lines, of \
         which the last in time counts. builtin is pushturn's own solver.",
    );
    form(ui, |ui| {
        size_row(ui, &mut chosen.size);
        row(
            ui,
            "Boards",
            DragValue::new(&mut chosen.count).range(1..=MAX_BOARDS),
            "Each solver gets the same",
        );
        row(ui, "First seed", DragValue::new(&mut chosen.first_seed), SEED_TOOLTIP);
        let time =
            DragValue::new(&mut chosen.seconds).range(Settings::SECONDS).speed(0.1).suffix(" s");
        row(ui, "Time", time, "For each solver and board");
    });
    buttons(ui, "Run", !chosen.solvers.trim().is_empty(), || {
        cx.configure(|settings| settings.comparison = chosen.clone());
        cx.send(Command::CompareSolvers { again: false });
    });
}

pub(super) fn animation_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, clip: &mut Clip) {
    let length = cx.workspace.view().map_or(0, |view| view.timeline().len()).max(1);
    let (mut first, mut last) = (clip.moves.start + 1, clip.moves.end);
    let usual = clip.speed(cx.workspace.game().frames_per_move);
    let mut speed = usual;
    form(ui, |ui| {
        let step = |value, range| DragValue::new(value).range(range).update_while_editing(false);
        row(ui, "First step", step(&mut first, 1..=length), "Counted from 1");
        row(ui, "Last step", step(&mut last, 1..=length), "It is shown too");
        let field = DragValue::new(&mut speed)
            .range(Clip::SPEEDS)
            .speed(0.1)
            .max_decimals(1)
            .suffix(" / s");
        row(ui, "Steps a second", field, "By default it takes at most 40 seconds");
    });
    *clip = Clip {
        moves: first.min(last) - 1..last.max(first),
        speed: Some(speed).filter(|&it| it != usual).or(clip.speed),
    };
    ui.weak(format!("It will take {:.0} s.", clip.moves.len() as f64 / speed));
    buttons(ui, "Export…", true, || cx.requests.push(UiRequest::ExportClip(clip.clone())));
}
