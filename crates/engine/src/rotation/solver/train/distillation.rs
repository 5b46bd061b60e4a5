//! What the policy learns from: it should pick the ops that the score will like.

use super::self_play::Expanded;
use super::softmax_fit::{Example, softmax};
use crate::rotation::solver::beam::Child;
use crate::rotation::solver::board::Squares;
use crate::rotation::solver::eval::policy_at;
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};

type Inputs = [f32; policy_at::END];

/// The ops that were tried in `layer`.
pub fn example(layer: &Expanded<'_>) -> Example<{ policy_at::END }> {
    let (inputs, scores): (Vec<Inputs>, _) =
        Instructions::Fastest.run(TriedOps(layer)).into_iter().unzip();
    let estimate =
        |inputs: &Inputs| inputs.iter().zip(layer.weights.policy).map(|(a, b)| a * b).sum();
    let expected = softmax(inputs.iter().map(estimate).collect());
    Example { phase: layer.phase, inputs, expected, observed: softmax(scores) }
}

/// Works out again the inputs that the beam used and threw away, each with the score it led to.
struct TriedOps<'a>(&'a Expanded<'a>);

impl Kernel for TriedOps<'_> {
    type Output = Vec<(Inputs, f32)>;

    #[inline(always)]
    fn run<V: Vector>(self) -> Self::Output {
        let (Expanded { beam, parents, weights, .. }, mut evaluator) = (self.0, self.0.evaluator());
        let mut children: Vec<&Child> = beam.children().collect();
        children.sort_by_key(|child| child.parent);
        let mut tried = Vec::with_capacity(children.len());
        for family in children.chunk_by(|a, b| a.parent == b.parent) {
            let rank = family[0].parent as usize;
            let (board, parent) = (beam.parent(rank), parents[rank]);
            let of_parent = evaluator.features::<V>(board, parent.op);
            let ops = evaluator.ops::<V>(board, &board.cells::<V>(), parent.op, &weights.score);
            for &&Child { op, score, .. } in family {
                let mut inputs = [0.0; policy_at::END];
                let mut put = |at: usize, values: &[f32]| {
                    inputs[at..][..values.len()].copy_from_slice(values)
                };
                let (distance, spread) = ops.distance_and_spread_gains::<V>(op);
                put(policy_at::PARENT_SCORE, &[parent.score - parents[0].score + spread]);
                put(policy_at::PARENT_MOBILITY, of_parent.mobility());
                let features = ops.features(&[op], Squares::<V>::of(&[op]));
                put(policy_at::OP, &features.map(|lanes| lanes[0] as f32));
                put(policy_at::BORDER, &ops.borders.count::<V>(op));
                put(policy_at::DISTANCE_GAIN, &[distance as f32]);
                put(policy_at::SIDE + usize::from(op.n), &[1.0]);
                tried.push((inputs, score));
            }
        }
        tried
    }
}
