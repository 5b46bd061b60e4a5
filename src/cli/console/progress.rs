//! A running search on standard error as a bar.

use std::time::Duration;

use engine::{Describe, Monitor, Progress};
use indicatif::{HumanBytes, HumanCount, ProgressBar, ProgressStyle};

use super::{Console, interrupt};
use crate::task::{Event, Failure, Role, Task};

/// Work that ends sooner shows no bar.
pub(crate) const DELAY: Duration = Duration::from_millis(150);
const TEMPLATE: &str = "{bar:24.cyan} {prefix}\n{wide_msg}";

/// What the bar shows.
pub(crate) struct Bar<'a> {
    /// How much of it is filled, from 0 to 1.
    pub share: f64,
    pub clock: String,
    pub label: &'a str,
    /// The length of the best answer so far.
    pub best: Option<usize>,
}

impl<'a> Bar<'a> {
    /// For a search that has used `elapsed` of `limit` seconds.
    pub fn timed(label: &'a str, elapsed: f64, limit: f64, best: Option<usize>) -> Self {
        Self { share: elapsed / limit, clock: format!("{elapsed:.1} of {limit} s"), label, best }
    }

    pub fn show(self, progress: &Progress, console: &Console) {
        let Some(bar) = console.bar(new_bar) else { return };
        let best = self.best.map(|length| format!(" best {length},")).unwrap_or_default();
        bar.set_prefix(self.clock);
        bar.set_message(format!("{}:{best} {}", self.label, figures(progress)));
        bar.set_position((self.share * 1000.0) as u64);
    }
}

/// Runs `work` as a task, shows how far it is, and passes Ctrl-C on to it.
pub(crate) fn follow<T: Send + 'static>(
    console: &Console,
    label: &str,
    work: impl FnOnce(&Monitor) -> T + Send + 'static,
) -> Result<T, Failure> {
    let task: Task<T> = Task::start("search", Role::Search, None, |worker| work(worker.monitor()));
    loop {
        if let Some(Event::Finished(result)) = task.next_event(interrupt::PATIENCE) {
            console.clear_bar();
            return result;
        } else if interrupt::is_requested() {
            task.state().cancel();
        }
        let (elapsed, progress) = (task.state().elapsed(), task.state().progress());
        if elapsed > DELAY {
            let share = progress.headline.and_then(|figure| figure.share()).unwrap_or(0.0);
            let clock = format!("{:.1} s", elapsed.as_secs_f64());
            Bar { share, clock, label, best: None }.show(&progress, console);
        }
    }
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
