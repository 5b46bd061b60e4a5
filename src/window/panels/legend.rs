//! What the colours and the marks on the board mean.

use egui::{Color32, Label, Ui};

use crate::draw::Orientation;
use crate::window::panels::PanelContext;
use crate::window::session::{BoardView, ShownLine};
use crate::window::text::translate;
use crate::window::widgets::icons::Icon;
use crate::window::{games, widgets};

pub type Item = (Icon, Color32, &'static str);

pub fn items(cx: &PanelContext<'_>, view: &BoardView) -> Vec<Item> {
    let (palette, chosen) = (cx.palette, &cx.session.settings.overlays);
    let game = games::of(cx.session.kind());
    let colors = (game.colors)(palette).into_iter();
    let colors = colors.map(|(color, meaning)| (Icon::Square, color, meaning));
    if let Some(watched) = cx.watched {
        let heat =
            (Icon::Square, palette.corral.gamma_multiply(0.45), translate(game.heat_meaning));
        let deadlocks =
            (Icon::Disc, palette.bad, tr!("In a deadlock that it has learnt; point to see one"));
        return colors
            .chain([heat])
            .chain(watched.deadlocks.first().and(Some(deadlocks)))
            .collect();
    }
    let overlays = game.overlays.iter().filter(|it| chosen.contains(&it.overlay));
    let overlays = overlays.map(|it| (it.icon, (it.color)(palette), translate(it.meaning)));
    let start = (Icon::Frame, palette.loose_box, tr!("Pull a box to here"));
    let mistake = (Icon::Arrow, palette.bad, tr!("The push that lost the level"));
    let reach = (Icon::Disc, palette.player, tr!("The player can walk here"));
    let destination =
        (Icon::Square, palette.accent.gamma_multiply(0.4), tr!("The box can be sent here"));
    let turned = (Icon::Arrow, palette.weak_text, tr!("Turned view; the moves read as before"));
    let passing = [
        (view.line() == ShownLine::Reverse).then_some(start),
        view.losing_push().and(Some(mistake)),
        view.overlays().reach.first().and(Some(reach)),
        view.grabbed().and(Some(destination)),
        (view.orientation != Orientation::UPRIGHT).then_some(turned),
    ];
    colors.chain(overlays).chain(passing.into_iter().flatten()).collect()
}

pub fn ui(ui: &mut Ui, items: &[Item]) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.spacing_mut().item_spacing = egui::vec2(4.0, 2.0);
    ui.horizontal_wrapped(|ui| {
        for &(icon, color, meaning) in items {
            // An icon and its words stay on the same row.
            if ui.available_size_before_wrap().x < 22.0 + widgets::text_width(ui, meaning, 11.5) {
                ui.end_row();
            }
            widgets::icon(ui, icon, color);
            ui.add(Label::new(widgets::note(meaning)).extend());
            ui.add_space(10.0);
        }
    });
}
