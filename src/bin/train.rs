//! Trains the rotation solver's score. `docs/rotation-solver.md` has the commands that made the
//! embedded weights.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use pushturn::rotation::train::{Course, Report, train};

#[derive(Parser)]
struct Arguments {
    /// Weights to start from, instead of a new model
    #[arg(long)]
    from: Option<PathBuf>,
    /// Where to write the weights, after each round
    #[arg(short, long)]
    output: PathBuf,
    #[command(flatten)]
    course: Course,
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments = Arguments::parse();
    let weights = arguments.from.map(fs::read).transpose()?;
    train(&arguments.course, weights.as_deref(), |Report { nudged_ops, ops, weights }| {
        writeln!(io::stdout(), "{nudged_ops:.1} ({ops:.0})")?;
        fs::write(&arguments.output, weights)
    })
}
