//! `pushturn serve`.

use std::net::{Ipv4Addr, TcpListener};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use crate::cli::console::interrupt;
use crate::cli::input::quantity::parse_time;
use crate::cli::input::{self, FileArgs, InputFile};
use crate::cli::{Console, Exit, Failure, games};
use crate::collection::FileError;
use crate::contest::{Judge, Rules, Server, Standing};
use crate::puzzle::{Puzzle, ops};
use crate::reading::counted;
use crate::rotation::Op;

const EXAMPLES: &str = "\
Examples:
  pushturn serve board.json
  pushturn serve board.json --token red --token blue --start-in 15s --duration 5m
  pushturn serve board.json --listen 0.0.0.0:8080 --token red";

/// Run a practice contest server until Ctrl-C
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    #[command(flatten)]
    file: FileArgs,
    /// The address to listen on; port 0 takes a free one
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080")]
    listen: String,
    /// A team's token; give one for each team [default: none is asked for]
    #[arg(long = "token", value_name = "T", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    tokens: Vec<String>,
    /// An answer to hand out at /ops
    #[arg(long, value_name = "FILE")]
    ops_input: Option<PathBuf>,
    /// The wait before the match starts
    #[arg(long, value_name = "T", default_value = "0s", value_parser = parse_time)]
    start_in: Duration,
    /// The length of the match [default: it never closes]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    duration: Option<Duration>,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let Args { file, listen, tokens, ops_input, start_in, duration } = args;
    let source = InputFile::load(&file.path()?, console)?;
    let Some((puzzle, board)) = games::contest_board(&source.collection.entries[0]) else {
        return Err(source.error("a match needs a rotation puzzle, and this is Sokoban").into());
    };
    let ops = ops_input.map(|path| legal_ops(&path, puzzle, console)).transpose()?;
    let listener = TcpListener::bind(&listen)
        .map_err(|error| format!("cannot listen on {listen}: {error}; see --listen"))?;
    let mut address = listener.local_addr()?;
    if address.ip().is_unspecified() {
        address.set_ip(Ipv4Addr::LOCALHOST.into());
    }
    let rules = Rules { board: board.clone(), tokens, ops, start_in, duration };
    interrupt::catch();
    let server = Server::start(listener, Judge::new(rules, SystemTime::now()))?;
    console.result(format_args!("http://{address}/"));
    let end = duration.and_then(|duration| start_in.checked_add(duration));
    watch(&server, start_in, end, board.max_pairs(), console);
    Ok(Exit::Interrupted)
}

fn legal_ops(path: &Path, puzzle: &Puzzle, console: &Console) -> Result<Vec<Op>, FileError> {
    let (bytes, name) = input::read(path)?;
    let moves = puzzle.read_answer(&bytes).map_err(|error| FileError::new(&name, error))?;
    let score = puzzle.score(&moves);
    if !score.map_err(|error| FileError::new(&name, error))?.is_solved() {
        let misreading =
            puzzle.misreading(&moves).map(|misreading| format!("; {}", misreading.explanation()));
        let cause = format!("the ops do not solve the board{}", misreading.unwrap_or_default());
        console.warn(FileError::new(&name, cause));
    }
    Ok(ops(&moves))
}

/// Reports the match until Ctrl-C. The server stays up after the end, to say that it is over.
fn watch(server: &Server, start: Duration, end: Option<Duration>, most: usize, console: &Console) {
    let report_until = |time: Option<Duration>| loop {
        match server.next_accepted(interrupt::PATIENCE) {
            Some(standing) => console.result(describe(standing, most)),
            None if interrupt::is_requested() => return false,
            None if time.is_some_and(|time| server.elapsed() >= time) => return true,
            None => {}
        }
    };
    if !start.is_zero() {
        console.note(format_args!("The match starts in {} s.", start.as_secs_f64()));
    }
    if report_until(Some(start)) {
        console.note("The match is open.");
    }
    let has_ended = report_until(end);
    let ranking = server.ranking();
    console.result(if ranking.is_empty() { "Standings: no answers" } else { "Standings:" });
    for (standing, place) in ranking.into_iter().zip(1..) {
        console.result(format_args!("{place:3}. {}", describe(standing, most)));
    }
    if has_ended {
        console.note("The match is over. Ctrl-C stops the server.");
        report_until(None);
    }
}

fn describe(Standing { team, revision, pairs, ops, time }: Standing, most: usize) -> String {
    let (ops, seconds) = (counted(ops, "op"), time.as_secs_f64());
    format!("team {team}: {pairs} of {most} pairs, {ops}, revision {revision} at {seconds:.3} s")
}
