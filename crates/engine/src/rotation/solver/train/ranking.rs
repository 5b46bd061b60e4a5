//! What the score learns from: within a layer, it should rank first the ancestors of the boards that
//! lead some layers later.
//!
//! That gives a label for every layer where evolution gets one for a game. But it underrates what
//! pays off more slowly still, and a score that follows it all the way plays no better. So it is
//! followed [part of the way](STEP), and once.

use super::self_play::{Expanded, Phase};
use super::softmax_fit::{Example, softmax};
use crate::rotation::solver::beam::Child;
use crate::rotation::solver::eval::{FEATURES, Features};

/// How many layers later a board is judged by its descendants.
const HORIZON: usize = 18;
/// A point of score adds about this much to the logarithm of a board's chance to lead later.
const LOG_ODDS_PER_POINT: f32 = 0.5;
/// Half of the fitted change, in points of score.
pub const STEP: f32 = 0.5 / LOG_ODDS_PER_POINT;

/// The layers of one game.
#[derive(Default)]
pub struct Pedigree(Vec<(Phase, Vec<Child>, Vec<Features>)>);

impl Pedigree {
    pub fn add(&mut self, layer: &Expanded<'_>) {
        self.0.push((layer.phase, layer.parents.to_vec(), layer.features()));
    }

    pub fn examples(&self) -> impl Iterator<Item = Example<FEATURES>> {
        let chances = |layer: &[Child]| {
            softmax(layer.iter().map(|it| LOG_ODDS_PER_POINT * it.score).collect())
        };
        (0..self.0.len().saturating_sub(1)).map(move |depth| {
            let layers = &self.0[depth..self.0.len().min(depth + HORIZON + 1)];
            let mut observed = chances(&layers[layers.len() - 1].1);
            for [(_, parents, _), (_, children, _)] in layers.array_windows().rev() {
                let shares = std::mem::replace(&mut observed, vec![0.0; parents.len()]);
                children
                    .iter()
                    .zip(shares)
                    .for_each(|(child, share)| observed[child.parent as usize] += share);
            }
            let (phase, boards, features) = &layers[0];
            let inputs = features.iter().map(|features| features.0).collect();
            Example { phase: *phase, inputs, expected: chances(boards), observed }
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::solver::board::PackedOp;

    #[test]
    fn a_board_is_credited_with_its_descendants() {
        let child = |parent| Child {
            score: 0.0,
            outlook: 0.0,
            parent,
            op: PackedOp::NONE,
            unmade: 0,
            couples_hash: 0,
            hash: 0,
        };
        let layer =
            |parents: [u32; 4]| ((0, 0.0), parents.map(child).to_vec(), vec![Features::ZERO; 4]);
        let pedigree = Pedigree([[0; 4], [0, 0, 3, 1], [2, 2, 2, 3]].map(layer).into());
        let labels: Vec<_> = pedigree.examples().map(|example| example.observed).collect();
        assert_eq!(labels, [[0.0, 0.25, 0.0, 0.75], [0.0, 0.0, 0.75, 0.25]]);
    }
}
