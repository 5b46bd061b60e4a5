//! An urgent notice. It floats over the foot of the side panel, so that it neither moves the board
//! nor hides it.

use egui::{
    Align2, Area, Button, Color32, Frame, Id, Label, Margin, RichText, ScrollArea, Sides, Ui, vec2,
};

use super::{PanelContext, replay_bar};
use crate::window::session::{Notice, Request, Tone};
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, STATUS_HEIGHT, primary_button};

/// Between it and the window's edge, and between its own edge and its content.
const MARGIN: i8 = 8;

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(notice) = cx.session.notice.as_ref().filter(|notice| notice.is_urgent()) else {
        return;
    };
    let context = ui.ctx();
    // A plain notice is urgent only for what it offers.
    let is_plain = notice.tone == Tone::Plain;
    let color = if is_plain { cx.palette.accent } else { tone_color(cx.palette, notice.tone) };
    let frame = Frame::popup(ui.style())
        .fill(cx.palette.panel.lerp_to_gamma(color, 0.16))
        .stroke((1.0, color))
        .inner_margin(Margin::same(MARGIN));
    let offset = vec2(MARGIN.into(), STATUS_HEIGHT + replay_bar::height(context));
    let width = widgets::side_panel_widths(context).1 - 4.0 * f32::from(MARGIN) - 2.0;
    Area::new(Id::unique("banner")).anchor(Align2::RIGHT_BOTTOM, -offset).show(context, |ui| {
        frame.show(ui, |ui| {
            ui.set_width(width);
            content_ui(ui, cx, notice, color);
        });
    });
}

fn content_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, notice: &Notice, color: Color32) {
    let tallest = ui.ctx().content_rect().height() / 2.0;
    let text = ScrollArea::vertical().max_height(tallest).min_scrolled_height(tallest);
    text.show(ui, |ui| {
        ui.horizontal_top(|ui| {
            widgets::icon(ui, tone_icon(notice.tone), color);
            ui.add(Label::new(RichText::new(&notice.text)).wrap());
        });
    });
    Sides::new().show(
        ui,
        |_| {},
        |ui| {
            if let Some((label, request)) = &notice.offer
                && ui.add(primary_button(ui, label).fill(color)).clicked()
            {
                cx.send(Request::Dismiss);
                cx.send(Request::clone(request));
            }
            if ui.add(Button::new(tr!("Dismiss")).frame_when_inactive(false)).clicked() {
                cx.send(Request::Dismiss);
            }
        },
    );
}
