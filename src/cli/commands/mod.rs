//! The subcommands, one file each. None knows another.

mod bench;
#[cfg(feature = "gui")]
mod export;
mod generate;
mod optimize;
mod play_match;
mod serve;
mod solve;
mod verify;
mod view;

use super::{Console, Exit, Failure};

#[derive(clap::Subcommand)]
pub(super) enum CliCommand {
    Solve(solve::Args),
    Verify(verify::Args),
    Optimize(optimize::Args),
    View(view::Args),
    #[cfg(feature = "gui")]
    Export(export::Args),
    Generate(generate::Args),
    Serve(serve::Args),
    Match(play_match::Args),
    Bench(bench::Args),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(pushturn completions bash)")]
    Completions {
        /// The shell that will read the script
        shell: clap_complete::Shell,
    },
}

impl CliCommand {
    pub fn run(self, console: &Console, program: fn() -> clap::Command) -> Result<Exit, Failure> {
        match self {
            Self::Solve(args) => solve::run(args, console),
            Self::Verify(args) => verify::run(args, console),
            Self::Optimize(args) => optimize::run(args, console),
            Self::View(args) => view::run(args, console),
            #[cfg(feature = "gui")]
            Self::Export(args) => export::run(args, console),
            Self::Generate(args) => generate::run(args, console),
            Self::Serve(args) => serve::run(args, console),
            Self::Match(args) => play_match::run(args, console),
            Self::Bench(_) => bench::run(console),
            Self::Completions { shell } => {
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut program(), "pushturn", &mut script);
                console.result(String::from_utf8(script)?.trim_end());
                Ok(Exit::Done)
            }
        }
    }
}
