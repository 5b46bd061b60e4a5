//! Solves a collection, or freshly seeded rotation boards, and prints how well and how fast.
//!
//! ```text
//! cargo bench --no-default-features --bench solve -- levels.sok --method reverse --time 10s
//! cargo bench --no-default-features --bench solve -- --size 24 --boards 4 --time 30s
//! ```

use std::error::Error;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::Command;
use std::time::{Duration, Instant};

use clap::Parser;
use pushturn::{Collection, Kind, Method, Monitor, Options, Puzzle, Status};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[derive(Parser)]
struct Args {
    /// Collections or boards to solve; with none, boards are generated
    files: Vec<PathBuf>,
    /// The side of the generated boards; may be repeated
    #[arg(long, default_value = "12")]
    size: Vec<usize>,
    /// Scramble solved boards by this many ops, instead of shuffling
    #[arg(long)]
    scramble: Option<usize>,
    /// How many boards of each size
    #[arg(long, default_value_t = 4)]
    boards: u64,
    /// The seed of the first board
    #[arg(long, default_value_t = 1)]
    seed: u64,
    #[arg(long, default_value = "auto")]
    method: String,
    /// The limit for each puzzle
    #[arg(long, default_value = "1s", value_parser = humantime::parse_duration)]
    time: Duration,
    /// [default: all cores]
    #[arg(long)]
    threads: Option<NonZeroUsize>,
    /// Sokoban: spend the rest of the time on shortening
    #[arg(long)]
    optimize: bool,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

fn main() -> Result<()> {
    let args = Args::parse();
    let mut options = Options::default();
    options.method = Method::from_name(&args.method).ok_or("unknown method")?;
    (options.time, options.threads, options.optimize) =
        (Some(args.time), args.threads, args.optimize);
    for path in &args.files {
        let entries = Collection::load(path)?.entries.into_iter().zip(1..);
        let puzzles = entries.filter_map(|(entry, number)| Some((number, entry.puzzle.ok()?)));
        measure(&path.display().to_string(), puzzles.collect(), &options)?;
    }
    for &size in args.size.iter().filter(|_| args.files.is_empty()) {
        let boards = (args.seed..args.seed + args.boards)
            .map(|seed| Ok((seed, board(size, args.scramble, seed)?)));
        measure(&format!("size {size}"), boards.collect::<Result<_>>()?, &options)?;
    }
    Ok(())
}

fn board(size: usize, scramble: Option<usize>, seed: u64) -> Result<Puzzle> {
    let mut arguments =
        vec!["generate".to_owned(), format!("--size={size}"), format!("--seed={seed}")];
    arguments.extend(scramble.map(|count| format!("--scramble={count}")));
    let output = Command::new(env!("CARGO_BIN_EXE_pushturn")).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8(output.stderr)?.into());
    }
    Ok(Collection::read(&output.stdout)?.entries.remove(0).puzzle?)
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

fn measure(name: &str, puzzles: Vec<(u64, Puzzle)>, options: &Options) -> Result<()> {
    let kind = puzzles.first().ok_or("no valid puzzle")?.1.kind();
    let mut totals = Totals::default();
    for (number, puzzle) in &puzzles {
        let (monitor, started) = (Monitor::new(), Instant::now());
        let outcome = puzzle.solve(&puzzle.start(), options, &monitor)?;
        let (seconds, states) = (started.elapsed().as_secs_f64(), monitor.nodes());
        let score = puzzle.play(&mut puzzle.start(), &outcome.moves)?;
        let (status, length) = (outcome.status.name(), length(kind, score.moves, score.pushes));
        println!("{number:5}  {status:10} {seconds:9.3} s {states:12} states  {length}");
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
        puzzles.len()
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
