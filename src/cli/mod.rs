//! The command line. Results go to standard output; progress, warnings and errors go to standard
//! error.

mod batch;
mod commands;
mod console;
mod destination;
mod games;
mod input;

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use engine::sokoban::format::Alphabet;

use commands::CliCommand;
use console::{Console, interrupt};

const EXAMPLES: &str = "\
Examples:
  pushturn                                 Open the window with the samples
  pushturn levels.sok --level 3            Open one level of a collection
  pushturn solve levels.sok -o solved.sok  Solve every level and save the solutions
  pushturn solve board.json --time 30s     Print the best answer found in 30 seconds
  pushturn verify board.json answer.json   Replay an answer and score it
  pushturn library import solutions/       Add an archive to the library of solutions

Exit codes:
  0 done, 1 something was not solved, 2 bad usage or unreadable input,
  130 Ctrl-C, 143 SIGTERM, 129 SIGHUP";

/// Solve, replay and study Sokoban levels and Procon 2025 rotation puzzles
#[derive(Parser)]
#[command(name = "pushturn", version, after_help = EXAMPLES)]
#[command(
    override_usage = "pushturn [FILE] [--level N] [--solution FILE]\n       pushturn <COMMAND>"
)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    #[command(flatten)]
    window: WindowArgs,
    /// Print no progress, warnings or summary
    #[arg(short, long, global = true, display_order = 900)]
    quiet: bool,
    /// The library of solutions [default for the window and `library`: $PUSHTURN_LIBRARY, or the
    /// user's own; for other commands: none]
    #[arg(long, value_name = "FILE", global = true, display_order = 900)]
    library: Option<PathBuf>,
    /// The alphabet of the Sokoban boards: wall, floor, goal, box, box on goal, player, player on goal
    #[arg(long, value_name = "S", global = true, allow_hyphen_values = true, display_order = 900)]
    symbols: Option<Alphabet>,
}

#[derive(clap::Args, Default, PartialEq)]
struct WindowArgs {
    /// A puzzle file to open in the window
    file: Option<PathBuf>,
    /// The same as FILE
    #[arg(long, value_name = "FILE", conflicts_with = "file")]
    input: Option<PathBuf>,
    /// The level to show, counted from 1
    #[arg(long, value_name = "N")]
    level: Option<NonZeroUsize>,
    /// An answer to load onto the puzzle
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
}

/// How a command that ran has ended. If a signal has come, its exit code counts instead.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Exit {
    Done,
    NotSolved,
}

impl Exit {
    fn done_if(everything_solved: bool) -> Self {
        if everything_solved { Self::Done } else { Self::NotSolved }
    }
}

/// Why a command cannot run, as one message. The exit code is 2.
type Failure = Box<dyn std::error::Error>;

/// Runs the pushturn program on this process's arguments.
#[doc(hidden)]
pub fn run_program() -> ExitCode {
    let cli = Cli::parse();
    let console = Console::new(cli.quiet);
    match run(cli, &console).and_then(|exit| console.finish().map(|()| exit)) {
        Ok(_) if interrupt::is_requested() => ExitCode::from(interrupt::exit_code()),
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::NotSolved) => ExitCode::from(1),
        Err(failure) => {
            console.error(&failure);
            ExitCode::from(2)
        }
    }
}

fn run(cli: Cli, console: &Console) -> Result<Exit, Failure> {
    let Some(command) = cli.command else {
        return open_window(cli.window, cli.library, cli.symbols);
    };
    if cli.window != WindowArgs::default() {
        return Err("the command comes first, as in: pushturn solve FILE".into());
    }
    if cli.library.is_some() && !command.uses_library() {
        console.warn("--library has no effect on this command");
    }
    command.run(cli.library.as_deref(), console)
}

#[cfg(feature = "gui")]
fn open_window(
    args: WindowArgs,
    library: Option<PathBuf>,
    symbols: Option<Alphabet>,
) -> Result<Exit, Failure> {
    let WindowArgs { file, input, level, solution } = args;
    let (file, level) = (file.or(input), level.map(NonZeroUsize::get));
    if file.is_none() && (level.is_some() || solution.is_some()) {
        return Err("--level and --solution need a puzzle FILE".into());
    }
    crate::window::run(crate::window::Launch { file, level, solution, symbols }, library)?;
    Ok(Exit::Done)
}

#[cfg(not(feature = "gui"))]
fn open_window(_: WindowArgs, _: Option<PathBuf>, _: Option<Alphabet>) -> Result<Exit, Failure> {
    Err("this build has no window (it lacks the gui feature); pushturn --help lists the commands"
        .into())
}
