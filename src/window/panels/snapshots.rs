//! The snapshots of the puzzle on the board, of forward and of reverse play.

use egui::Ui;

use super::PanelContext;
use super::best::Figures;
use super::solutions::{self, list_ui, more_ui, titled_row};
use crate::library::ReverseSnapshot;
use crate::window::session::{BoardView, Named, SolutionCommand, UiRequest};
use crate::window::text::{counted, shown_name};
use crate::window::widgets::{self, icons::Icon};

/// A longer list scrolls.
const MAX_ROWS: f32 = 3.5;

/// The latest come first, and those of the way in which the user is playing before the others.
pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, view: &BoardView, figures: &mut Figures) {
    let Some(record) = cx.session.record() else { return };
    let forward: Vec<_> =
        cx.session.solutions().iter().rev().filter(|it| it.is_snapshot()).collect();
    let reverse: Vec<_> = record.record().reverse_snapshots.iter().rev().collect();
    let count = forward.len() + reverse.len();
    if count == 0 {
        return;
    }
    ui.add_space(6.0);
    widgets::section(ui, tr!("Snapshots"), |_| {});
    let first = if view.is_forward() { 0 } else { forward.len() };
    list_ui(ui, "snapshots", count, MAX_ROWS, |ui, row| {
        let index = (first + row) % count;
        match forward.get(index) {
            Some(snapshot) => solutions::row_ui(ui, cx, view, snapshot, figures),
            None => reverse_ui(ui, cx, view, reverse[index - forward.len()]),
        }
    });
}

fn reverse_ui(
    ui: &mut Ui,
    cx: &mut PanelContext<'_>,
    view: &BoardView,
    snapshot: &ReverseSnapshot,
) {
    let (mut state, moves) = (snapshot.ending.state.clone(), &snapshot.ending.moves);
    let pulls = moves.iter().filter(|&&step| view.puzzle().apply(&mut state, step) == Ok(true));
    let (moves, pulls) = (counted(moves.len(), "move"), counted(pulls.count(), "pull"));
    let length = tr!("{moves}, {pulls}", moves, pulls);
    let (title, note) = match snapshot.name.as_deref() {
        Some(name) => (shown_name(name).to_owned(), format!("{length} · {}", tr!("reverse play"))),
        None => (length, tr!("reverse play").to_owned()),
    };
    let row = titled_row(ui, (Icon::Back, cx.palette.weak_text), &title, &note, false);
    let row = row.on_hover_text(tr!("Click to play on from it"));
    if row.clicked() {
        cx.send(SolutionCommand::OpenReverse(snapshot.clone()));
    }
    more_ui(ui, &row, &title, None, |ui| {
        if ui.button(tr!("Name…")).clicked() {
            cx.send(UiRequest::AskForName(Named::ReverseSnapshot(snapshot.clone())));
        }
        if ui.button(tr!("Delete")).clicked() {
            cx.send(SolutionCommand::DeleteReverse(snapshot.clone()));
        }
    });
}
