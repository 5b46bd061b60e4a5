//! Trains the rotation solver's score. `docs/rotation-solver.md` has the commands.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use pushturn::rotation::train::{Training, train};

#[derive(Parser)]
struct Arguments {
    /// Weights to start from, instead of a new model
    #[arg(long)]
    from: Option<PathBuf>,
    /// Where to write the weights, after each round
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    settings: Training,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let weights = arguments.from.map(fs::read).transpose()?;
    train(&arguments.settings, weights.as_deref(), |round| {
        writeln!(io::stdout(), "{:.1} ({:.0})", round.perturbed_ops, round.ops)?;
        fs::write(&arguments.output, round.weights)
    })
}
