//! An urgent notice, in a banner above the board.

use egui::{Frame, Label, Margin, RichText, Sides, Ui};

use super::PanelContext;
use crate::window::session::Request;
use crate::window::widgets::style::{tone_color, tone_icon};
use crate::window::widgets::{self, primary_button};

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>) {
    let Some(notice) = cx.session.notice.as_ref().filter(|notice| notice.is_urgent()) else {
        return;
    };
    let color = tone_color(cx.palette, notice.tone);
    let top = if cx.session.document().is_some() { 0 } else { 12 };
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
            if widgets::close_button(ui, tr!("Dismiss"), tr!("Dismiss")) {
                cx.send(Request::Dismiss);
            }
            if let Some((label, request)) = &notice.offer
                && ui.add(primary_button(ui, label).fill(color)).clicked()
            {
                cx.send(Request::Dismiss);
                cx.send(Request::clone(request));
            }
        });
    });
}
