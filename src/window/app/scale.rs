//! Keeps the window within its screen, and the panels within the window.

use crate::window::session::Settings;
use egui::{Context, Vec2, ViewportBuilder, ViewportCommand, vec2};

/// The points that the panels need. A window with fewer zooms out.
pub const SMALLEST_LAYOUT: Vec2 = vec2(800.0, 480.0);
/// What a title bar and a task bar take of a screen, in logical pixels.
const DESKTOP_MARGIN: Vec2 = vec2(0.0, 80.0);
/// Wayland tells the screen and its scale only after a few frames.
const OPENING_FRAMES: u64 = 10;
/// How long the desktop may take to maximise a window.
const DESKTOP_SECONDS: f64 = 0.5;

/// In logical pixels, which the system's scale enlarges and the zoom does not.
pub fn smallest_window() -> Vec2 {
    SMALLEST_LAYOUT * *Settings::INTERFACE_ZOOMS.start()
}

/// In logical pixels.
pub fn window_size(context: &Context) -> Vec2 {
    (context.content_rect().size() * context.zoom_factor()).round()
}

/// eframe has cut a `wanted` size down to the whole screen, which leaves no room for a title bar.
pub fn leave_margin(viewport: ViewportBuilder, wanted: Vec2) -> ViewportBuilder {
    match viewport.inner_size.filter(|size| size.y < wanted.y) {
        Some(size) => viewport.with_inner_size(size - DESKTOP_MARGIN),
        None => viewport,
    }
}

/// Maximises a new window whose wanted size would not fit, since only the desktop knows how much
/// room it has. Where the desktop declines, it resizes the window.
#[derive(Default)]
pub struct ScreenFit {
    stage: Stage,
    last_zoom: Option<f32>,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Opening,
    /// Since this time.
    Maximising(f64),
    Done,
}

impl ScreenFit {
    pub fn advance(&mut self, context: &Context, wanted: Vec2) {
        let zoom = context.zoom_factor();
        // In the first frame of a new zoom, the screen is still measured in the old one.
        if self.stage == Stage::Done || self.last_zoom.replace(zoom).is_some_and(|it| it != zoom) {
            return;
        }
        let (viewport, now) = context.input(|input| (input.viewport().clone(), input.time));
        let Some(screen) = viewport.monitor_size else { return };
        let fitting = wanted.min((screen * zoom).round() - DESKTOP_MARGIN);
        self.stage = match self.stage {
            _ if viewport.maximized == Some(true) => Stage::Done,
            Stage::Opening if context.cumulative_frame_nr() > OPENING_FRAMES => Stage::Done,
            Stage::Opening if fitting != wanted => {
                // A narrow window was put beside another window on purpose.
                if wanted.x > 0.6 * screen.x * zoom {
                    context.send_viewport_cmd(ViewportCommand::Maximized(true));
                }
                context.request_repaint();
                Stage::Maximising(now)
            }
            Stage::Maximising(since) if now < since + DESKTOP_SECONDS => {
                return context.request_repaint_after_secs(DESKTOP_SECONDS as f32);
            }
            Stage::Maximising(_) => {
                context.send_viewport_cmd(ViewportCommand::InnerSize(fitting / zoom));
                Stage::Done
            }
            stage => stage,
        };
    }
}

/// The largest zoom at which the panels fit. It goes in steps, as each needs its text drawn anew.
pub fn largest_zoom(context: &Context) -> f32 {
    let fitting =
        ((window_size(context) / SMALLEST_LAYOUT).min_elem() * 20.0 + 0.01).floor() / 20.0;
    fitting.clamp(*Settings::INTERFACE_ZOOMS.start(), *Settings::INTERFACE_ZOOMS.end())
}

/// The zoom that is `tenths` from the one in force.
pub fn stepped_zoom(context: &Context, tenths: f32) -> f32 {
    let zoom = (context.zoom_factor() * 10.0 + tenths).round() / 10.0;
    zoom.clamp(*Settings::INTERFACE_ZOOMS.start(), largest_zoom(context))
}
