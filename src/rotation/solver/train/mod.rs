//! Makes the learned weights by self-play. `src/bin/train.rs` runs it. Knows only the beam and the
//! layers below it.

mod evolution;
mod initial_weights;
mod policy_fit;
mod self_play;

use std::error::Error;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use evolution::FeatureCovariance;
use policy_fit::PolicyFit;
use self_play::Example;

use super::beam::BeamConfig;
use super::board::PackedBoard;
use super::eval::{Model, SIZES, Weights};
use super::simd::Instructions;
use crate::options::Options;
use crate::rotation::generate;
use crate::search::Monitor;

/// Each round tries this many perturbations, each in both directions.
const PERTURBATIONS: usize = 49;
/// The games in each round that the policy is fitted to.
const SAMPLED_GAMES: usize = 2;
const FIRST_SAMPLED_GAMES: usize = 16;

/// One stage of training, for one board size.
#[derive(Clone, Debug, clap::Args)]
pub struct Training {
    /// The board size to train
    #[arg(long)]
    size: usize,
    /// Start from the weights of this size
    #[arg(long)]
    like: Option<usize>,
    /// How many rounds to play, of 100 games each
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

/// What one round has come to.
#[derive(Debug)]
pub struct RoundSummary {
    /// The mean length of the answers with perturbed weights.
    pub perturbed_ops: f32,
    /// The mean length of the few answers with the weights as they are.
    pub ops: f32,
    /// The contents of a weights file.
    pub weights: Vec<u8>,
}

/// Trains `weights`, or new ones, and reports after each round. The same settings always give the
/// same weights on one platform.
pub fn train(
    settings: &Training,
    weights: Option<&[u8]>,
    mut report: impl FnMut(RoundSummary) -> std::io::Result<()>,
) -> Result<(), Box<dyn Error>> {
    let mut models = match weights {
        Some(bytes) => Model::read_all(bytes).ok_or("the weights do not fit this model")?,
        None => SIZES.map(initial_weights::model).to_vec(),
    };
    let place = |size: usize| {
        SIZES.binary_search(&size).map_err(|_| format!("the sizes with a model are {SIZES:?}"))
    };
    let like = settings.like.unwrap_or(settings.size);
    let mut model = initial_weights::resized(models[place(like)?], like, settings.size);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
    let mut policy_fit = PolicyFit::new(Xoshiro256PlusPlus::from_rng(&mut random));
    let mut covariance = FeatureCovariance::new();
    place(settings.size)?;
    for round in 0..settings.rounds {
        let (mut ops, mut perturbed_ops) = (0.0, 0.0);
        let games = if round == 0 { FIRST_SAMPLED_GAMES } else { SAMPLED_GAMES };
        for _ in 0..games {
            let mut on_sample = |sample: Example| {
                covariance.add(&sample);
                policy_fit.add(sample);
            };
            ops += play(settings, &model, random.random(), Some(&mut on_sample))? / games as f32;
            policy_fit.improve(&mut model);
        }
        let rate = settings.rate * (1.0 - 0.9 * round as f32 / settings.rounds as f32);
        let perturber = covariance.perturber();
        for _ in 0..PERTURBATIONS {
            let (perturbation, seed) =
                (perturber.perturbation(settings.sigma, &mut random), random.random());
            let play_perturbed = |sign: f32| {
                let mut perturbed = model;
                evolution::shift(&mut perturbed, &perturbation, sign);
                play(settings, &perturbed, seed, None)
            };
            let (along, against) = rayon::join(|| play_perturbed(1.0), || play_perturbed(-1.0));
            let (along, against) = (along?, against?);
            // One such pair of games in ten differs by this much; a rare disaster counts no more.
            let large = 1.5 * (along + against).sqrt();
            let advantage = ((against - along) / large).clamp(-1.0, 1.0);
            evolution::shift(&mut model, &perturbation, 2.0 * rate * advantage);
            perturbed_ops += (along + against) / (2 * PERTURBATIONS) as f32;
        }
        models[place(settings.size)?] = model;
        let weights = models.iter_mut().flat_map(|model| &mut model.0).flat_map(Weights::values);
        let weights = weights.flat_map(|weight| weight.to_le_bytes()).collect();
        report(RoundSummary { perturbed_ops, ops, weights })?;
    }
    Ok(())
}

/// Returns the ops that the board of this `seed` took. A game gets one thread, so that it repeats.
fn play(
    settings: &Training,
    model: &Model,
    seed: u64,
    on_sample: Option<&mut (dyn FnMut(Example) + Send)>,
) -> Result<f32, ThreadPoolBuildError> {
    let board = generate::shuffled(settings.size, seed).expect("each size with a model is legal");
    let monitor = Monitor::new();
    let budget = Options::default().budget(Duration::MAX, &monitor);
    let config = BeamConfig {
        model,
        instructions: Instructions::Fastest,
        nlimit: settings.size,
        seed,
        noise: 0.0,
        allows_losses: false,
    };
    let game =
        || self_play::play(&PackedBoard::new(&board), config, settings.width, budget, on_sample);
    Ok(ThreadPoolBuilder::new().num_threads(1).build()?.install(game) as f32)
}
