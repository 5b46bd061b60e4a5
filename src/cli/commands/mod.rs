//! The subcommands, one file each. None knows another.

mod analyze;
mod bench;
mod compare;
#[cfg(feature = "gui")]
mod export;
mod generate;
mod library;
mod optimize;
mod play_match;
mod serve;
mod solve;
mod verify;
mod view;

use std::path::{Path, PathBuf};

use clap::CommandFactory;

use super::{Cli, Console, Exit, Failure};
use crate::store::FileError;

#[derive(clap::Subcommand)]
pub(super) enum CliCommand {
    Solve(solve::Args),
    Verify(verify::Args),
    Optimize(optimize::Args),
    View(view::Args),
    Analyze(analyze::Args),
    #[cfg(feature = "gui")]
    Export(export::Args),
    Library(library::Args),
    Generate(generate::Args),
    Compare(compare::Args),
    Serve(serve::Args),
    Match(play_match::Args),
    Bench(bench::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pushturn completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
    /// Write the man pages into a folder, for a package
    #[command(hide = true)]
    ManPages {
        folder: PathBuf,
    },
}

impl CliCommand {
    pub fn uses_library(&self) -> bool {
        match self {
            Self::Solve(_) | Self::Verify(_) | Self::Optimize(_) | Self::View(_) => true,
            #[cfg(feature = "gui")]
            Self::Export(_) => true,
            Self::Library(_) => true,
            _ => false,
        }
    }

    pub fn run(self, library: Option<&Path>, console: &Console) -> Result<Exit, Failure> {
        match self {
            Self::Solve(args) => solve::run(args, library, console),
            Self::Verify(args) => verify::run(args, library, console),
            Self::Optimize(args) => optimize::run(args, library, console),
            Self::View(args) => view::run(args, library, console),
            #[cfg(feature = "gui")]
            Self::Export(args) => export::run(args, library, console),
            Self::Library(args) => library::run(args, library, console),
            Self::Analyze(args) => analyze::run(args, console),
            Self::Generate(args) => generate::run(args, console),
            Self::Compare(args) => compare::run(args, console),
            Self::Serve(args) => serve::run(args, console),
            Self::Match(args) => play_match::run(args, console),
            Self::Bench(_) => bench::run(console),
            Self::ManPages { folder } => match clap_mangen::generate_to(Cli::command(), &folder) {
                Ok(()) => Ok(Exit::Done),
                Err(error) => Err(FileError::new(folder, error).into()),
            },
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut Cli::command(), "pushturn", &mut script);
                console.result(String::from_utf8(script)?.trim_end());
                Ok(Exit::Done)
            }
        }
    }
}
