//! Makes the weights of the learned score from the beam's own games. `src/bin/train.rs` runs it.

mod evolution;
mod imitation;
mod lesson;
mod matrix;
mod novice;

use std::error::Error;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use evolution::Variety;
use imitation::Imitation;
use lesson::Lesson;

use super::beam::Setup;
use super::model::{Model, Row, SIZES};
use super::packed::Packed;
use super::vector::Instructions;
use crate::options::Options;
use crate::rotation::generate;
use crate::search::Monitor;

/// Each round tries this many nudges, each in both directions.
const NUDGES: usize = 49;
/// The games in each round that teach the guess.
const LESSON_GAMES: usize = 2;
const FIRST_LESSON_GAMES: usize = 16;

/// One stage of training, for one board size.
#[derive(Clone, Debug, clap::Args)]
pub struct Course {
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
    /// How large the nudges are
    #[arg(long, default_value_t = 0.25)]
    nudge: f64,
    /// How far the score moves in the first round; the steps shrink to a tenth by the last
    #[arg(long, default_value_t = 0.04)]
    rate: f32,
    /// Chooses the boards
    #[arg(long, default_value_t = 1)]
    seed: u64,
}

/// What one round has come to.
#[derive(Debug)]
pub struct Report {
    /// The mean length of the answers with nudged weights.
    pub nudged_ops: f32,
    /// The mean length of the few answers with the weights as they are.
    pub ops: f32,
    /// The contents of a weights file.
    pub weights: Vec<u8>,
}

/// Trains `weights`, or new ones, and reports after each round. A course always gives the same
/// weights.
pub fn train(
    course: &Course,
    weights: Option<&[u8]>,
    mut report: impl FnMut(Report) -> std::io::Result<()>,
) -> Result<(), Box<dyn Error>> {
    let mut models = match weights {
        Some(bytes) => Model::read_all(bytes).ok_or("the weights do not fit this model")?,
        None => SIZES.map(novice::novice).to_vec(),
    };
    let place = |size: usize| {
        SIZES.binary_search(&size).map_err(|_| format!("the sizes with a model are {SIZES:?}"))
    };
    let like = course.like.unwrap_or(course.size);
    let mut model = novice::resized(models[place(like)?], like, course.size);
    let mut random = Xoshiro256PlusPlus::seed_from_u64(course.seed);
    let mut imitation = Imitation::new(Xoshiro256PlusPlus::from_rng(&mut random));
    let mut variety = Variety::new();
    place(course.size)?;
    for round in 0..course.rounds {
        let (mut ops, mut nudged_ops) = (0.0, 0.0);
        let lessons = if round == 0 { FIRST_LESSON_GAMES } else { LESSON_GAMES };
        for _ in 0..lessons {
            let mut pupil = |lesson: Lesson| {
                variety.note(&lesson);
                imitation.note(lesson);
            };
            ops += play(course, &model, random.random(), Some(&mut pupil))? / lessons as f32;
            imitation.improve(&mut model);
        }
        let rate = course.rate * (1.0 - 0.9 * round as f32 / course.rounds as f32);
        let nudger = variety.nudger();
        for _ in 0..NUDGES {
            let (nudge, seed) = (nudger.nudge(course.nudge, &mut random), random.random());
            let play_nudged = |sign: f32| {
                let mut nudged = model;
                evolution::shift(&mut nudged, &nudge, sign);
                play(course, &nudged, seed, None)
            };
            let (along, against) = rayon::join(|| play_nudged(1.0), || play_nudged(-1.0));
            let (along, against) = (along?, against?);
            // One game in ten differs from its twin by this much; a rare disaster counts no more.
            let large = 1.5 * (along + against).sqrt();
            evolution::shift(
                &mut model,
                &nudge,
                2.0 * rate * ((against - along) / large).clamp(-1.0, 1.0),
            );
            nudged_ops += (along + against) / (2 * NUDGES) as f32;
        }
        models[place(course.size)?] = model;
        let weights = models.iter_mut().flat_map(|model| &mut model.0).flat_map(Row::weights);
        let weights = weights.flat_map(|weight| weight.to_le_bytes()).collect();
        report(Report { nudged_ops, ops, weights })?;
    }
    Ok(())
}

/// Returns the ops that the board of this `seed` took. A game gets one thread, so that it repeats.
fn play(
    course: &Course,
    model: &Model,
    seed: u64,
    pupil: Option<&mut (dyn FnMut(Lesson) + Send)>,
) -> Result<f32, ThreadPoolBuildError> {
    let board = generate::shuffled(course.size, seed).expect("each size with a model is legal");
    let monitor = Monitor::new();
    let budget = Options::default().budget(Duration::MAX, &monitor);
    let setup = Setup {
        model,
        instructions: Instructions::Fastest,
        nlimit: course.size,
        seed,
        noise: 0.0,
        is_daring: false,
    };
    let game = || lesson::play(&Packed::new(&board), setup, course.width, budget, pupil);
    Ok(ThreadPoolBuilder::new().num_threads(1).build()?.install(game) as f32)
}
