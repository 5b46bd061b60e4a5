//! Runs one search after another, reporting and saving as it goes. `solve` and `optimize` share it.

mod report;
mod summary;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use engine::{
    Attempt, Canonical, Entry, Metric, Options, Origin, Outcome, Progress, Score, ScoredSolution,
};
use serde::Serialize;

use super::console::interrupt;
use super::console::progress::{self, Bar};
use super::destination::output::Output;
use super::games::LengthJson;
use super::input::InputFile;
use super::{Console, Exit, Failure};
use crate::batch::{Aim, Batch};
use crate::job::{Event, Job};
use crate::library::{Change, Library, PuzzleChange, SolutionEdit};
use crate::search_flags::{LimitArgs, TimeArgs};
use crate::store::FileError;
use report::SolveReport;
use summary::Summary;

/// The time between two lines of `--progress json`, unless a better answer or the end comes first.
const JSON_INTERVAL: Duration = Duration::from_millis(250);
/// A search's best solution goes to the library once it has stood this long, and at the end.
const LIBRARY_DELAY: Duration = Duration::from_secs(5);

#[derive(clap::Args)]
pub(super) struct BatchArgs {
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// With one thread and no limit reached, the same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Save here: a .sok file with all levels and their solutions, or {"ops":[...]}; for several
    /// puzzle files, a folder
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Continue from the partial answer in this file
    #[arg(long, value_name = "ANSWER")]
    pub from: Option<PathBuf>,
    /// How the search is shown on standard error
    #[arg(long, value_name = "FORMAT", value_enum, default_value = "bar")]
    progress: ProgressFormat,
    /// Print one JSON object for each puzzle, a line each
    #[arg(long)]
    json: bool,
}

impl BatchArgs {
    pub fn options(&self) -> Options {
        Options { time: self.time.limit(), seed: self.seed, ..self.limits.options() }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum ProgressFormat {
    /// A bar, on a terminal only
    Bar,
    /// JSON lines, even with --quiet
    Json,
}

/// One line of `--progress json`.
#[derive(Serialize)]
struct ProgressJson<'a> {
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    kind: &'static str,
    level: usize,
    seconds: f64,
    time_limit: f64,
    best: Option<LengthJson>,
    #[serde(flatten)]
    progress: Progress,
}

/// What a file needs that is one of several.
pub(super) struct AmongFiles {
    pub name: String,
    pub output: Option<PathBuf>,
}

/// The answers that a level's search starts from, or the reason why it cannot start.
pub(super) type Known = Result<Vec<ScoredSolution>, String>;

pub(super) struct BatchRun<'a> {
    source: InputFile,
    options: Options,
    output: Option<Output>,
    library: Option<Library>,
    /// Why the library lacks some of this run's solutions.
    library_failure: Option<FileError>,
    /// The file's name, if it is one of several.
    file: Option<String>,
    args: &'a BatchArgs,
    console: &'a Console,
}

impl<'a> BatchRun<'a> {
    /// Fails now if the results could not be saved later.
    pub fn new(
        source: InputFile,
        options: Options,
        args: &'a BatchArgs,
        among_files: Option<AmongFiles>,
        library: Option<&Path>,
        console: &'a Console,
    ) -> Result<Self, Failure> {
        let (file, output) = match among_files {
            Some(AmongFiles { name, output }) => (Some(name), output),
            None => (None, args.output.clone()),
        };
        if args.json && output.as_ref().is_some_and(|path| path == "-") {
            return Err("--json and --output - cannot share standard output".into());
        }
        // The library comes first, so that an output of the same name is known to be it.
        let mut library = library.map(Library::open).transpose()?;
        if let Some(library) = &mut library {
            // Applying no changes shows whether it can be written.
            library.apply(&[])?;
        }
        let output = output.map(|path| Output::open(path, &source.collection)).transpose()?;
        Ok(Self { source, options, output, library, library_failure: None, file, args, console })
    }

    /// A solution that the output file already holds.
    pub fn saved_solution(&self, index: usize) -> Option<ScoredSolution> {
        self.output.as_ref()?.solution(index, self.options.method)
    }

    /// A Sokoban level gets a result for each of the `metrics`.
    pub fn run(
        mut self,
        aim: Aim,
        metrics: &[Metric],
        mut levels: BTreeMap<usize, Known>,
    ) -> Result<Exit, Failure> {
        interrupt::catch();
        let mut summary = Summary::new(levels.len());
        let mut batch = Batch::new(aim, levels.keys().copied(), None);
        while let Some(index) = batch.next_level() {
            let known = levels.remove(&index).unwrap_or(Ok(Vec::new()));
            let reports = self.perform(index, &mut batch, known, metrics, &summary);
            reports.iter().for_each(|report| self.print(report));
            summary.add(&reports[reports.len() - 1]);
            if interrupt::is_requested() || !self.console.is_open() && self.output.is_none() {
                break;
            }
        }
        self.console.clear_bar();
        if summary.total > 1 && self.console.is_open() {
            self.console.note(summary.text());
        }
        if let Some(output) = self.output {
            output.finish(self.console)?;
        }
        self.library_failure.map_or(Ok(()), Err)?;
        Ok(Exit::done_if(summary.solved == summary.done))
    }

    /// A result is stored before it is printed, so whoever has read it can rely on it.
    fn keep(&mut self, report: &SolveReport) {
        let (index, is_new) = (report.level - 1, !report.is_given);
        let Some(found) = &report.solution else { return };
        if let Some(output) = &mut self.output {
            output.record(index, found.clone(), is_new, self.console);
            output.end_search();
        }
        self.store_in_library(index, found, is_new);
    }

    fn store_in_library(&mut self, index: usize, found: &ScoredSolution, is_new: bool) {
        let collection = &self.source.collection;
        let (Some(library), Ok(puzzle)) = (&mut self.library, &collection.entries[index].puzzle)
        else {
            return;
        };
        let puzzle = Arc::new(Canonical::of(puzzle));
        let mut change = PuzzleChange::new(puzzle, collection, index, &self.source.file_name());
        change.edit(if is_new { SolutionEdit::Add } else { SolutionEdit::AddUnlessDeleted }, found);
        if let Err(error) = library.apply(&[Change::Puzzle(change)]) {
            self.console.warn(self.source.level_error(index, format!("not stored: {error}")));
            self.library_failure = Some(error);
        }
    }

    /// Searches the level once for each metric. The searches share its time.
    fn perform(
        &mut self,
        index: usize,
        batch: &mut Batch,
        known: Known,
        metrics: &[Metric],
        summary: &Summary,
    ) -> Vec<SolveReport> {
        let (entry, file) = (self.source.collection.entries[index].clone(), self.file.clone());
        let blank = || SolveReport::new(file.clone(), index, &entry);
        for warning in &entry.warnings {
            self.console.warn(self.source.level_error(index, warning));
        }
        let (puzzle, known) = match (&entry.puzzle, known) {
            (Err(invalid), _) => return vec![blank().failed("invalid", invalid)],
            (_, Err(reason)) => return vec![blank().failed("invalid", reason)],
            (Ok(puzzle), Ok(known)) => (puzzle, known),
        };
        let metrics = if puzzle.game().has_pushes { metrics } else { &metrics[..1] };
        let time = self.options.time.unwrap_or(puzzle.game().default_time);
        let (started, mut reports) = (Instant::now(), Vec::<SolveReport>::new());
        for (done, &metric) in metrics.iter().enumerate() {
            let left = if done == 0 { time } else { time.saturating_sub(started.elapsed()) };
            let time = Some(left / (metrics.len() - done) as u32);
            let options = Options { metric: Some(metric), time, ..self.options.clone() };
            let best = known.iter().min_by_key(|it| it.rank(Some(metric)));
            let best = best.map(|best| with_origin(best.clone(), &entry));
            let mut report = match batch.attempt(puzzle, best.clone(), &options) {
                Some(Ok(attempt)) => {
                    let found = reports.iter().filter_map(|report| report.solution.as_ref());
                    self.search(&attempt.drawing_on(known.iter().chain(found)), blank(), summary)
                }
                Some(Err(illegal)) => blank().failed("invalid", illegal),
                None => {
                    let mut report = blank();
                    (report.resumed, report.is_given) = (self.args.from.is_none(), true);
                    report.ended(Outcome::solved(Vec::new()), best)
                }
            };
            self.keep(&report);
            for (earlier, &earlier_metric) in reports.iter_mut().zip(metrics) {
                report.take_if_better(earlier, metric);
                earlier.take_if_better(&report, earlier_metric);
            }
            reports.push(report);
        }
        reports
    }

    fn search(
        &mut self,
        attempt: &Attempt,
        mut report: SolveReport,
        summary: &Summary,
    ) -> SolveReport {
        let Attempt { puzzle, start, objective, options, .. } = attempt;
        let time = options.time.unwrap_or(puzzle.game().default_time);
        let job = Job::start(puzzle.clone(), start.clone(), objective.clone(), options.clone());
        let is_given = |found: &ScoredSolution| attempt.given().is_some_and(|it| it.id == found.id);
        if let Some(given) = attempt.given() {
            report.set_before(given, options.metric);
        }
        let (mut best, mut next_line) = (None, Duration::ZERO);
        let mut unstored: Option<(ScoredSolution, Instant)> = None;
        loop {
            match job.next_event(interrupt::PATIENCE) {
                Some(Event::Finished(result)) => {
                    report.seconds = job.elapsed().as_micros() as f64 / 1e6;
                    report.nodes = job.progress().nodes;
                    let result = result.map(|outcome| attempt.for_whole_puzzle(outcome));
                    let last = result.as_ref().ok().and_then(|it| attempt.last_solution(it));
                    // A rotation result has ops even if the search has added none.
                    let last = last
                        .or_else(|| puzzle.game().scores_incomplete.then(|| attempt.fallback()));
                    let score = last.as_ref().filter(|last| last.solves()).map(|last| last.score);
                    self.print_progress(&report, &job, time, score.or(best));
                    report.is_given = last.as_ref().is_some_and(is_given);
                    return match result {
                        Ok(outcome) => report.ended(outcome, last),
                        Err(error) => report.failed("error", error),
                    };
                }
                Some(Event::Improved(moves)) => {
                    let found = attempt.solution(&moves);
                    (best, next_line) = (Some(found.score), Duration::ZERO);
                    let is_new = !is_given(&found);
                    unstored = is_new.then(|| (found.clone(), Instant::now() + LIBRARY_DELAY));
                    if let Some(output) = &mut self.output {
                        output.record(report.level - 1, found, is_new, self.console);
                    }
                }
                None => {}
            }
            if interrupt::is_requested() {
                job.cancel();
            }
            if let Some(output) = &mut self.output {
                output.save_if_due(self.console);
            }
            if let Some((found, _)) = unstored.take_if(|(_, due)| *due <= Instant::now()) {
                self.store_in_library(report.level - 1, &found, true);
            }
            if job.elapsed() >= next_line {
                next_line = job.elapsed() + JSON_INTERVAL;
                self.print_progress(&report, &job, time, best);
            }
            if self.args.progress == ProgressFormat::Bar
                && summary.started.elapsed() >= progress::DELAY
            {
                let (elapsed, best) = (job.elapsed().as_secs_f64(), best.map(|score| score.moves));
                let bar = Bar::timed(&report.label, elapsed, time.as_secs_f64(), best);
                summary.around(bar).show(&job.progress(), self.console);
            }
        }
    }

    /// Prints a line, if `--progress json` asks for them.
    fn print_progress(
        &self,
        report: &SolveReport,
        job: &Job,
        limit: Duration,
        best: Option<Score>,
    ) {
        let kind = self.source.collection.entries[report.level - 1].kind();
        if self.args.progress == ProgressFormat::Json {
            self.console.json_aside(&ProgressJson {
                file: self.file.as_deref(),
                kind: kind.name(),
                level: report.level,
                seconds: job.elapsed().as_micros() as f64 / 1e6,
                time_limit: limit.as_secs_f64(),
                best: best.map(|score| LengthJson::of(kind, score)),
                progress: job.progress(),
            });
        }
    }

    fn print(&self, report: &SolveReport) {
        let console = self.console;
        let is_lone = self.source.collection.is_lone_board();
        match &self.output {
            _ if self.args.json => return console.json(report),
            Some(output) if output.is_standard_output() => return console.note(report),
            Some(_) if is_lone => return console.result(report),
            // A lone answer has standard output to itself, so that it can be piped to a server.
            None if is_lone && self.file.is_none() => console.note(report),
            _ => console.result(report),
        }
        if let Some(answer) = report.answer() {
            console.result(answer);
        }
    }
}

/// An answer that was given apart from the file may be one of the file's, with an origin.
fn with_origin(mut answer: ScoredSolution, entry: &Entry) -> ScoredSolution {
    if answer.provenance.origin == Origin::Imported(None)
        && let Some(stored) = entry.scored(None).find(|stored| stored.is_twin_of(&answer))
    {
        answer.provenance = stored.provenance;
    }
    answer
}
