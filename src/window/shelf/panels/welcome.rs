//! The first screen of a new user: ways to open a puzzle, and the samples.

use std::sync::LazyLock;

use egui::{
    Button, CursorIcon, Rect, RichText, Role, ScrollArea, Sense, StrokeKind, Ui, UiBuilder, Vec2,
    WidgetInfo, pos2, vec2,
};
use engine::{Collection, Kind, Puzzle};

use super::list;
use crate::draw::Marks;
use crate::window::action::Action;
use crate::window::games;
use crate::window::panels::PanelContext;
use crate::window::samples::SAMPLES;
use crate::window::session::{DocumentSource, Request};
use crate::window::text::translate;
use crate::window::widgets::{self, primary_button, strong};

const WIDEST: f32 = 1040.0;
const GAP: f32 = 12.0;

/// For each sample, its place in `SAMPLES` and the puzzle on its card.
static COVERS: LazyLock<Vec<(usize, Puzzle)>> = LazyLock::new(|| {
    SAMPLES.iter().enumerate().filter_map(|(index, it)| Some((index, cover(it.bytes)?))).collect()
});

pub fn ui(ui: &mut Ui, cx: &mut PanelContext<'_>, accepts_drops: bool) {
    ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        let side = ((ui.available_width() - WIDEST) / 2.0).max(28.0);
        let column = ui.available_rect_before_wrap().shrink2(vec2(side, 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            ui.add_space((column.height() * 0.04).max(16.0));
            introduction_ui(ui, cx, accepts_drops);
            for kind in Kind::ALL {
                samples_ui(ui, cx, kind);
            }
            ui.add_space(20.0);
        });
    });
}

fn samples_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, kind: Kind) {
    let covers: Vec<_> = COVERS.iter().filter(|(_, cover)| cover.kind() == kind).collect();
    let (title, narrowest) = (translate(games::of(kind).motto), games::of(kind).card_width);
    let fitting = ((ui.available_width() + GAP) / (narrowest + GAP)) as usize;
    let columns = fitting.min(covers.len().max(3)).max(1);
    let width = ((ui.available_width() + GAP) / columns as f32 - GAP).floor();
    ui.add_space(14.0);
    widgets::section(ui, title, |_| {});
    for row in covers.chunks(columns) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = GAP;
            for (index, cover) in row {
                card_ui(ui, cx, *index, cover, vec2(width, 172.0));
            }
        });
        ui.add_space(GAP - ui.spacing().item_spacing.y);
    }
}

fn cover(bytes: &[u8]) -> Option<Puzzle> {
    Collection::read(bytes).ok()?.entries.into_iter().next()?.puzzle.ok()
}

fn introduction_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, accepts_drops: bool) {
    ui.label(strong("pushturn", 30.0));
    let pitch = match accepts_drops {
        true => tr!(
            "Pick a sample to play it or see it solved. Or open, drop or paste a puzzle of your own."
        ),
        false => {
            tr!("Pick a sample to play it or see it solved. Or open or paste a puzzle of your own.")
        }
    };
    ui.label(RichText::new(pitch).size(14.5).weak());
    ui.add_space(8.0);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding = vec2(14.0, 7.0);
        let open = primary_button(ui, Action::Open.label()).stroke((1.0, cx.palette.accent));
        cx.add_for(ui, Action::Open, open);
        let palette = cx.palette;
        let button = |label| Button::new(label).fill(palette.panel).stroke((1.0, palette.border));
        list::import_ui(ui, cx, button(tr!("Import…")));
        for action in [Action::NewBoard, Action::PlayMatch] {
            cx.add_for(ui, action, button(action.label()));
        }
    });
    let recent = &cx.session.settings.recent_files;
    if !recent.is_empty() {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = 14.0;
            ui.weak(tr!("Recent"));
            for path in recent.iter().take(5) {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.link(name).on_hover_text(path.to_string_lossy()).clicked() {
                    cx.send(Request::Open(DocumentSource::File(path.clone())));
                }
            }
        });
    }
}

fn card_ui(ui: &mut Ui, cx: &mut PanelContext<'_>, index: usize, cover: &Puzzle, size: Vec2) {
    let (palette, sample) = (cx.palette, &SAMPLES[index]);
    let (name, summary) = (translate(sample.name), translate(sample.summary));
    let (rect, response) = ui.allocate_exact_size(size, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    let is_lit = response.hovered() || response.has_focus();
    let border = if is_lit { palette.accent } else { palette.border };
    ui.painter().rect(rect, 10, palette.panel, (1.0, border), StrokeKind::Inside);

    let inside = rect.shrink(12.0);
    let picture = Rect::from_min_max(inside.min, pos2(inside.max.x, inside.max.y - 42.0));
    // The tint gives a face to boards whose numbers are too small to show.
    let mut marks = Marks::default();
    marks.rotation.tint = true;
    widgets::paint_puzzle(ui, picture, cover, &marks);
    let words = inside.with_min_y(inside.max.y - 33.0);
    widgets::title_and_note(ui, words, 13.5, name, summary);
    if response.on_hover_cursor(CursorIcon::PointingHand).on_hover_text(summary).clicked() {
        cx.send(Request::OpenSample(index));
    }
}
