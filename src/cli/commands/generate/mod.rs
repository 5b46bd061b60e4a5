//! `pushturn generate`.

mod levels;

use std::path::{Path, PathBuf};

use clap::builder::RangedU64ValueParser;
use engine::rotation::format::write_directed_ops;
use engine::rotation::{Board, Op, Turn, generate};
use engine::{Collection, Entry, Method, Metric, Monitor, Options, Puzzle, SolveError, ops};
use serde::Serialize;

use crate::cli::games::{AnswerJson, PuzzleJson};
use crate::cli::{Console, Exit, Failure, destination};
use crate::store::{Content, Destination};

/// Even undone by three ops each, this many turns stay within the limit on an answer.
const MAX_TURNS: u64 = 50_000;
const MAX_COUNT: u64 = 100_000;
const EXAMPLES: &str = "\
Examples:
  pushturn generate --size 12 --seed 7 -o board.json
  pushturn generate --size 24 --scramble 10 -o board.json --ops-out answer.json
  pushturn generate --size 16 --seed 1 --count 20 -o boards/
  pushturn generate --sokoban --boxes 4 --size 9 --count 10 -o levels.sok
  pushturn generate --sokoban --boxes 4 --size 10 --pushes 10-30 --count 1000 --json";

/// Make a rotation puzzle, or Sokoban levels
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The side of the board: even, from 4 to 24. For Sokoban, the most, with the walls: 5 to 30
    #[arg(long, value_name = "N", required_unless_present = "room")]
    size: Option<usize>,
    /// The same seed gives the same puzzle everywhere [default: a fresh one, which is shown]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// Make this many, from the seed on. For rotation, --output and --ops-out then name folders
    #[arg(long, value_name = "K")]
    #[arg(value_parser = clap::value_parser!(u64).range(1..=MAX_COUNT))]
    count: Option<u64>,
    /// Turn a solved board K times, instead of shuffling uniformly
    #[arg(long, value_name = "K")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::new().range(..=MAX_TURNS))]
    scramble: Option<usize>,
    /// The way of those turns: one op undoes a ccw turn, and three undo a cw turn
    #[arg(long, value_name = "DIR", requires = "scramble", value_parser = ["ccw", "cw"])]
    #[arg(default_value = "ccw")]
    scramble_dir: String,
    /// Save the puzzle here instead of printing it
    #[arg(short, long, value_name = "FILE", default_value = "-", hide_default_value = true)]
    output: PathBuf,
    /// Save clockwise ops that solve the puzzle
    #[arg(long, value_name = "FILE")]
    ops_out: Option<PathBuf>,
    /// Print one JSON object for each puzzle, a line each
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    levels: levels::LevelArgs,
}

impl Args {
    fn size(&self) -> usize {
        self.size.unwrap_or_default()
    }

    /// With `--json`, standard output is for the records alone.
    fn save(
        &self,
        output: &mut Destination,
        made: &Collection,
        console: &Console,
    ) -> Result<(), Failure> {
        if !(self.json && destination::is_standard_output(output.path())) {
            destination::save(output, Content::Collection(made), console)?;
        }
        Ok(())
    }
}

#[derive(Serialize)]
struct MadeJson<'a> {
    kind: &'static str,
    level: usize,
    title: Option<&'a str>,
    status: &'static str,
    seed: u64,
    #[serde(flatten)]
    puzzle: PuzzleJson<'a>,
    #[serde(flatten)]
    answer: Option<AnswerJson>,
    optimal: Option<&'static str>,
}

impl<'a> MadeJson<'a> {
    fn of(entry: &'a Entry, level: usize, seed: u64) -> Self {
        let solution = entry.best();
        let answer = entry.puzzle.as_ref().ok().zip(solution.as_ref());
        let is_proved =
            solution.as_ref().is_some_and(|it| it.provenance.optimal == Some(Metric::Pushes));
        Self {
            kind: entry.kind().name(),
            level,
            title: entry.title.as_deref(),
            status: "ok",
            seed,
            puzzle: PuzzleJson::of(entry),
            answer: answer.map(|(puzzle, solution)| AnswerJson::of(puzzle, solution)),
            optimal: is_proved.then_some(Metric::Pushes.name()),
        }
    }
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let seed = args.seed.map_or_else(|| getrandom::u32().map(u64::from), Ok)?;
    let exit = match args.levels.sokoban {
        true => levels::write(&args, seed, console)?,
        false => write_boards(&args, seed, console).map(|()| Exit::Done)?,
    };
    if args.seed.is_none() {
        console.note(format_args!("Made with --seed {seed}"));
    }
    Ok(exit)
}

fn write_boards(args: &Args, seed: u64, console: &Console) -> Result<(), Failure> {
    Board::check_size(args.size())?;
    if let Some(path) = &args.ops_out
        && std::path::absolute(path)? == std::path::absolute(&args.output)?
    {
        return Err("--ops-out and --output need a file each".into());
    }
    let Some(count) = args.count else {
        return write_puzzle(args, (1, seed), &args.output, args.ops_out.as_deref(), console);
    };
    let folder = Some(&args.output).filter(|path| !destination::is_standard_output(path));
    if folder.is_none() && !args.json {
        return Err("--count needs --output, with a folder for the boards, or --json".into());
    }
    for folder in folder.into_iter().chain(&args.ops_out) {
        destination::make_folder(folder)?;
    }
    for offset in (0..count).take_while(|_| console.is_open()) {
        let (number, seed) = (offset as usize + 1, seed.wrapping_add(offset));
        let name = format!("size-{}-seed-{seed}.json", args.size());
        let ops_out = args.ops_out.as_ref().map(|folder| folder.join(&name));
        let output = folder.map_or(args.output.clone(), |folder| folder.join(name));
        write_puzzle(args, (number, seed), &output, ops_out.as_deref(), console)?;
    }
    Ok(())
}

fn write_puzzle(
    args: &Args,
    (number, seed): (usize, u64),
    output: &Path,
    ops_out: Option<&Path>,
    console: &Console,
) -> Result<(), Failure> {
    let turn = if args.scramble_dir == "cw" { Turn::Clockwise } else { Turn::Counterclockwise };
    let (board, ops) = match args.scramble {
        Some(count) => {
            generate::scrambled(args.size(), count, turn, seed).map(|(b, o)| (b, Some(o)))?
        }
        None => (generate::shuffled(args.size(), seed)?, None),
    };
    let (mut output, mut ops_out) = (Destination::new(output), ops_out.map(Destination::new));
    if let Some(ops_out) = &mut ops_out {
        destination::check(ops_out, Content::Text(""))?;
        give_up_earlier_ops(&output, ops_out);
    }
    let collection = Collection::from(Entry::new(board.clone().into()));
    args.save(&mut output, &collection, console)?;
    if args.json {
        console.json(&MadeJson::of(&collection.entries[0], number, seed));
    }
    if let Some(ops_out) = &mut ops_out {
        let text = write_directed_ops(&ops.map_or_else(|| quick_answer(board), Ok)?);
        destination::save(ops_out, Content::Text(&format!("{}\n", text.trim_end())), console)?;
    }
    Ok(())
}

/// The ops that an earlier run wrote need no backup, since their board is replaced with them.
fn give_up_earlier_ops(output: &Destination, ops_out: &mut Destination) {
    let (boards, held) = (Collection::read(&output.held()).unwrap_or_default(), ops_out.held());
    if boards.is_bare_board()
        && let Ok(board) = &boards.entries[0].puzzle
        && let Ok(moves) = board.read_answer(&held)
        && board.score_if_solved(&moves).is_some()
        && held.trim_ascii() == write_directed_ops(&ops(&moves)).trim().as_bytes()
    {
        ops_out.give_up(&held);
    }
}

fn quick_answer(board: Board) -> Result<Vec<Op>, SolveError> {
    let (puzzle, options) =
        (Puzzle::from(board), Options { method: Method::Quick, ..Options::default() });
    Ok(ops(&puzzle.solve(&puzzle.start(), &options, &Monitor::new())?.moves))
}
