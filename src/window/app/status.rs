//! The status bar: a quiet notice on the left, and the board's legend and the tasks on the right.

use egui::{Label, Role, Sides, Ui, WidgetInfo};
use engine::Figure;

use super::screens::Screens;
use crate::window::action::Action;
use crate::window::panels::{PanelContext, legend};
use crate::window::session::{Notice, Page};
use crate::window::text::{self, translate};
use crate::window::widgets::icons::Icon;
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, STATUS_HEIGHT, icon_button, note, text_width};

/// The width, in points, that the legend leaves to the name of the file.
const ROOM_FOR_PATH: f32 = 160.0;

pub fn ui(ui: &mut Ui, cx: &PanelContext<'_>, screens: &Screens) {
    let (session, palette) = (cx.session, cx.palette);
    let shows_board = session.page == Page::Board && !screens.editor.is_open();
    let view = screens.shown_view().filter(|_| shows_board || screens.editor.is_open());
    let deadlock = view.and_then(|view| view.overlays().deadlock.as_ref());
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
                (None, None) => Action::Help.with_key(ui.ctx(), Action::Help.label()),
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
        if let Some(view) = view.filter(|_| shows_board) {
            let taken = notice.map_or(ROOM_FOR_PATH, |it| text_width(ui, &it.text, 13.0) + 32.0);
            legend_ui(ui, &legend::items(cx, view), ui.available_width() - taken);
        }
    };
    ui.spacing_mut().interact_size.y = 16.0;
    Sides::new()
        .height(STATUS_HEIGHT - 1.0)
        .shrink_left()
        .truncate()
        .show(ui, message_ui, aside_ui);
}

/// It is added from the right. An item whose words do not fit in `room` has them as a tooltip.
fn legend_ui(ui: &mut Ui, items: &[legend::Item], room: f32) {
    const GAP: f32 = 4.0;
    ui.spacing_mut().item_spacing.x = GAP;
    let mut spare = room - items.len() as f32 * (16.0 + GAP);
    for &(icon, color, meaning) in items.iter().rev() {
        let width = text_width(ui, meaning, 11.5) + 3.0 * GAP;
        let fits = width <= spare;
        if fits {
            spare -= width;
            ui.add(Label::new(note(meaning)).extend());
        }
        let icon = widgets::icon(ui, icon, color);
        if fits {
            ui.add_space(2.0 * GAP);
        } else {
            icon.widget_info(|| WidgetInfo::labeled(Role::Label, true, meaning));
            icon.on_hover_text(meaning);
        }
    }
}
