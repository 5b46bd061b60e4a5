//! `pushturn match`.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};

use crate::cli::console::interrupt;
use crate::cli::console::progress::{self, Overall};
use crate::cli::destination::answer_file;
use crate::cli::input::quantity::parse_time;
use crate::cli::input::search_flags::ResourceArgs;
use crate::cli::{Console, Exit, Failure, destination};
use crate::contest::{Client, ClientError, Host, MatchEvent, Player};
use crate::puzzle::{Move, Puzzle, from_ops, ops};
use crate::reading::counted;
use crate::rotation::format::write_ops;

const EXAMPLES: &str = "\
Examples:
  pushturn match http://127.0.0.1:8080/ --token red
  PUSHTURN_TOKEN=red pushturn match http://127.0.0.1:8080/ --time 1m -o answer.json";

/// Play a contest match: fetch the board, search, and submit each improvement
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The server's address
    url: String,
    /// The team's token
    #[arg(long, value_name = "T", env = "PUSHTURN_TOKEN", hide_env_values = true)]
    #[arg(allow_hyphen_values = true)]
    token: Option<String>,
    /// The length of the match, counted from its start
    #[arg(long, value_name = "T", default_value = "5m", value_parser = parse_time)]
    time: Duration,
    /// Keep the best answer here [default: answer-START.json, START being the match's Unix time]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    resources: ResourceArgs,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let client = Client::new(&args.url, args.token.as_deref())?;
    answer_file::prepare_for_answer(args.output.as_deref().unwrap_or(&default_path(None)))?;
    interrupt::catch();
    let log = MatchLog { console, last: RefCell::default(), began: Instant::now() };
    let waiting = Host { notify: &|event| log.tell(event), wants_to_stop: interrupt::is_requested };
    let Some(player) = Player::join(client, args.time, &waiting)? else {
        return Ok(Exit::Interrupted);
    };

    let path = args.output.unwrap_or_else(|| default_path(player.starts_at));
    let known = saved_answer(&path, &player.puzzle);
    let listener = |event: MatchEvent<'_>| match event {
        MatchEvent::Improved(moves) if !destination::is_stream(&path) => {
            save(&path, moves, console).unwrap_or_else(|error| log.warn_once(error));
        }
        _ => log.tell(event),
    };
    let ending =
        player.play(known, args.resources.options(), &Host { notify: &listener, ..waiting })?;
    console.clear_bar();
    let best = ending.best.len();
    let is_delivered = ending.standing == Some(best);
    if !is_delivered {
        let cause = ending.failure.map_or("the time ran out".to_owned(), |error| error.to_string());
        let has = ending.standing.map_or("none".to_owned(), |ops| counted(ops, "op"));
        console.error(format_args!(
            "the best answer was not accepted ({cause}); the last that was: {has}"
        ));
    }
    save(&path, &ending.best, console)
        .inspect_err(|_| console.result(write_ops(&ops(&ending.best))))?;
    console.note(format_args!("Best answer: {}, saved in {}", counted(best, "op"), path.display()));
    Ok(if interrupt::is_requested() { Exit::Interrupted } else { Exit::done_if(is_delivered) })
}

/// Named after the match, so that it replaces no other match's answer and a restart finds it.
fn default_path(starts_at: Option<SystemTime>) -> PathBuf {
    let start = starts_at.unwrap_or_else(SystemTime::now).duration_since(SystemTime::UNIX_EPOCH);
    format!("answer-{}.json", start.unwrap_or_default().as_secs()).into()
}

/// What an earlier run left at `path`, in clockwise ops.
fn saved_answer(path: &Path, puzzle: &Puzzle) -> Option<Vec<Move>> {
    let moves = answer_file::stored_answer(path, puzzle)?;
    Some(from_ops(ops(&moves).into_iter().flat_map(|op| op.as_clockwise())))
}

fn save(path: &Path, moves: &[Move], console: &Console) -> Result<(), Failure> {
    Ok(destination::write(path, &write_ops(&ops(moves)), console)?)
}

/// Prints the events, without repeating itself while it waits or retries.
struct MatchLog<'a> {
    console: &'a Console,
    last: RefCell<String>,
    began: Instant,
}

impl MatchLog<'_> {
    fn tell(&self, event: MatchEvent<'_>) {
        match event {
            MatchEvent::Waiting(ClientError::Closed) => {
                self.once("Waiting for the match to open.".into())
            }
            MatchEvent::Waiting(error) | MatchEvent::Retrying(error) => {
                self.warn_once(format_args!("{error}; trying again"));
            }
            MatchEvent::Late => {
                self.warn_once("by this machine's clock the match is over; see --time")
            }
            MatchEvent::SearchFailed(error) => self.warn_once(error),
            MatchEvent::Accepted { revision, ops, time } => {
                let (ops, seconds) = (counted(ops, "op"), time.as_secs_f64());
                self.once(format!("Revision {revision} accepted at {seconds:.1} s: {ops}"));
            }
            MatchEvent::Searching { job, time, best } => {
                let overall = Overall { done: 0, solved: 0, total: 1, started: self.began };
                progress::show(self.console, &overall, "Board", job, time, Some(best));
            }
            MatchEvent::Improved(_) => {}
        }
    }

    fn warn_once(&self, text: impl std::fmt::Display) {
        self.once(format!("warning: {text}"));
    }

    fn once(&self, text: String) {
        if self.last.replace(text.clone()) != text {
            self.console.note(text);
        }
    }
}
