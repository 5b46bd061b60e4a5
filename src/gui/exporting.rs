//! A picture or an animation that is being written in the background.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU8, Ordering::Relaxed};

use egui::Ui;

use super::widgets::icon_button;
use super::widgets::icons::Icon;
use crate::export::{self, Clip, ExportError, Look};
use crate::store::{Content, Destination};
use crate::timeline::Timeline;
use crate::workspace::{BackgroundTask, Notice, Waker};

pub(super) struct Export {
    task: BackgroundTask<Notice>,
    progress: Arc<ExportProgress>,
}

#[derive(Default)]
struct ExportProgress {
    percent: AtomicU8,
    is_stopped: AtomicBool,
}

pub(super) enum Format {
    Png,
    Svg,
    Gif(Clip),
}

impl Export {
    pub fn start(
        timeline: Timeline,
        path: PathBuf,
        format: Format,
        dark: bool,
        waker: &Waker,
    ) -> Self {
        let progress = Arc::<ExportProgress>::default();
        let shared = Arc::clone(&progress);
        let report = move |share: f32| {
            shared.percent.store((share * 100.0) as u8, Relaxed);
            !shared.is_stopped.load(Relaxed)
        };
        let task = BackgroundTask::start(waker, move || {
            let mut destination = Destination::new(&path);
            if let Err(error) = destination.check(Content::Picture(&[])) {
                return Notice::error(error);
            }
            let look = Look { size: Look::DEFAULT_SIZE, dark };
            let bytes = match format {
                Format::Png => export::png(&timeline, look),
                Format::Svg => Ok(export::svg(&timeline, look)),
                Format::Gif(Clip { moves, speed }) => {
                    // A search may have put a shorter solution on the board since it was chosen.
                    let moves = moves.start.min(timeline.len())..moves.end.min(timeline.len());
                    export::gif(timeline, look, &Clip { moves, speed }, report)
                }
            };
            match bytes.map(|bytes| destination.write(Content::Picture(&bytes))) {
                Ok(Ok(written)) => crate::workspace::saved_notice(
                    tr!("Exported {file}.", file = path.display()),
                    &written,
                ),
                Ok(Err(error)) => Notice::error(error),
                Err(ExportError::Stopped) => Notice::plain(tr!("The export was stopped.")),
                Err(error) => Notice::error(error),
            }
        });
        Self { task, progress }
    }

    pub fn finished(&self) -> Option<Notice> {
        Some(self.task.finished()?.unwrap_or_else(Notice::error))
    }

    /// Its part of the status bar, added from the right.
    pub fn ui(&self, ui: &mut Ui) {
        let stop = icon_button(ui, Icon::Cross, tr!("Stop the export"), 22.0, None);
        if stop.on_hover_text(tr!("Stop the export")).clicked() {
            self.progress.is_stopped.store(true, Relaxed);
        }
        ui.label(tr!("Exporting, {percent}%", percent = self.progress.percent.load(Relaxed)));
    }
}
