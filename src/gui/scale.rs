//! Keeps the window within its screen, and the panels within the window.

use egui::{Context, Vec2, ViewportCommand, vec2};

use crate::workspace::Settings;

/// The points that the panels need. A window with fewer zooms out.
pub(super) const SMALLEST_LAYOUT: Vec2 = vec2(800.0, 480.0);
/// What a title bar and a task bar take of a screen, in logical pixels.
const DESKTOP_MARGIN: Vec2 = vec2(0.0, 80.0);
/// Wayland tells the screen and its scale only after a few frames.
const OPENING_FRAMES: u64 = 10;

/// In logical pixels, which the system's scale enlarges and the zoom does not.
pub(super) fn smallest_window() -> Vec2 {
    SMALLEST_LAYOUT * *Settings::INTERFACE_ZOOMS.start()
}

/// In logical pixels.
pub(super) fn window_size(context: &Context) -> Vec2 {
    (context.content_rect().size() * context.zoom_factor()).round()
}

/// Maximises a new window that is too large, since only the desktop knows how much room it has.
pub(super) fn fit_window(context: &Context) {
    let (viewport, zoom) = (context.input(|it| it.viewport().clone()), context.zoom_factor());
    let Some(screen) = viewport.monitor_size else { return };
    let (size, room) = (window_size(context), (screen * zoom).round() - DESKTOP_MARGIN);
    let is_opening = context.cumulative_frame_nr() < OPENING_FRAMES;
    if is_opening && size.min(room) != size && viewport.maximized != Some(true) {
        context.send_viewport_cmd(ViewportCommand::InnerSize(size.min(room) / zoom));
        context.send_viewport_cmd(ViewportCommand::Maximized(true));
    }
}

/// The largest zoom at which the panels fit. It goes in steps, as each needs its text drawn anew.
pub(super) fn largest_zoom(context: &Context) -> f32 {
    let fitting =
        ((window_size(context) / SMALLEST_LAYOUT).min_elem() * 20.0 + 0.01).floor() / 20.0;
    fitting.clamp(*Settings::INTERFACE_ZOOMS.start(), *Settings::INTERFACE_ZOOMS.end())
}

/// The zoom that is `tenths` from the one in force.
pub(super) fn stepped_zoom(context: &Context, tenths: f32) -> f32 {
    let zoom = (context.zoom_factor() * 10.0 + tenths).round() / 10.0;
    zoom.clamp(*Settings::INTERFACE_ZOOMS.start(), largest_zoom(context))
}
