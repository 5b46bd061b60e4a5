//! Gives egui's own widgets the palette's colours and the window's sizes.

use egui::style::HandleShape;
use egui::{
    Color32, Context, FontId, Margin, Shadow, Stroke, Style, TextStyle, ThemePreference, vec2,
};
use engine::Credit;

use super::icons::Icon;
use crate::draw::{Palette, strong_font};
use crate::window::session::{Theme, Tone};

pub const RADIUS: u8 = 6;

pub fn install(context: &Context) {
    context.all_styles_mut(|style| {
        measure(style);
        color(style, Palette::new(style.visuals.dark_mode));
    });
}

pub fn preference(theme: Theme) -> ThemePreference {
    match theme {
        Theme::System => ThemePreference::System,
        Theme::Light => ThemePreference::Light,
        Theme::Dark => ThemePreference::Dark,
    }
}

pub fn tone_color(palette: &Palette, tone: Tone) -> Color32 {
    match tone {
        Tone::Plain => palette.weak_text,
        Tone::Success => palette.good,
        Tone::Warning => palette.warning,
        Tone::Error => palette.bad,
    }
}

fn measure(style: &mut Style) {
    style.text_styles.extend([
        (TextStyle::Small, FontId::proportional(11.5)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, strong_font(18.0)),
        (TextStyle::Monospace, FontId::monospace(12.5)),
    ]);
    style.interaction.selectable_labels = false;
    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 6.0);
    spacing.button_padding = vec2(10.0, 4.0);
    spacing.interact_size = vec2(40.0, 26.0);
    spacing.menu_margin = Margin::same(6);
    spacing.slider_rail_height = 4.0;
    spacing.icon_width = 16.0;
    spacing.icon_spacing = 6.0;
    spacing.combo_height = 320.0;
    spacing.tooltip_width = 380.0;
}

fn color(style: &mut Style, palette: &Palette) {
    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, palette.border);
    let shadow =
        Shadow { offset: [0, 6], blur: 20, spread: 0, color: palette.shadow.gamma_multiply(0.6) };
    (visuals.panel_fill, visuals.window_fill) = (palette.panel, palette.panel);
    (visuals.window_stroke, visuals.window_shadow, visuals.popup_shadow) = (border, shadow, shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) = (12.into(), 8.into());
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (palette.backdrop, palette.backdrop);
    (visuals.warn_fg_color, visuals.error_fg_color) = (palette.warning, palette.bad);
    visuals.weak_text_color = Some(palette.weak_text);
    visuals.hyperlink_color = palette.accent;
    visuals.selection.bg_fill = palette.panel.lerp_to_gamma(palette.accent, 0.2);
    visuals.selection.stroke = Stroke::new(1.0, palette.accent);
    visuals.handle_shape = HandleShape::Circle;
    // A blinking cursor would keep an idle window repainting.
    visuals.text_cursor.blink = false;
    visuals.text_cursor.stroke.color = palette.accent;

    let widgets = &mut visuals.widgets;
    for (widget, lift, outline) in [
        (&mut widgets.noninteractive, 0.0, border),
        (&mut widgets.inactive, 0.0, Stroke::NONE),
        (&mut widgets.hovered, 0.08, Stroke::NONE),
        (&mut widgets.open, 0.08, Stroke::NONE),
        (&mut widgets.active, 0.14, Stroke::new(1.0, palette.accent)),
    ] {
        widget.weak_bg_fill = palette.control.lerp_to_gamma(palette.text, lift);
        widget.bg_fill = palette.control.lerp_to_gamma(palette.text, lift + 0.06);
        (widget.bg_stroke, widget.fg_stroke) = (outline, Stroke::new(1.4, palette.text));
        (widget.corner_radius, widget.expansion) = (RADIUS.into(), 0.0);
    }
}

pub fn tone_icon(tone: Tone) -> Icon {
    match tone {
        Tone::Plain => Icon::Ring,
        Tone::Success => Icon::Check,
        Tone::Warning | Tone::Error => Icon::Alert,
    }
}

/// The sign for who made a solution.
pub fn credit_mark(palette: &Palette, credit: Credit) -> (Icon, Color32) {
    match credit {
        Credit::Player | Credit::PlayerWithHelp => (Icon::Medal, palette.good),
        Credit::Unknown => (Icon::Check, palette.good),
        Credit::Solver => (Icon::Bolt, palette.accent),
    }
}
