//! The model that training starts from: round numbers near where long runs at one size end.

use crate::rotation::solver::eval::Feature::*;
use crate::rotation::solver::eval::{FEATURES, Feature, Model, PHASES, between, policy_at};

/// The board size that [`TABLE`] is for.
const SIZE: usize = 12;
/// For each feature, the power of the board's size that its weight grows by, and its weight at
/// evenly spaced phases from the last pairs to the first.
#[rustfmt::skip]
const TABLE: [(Feature, f32, [f32; 4]); FEATURES] = [
    (Unmade,          0.0, [-4.3, -5.4, -5.4, -5.7]),
    (LogDistance,    -0.6, [-0.133, -0.058, -0.008, 0.006]),
    (Distance,       -1.2, [0.049, -0.006, -0.053, -0.028]),
    (Within2,         0.0, [-2.0, -0.8, -0.3, -0.2]),
    (Within4,         0.0, [-0.4, -0.35, -0.12, 0.03]),
    (Parallel,        0.0, [-0.07, 0.79, 0.84, 0.8]),
    (TurnedParallel,  0.0, [-0.71, -0.02, 0.04, -0.05]),
    (Joinable,        0.0, [0.31, 0.32, 0.21, 0.11]),
    (Perimeter,       0.0, [0.41, 0.15, -0.28, -0.15]),
    (EulerNumber,     0.0, [-0.31, -0.24, 0.09, 0.11]),
    (OutsideTwos,     0.0, [-0.106, -0.017, 0.018, 0.084]),
    (OutsideThrees,   0.0, [0.139, 0.146, 0.017, -0.011]),
    (Isolated,        0.0, [-0.94, -0.58, -0.11, -0.77]),
    (DeadEnds,        0.0, [-0.33, -0.24, -0.13, -0.37]),
    (OnEdge,          0.0, [-0.94, -0.76, -0.76, -1.47]),
    (NearEdge,        0.0, [0.058, -0.023, 0.0, 0.15]),
    (EdgeContacts,    0.0, [1.37, 0.74, 0.69, 0.75]),
    (OnCorner,        0.0, [-2.2, -1.7, -1.4, -2.8]),
    (InCorner,        0.0, [-1.1, -0.81, -0.36, -0.04]),
    (NearCorner,      0.0, [-0.6, -0.09, -0.15, -0.32]),
    (Spread,          1.0, [0.01, 0.0, -0.37, -0.3]),
    (Variance,        0.0, [-0.01, -0.012, 0.135, 0.121]),
    (OffCentre,       0.0, [0.004, 0.011, 0.018, 0.061]),
    (Abreast,         0.0, [0.6, 0.5, 0.8, 3.1]),
    (Staggered,       0.0, [0.33, 0.18, -0.22, -0.16]),
    (Crossings,       0.0, [0.59, 0.42, -0.13, -0.29]),
    (AtPairEnd,       0.0, [-0.67, -0.11, 0.1, -0.12]),
    (OpenLines,      -0.5, [0.121, 0.099, 0.056, 0.054]),
    (Tees,            0.0, [0.46, 0.42, 0.09, 0.29]),
    (Hooks,           0.0, [-0.3, -0.3, -0.57, -1.29]),
    (Notches,         0.0, [-0.4, -0.37, -0.35, -0.33]),
    (Elbows,          0.0, [0.23, 0.07, 0.12, 0.58]),
    (Gain3,           0.0, [7.1, 6.4, 3.1, -0.9]),
    (Gain2,           0.0, [-0.12, 1.37, -0.71, -0.31]),
    (Gain1,           0.0, [-3.0, -0.2, -0.6, -1.9]),
    (Gain0,           0.0, [1.11, 0.49, -0.01, -0.21]),
    (Loss1,           0.0, [0.86, 1.07, 0.93, 0.0]),
    (Joins,           0.0, [0.5, -1.4, -2.3, -0.5]),
    (JoinableAtGain,  0.0, [1.69, 0.88, 0.35, 0.99]),
    (FollowUpGain2,   0.0, [5.8, 4.8, 2.9, 0.6]),
    (FollowUpGain1,   0.0, [4.0, 2.6, 2.0, 1.7]),
    (Clean2,          0.7, [-1.6, 2.1, 1.6, -0.6]),
    (Clean3,          0.7, [-0.77, -0.32, 0.04, -1.59]),
    (Clean4,          0.0, [-0.51, 0.2, 0.42, 0.67]),
    (Clean5,          0.0, [0.76, 0.87, 0.18, -1.06]),
    (Clean8,          0.0, [0.82, 0.85, 0.53, 0.34]),
    (CleanSides,      0.6, [-2.7, -0.5, 3.1, 6.7]),
    (JoinValue,       0.0, [-0.1, -0.8, 0.7, 4.3]),
];

pub fn model(size: usize) -> Model {
    let mut model = Model::ZERO;
    for (phase, weights) in model.0.iter_mut().enumerate() {
        let (lower, share) =
            between(&[0.0, 1.0, 2.0, 3.0], 3.0 * phase as f32 / (PHASES - 1) as f32);
        for (feature, _, values) in TABLE {
            weights.score[feature] = values[lower] + (values[lower + 1] - values[lower]) * share;
        }
        let distance_gain = -weights.score[LogDistance];
        weights.policy[policy_at::PARENT_SCORE] = 1.0;
        let of_op = [1.3, -0.6, distance_gain, 0.0];
        weights.policy[policy_at::OP..policy_at::BORDER].copy_from_slice(&of_op);
        weights.policy[policy_at::DISTANCE_GAIN] = distance_gain;
    }
    resized(model, SIZE, size)
}

/// The `model` of size `from` as a start for size `to`.
pub fn resized(mut model: Model, from: usize, to: usize) -> Model {
    for weights in &mut model.0 {
        for (feature, power, _) in TABLE {
            weights.score[feature] *= (to as f32 / from as f32).powf(power);
        }
    }
    model
}
