//! Trains the rotation solver's score, or the Sokoban solver's policy. Their pages in `docs/` have
//! the commands.

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Parser;
use pushturn::rotation::train::{Stage, Training, train};
use pushturn::sokoban::Level;
use pushturn::sokoban::train::{self as policy, Fit, Solved};
use pushturn::{Collection, Move, Puzzle};

#[derive(Parser)]
struct Arguments {
    /// Fit the Sokoban policy to the best solution of each level in these files
    #[arg(long, num_args = 1.., conflicts_with = "size")]
    sokoban: Vec<PathBuf>,
    /// Weights to start from, instead of a new model
    #[arg(long)]
    from: Option<PathBuf>,
    /// Where to write the weights, after each round
    #[arg(short, long)]
    output: PathBuf,
    /// What to train: every weight by evolution, the score by which boards lead later, a few broad
    /// directions, or those and every weight of the score
    #[arg(long, default_value = "evolution", value_parser = ["evolution", "ranking", "balance", "refinement"])]
    stage: String,
    /// The board size to train
    #[arg(long, required_unless_present = "sokoban")]
    size: Option<usize>,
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
    /// Chooses the boards, or the order of the examples
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { sokoban, from, output, stage, size, like, rounds, width, sigma, rate, seed } =
        Arguments::parse();
    let Some(size) = size else { return train_policy(&sokoban, &output, seed) };
    let stage = match &*stage {
        "ranking" => Stage::Ranking,
        "balance" => Stage::Balance,
        "refinement" => Stage::Refinement,
        _ => Stage::Evolution,
    };
    let settings = Training { stage, size, like, rounds, width, sigma, rate, seed };
    train(&settings, from.map(fs::read).transpose()?.as_deref(), |round| {
        writeln!(io::stdout(), "{:.1} ({:.0})", round.perturbed_ops, round.ops)?;
        fs::write(&output, round.weights)
    })
}

fn train_policy(files: &[PathBuf], output: &Path, seed: u64) -> Result<(), Box<dyn Error>> {
    let mut solved = Vec::new();
    for file in files {
        solved.extend(solved_levels(file).map_err(|error| format!("{}: {error}", file.display()))?);
    }
    if solved.is_empty() {
        return Err("the files hold no Sokoban level with a solution".into());
    }
    let (weights, fits) = policy::train(&solved, seed);
    for (way, Fit { examples, accuracy, bits, blind_bits }) in
        ["Pushing", "Pulling"].iter().zip(fits)
    {
        let percent = 100.0 * accuracy;
        writeln!(
            io::stdout(),
            "{way}: {examples} examples, {percent:.1}% right, {bits:.2} bits of {blind_bits:.2}"
        )?;
    }
    Ok(fs::write(output, weights)?)
}

fn solved_levels(file: &Path) -> Result<Vec<Solved>, Box<dyn Error>> {
    let direction = |step: &Move| match *step {
        Move::Sokoban(direction) => Some(direction),
        Move::Rotation(_) => None,
    };
    let collection = Collection::read(&fs::read(file)?)?;
    let solved = collection.entries.iter().filter_map(|entry| {
        let Ok(Puzzle::Sokoban(level)) = &entry.puzzle else { return None };
        Some((Level::clone(level), entry.best_solution()?.iter().filter_map(direction).collect()))
    });
    Ok(solved.collect())
}
