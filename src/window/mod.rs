//! The window. `app` owns the screens, and each screen has its own state, commands and panels. A
//! screen is handed the `session`, and asks for anything else by a `request`.

#[macro_use]
mod text;

mod action;
mod app;
mod compare;
mod editor;
mod files;
mod games;
mod levels;
mod match_day;
mod panels;
mod play;
mod samples;
mod session;
mod shelf;
mod study;
#[cfg(test)]
mod tests;
mod widgets;

use std::io::IsTerminal;
use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

pub(crate) use app::Launch;

use crate::library::Library;
use crate::task::panic_text;
use crate::window::text::sentence;
use app::{App, Platform, scale};
use session::Settings;

/// Opens the window and returns when it is closed, or with the reason why it could not open.
pub(crate) fn run(launch: Launch, library: Option<PathBuf>) -> Result<(), String> {
    let settings_path = Settings::usual_path();
    let settings = settings_path.as_deref().map(Settings::load).unwrap_or_default();
    let icon = eframe::icon_data::from_png_bytes(include_bytes!("../../assets/pushturn.png"));
    let size = scale::smallest_window().max(settings.window_size.into());
    let viewport = egui::ViewportBuilder::default()
        .with_app_id("pushturn")
        .with_icon(icon.unwrap_or_default())
        .with_inner_size(size)
        .with_min_inner_size(scale::smallest_window())
        .with_drag_and_drop(true);
    let options = eframe::NativeOptions {
        viewport,
        window_builder: Some(Box::new(move |viewport| scale::leave_margin(viewport, size))),
        // The default menu's Quit takes Cmd+Q and ends the program without asking the window.
        #[cfg(target_os = "macos")]
        event_loop_builder: Some(Box::new(|builder| {
            winit::platform::macos::EventLoopBuilderExtMacOS::with_default_menu(builder, false);
        })),
        dithering: false,
        ..Default::default()
    };

    // A missing system library makes the window system panic. So a panic before the window is open
    // is reported as an ordinary error, with no trace.
    let is_open = Arc::new(AtomicBool::new(false));
    let (usual_hook, hook_is_open) = (panic::take_hook(), Arc::clone(&is_open));
    // Once Windows has let go of the console, its handle may come to stand for some file.
    let keeps_stderr = !(cfg!(windows) && std::io::stderr().is_terminal());
    panic::set_hook(Box::new(move |info| {
        if hook_is_open.load(Relaxed) && keeps_stderr {
            usual_hook(info);
        }
    }));
    let create: eframe::AppCreator<'_> = Box::new(|creation| {
        is_open.store(true, Relaxed);
        let display = creation.display_handle().map(|handle| handle.as_raw());
        let platform = Platform {
            settings_path,
            library_path: Library::chosen_path(library),
            file_dialog: Some(rfd::FileDialog::new().set_parent(creation)),
            // winit does not pass them on under Wayland.
            accepts_drops: !matches!(display, Ok(RawDisplayHandle::Wayland(_))),
            locales: sys_locale::get_locales().collect(),
        };
        let app = App::new(&creation.egui_ctx, platform, settings, launch);
        // A console that was made for a double click closes once the program lets go of it.
        #[cfg(windows)]
        winsafe::FreeConsole().ok();
        Ok(Box::new(app))
    });
    let run = AssertUnwindSafe(|| eframe::run_native("pushturn", options, create));
    let cause = match panic::catch_unwind(run) {
        Ok(Ok(())) => return Ok(()),
        Ok(Err(eframe::Error::NoGlutinConfigs(..))) => {
            "the graphics driver offers no way to draw it".to_owned()
        }
        Ok(Err(error)) => error.to_string(),
        Err(payload) => panic_text(&*payload),
    };
    let reason =
        if is_open.load(Relaxed) { format!("the window failed: {cause}") } else { advice(&cause) };
    // After a double click there is no console in which to read it.
    if cfg!(windows) {
        let dialog = rfd::MessageDialog::new().set_level(rfd::MessageLevel::Error);
        dialog.set_title("pushturn").set_description(sentence(&reason)).show();
    }
    Err(reason)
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
