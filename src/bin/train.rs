//! Trains the rotation solver's score. `docs/rotation-solver.md` has the commands.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::Parser;
use pushturn::rotation::train::{Stage, Training, train};

#[derive(Parser)]
struct Arguments {
    /// Weights to start from, instead of a new model
    #[arg(long)]
    from: Option<PathBuf>,
    /// Where to write the weights, after each round
    #[arg(short, long)]
    output: PathBuf,
    /// What to train: every weight by evolution, the score by which boards lead later, or a few
    /// broad directions
    #[arg(long, default_value = "evolution", value_parser = ["evolution", "ranking", "balance"])]
    stage: String,
    /// The board size to train
    #[arg(long)]
    size: usize,
    /// Start from the weights of this size
    #[arg(long)]
    like: Option<usize>,
    /// How many rounds to play, of about 100 games each
    #[arg(long, default_value_t = 20)]
    rounds: usize,
    /// The beam's width
    #[arg(long, default_value_t = 64)]
    width: usize,
    /// How large the random perturbations of the weights are
    #[arg(long = "nudge", default_value_t = 0.25)]
    sigma: f64,
    /// How far the score moves in the first round; the steps shrink to a tenth by the last
    #[arg(long, default_value_t = 0.04)]
    rate: f32,
    /// Chooses the boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { from, output, stage, size, like, rounds, width, sigma, rate, seed } =
        Arguments::parse();
    let stage = match &*stage {
        "ranking" => Stage::Ranking,
        "balance" => Stage::Balance,
        _ => Stage::Evolution,
    };
    let settings = Training { stage, size, like, rounds, width, sigma, rate, seed };
    train(&settings, from.map(fs::read).transpose()?.as_deref(), |round| {
        writeln!(io::stdout(), "{:.1} ({:.0})", round.perturbed_ops, round.ops)?;
        fs::write(&output, round.weights)
    })
}
