//! The dialogs that ask for a few settings before something starts.

use std::num::NonZeroUsize;

use egui::{DragValue, Grid, Slider, TextEdit, Ui, Widget};

use crate::comparison::MAX_BOARDS;
use crate::export::Clip;
use crate::gui::widgets::{self, button_row, cancel_button, confirm_button};
use crate::gui::{PanelContext, UiRequest};
use crate::language::translate;
use crate::reading::sentence;
use crate::rotation::Board;
use crate::sokoban::design::generator::{BOXES, MAX_COUNT, Recipe, SIZES};
use crate::sokoban::format::Caption;
use crate::workspace::{
    Command, ComparisonSettings, Credentials, LevelOrder, MatchSettings, Revision,
};

const SEED_TOOLTIP: &str = msg!("The same size and seed always give the same board");

fn form(ui: &mut Ui, rows: impl FnOnce(&mut Ui)) {
    Grid::new("form").num_columns(2).min_col_width(90.0).spacing([16.0, 10.0]).show(ui, |ui| {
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
    row(ui, tr!("Size"), slider, tr!("The number of rows and columns"));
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
        row(ui, tr!("Seed"), DragValue::new(seed), translate(SEED_TOOLTIP));
    });
    buttons(ui, tr!("Create"), true, || {
        cx.send(Command::NewBoard { size: *size, seed: (*seed).into() })
    });
}

pub(super) fn generator_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, order: &mut LevelOrder) {
    let mut count = order.count.get();
    form(ui, |ui| {
        row(ui, tr!("Boxes"), Slider::new(&mut order.boxes, BOXES), tr!("In each level"));
        row(
            ui,
            tr!("Size"),
            Slider::new(&mut order.size, SIZES),
            tr!("The most rows and columns, with the walls"),
        );
        row(
            ui,
            tr!("Levels"),
            DragValue::new(&mut count).range(1..=MAX_COUNT),
            tr!("No two are the same"),
        );
        row(
            ui,
            tr!("Seed"),
            DragValue::new(&mut order.seed),
            tr!("It gives the same levels again, if the time is enough"),
        );
        let time = widgets::time_field(&mut order.seconds);
        row(ui, tr!("Time"), time, tr!("The most for all the levels together"));
    });
    order.count = NonZeroUsize::new(count).unwrap_or(order.count);
    let fault = Recipe::new(order.boxes, order.size).err();
    if let Some(fault) = &fault {
        ui.colored_label(cx.palette.bad, sentence(fault));
    }
    buttons(ui, tr!("Generate"), fault.is_none(), || cx.send(Command::Generate(*order)));
}

pub(super) fn captions_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, captions: &mut [Caption; 2]) {
    // An archive has no place for words about itself.
    let is_archive = cx.workspace.document().is_some_and(|it| it.collection().is_archive);
    ui.columns(2, |columns| {
        if is_archive {
            columns[0].disable();
        }
        for ((ui, caption), name) in
            columns.iter_mut().zip(&mut *captions).zip([tr!("Collection"), tr!("Level")])
        {
            widgets::section(ui, name, |_| {});
            for (key, text) in
                [(tr!("title"), &mut caption.title), (tr!("author"), &mut caption.author)]
            {
                let field =
                    TextEdit::singleline(text.get_or_insert_default()).hint_text(sentence(key));
                ui.add(field.desired_width(f32::INFINITY).margin(6))
                    .accessible_name(format!("{name} {key}"));
            }
            egui::ScrollArea::vertical().id_salt(name).max_height(150.0).show(ui, |ui| {
                let field =
                    TextEdit::multiline(&mut caption.notes).hint_text(tr!("Notes")).desired_rows(7);
                ui.add(field.desired_width(f32::INFINITY).margin(6))
                    .accessible_name(format!("{name} {}", tr!("notes")));
            });
        }
    });
    buttons(ui, tr!("Done"), true, || {
        cx.send(Command::Revise(Revision::Describe(captions.clone().into())))
    });
}

pub(super) fn comparison_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    chosen: &mut ComparisonSettings,
) {
    let label = ui.label(tr!("Commands, one on each line"));
    let field =
        TextEdit::multiline(&mut chosen.solvers).font(egui::TextStyle::Monospace).desired_rows(3);
    ui.add(field.desired_width(f32::INFINITY).margin(6)).labelled_by(label.id);
    ui.weak(tr!(
        "Such as python3 mine.py. It reads the contest's JSON and prints {\"ops\":[...]} lines, of \
         which the last in time counts. builtin is pushturn's own solver."
    ));
    form(ui, |ui| {
        size_row(ui, &mut chosen.size);
        row(
            ui,
            tr!("Boards"),
            DragValue::new(&mut chosen.count).range(1..=MAX_BOARDS),
            tr!("Each solver gets the same"),
        );
        row(ui, tr!("First seed"), DragValue::new(&mut chosen.first_seed), translate(SEED_TOOLTIP));
        let time = widgets::time_field(&mut chosen.seconds);
        row(ui, tr!("Time"), time, tr!("For each solver and board"));
    });
    buttons(ui, tr!("Run"), !chosen.solvers.trim().is_empty(), || {
        cx.configure(|settings| settings.comparison = chosen.clone());
        cx.send(Command::CompareSolvers { again: false });
    });
}

pub(super) fn match_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    given: &mut Credentials,
    chosen: &mut MatchSettings,
) {
    fn text<'a>(text: &'a mut String, hint: &str) -> TextEdit<'a> {
        TextEdit::singleline(text).hint_text(hint).desired_width(f32::INFINITY).margin(6)
    }
    let is_plain = chosen.solves
        && chosen.repeats
        && [&chosen.command, &chosen.relay, &given.question].iter().all(|it| it.is_empty());
    let height = ui.ctx().content_rect().height() - 190.0;
    egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(480.0)).show(
        ui,
        |ui| {
            form(ui, |ui| {
                row(
                    ui,
                    tr!("Server"),
                    text(&mut given.url, "http://host:port/"),
                    tr!("The contest's, or your team's relay"),
                );
                row(
                    ui,
                    tr!("Token"),
                    text(&mut given.token, "").password(true),
                    tr!("It goes to this server alone, and is never saved"),
                );
                let length = widgets::time_field(&mut chosen.seconds);
                row(ui, tr!("Length"), length, tr!("Of the match, which the server does not tell"));
            });
            egui::CollapsingHeader::new(tr!("Team and protocol"))
                .default_open(!is_plain)
                .show_unindented(ui, |ui| {
                    form(ui, |ui| {
                        row(
                            ui,
                            tr!("Own solver"),
                            text(&mut chosen.command, "python3 mine.py"),
                            tr!("A command whose answers are submitted too"),
                        );
                        row(
                            ui,
                            tr!("Relay at"),
                            text(&mut chosen.relay, "0.0.0.0:9000"),
                            tr!(
                                "Team-mates play against this address, and only this window submits"
                            ),
                        );
                        row(
                            ui,
                            tr!("Relay token"),
                            text(&mut given.relay_token, "").password(true),
                            tr!("What team-mates give as their token"),
                        );
                        row(
                            ui,
                            tr!("Question"),
                            text(&mut given.question, tr!("Vietnam only")),
                            tr!("Its ID, in the Vietnamese protocol"),
                        );
                    });
                    ui.checkbox(&mut chosen.solves, tr!("Run pushturn's solver"));
                    ui.checkbox(
                        &mut chosen.repeats,
                        tr!("Send the best answer again near the end"),
                    )
                    .on_hover_text(tr!("Safer, but its later time loses a tie"));
                });
        },
    );
    let has_server = !given.url.trim().is_empty();
    button_row(ui, |ui| {
        let play = confirm_button(ui, tr!("Play it"), has_server);
        cancel_button(ui);
        let fetch = ui.add_enabled(has_server, egui::Button::new(tr!("Only fetch")));
        let fetch = fetch.on_hover_text(tr!("Open the board, and submit by hand")).clicked();
        let rehearse = ui
            .button(tr!("Rehearse"))
            .on_hover_text(tr!("Against a built-in practice server"))
            .clicked();
        let commands =
            [(play, Command::PlayMatch), (fetch, Command::Fetch), (rehearse, Command::Rehearse)];
        if let Some((_, command)) = commands.into_iter().find(|(is_clicked, _)| *is_clicked) {
            cx.configure(|settings| settings.match_day = chosen.clone());
            cx.send(Command::NoteCredentials(given.clone()));
            cx.send(command);
            ui.close();
        }
    });
}

pub(super) fn animation_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, clip: &mut Clip) {
    let length = cx.workspace.view().map_or(0, |view| view.timeline().len()).max(1);
    let (mut first, mut last) = (clip.moves.start + 1, clip.moves.end);
    let usual = clip.speed(cx.workspace.game().frames_per_move);
    let mut speed = usual;
    form(ui, |ui| {
        let step = |value, range| DragValue::new(value).range(range).update_while_editing(false);
        row(ui, tr!("First step"), step(&mut first, 1..=length), tr!("Counted from 1"));
        row(ui, tr!("Last step"), step(&mut last, 1..=length), tr!("It is shown too"));
        let field = DragValue::new(&mut speed)
            .range(Clip::SPEEDS)
            .speed(0.1)
            .max_decimals(1)
            .suffix(tr!(" / s"));
        row(ui, tr!("Steps a second"), field, tr!("By default it takes at most 40 seconds"));
    });
    *clip = Clip {
        moves: first.min(last) - 1..last.max(first),
        speed: Some(speed).filter(|&it| it != usual).or(clip.speed),
    };
    ui.weak(tr!(
        "It will take {seconds} s.",
        seconds = format!("{:.0}", clip.moves.len() as f64 / speed)
    ));
    buttons(ui, tr!("Export…"), true, || cx.requests.push(UiRequest::ExportClip(clip.clone())));
}
