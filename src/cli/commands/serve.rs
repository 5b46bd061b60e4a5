//! `pushturn serve`.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::time::Duration;

use engine::rotation::Op;
use engine::{Misreading, Puzzle, counted, decode, ops};

use crate::cli::console::interrupt;
use crate::cli::input::{self, FileArgs, InputFile};
use crate::cli::{Console, Exit, Failure, games};
use crate::contest::{self, Rules, Server, Submission, Team};
use crate::quantity::parse_time;
use crate::store::FileError;

const EXAMPLES: &str = "\
Examples:
  pushturn serve board.json
  pushturn serve board.json --team Akita=red --team Nara=blue --start-in 15s --duration 5m
  pushturn serve match.json    The organisers' settings give the teams and times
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
    /// A team's name and token
    #[arg(long = "team", value_name = "NAME=T", value_parser = parse_team)]
    teams: Vec<Team>,
    /// An answer to hand out at /ops
    #[arg(long, value_name = "FILE")]
    ops_input: Option<PathBuf>,
    /// The wait before the match starts, up to a whole second of the clock [default: none]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    start_in: Option<Duration>,
    /// The length of the match [default: it never closes]
    #[arg(long, value_name = "T", value_parser = parse_time)]
    duration: Option<Duration>,
}

fn parse_team(text: &str) -> Result<Team, &'static str> {
    let (name, token) =
        text.split_once('=').filter(|it| !it.1.is_empty()).ok_or("expected NAME=TOKEN")?;
    Ok(Team { name: Some(name.to_owned()), token: token.to_owned() })
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let Args { file, listen, tokens, teams, ops_input, start_in, duration } = args;
    let (bytes, name) = input::read(&file.path()?)?;
    let source = InputFile::read(&bytes, name, None, console)?;
    let Some((puzzle, board)) = games::contest_board(&source.collection.entries[0]) else {
        return Err(source.error("a match needs a rotation puzzle, and this is Sokoban").into());
    };
    let stated = Rules::open(board.clone())
        .with_settings(&decode(&bytes)?)
        .map_err(|it| source.error(it))?;
    let teams: Vec<_> =
        tokens.into_iter().map(|token| Team { token, name: None }).chain(teams).collect();
    let rules = Rules {
        teams: if teams.is_empty() { stated.teams } else { teams },
        ops: ops_input.map(|path| legal_ops(&path, puzzle, console)).transpose()?,
        start_in: start_in.unwrap_or(stated.start_in),
        duration: duration.or(stated.duration),
        board: stated.board,
    };
    let mut tokens = HashSet::new();
    if !rules.teams.iter().all(|team| tokens.insert(&team.token)) {
        console.warn("two teams have the same token, so the second will never be heard");
    }
    let (listener, url) = contest::listen(&listen)
        .map_err(|error| format!("cannot listen on {listen}: {error}; see --listen"))?;
    interrupt::catch();
    let (duration, server) = (rules.duration, Server::start(listener, rules)?);
    console.result(&url);
    console.note(format_args!("The scoreboard is at {url}scoreboard"));
    watch(&server, duration, board.max_pairs(), console);
    Ok(Exit::Done)
}

fn legal_ops(path: &Path, puzzle: &Puzzle, console: &Console) -> Result<Vec<Op>, FileError> {
    let (bytes, name) = input::read(path)?;
    let moves = puzzle.read_answer(&bytes).map_err(|error| FileError::new(&name, error))?;
    let score = puzzle.score(&moves);
    if !score.map_err(|error| FileError::new(&name, error))?.is_solved() {
        let misreading = Misreading::of(puzzle, &moves)
            .map(|misreading| format!("; {}", misreading.explanation()));
        let cause = format!("the ops do not solve the board{}", misreading.unwrap_or_default());
        console.warn(FileError::new(&name, cause));
    }
    Ok(ops(&moves))
}

/// Reports the match until Ctrl-C. The server stays up after the end, to say that it is over.
fn watch(server: &Server, duration: Option<Duration>, max_pairs: usize, console: &Console) {
    let report_until = |time: Option<Duration>| loop {
        match server.next_accepted(interrupt::PATIENCE) {
            Some(answer) => console.result(describe(answer, max_pairs)),
            None if interrupt::is_requested() => return false,
            None if time.is_some_and(|time| server.elapsed() >= time) => return true,
            None => {}
        }
    };
    let start = server.start_time();
    if !start.is_zero() {
        console.note(format_args!("The match starts in {:.1} s.", start.as_secs_f64()));
    }
    if report_until(Some(start)) {
        console.note("The match is open.");
    }
    let has_ended = report_until(duration.and_then(|duration| start.checked_add(duration)));
    let ranking = server.ranking();
    console.result(if ranking.is_empty() { "Standings: no answers" } else { "Standings:" });
    for (answer, place) in ranking.into_iter().zip(1..) {
        console.result(format_args!("{place:3}. {}", describe(answer, max_pairs)));
    }
    if has_ended {
        console.note("The match is over. Ctrl-C stops the server.");
        report_until(None);
    }
}

fn describe(
    Submission { team, revision, pairs, ops, time }: Submission,
    max_pairs: usize,
) -> String {
    let (ops, seconds) = (counted(ops, "op"), time.as_secs_f64());
    format!("{team}: {pairs} of {max_pairs} pairs, {ops}, revision {revision} at {seconds:.3} s")
}
