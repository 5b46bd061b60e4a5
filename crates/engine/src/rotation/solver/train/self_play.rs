//! Plays one seeded board with a model, and shows each layer to whoever learns from it.

use std::time::Duration;

use rayon::{ThreadPoolBuildError, ThreadPoolBuilder};

use crate::options::Options;
use crate::rotation::generate;
use crate::rotation::solver::beam::{Beam, BeamConfig, Cascade, Child};
use crate::rotation::solver::board::PackedBoard;
use crate::rotation::solver::eval::{Evaluator, Features, Model, Weights, between, phases};
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};
use crate::search::Monitor;

/// A game is given up after this many layers without a better line.
const PATIENCE: usize = 25;
/// What each pair costs that is then still unmade.
const OPS_PER_UNMADE_PAIR: usize = 5;

/// The lower of the two phases that applied, and the upper one's share.
pub type Phase = (usize, f32);

/// A layer that has just been expanded.
pub struct Expanded<'a> {
    /// It has the layer's boards as its parents, and their children.
    pub beam: &'a Beam<'a>,
    pub parents: &'a [Child],
    pub weights: Weights,
    pub phase: Phase,
}

#[derive(Clone, Copy)]
pub struct Game<'a> {
    pub model: &'a Model,
    pub size: usize,
    pub width: usize,
    pub cascade: Cascade,
    pub seed: u64,
}

impl Game<'_> {
    /// Returns the number of ops that the board took. A game gets one thread, so that it repeats.
    pub fn play(self, watch: impl FnMut(Expanded<'_>) + Send) -> Result<f32, ThreadPoolBuildError> {
        Ok(ThreadPoolBuilder::new().num_threads(1).build()?.install(|| self.run(watch)) as f32)
    }

    fn run(self, mut watch: impl FnMut(Expanded<'_>)) -> usize {
        let Self { model, size, width, cascade, seed } = self;
        let board = generate::shuffled(size, seed).expect("each size with a model is legal");
        let config = BeamConfig {
            model,
            instructions: Instructions::Fastest,
            cascade,
            nlimit: size,
            seed,
            noise: 0.0,
            allows_losses: false,
        };
        let monitor = Monitor::new();
        let budget = Options::default().budget(Duration::MAX, &monitor);
        let mut beam = Beam::new(&PackedBoard::new(&board), config, budget);
        while beam.best().unmade > 0 && !beam.is_stuck(PATIENCE) {
            let (parents, unmade) = (beam.survivors().to_vec(), beam.unmade());
            if beam.advance(width).is_err() {
                break;
            }
            let (weights, phase) =
                (model.weights(size, unmade), between(&phases(size), unmade as f32));
            watch(Expanded { beam: &beam, parents: &parents, weights, phase });
        }
        beam.depth() + OPS_PER_UNMADE_PAIR * beam.best().unmade
    }
}

impl Expanded<'_> {
    /// The features of every board in the layer, best first.
    pub fn features(&self) -> Vec<Features> {
        Instructions::Fastest.run(self)
    }

    pub fn evaluator(&self) -> Box<Evaluator> {
        let size = self.beam.parent(0).size();
        Evaluator::new(size, size)
    }
}

impl Kernel for &Expanded<'_> {
    type Output = Vec<Features>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Features> {
        let (mut evaluator, ranked) = (self.evaluator(), self.parents.iter().enumerate());
        ranked.map(|(rank, it)| evaluator.features::<V>(self.beam.parent(rank), it.op)).collect()
    }
}
