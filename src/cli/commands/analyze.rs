//! `pushturn analyze`.

use engine::sokoban::Square;
use engine::{Analysis, Describe, Entry, Message, Metric, Options, counted, duplicates};
use serde::Serialize;

use crate::cli::console::{interrupt, progress};
use crate::cli::input::{LevelsArgs, label};
use crate::cli::{Console, Exit, Failure};
use crate::search_flags::{LimitArgs, TimeArgs};

const EXAMPLES: &str = "\
Examples:
  pushturn analyze levels.sok
  pushturn analyze levels.sok 3-9 --time 1m --json";

/// Report on each level: its shortest solution and difficulty, what it does not need, duplicates
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |it| it.help("Limit for each level: 500ms, 10s, 5m or bare seconds [default: 10s]")))]
#[command(mut_arg("threads", |it| it.help("Worker threads [default: one, with which a report repeats]")))]
pub(crate) struct Args {
    #[command(flatten)]
    levels: LevelsArgs,
    #[command(flatten)]
    time: TimeArgs,
    #[command(flatten)]
    limits: LimitArgs,
    /// Print one JSON object for each level, a line each
    #[arg(long)]
    json: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let (source, chosen) = args.levels.load(console)?;
    let entries = &source.collection.entries;
    let originals = duplicates(entries.iter().map(|entry| entry.puzzle.as_ref().ok()));
    let limits = Options { time: args.time.limit(), ..args.limits.options() };
    let mut everything_solved = true;
    interrupt::catch();
    for &index in chosen.iter().take_while(|_| console.is_open() && !interrupt::is_requested()) {
        let (entry, name) = (&entries[index], label(index, &entries[index]));
        let mut analysis = None;
        if let Ok(puzzle) = entry.puzzle.clone() {
            let (known, limits) = (entry.best_solution(), limits.clone());
            let result = progress::follow(console, &name, move |monitor| {
                puzzle.analyze(known, &limits, monitor, &|_| {})
            })?;
            analysis = Some(result.map_err(|error| source.level_error(index, error))?);
        }
        let report = Report::of(index, entry, analysis.as_ref(), originals[index]);
        everything_solved &= report.answer.is_some();
        if args.json {
            console.json(&report);
        } else {
            let solution = analysis.and_then(|analysis| analysis.solution);
            let length = solution.map(|(_, score)| entry.kind().game().length(score).to_string());
            console.result(format_args!("{name}: {}", report.text(length)));
        }
    }
    Ok(Exit::done_if(everything_solved))
}

#[derive(Serialize)]
struct Report<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<Message>,
    moves: Option<usize>,
    pushes: Option<usize>,
    #[serde(rename = "solution")]
    answer: Option<String>,
    optimal: Option<&'static str>,
    difficulty: Option<f64>,
    duplicate_of: Option<usize>,
    needless_boxes: Vec<[u16; 2]>,
    unused_squares: Vec<[u16; 2]>,
}

impl<'a> Report<'a> {
    fn of(
        index: usize,
        entry: &'a Entry,
        analysis: Option<&Analysis>,
        original: Option<usize>,
    ) -> Self {
        let solution = analysis.and_then(|it| it.solution.as_ref());
        let review = analysis.and_then(|it| it.review.as_ref());
        let places = |squares: &[Square]| squares.iter().map(|it| [it.x, it.y]).collect();
        let fault = entry.puzzle.as_ref().err().map(|invalid| invalid.describe());
        Self {
            kind: entry.kind().name(),
            level: index + 1,
            title: entry.title.as_deref(),
            status: analysis.map_or("invalid", |it| it.status.name()),
            message: fault.or(analysis.and_then(|it| it.message.clone())),
            moves: solution.map(|(_, score)| score.moves),
            pushes: solution.map(|(_, score)| score.pushes),
            answer: solution
                .zip(entry.puzzle.as_ref().ok())
                .map(|((moves, _), puzzle)| puzzle.write_answer(moves)),
            optimal: analysis.and_then(|it| it.optimal).map(Metric::name),
            difficulty: review.map(|it| it.difficulty),
            duplicate_of: original.map(|index| index + 1),
            needless_boxes: places(review.map_or(&[], |it| &it.needless_boxes)),
            unused_squares: places(review.map_or(&[], |it| &it.unused_squares)),
        }
    }

    fn text(&self, length: Option<String>) -> String {
        let count = |places: &[[u16; 2]], noun| {
            (!places.is_empty()).then(|| counted(places.len(), noun).to_string())
        };
        let parts = [
            length.or(self.message.as_ref().map(|message| format!("{} ({message})", self.status))),
            self.optimal.map(|metric| format!("optimal in {metric}")),
            self.difficulty.map(|difficulty| format!("difficulty {difficulty:.1}")),
            count(&self.needless_boxes, "needless box"),
            count(&self.unused_squares, "unused square"),
            self.duplicate_of.map(|level| format!("the same as level {level}")),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join("; ")
    }
}
