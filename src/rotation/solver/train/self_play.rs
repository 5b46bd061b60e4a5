//! Plays one board with a model, and can take a training sample from each layer.

use crate::rotation::solver::beam::{Beam, BeamConfig, Child};
use crate::rotation::solver::board::PackedBoard;
use crate::rotation::solver::eval::{Evaluator, Features, OpEvaluator, between, phases, policy_at};
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};
use crate::search::Budget;

/// A game is given up after this many layers without a better line.
const PATIENCE: usize = 25;
/// What each pair costs that is then still unmade.
const OPS_PER_UNMADE_PAIR: usize = 5;
const BOARDS_PER_SAMPLE: usize = 16;

/// The ops that were tried in one layer.
pub struct Example {
    /// The lower of the two phases that applied, and the upper one's share.
    pub phase: (usize, f32),
    /// For each op, what the policy's weights multiply.
    pub inputs: Vec<[f32; policy_at::END]>,
    pub estimates: Vec<f32>,
    pub scores: Vec<f32>,
    /// The features of a few of the boards that they led to.
    pub features: Vec<Features>,
}

/// Returns the number of ops that `start` took.
pub fn play(
    start: &PackedBoard,
    config: BeamConfig<'_>,
    width: usize,
    budget: Budget<'_>,
    mut on_sample: Option<impl FnMut(Example)>,
) -> usize {
    let mut beam = Beam::new(start, config, budget);
    let mut evaluator = Evaluator::new(start.size(), config.nlimit);
    while beam.best().unmade > 0 && !beam.is_stuck(PATIENCE) {
        let (parents, unmade) = (beam.survivors().to_vec(), beam.unmade());
        if beam.advance(width).is_err() {
            break;
        }
        if let Some(on_sample) = &mut on_sample {
            let sampling = Sampling { beam: &beam, parents: &parents, evaluator: &mut evaluator };
            let (tried, features) = config.instructions.run(sampling);
            let (inputs, scores): (Vec<_>, _) = tried.into_iter().unzip();
            let weights = config.model.weights(start.size(), unmade).policy;
            let estimate =
                |inputs: &[f32; _]| inputs.iter().zip(weights).map(|(a, b)| a * b).sum::<f32>();
            let estimates = inputs.iter().map(estimate).collect();
            let phase = between(&phases(start.size()), unmade as f32);
            on_sample(Example { phase, inputs, estimates, scores, features });
        }
    }
    beam.depth() + OPS_PER_UNMADE_PAIR * beam.best().unmade
}

/// Works out again the inputs that the beam used and threw away.
struct Sampling<'a> {
    beam: &'a Beam<'a>,
    parents: &'a [Child],
    evaluator: &'a mut Evaluator,
}

impl Kernel for Sampling<'_> {
    type Output = (Vec<([f32; policy_at::END], f32)>, Vec<Features>);

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let mut children: Vec<&Child> = self.beam.children().collect();
        children.sort_unstable_by_key(|child| child.hash);
        let mut features = Vec::new();
        for child in children.iter().take(BOARDS_PER_SAMPLE) {
            let board =
                self.beam.parent(child.parent as usize).after(child.op, Instructions::Fastest);
            features.push(self.evaluator.features::<V>(&board, child.op));
        }
        children.sort_by_key(|child| child.parent);
        let mut tried = Vec::with_capacity(children.len());
        for family in children.chunk_by(|a, b| a.parent == b.parent) {
            let rank = family[0].parent as usize;
            let (board, parent) = (self.beam.parent(rank), self.parents[rank]);
            let of_parent = self.evaluator.mobility::<V>(board, parent.op);
            let op_evaluator = OpEvaluator::new::<V>(board, &self.evaluator.costs, parent.op);
            for child in family {
                let mut inputs = [0.0; policy_at::END];
                inputs[policy_at::PARENT_GAP] = parent.score - self.parents[0].score;
                inputs[policy_at::PARENT_MOBILITY..policy_at::OP]
                    .copy_from_slice(of_parent.mobility());
                inputs[policy_at::OP..policy_at::DISTANCE_GAIN]
                    .copy_from_slice(&op_evaluator.features(child.op).map(|value| value as f32));
                inputs[policy_at::DISTANCE_GAIN] = op_evaluator.distance_gain::<V>(child.op) as f32;
                inputs[policy_at::SIDE + usize::from(child.op.n)] = 1.0;
                tried.push((inputs, child.score));
            }
        }
        (tried, features)
    }
}
