//! Notices: quiet ones in the status bar, urgent ones in a banner above the board.

use egui::{Frame, Label, Margin, RichText, Sides, Ui};

use crate::gui::exporting::Export;
use crate::gui::widgets::icons::Icon;
use crate::gui::widgets::style::{tone_color, tone_icon};
use crate::gui::widgets::{self, icon_button, primary_button};
use crate::gui::{Action, PanelContext};
use crate::language::{counted, translate};
use crate::workspace::{Command, Notice};

pub(super) fn bar_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, export: Option<&Export>) {
    let (workspace, palette) = (cx.workspace, cx.palette);
    let deadlock = workspace.shown_view().and_then(|view| view.overlays().deadlock.as_ref());
    let deadlock = deadlock.map(|deadlock| {
        Notice::error(tr!("Deadlock. {reason}.", reason = translate(deadlock.reason)))
    });
    let notice = workspace.notice().filter(|notice| !notice.is_urgent()).or(deadlock.as_ref());
    let message_ui = |ui: &mut Ui| match notice {
        Some(notice) => {
            let color = tone_color(palette, notice.tone);
            let icon =
                if workspace.is_seeking_hint() { Icon::Dots } else { tone_icon(notice.tone) };
            widgets::icon(ui, icon, color);
            ui.label(&notice.text);
        }
        None => {
            let place = workspace.document().and_then(|document| document.path());
            ui.weak(match (workspace.answer_file(), place) {
                (Some(answer), _) => tr!("Watching {file}", file = answer.display()),
                (None, Some(place)) => place.display().to_string(),
                (None, None) => tr!("F1 lists the keys").to_owned(),
            });
        }
    };
    let aside_ui = |ui: &mut Ui| {
        if let Some(export) = export {
            export.ui(ui);
        }
        let work =
            [(tr!("Generating"), workspace.generation()), (tr!("Analyzing"), workspace.grading())];
        if let Some((name, figure)) =
            work.into_iter().find_map(|(name, figure)| Some((name, figure?)))
        {
            let stop = icon_button(ui, Icon::Cross, tr!("Stop here"), 22.0, None);
            cx.wire(Action::Stop, stop);
            ui.label(format!("{name}: {figure}"));
        }
        library_ui(ui, cx);
    };
    Sides::new().height(24.0).shrink_left().truncate().show(ui, message_ui, aside_ui);
}

/// Silent while the library does its work.
fn library_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let workspace = cx.workspace;
    match workspace.transfer().map(|transfer| transfer.imported()) {
        Some(Some(puzzles)) => {
            let stop = icon_button(ui, Icon::Cross, tr!("Stop the import"), 22.0, None);
            if stop.on_hover_text(tr!("Stop the import")).clicked() {
                cx.send(Command::StopImport);
            }
            ui.label(tr!("Importing: {puzzles}", puzzles = counted(puzzles, "puzzle")));
        }
        Some(None) => _ = ui.label(tr!("Exporting the library…")),
        None => {}
    }
    if let Some(failure) = workspace.library_failure() {
        ui.colored_label(cx.palette.bad, tr!("Not storing")).on_hover_text(failure.to_string());
    }
    if let (Some(document), count @ 1..) = (workspace.document(), workspace.unsaved_count()) {
        ui.weak(document.unsaved_text(count));
    }
}

pub(super) fn banner_ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(notice) = cx.workspace.notice().filter(|notice| notice.is_urgent()) else { return };
    let color = tone_color(cx.palette, notice.tone);
    let top = if cx.workspace.document().is_some() { 0 } else { 12 };
    let frame = Frame::new()
        .fill(cx.palette.wash(color))
        .stroke((1.0, color.gamma_multiply(0.5)))
        .corner_radius(8)
        .inner_margin(Margin::symmetric(10, 6))
        .outer_margin(Margin { left: 16, right: 16, top, bottom: 4 });
    frame.show(ui, |ui| {
        let message_ui = |ui: &mut Ui| {
            widgets::icon(ui, tone_icon(notice.tone), color);
            ui.add(Label::new(RichText::new(&notice.text)).wrap());
        };
        Sides::new().shrink_left().wrap().show(ui, message_ui, |ui| {
            let dismiss = icon_button(ui, Icon::Cross, tr!("Dismiss"), 24.0, None);
            if dismiss.on_hover_text(tr!("Dismiss")).clicked() {
                cx.send(Command::Dismiss);
            }
            if let Some((label, command)) = &notice.offer
                && ui.add(primary_button(ui, label).fill(color)).clicked()
            {
                cx.send(Command::Dismiss);
                cx.send(Command::clone(command));
            }
        });
    });
}
