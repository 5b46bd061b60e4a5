//! Solves a collection, or freshly seeded rotation boards, and prints how well and how fast.
//!
//! ```text
//! cargo bench -p pushturn-engine --bench solve -- levels.sok --method reverse --time 10s
//! cargo bench -p pushturn-engine --bench solve -- --size 24 --boards 4 --time 30s
//! ```
//!
//! | Flag | Meaning | Default |
//! |---|---|---|
//! | `--method M`, `--time T`, `--threads N`, `--optimize` | As for `pushturn solve` | `auto`, 1 s, all cores |
//! | `--shorten M` | Shorten each level's stored solution by this metric, instead of solving | |
//! | `--size N` | With no file, the side of the generated boards; may be repeated | 12 |
//! | `--boards K`, `--seed S` | How many boards of each size, and the seed of the first | 4, 1 |
//! | `--scramble K` | Scramble solved boards by this many ops, instead of shuffling | |

use std::error::Error;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

use pushturn_engine::rotation::{Turn, generate};
use pushturn_engine::{Collection, Entry, Kind, Method, Metric, Monitor, Options, Puzzle, Status};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let mut args = pico_args::Arguments::from_env();
    // Cargo passes it.
    args.contains("--bench");
    let method = |name: &str| Method::from_name(name).ok_or("unknown method");
    let metric = |name: &str| {
        Metric::SOKOBAN.into_iter().find(|metric| metric.name() == name).ok_or("unknown metric")
    };
    let time = args.opt_value_from_fn("--time", humantime::parse_duration)?;
    let options = Options {
        method: args.opt_value_from_fn("--method", method)?.unwrap_or_default(),
        time: time.or(Some(Duration::from_secs(1))),
        threads: args.opt_value_from_str("--threads")?,
        optimize: args.contains("--optimize"),
        metric: args.opt_value_from_fn("--shorten", metric)?,
        ..Options::default()
    };
    let mut sizes: Vec<usize> = args.values_from_str("--size")?;
    let scramble: Option<usize> = args.opt_value_from_str("--scramble")?;
    let boards: u64 = args.opt_value_from_str("--boards")?.unwrap_or(4);
    let seed: u64 = args.opt_value_from_str("--seed")?.unwrap_or(1);
    let files = args.finish();
    if files.is_empty() && sizes.is_empty() {
        sizes.push(12);
    }
    for file in files {
        // Cargo runs a benchmark in its crate's folder, but paths are typed from the top level.
        let path = Path::new("../..").join(&file);
        let bytes = fs::read(path).map_err(|error| format!("{}: {error}", file.display()))?;
        let entries = Collection::read(&bytes)?.entries.into_iter().zip(1..);
        let puzzles = entries.map(|(entry, number)| (number, entry));
        measure(&file.display().to_string(), puzzles.collect(), &options)?;
    }
    for size in sizes {
        let boards =
            (seed..seed + boards).map(|seed| Ok((seed, Entry::new(board(size, scramble, seed)?))));
        measure(&format!("size {size}"), boards.collect::<Result<_>>()?, &options)?;
    }
    Ok(())
}

/// The board that `pushturn generate` makes.
fn board(size: usize, scramble: Option<usize>, seed: u64) -> Result<Puzzle> {
    Ok(Puzzle::from(match scramble {
        Some(count) => generate::scrambled(size, count, Turn::Counterclockwise, seed)?.0,
        None => generate::shuffled(size, seed)?,
    }))
}

/// Sums over one set. Lengths count solved puzzles only.
#[derive(Default)]
struct Totals {
    solved: usize,
    proved: usize,
    missed: Vec<u64>,
    moves: usize,
    pushes: usize,
    states: u64,
    seconds: f64,
    solved_seconds: f64,
}

fn measure(name: &str, entries: Vec<(u64, Entry)>, options: &Options) -> Result<()> {
    let kind = entries.first().ok_or("no puzzle")?.1.kind();
    let mut totals = Totals::default();
    for (number, entry) in &entries {
        let Ok(puzzle) = &entry.puzzle else { continue };
        let (monitor, started) = (Monitor::new(), Instant::now());
        let outcome = match options.metric.and(entry.best_solution()) {
            Some(stored) => puzzle.shorten(&puzzle.start(), &stored, options, &monitor)?,
            None => puzzle.solve(&puzzle.start(), options, &monitor)?,
        };
        let (seconds, states) = (started.elapsed().as_secs_f64(), monitor.nodes());
        let score = puzzle.play(&mut puzzle.start(), &outcome.moves)?;
        let (status, length) = (outcome.status.name(), length(kind, score.moves, score.pushes));
        let bound = outcome.lower_bound.map(|it| format!(", at least {it}")).unwrap_or_default();
        println!("{number:5}  {status:10} {seconds:9.3} s {states:12} states  {length}{bound}");
        totals.states += states;
        totals.seconds += seconds;
        if outcome.status == Status::Solved {
            totals.solved += 1;
            totals.proved += usize::from(outcome.optimal.is_some());
            totals.moves += score.moves;
            totals.pushes += score.pushes;
            totals.solved_seconds += seconds;
        } else {
            totals.missed.push(*number);
        }
    }
    let Totals { solved, proved, missed, moves, pushes, states, seconds, solved_seconds } = totals;
    println!(
        "{name}, {}: solved {solved} of {}, {proved} proved shortest",
        options.method,
        entries.len()
    );
    println!("  time     {solved_seconds:.2} s on those, {seconds:.2} s in all");
    let mean = moves as f64 / solved.max(1) as f64;
    println!("  length   {}; mean {mean:.1}", length(kind, moves, pushes));
    println!("  states   {states}, {:.0} a second", states as f64 / seconds);
    println!("  missed   {missed:?}");
    Ok(())
}

fn length(kind: Kind, moves: usize, pushes: usize) -> String {
    match kind {
        Kind::Sokoban => format!("{moves} moves, {pushes} pushes"),
        Kind::Rotation => format!("{moves} ops"),
    }
}
