//! The status bar: a quiet notice on the left, and the tasks on the right.

use egui::{Sides, Ui};
use engine::Figure;

use super::screens::Screens;
use crate::window::panels::PanelContext;
use crate::window::session::Notice;
use crate::window::text::{self, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, icon_button};

pub fn ui(ui: &mut Ui, cx: &PanelContext<'_>, screens: &Screens) {
    let (session, palette) = (cx.session, cx.palette);
    let deadlock = screens.shown_view().and_then(|view| view.overlays().deadlock.as_ref());
    let deadlock = deadlock.map(|deadlock| {
        Notice::error(tr!("Deadlock. {reason}.", reason = translate(deadlock.reason)))
    });
    let notice = session.notice.as_ref().filter(|notice| !notice.is_urgent()).or(deadlock.as_ref());
    let message_ui = |ui: &mut Ui| match notice {
        Some(notice) => {
            let color = tone_color(palette, notice.tone);
            let icon =
                if screens.play.is_seeking_hint() { Icon::Dots } else { tone_icon(notice.tone) };
            widgets::icon(ui, icon, color);
            ui.label(&notice.text);
        }
        None => {
            ui.weak(match (screens.files.answer_file(session), session.path()) {
                (Some(answer), _) => tr!("Watching {file}", file = answer.to_string_lossy()),
                (None, Some(path)) => path.display().to_string(),
                (None, None) => tr!("F1 lists the keys").to_owned(),
            });
        }
    };
    let aside_ui = |ui: &mut Ui| {
        for task in session.tasks.active() {
            let Some(label) = task.label() else { continue };
            if let Some(name) = label.stop
                && icon_button(ui, Icon::Cross, name, 22.0, None).on_hover_text(name).clicked()
            {
                task.cancel();
            }
            ui.label((label.text)(task.progress().headline.unwrap_or(Figure::new("", 0))));
        }
        if let Some(failure) = session.library.failure() {
            ui.colored_label(palette.bad, tr!("Not storing")).on_hover_text(text::of(failure));
        }
        if let (Some(document), count @ 1..) = (session.document(), session.unsaved_count()) {
            ui.weak(document.unsaved_text(count));
        }
    };
    Sides::new().height(24.0).shrink_left().truncate().show(ui, message_ui, aside_ui);
}
