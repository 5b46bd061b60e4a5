//! A running search on standard error: as a bar for people, or as JSON lines for scripts.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use engine::{Describe, Monitor, Progress};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};
use serde::Serialize;

use super::{Console, interrupt};

/// Work that ends sooner shows no bar.
const DELAY: Duration = Duration::from_millis(150);
const TEMPLATE: &str = "{bar:24.cyan} {prefix}\n{wide_msg}";
/// The time between two JSON lines, unless a better answer or the end comes first.
pub(crate) const JSON_INTERVAL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum ProgressFormat {
    /// A bar, on a terminal only
    #[default]
    Bar,
    /// JSON lines, even with --quiet
    Json,
}

/// How far a batch is.
pub(crate) struct Overall {
    pub done: usize,
    pub solved: usize,
    pub total: usize,
    pub started: Instant,
}

/// Shows a search that has used `elapsed` of `limit` seconds. `best` is the length of its best answer so far.
pub(crate) fn show(
    console: &Console,
    overall: &Overall,
    label: &str,
    progress: &Progress,
    (elapsed, limit): (f64, f64),
    best: Option<usize>,
) {
    if overall.started.elapsed() < DELAY {
        return;
    }
    let Some(bar) = console.bar(new_bar) else { return };
    let clock = format!("{elapsed:.1} of {limit} s");
    let Overall { done, solved, total, .. } = *overall;
    let (share, prefix) = match total {
        1 => (elapsed / limit, clock),
        _ => {
            (done as f64 / total as f64, format!("{done} of {total}, {solved} solved; now {clock}"))
        }
    };
    let best = best.map(|length| format!(" best {length},")).unwrap_or_default();
    bar.set_prefix(prefix);
    bar.set_message(format!("{label}:{best} {}", figures(progress)));
    bar.set_position((share * 1000.0) as u64);
}

/// Waits for `work`, shows how far it is, and passes Ctrl-C on to it.
pub(crate) fn follow<T: Send>(
    console: &Console,
    label: &str,
    work: impl FnOnce(&Monitor) -> T + Send,
) -> T {
    let (monitor, started) = (&Monitor::new(), Instant::now());
    let (at_work, ended) = mpsc::channel::<()>();
    thread::scope(|scope| {
        let worker = scope.spawn(move || (work(monitor), drop(at_work)).0);
        while ended.recv_timeout(interrupt::PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if interrupt::is_requested() {
                monitor.cancel();
            }
            if let Some(bar) = (started.elapsed() > DELAY).then(|| console.bar(new_bar)).flatten() {
                let progress = monitor.progress();
                let share = progress.headline.and_then(|figure| figure.share());
                bar.set_prefix(format!("{:.1} s", started.elapsed().as_secs_f64()));
                bar.set_message(format!("{label}: {}", figures(&progress)));
                bar.set_position((share.unwrap_or(0.0) * 1000.0) as u64);
            }
        }
        console.clear_bar();
        worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}

fn new_bar() -> ProgressBar {
    let style = ProgressStyle::with_template(TEMPLATE).expect("the template is well formed");
    ProgressBar::new(1000).with_style(style)
}

fn figures(progress: &Progress) -> String {
    let headline = progress.headline.map(|figure| figure.describe().to_string());
    let nodes = format!("{} states", HumanCount(progress.nodes));
    let memory = HumanBytes(progress.memory_used as u64).to_string();
    let activity = Some(progress.activity.to_owned()).filter(|activity| !activity.is_empty());
    let parts = [headline, Some(nodes), Some(memory), activity];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}

/// One line of `--progress json`.
#[derive(Serialize)]
pub(crate) struct ProgressJson<'a, Length> {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub kind: &'static str,
    pub level: usize,
    pub seconds: f64,
    pub time_limit: f64,
    pub best: Option<Length>,
    #[serde(flatten)]
    pub progress: Progress,
}
