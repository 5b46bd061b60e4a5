//! `pushturn match`.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use engine::{Move, Options, Puzzle, Score, counted};

use crate::cli::console::interrupt;
use crate::cli::console::progress::Bar;
use crate::cli::{Console, Exit, Failure, destination};
use crate::contest::{self, Client, MatchEvent, MatchPlan, MatchStatus, RelayAddress};
use crate::quantity::parse_time;
use crate::search_flags::LimitArgs;
use crate::store::{Content, Destination, FileError, Written};

const EXAMPLES: &str = "\
Examples:
  pushturn match http://127.0.0.1:8080/ --token red
  PUSHTURN_TOKEN=red pushturn match http://127.0.0.1:8080/ --time 1m -o answer.json
  pushturn match URL --token red --relay 0.0.0.0:9000 --relay-token team --solver ./ours";

/// Play a contest match: fetch the board, search, and submit each improvement
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Args {
    /// The address of the server, or of the team's relay
    url: String,
    /// The team's token, or the relay's
    #[arg(long, value_name = "T", env = "PUSHTURN_TOKEN", hide_env_values = true)]
    #[arg(allow_hyphen_values = true)]
    token: Option<String>,
    /// The length of the match, counted from its start. Vietnam's server tells the end itself
    #[arg(long, value_name = "T", default_value = "5m", value_parser = parse_time)]
    time: Duration,
    /// Keep the best answer here [default: answer-START.json, START being the match's Unix time]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Speak the Vietnamese protocol, and answer this question
    #[arg(long, value_name = "ID")]
    question: Option<String>,
    /// Do not send an accepted answer again near the end, unless something has gone wrong. It then
    /// keeps its earlier time, which decides a tie
    #[arg(long)]
    no_repeat: bool,
    #[command(flatten)]
    limits: LimitArgs,
    /// The search's seed [default: a fresh one, so that each machine searches differently]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Serve the protocol to team-mates here, and submit their improvements too
    #[arg(long, value_name = "ADDRESS", help_heading = "The team")]
    relay: Option<String>,
    /// What team-mates must give as their token; needed on any address but loopback
    #[arg(long, value_name = "T", requires = "relay", help_heading = "The team")]
    #[arg(allow_hyphen_values = true)]
    relay_token: Option<String>,
    /// The team's own solver: a shell command that reads the contest's JSON and prints
    /// {"ops":[...]} lines
    #[arg(long, value_name = "CMD", help_heading = "The team")]
    solver: Option<String>,
    /// Leave pushturn's own solver off
    #[arg(long, help_heading = "The team")]
    no_solve: bool,
}

pub(super) fn run(args: Args, console: &Console) -> Result<Exit, Failure> {
    let client = Client::new(&args.url, args.token.as_deref(), args.question.as_deref())?;
    let output = args.output;
    let probe = Destination::new(output.clone().unwrap_or("answer-START.json".into()));
    destination::check(&probe, Content::Text(""))?;
    if args.no_solve && args.relay.is_none() && args.solver.is_none() && output.is_none() {
        return Err("--no-solve leaves nothing to submit; add --relay or --solver".into());
    }
    let relay =
        args.relay.map(|at| RelayAddress::bind(&at, args.relay_token.as_deref())).transpose()?;
    let relay_url = relay.as_ref().map(|relay| relay.url.clone());
    let seed = args.seed.map_or_else(getrandom::u64, Ok)?;
    let saved_at = output.clone();
    let plan = MatchPlan {
        client,
        length: args.time,
        search: (!args.no_solve).then(|| Options { seed, ..args.limits.options() }),
        command: args.solver,
        relay,
        confirms: !args.no_repeat,
        recall: Box::new(move |puzzle: &Puzzle, starts_at| {
            let held = answer_file(&saved_at, starts_at, puzzle).held();
            puzzle.read_answer(&held).ok().filter(|moves| puzzle.score(moves).is_ok())
        }),
        tally_folder: Some(folder_of(output.as_deref())),
    };
    interrupt::catch();
    if let Some(url) = relay_url {
        console.result(url);
    }
    let mut reporter =
        Reporter { output, console, file: None, saved: None, has_failed_to_save: false };
    let status = contest::play(plan, None, interrupt::is_requested, |event, status| {
        reporter.report(event, status);
    })?;
    console.clear_bar();
    reporter.conclude(&status)
}

/// The folder that the answer is saved in.
fn folder_of(output: Option<&Path>) -> PathBuf {
    let folder = output.filter(|path| !destination::is_stream(path)).and_then(Path::parent);
    Path::new(".").join(folder.unwrap_or(Path::new("")))
}

/// Prints what happens in a match, and keeps the best answer saved.
struct Reporter<'a> {
    output: Option<PathBuf>,
    console: &'a Console,
    /// The answer's file, once the board is known.
    file: Option<Destination>,
    saved: Option<Score>,
    has_failed_to_save: bool,
}

impl Reporter<'_> {
    fn report(&mut self, event: Option<MatchEvent>, status: &MatchStatus) {
        let console = self.console;
        match event {
            Some(MatchEvent::Waiting) => console.note("Waiting for the match to open."),
            Some(MatchEvent::Warning(warning)) => console.warn(warning),
            Some(MatchEvent::Accepted(held, seconds)) => {
                let what = held.revision.map_or("Answer".to_owned(), |it| format!("Revision {it}"));
                let score = describe(held.score);
                let left = status.submissions_left.map(|left| format!(" ({left} left)"));
                let left = left.unwrap_or_default();
                console.note(format_args!("{what} accepted at {seconds:.1} s: {score}{left}"));
            }
            Some(MatchEvent::Improved) | None => {}
        }
        if let (Some((moves, score, _)), Some(puzzle)) = (&status.best, &status.puzzle)
            && self.saved.replace(*score) != Some(*score)
        {
            let file = self.file(status, puzzle);
            if !destination::is_stream(file.path())
                && let Err(error) = save(file, puzzle, moves, console)
                && !std::mem::replace(&mut self.has_failed_to_save, true)
            {
                console.warn(error);
            }
        }
        if let Some((progress, left)) = status.progress.as_ref().zip(status.countdown) {
            let (length, best) = (status.length.as_secs_f64(), self.saved.map(|score| score.moves));
            Bar::timed("Board", length - left, length, best).show(progress, console);
        }
    }

    fn file(&mut self, status: &MatchStatus, puzzle: &Puzzle) -> &mut Destination {
        self.file.get_or_insert_with(|| answer_file(&self.output, status.starts_at, puzzle))
    }

    fn conclude(mut self, status: &MatchStatus) -> Result<Exit, Failure> {
        let (console, exit) = (self.console, Exit::done_if(status.is_delivered));
        let (Some((moves, score, source)), Some(puzzle)) = (&status.best, &status.puzzle) else {
            match &status.trouble {
                _ if interrupt::is_requested() => {}
                Some(error) if status.puzzle.is_none() => return Err(error.clone().into()),
                _ => console.error("nobody found an answer before the end of the match"),
            }
            return Ok(exit);
        };
        if !status.is_delivered {
            console.error(describe_loss(status, *score));
        }
        let file = self.file(status, puzzle);
        let written = save(file, puzzle, moves, console)
            .inspect_err(|_| console.result(puzzle.write_answer(moves)))?;
        for (name, score) in status.sources.iter().filter(|_| status.sources.len() > 1) {
            console.note(format_args!("  {name}: {}", describe(*score)));
        }
        let fate =
            if written == Written::LeftAlone { "but a better one is in" } else { "saved in" };
        let (best, path) = (describe(*score), file.path().display());
        console.note(format_args!("Best answer: {best} from {source}, {fate} {path}"));
        Ok(exit)
    }
}

/// Why the server does not hold the `best` answer.
fn describe_loss(status: &MatchStatus, best: Score) -> String {
    let cause = status.trouble.as_ref().map_or("no reply came in time".into(), ToString::to_string);
    let last = match status.held {
        Some(held) if held.score == best => {
            return format!("the server may have lost the best answer ({cause})");
        }
        Some(held) => describe(held.score),
        None => "none".to_owned(),
    };
    format!("the best answer was not accepted ({cause}); the last that was: {last}")
}

fn describe(score: Score) -> String {
    let ops = counted(score.moves, "op");
    if score.is_solved() {
        ops.to_string()
    } else {
        format!("{} of {} pairs in {ops}", score.placed, score.target)
    }
}

/// The default name has the match's start, or else its board's checksum, so that a restarted run
/// finds the file and no other match replaces it.
fn answer_file(
    output: &Option<PathBuf>,
    starts_at: Option<SystemTime>,
    puzzle: &Puzzle,
) -> Destination {
    let start = starts_at.and_then(|time| time.duration_since(SystemTime::UNIX_EPOCH).ok());
    let name = start
        .map_or_else(|| format!("{:08x}", puzzle.checksum(&[])), |it| it.as_secs().to_string());
    Destination::new(output.clone().unwrap_or(format!("answer-{name}.json").into()))
}

/// A team-mate in the same folder may have saved a better answer there.
fn save(
    file: &mut Destination,
    puzzle: &Puzzle,
    moves: &[Move],
    console: &Console,
) -> Result<Written, FileError> {
    destination::save(file, Content::AnswerIfBetter(puzzle, moves), console)
}
