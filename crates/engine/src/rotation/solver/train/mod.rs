//! Makes the learned weights by self-play. `src/bin/train.rs` runs it. Knows only the beam and the
//! layers below it.

mod balance;
mod distillation;
mod evolution;
mod initial_weights;
mod ranking;
mod self_play;
mod softmax_fit;

use std::error::Error;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use rayon::ThreadPoolBuildError;
use rayon::prelude::*;

use evolution::{FeatureCovariance, Perturber};
use ranking::Pedigree;
use self_play::{Expanded, Game};
use softmax_fit::SoftmaxFit;

use super::beam::Cascade;
use super::eval::{Model, SIZES, policy_at};

/// A round of evolution tries this many perturbations, each in both directions.
const PERTURBATIONS: usize = 49;
const RANKED_GAMES: usize = 100;
/// The games that go into one step of a fit. They are played side by side.
const GAMES_AT_ONCE: usize = 4;
/// The steps that fit the policy to a new score. To keep up with evolution, it takes one a round.
const POLICY_STEPS: usize = 8;
/// The policy learns from a fair sample of ops only if no later step of the cascade picks among them.
const EVERY_TRY_SCORED: Cascade = Cascade { tries: 6.0, finalists: 6.0 };
/// The size of the broad perturbations in a refinement.
const BALANCE_SIGMA: f32 = 0.6;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stage {
    /// Evolve every weight of the score, and fit the policy to it
    Evolution,
    /// Fit the score to the boards whose descendants lead later, and the policy to it
    Ranking,
    /// Evolve the score and the policy along a few broad directions
    Balance,
    /// Evolve both those directions and every weight of the score
    Refinement,
}

/// One stage of training, for one board size. `train --help` explains the fields.
#[derive(Clone, Debug)]
pub struct Training {
    pub stage: Stage,
    pub size: usize,
    pub like: Option<usize>,
    pub rounds: usize,
    pub width: usize,
    pub sigma: f64,
    pub rate: f32,
    pub seed: u64,
}

/// What one round has come to.
#[derive(Debug)]
pub struct RoundSummary {
    /// The mean length of the answers that the score learnt from.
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
    let model = initial_weights::resized(models[place(like)?], like, settings.size);
    let (place, mut trainer) = (place(settings.size)?, Trainer::new(settings, model));
    for round in 0..settings.rounds {
        let (ops, perturbed_ops) = trainer.play_round(round)?;
        models[place] = trainer.model;
        let weights = models.iter_mut().flat_map(Model::values).flat_map(|it| it.to_le_bytes());
        report(RoundSummary { perturbed_ops, ops, weights: weights.collect() })?;
    }
    Ok(())
}

struct Trainer<'a> {
    settings: &'a Training,
    model: Model,
    random: Xoshiro256PlusPlus,
    policy_fit: SoftmaxFit<{ policy_at::END }>,
    covariance: FeatureCovariance,
}

impl<'a> Trainer<'a> {
    fn new(settings: &'a Training, model: Model) -> Self {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(settings.seed);
        let policy_fit = SoftmaxFit::new(Xoshiro256PlusPlus::from_rng(&mut random));
        Self { settings, model, random, policy_fit, covariance: FeatureCovariance::new() }
    }

    /// Returns the mean ops of the few games that check the weights, and of the many that change them.
    fn play_round(&mut self, round: usize) -> Result<(f32, f32), ThreadPoolBuildError> {
        let Training { stage, sigma, rounds, rate, .. } = *self.settings;
        let rate = rate * (1.0 - 0.9 * round as f32 / rounds as f32);
        match stage {
            Stage::Evolution => {
                let ops = self.fit_policy(if round == 0 { POLICY_STEPS } else { 1 })?;
                let perturber = self.perturber(round)?;
                Ok((ops, self.evolve(rate, |_, random| perturber.perturbation(sigma, random))?))
            }
            Stage::Ranking => {
                self.fit_policy(POLICY_STEPS)?;
                let before = self.fit_ranking()?;
                Ok((self.fit_policy(POLICY_STEPS / 2)?, before))
            }
            Stage::Balance => {
                let ops = self.check()?;
                Ok((
                    ops,
                    self.evolve(rate, |model, random| {
                        balance::perturbation(model, sigma as f32, random)
                    })?,
                ))
            }
            Stage::Refinement => {
                let ops = self.check()?;
                let perturber = self.perturber(round)?;
                let perturb = |model: &Model, random: &mut Xoshiro256PlusPlus| {
                    let mut change = balance::perturbation(model, BALANCE_SIGMA, random);
                    let fine = perturber.perturbation(sigma, random);
                    evolution::shift(&mut change, evolution::with_outlook(fine, model), 1.0);
                    change
                };
                Ok((ops, self.evolve(rate, perturb)?))
            }
        }
    }

    /// Watches how the features vary, and makes perturbations to suit.
    fn perturber(&mut self, round: usize) -> Result<Perturber, ThreadPoolBuildError> {
        let seeds = if round == 0 { 16 } else { 1 };
        for seed in (0..seeds).map(|_| self.random.random()) {
            self.settings.game(&self.model, seed).play(|layer| self.covariance.add(&layer))?;
        }
        Ok(self.covariance.perturber())
    }

    /// The mean ops of a few games with the weights as they are.
    fn check(&mut self) -> Result<f32, ThreadPoolBuildError> {
        Ok(self.watch_games(Cascade::USUAL, |(): &mut (), _| {})?.0)
    }

    /// Plays a few games. Returns their mean ops, and what `watch` has noted of each.
    fn watch_games<Notes: Default + Send>(
        &mut self,
        cascade: Cascade,
        watch: impl Fn(&mut Notes, &Expanded<'_>) + Sync,
    ) -> Result<(f32, Vec<Notes>), ThreadPoolBuildError> {
        let seeds: [u64; GAMES_AT_ONCE] = std::array::from_fn(|_| self.random.random());
        let games = seeds.par_iter().map(|&seed| {
            let mut notes = Notes::default();
            let game = Game { cascade, ..self.settings.game(&self.model, seed) };
            let ops = game.play(|layer| watch(&mut notes, &layer))?;
            Ok((ops, notes))
        });
        let (ops, notes): (Vec<f32>, _) = games.collect::<Result<_, _>>()?;
        Ok((ops.iter().sum::<f32>() / GAMES_AT_ONCE as f32, notes))
    }

    fn fit_policy(&mut self, steps: usize) -> Result<f32, ThreadPoolBuildError> {
        let mut total = 0.0;
        for _ in 0..steps {
            let note =
                |all: &mut Vec<_>, layer: &Expanded<'_>| all.push(distillation::example(layer));
            let (ops, examples) = self.watch_games(EVERY_TRY_SCORED, note)?;
            examples.into_iter().flatten().for_each(|example| self.policy_fit.add(example));
            self.policy_fit.improve(self.model.0.iter_mut().flat_map(|it| &mut it.policy), 1.0);
            total += ops;
        }
        Ok(total / steps as f32)
    }

    fn fit_ranking(&mut self) -> Result<f32, ThreadPoolBuildError> {
        let (mut fit, mut total) =
            (SoftmaxFit::new(Xoshiro256PlusPlus::from_rng(&mut self.random)), 0.0);
        for _ in 0..RANKED_GAMES / GAMES_AT_ONCE {
            let (ops, pedigrees) = self.watch_games(Cascade::USUAL, Pedigree::add)?;
            pedigrees.iter().flat_map(Pedigree::examples).for_each(|example| fit.add(example));
            total += ops * GAMES_AT_ONCE as f32;
        }
        fit.improve(self.model.0.iter_mut().flat_map(|it| &mut it.score.0), ranking::STEP);
        Ok(total / RANKED_GAMES as f32)
    }

    /// Plays with perturbed weights, and moves towards the perturbations that gave short answers.
    fn evolve(
        &mut self,
        rate: f32,
        perturb: impl Fn(&Model, &mut Xoshiro256PlusPlus) -> Model,
    ) -> Result<f32, ThreadPoolBuildError> {
        let mut total = 0.0;
        for _ in 0..PERTURBATIONS {
            let (perturbation, seed) =
                (perturb(&self.model, &mut self.random), self.random.random());
            let play = |sign: f32| {
                let mut perturbed = self.model;
                evolution::shift(&mut perturbed, perturbation, sign);
                self.settings.game(&perturbed, seed).play(|_| {})
            };
            let (along, against) = rayon::join(|| play(1.0), || play(-1.0));
            let (along, against) = (along?, against?);
            // One such pair of games in ten differs by this much; a rare disaster counts no more.
            let large = 1.5 * (along + against).sqrt();
            let advantage = ((against - along) / large).clamp(-1.0, 1.0);
            evolution::shift(&mut self.model, perturbation, 2.0 * rate * advantage);
            total += along + against;
        }
        Ok(total / (2 * PERTURBATIONS) as f32)
    }
}

impl Training {
    fn game<'a>(&self, model: &'a Model, seed: u64) -> Game<'a> {
        Game { model, size: self.size, width: self.width, cascade: Cascade::USUAL, seed }
    }
}
