//! The window. Each panel reads the workspace and asks for changes through its context; none
//! changes the workspace itself.

mod action;
mod app;
mod context;
mod dialogs;
mod exporting;
mod games;
mod input;
mod launch;
mod panels;
#[cfg(test)]
mod tests;
mod widgets;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

pub(crate) use launch::Launch;

use crate::job::panic_text;
use crate::library::Library;
use crate::workspace::Settings;
use action::Action;
use app::{App, Platform};
use context::{PanelContext, UiRequest};

/// Opens the window and returns when it is closed, or with the reason why it could not open.
pub(crate) fn run(launch: Launch, library: Option<PathBuf>) -> Result<(), String> {
    let platform = Platform {
        settings_path: Settings::usual_path(),
        library_path: Library::chosen_path(library),
        has_file_dialogs: true,
    };
    let settings = platform.settings_path.as_deref().map(Settings::load).unwrap_or_default();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/pushturn.png"));
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("pushturn")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size(
            egui::Vec2::from(settings.window_size).max(Settings::SMALLEST_WINDOW.into()),
        )
        .with_min_inner_size(Settings::SMALLEST_WINDOW)
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions { viewport, dithering: false, ..Default::default() };

    // A missing system library makes the window system panic. Until the window is open, a panic
    // is therefore news about the computer, to be told plainly.
    let is_open = Arc::new(AtomicBool::new(false));
    let (usual_hook, hook_is_open) = (panic::take_hook(), Arc::clone(&is_open));
    panic::set_hook(Box::new(move |info| {
        if hook_is_open.load(Relaxed) {
            usual_hook(info);
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        is_open.store(true, Relaxed);
        Ok(Box::new(App::new(&creation.egui_ctx, platform, settings, launch)))
    });
    let run = AssertUnwindSafe(|| eframe::run_native("pushturn", options, create));
    let cause = match panic::catch_unwind(run) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(error)) => error.to_string(),
        Err(payload) => panic_text(&*payload),
    };
    Err(if is_open.load(Relaxed) { format!("the window failed: {cause}") } else { advice(&cause) })
}

fn advice(cause: &str) -> String {
    // The window system names a line of its own source before the cause.
    let cause = cause
        .split_once(".rs:")
        .and_then(|(_, rest)| rest.split_once(": "))
        .map_or(cause, |split| split.1);
    let is_unset = |name| std::env::var_os(name).is_none_or(|value| value.is_empty());
    if !cfg!(target_os = "linux") {
        format!("cannot open the window, which needs OpenGL 2: {cause}")
    } else if is_unset("DISPLAY") && is_unset("WAYLAND_DISPLAY") {
        "cannot open the window: there is no display; pushturn --help lists what works without one"
            .to_owned()
    } else {
        format!(
            "cannot open the window: {cause}\nIt needs a running display, OpenGL and, under X11, \
             libxkbcommon-x11, libXcursor, libXi and libX11-xcb."
        )
    }
}
