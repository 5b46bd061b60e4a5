//! Perturbations along a few broad directions, such as greed against compactness. Evolution settles
//! these in far fewer games than it needs for every weight. They include parts of the policy, which
//! does best when it favours some ops more than their scores alone would suggest.

use std::f32::consts::PI;

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use super::evolution;
use crate::rotation::solver::eval::Feature::{self, *};
use crate::rotation::solver::eval::{Features, Model, PHASES, Weights, policy_at};

const DIRECTIONS: usize = 25;
/// The directions that come first are also tilted from the first pairs to the last.
const TILTED: usize = 10;

/// A random change to `model`. At a `sigma` of 1, each direction costs about a third of an op.
pub fn perturbation(model: &Model, sigma: f32, random: &mut Xoshiro256PlusPlus) -> Model {
    let mut draw = || if random.random() { sigma } else { -sigma };
    let steps: [[f32; 2]; DIRECTIONS] =
        std::array::from_fn(|index| [draw(), if index < TILTED { 1.2 * draw() } else { 0.0 }]);
    let change = Model(std::array::from_fn(|phase| {
        let earliness = phase as f32 / (PHASES - 1) as f32;
        change(
            &model.0[phase],
            earliness,
            steps.map(|[level, tilt]| level + tilt * (PI * earliness).cos()),
        )
    }));
    evolution::with_outlook(change, model)
}

fn change(weights: &Weights, earliness: f32, steps: [f32; DIRECTIONS]) -> Weights {
    let [
        greed,
        nearness,
        outline,
        edge,
        spread,
        abreast,
        blocks,
        clean,
        follow_ups,
        sides,
        rest @ ..,
    ] = steps;
    let [close, parallel, joinable, corners, near_edge, patterns, lines, joins, rest @ ..] = rest;
    let [gaining_ops, overlapping_ops, good_parents, rest @ ..] = rest;
    let [cutting_ops, nearing_ops, borders, mobile_parents] = rest;
    let mut score = Features::ZERO;
    for (feature, amount) in [
        (Unmade, 0.25 * nearness - 0.7 * greed),
        (LogDistance, -0.012 * nearness),
        (Parallel, 0.35 * parallel),
        (Joinable, 0.12 * joinable),
        (Perimeter, -0.1 * outline),
        (OnEdge, -0.35 * edge),
        (NearEdge, -0.15 * near_edge),
        (InCorner, -0.4 * corners),
        (NearCorner, -0.15 * corners),
        (Spread, -(0.02 + 0.16 * earliness) * spread),
        (Abreast, 0.25 * abreast),
        (OpenLines, 0.06 * lines),
        (Clean2, 2.5 * blocks),
        (CleanSides, (2.0 + 6.0 * earliness) * clean),
        (JoinValue, 1.5 * joins),
    ] {
        score[feature] = amount;
    }
    let mut scale = |features: &[Feature], share: f32| {
        features.iter().for_each(|&feature| score[feature] = share * weights.score[feature]);
    };
    scale(&[Within2, Within4], 0.5 * close);
    scale(&[Staggered, Crossings, AtPairEnd, Tees, Hooks, Notches, Elbows], 0.3 * patterns);
    scale(&[FollowUpGain1, FollowUpGain2], 0.4 * follow_ups);

    let mut policy = [0.0; policy_at::END];
    for (change, weight) in policy.iter_mut().zip(&weights.policy[..policy_at::OP]) {
        *change = 0.15 * good_parents * weight;
    }
    let of_op =
        [gaining_ops - score[Unmade], 0.7 * cutting_ops, -score[LogDistance], overlapping_ops];
    policy[policy_at::OP..policy_at::BORDER].copy_from_slice(&of_op);
    policy[policy_at::DISTANCE_GAIN] = 0.025 * nearing_ops - score[LogDistance];
    for (part, share) in [
        (policy_at::BORDER..policy_at::DISTANCE_GAIN, 0.25 * borders),
        (policy_at::PARENT_MOBILITY..policy_at::OP, -0.25 * mobile_parents),
    ] {
        part.for_each(|at| policy[at] += share * weights.policy[at]);
    }
    for (side, weight) in policy[policy_at::SIDE..].iter_mut().enumerate().skip(2) {
        *weight = 0.8 * sides * (side as f32).ln();
    }
    Weights { score, policy }
}
