//! The model that training starts from: round numbers near where short courses end.

use crate::rotation::solver::features::COUNT;
use crate::rotation::solver::features::Feature::{self, *};
use crate::rotation::solver::model::{Model, PHASES, between, guess_at};

/// The board size that [`WEIGHTS`] is for.
const SIZE: usize = 12;
/// For each feature, the power of the board's size that its weight grows by, and its weight at
/// evenly spaced phases from the last pairs to the first.
#[rustfmt::skip]
const WEIGHTS: [(Feature, f32, [f32; 4]); COUNT] = [
    (Unmade,         0.0, [-3.8, -4.5, -4.6, -5.3]),
    (Strain,        -0.6, [-0.09, -0.03, -0.004, 0.0]),
    (Distance,      -1.2, [-0.11, -0.04, -0.035, -0.025]),
    (Within2,        0.0, [-1.4, -0.5, -0.12, 0.0]),
    (Within4,        0.0, [0.2, -0.03, -0.06, -0.04]),
    (Convoys,        0.0, [0.25, 0.45, 0.4, 0.25]),
    (TurnedConvoys,  0.0, [0.15, 0.15, 0.15, 0.1]),
    (Perimeter,      0.0, [0.05, -0.08, -0.13, -0.12]),
    (Patches,        0.0, [-0.6, -0.33, -0.4, -0.5]),
    (OutsideTwos,    0.0, [0.08, 0.02, 0.0, 0.0]),
    (OutsideThrees,  0.0, [-0.15, 0.06, 0.02, 0.0]),
    (Alone,          0.0, [-0.4, -0.36, -0.3, -0.8]),
    (Tips,           0.0, [-0.2, -0.1, -0.09, -0.25]),
    (OnEdge,         0.0, [0.33, 0.26, 0.18, 0.06]),
    (NearEdge,       0.0, [0.0, 0.0, 0.1, 0.3]),
    (InCorner,       0.0, [-1.3, -0.65, -0.25, -0.15]),
    (NearCorner,     0.0, [-0.1, -0.1, -0.05, -0.05]),
    (Spread,         1.0, [-0.011, -0.038, -0.12, -0.27]),
    (OffCentre,      0.0, [0.0, 0.0, 0.0, 0.0]),
    (Abreast,        0.0, [-0.15, -0.08, 0.22, 0.8]),
    (Bricks,         0.0, [-0.06, -0.06, 0.04, 0.2]),
    (Crossings,      0.0, [0.09, 0.1, 0.07, 0.05]),
    (Pointing,       0.0, [-0.06, 0.12, 0.14, 0.06]),
    (Runs,          -0.5, [0.13, 0.09, 0.03, 0.015]),
    (Triples,        0.0, [1.2, 1.0, 0.3, -0.8]),
    (Doubles,        0.0, [2.1, 1.3, 0.5, 0.3]),
    (Singles,        0.0, [-0.8, 0.0, -0.4, -1.3]),
    (Trades,         0.0, [0.5, 0.25, -0.3, -1.3]),
    (Sacrifices,     0.0, [0.7, 0.5, 0.45, 0.0]),
    (Joins,          0.0, [0.3, -0.7, -0.4, 1.0]),
    (Ripe,           0.0, [-0.15, 0.0, 0.6, 1.2]),
    (FreshDoubles,   0.0, [0.5, 0.5, 0.5, 0.4]),
    (FreshSingles,   0.0, [1.9, 1.5, 1.0, 0.75]),
    (Clean2,         0.7, [1.9, 3.5, 5.2, 6.7]),
    (Clean3,         0.7, [0.5, 0.85, 1.15, 1.6]),
    (Clean4,         0.0, [-1.0, -0.3, -0.15, -1.2]),
    (Clean5,         0.0, [-0.1, -0.25, -0.1, 0.15]),
    (Clean8,         0.0, [0.35, 0.05, 0.1, 0.4]),
    (Looseness,      0.6, [2.4, 4.5, 4.6, 2.4]),
    (Promise,        0.0, [1.25, 0.8, 1.2, 2.5]),
];

pub fn novice(size: usize) -> Model {
    let mut model = Model::ZERO;
    for (phase, row) in model.0.iter_mut().enumerate() {
        let (lower, share) =
            between(&[0.0, 1.0, 2.0, 3.0], 3.0 * phase as f32 / (PHASES - 1) as f32);
        for (feature, _, weights) in WEIGHTS {
            row.score[feature] = weights[lower] + (weights[lower + 1] - weights[lower]) * share;
        }
        let relief = -row.score[Strain];
        row.guess[guess_at::LEAD] = 1.0;
        row.guess[guess_at::TRAITS..][..5].copy_from_slice(&[1.3, -0.6, relief, 0.5, -0.55]);
        row.guess[guess_at::RELIEF] = relief;
    }
    resized(model, SIZE, size)
}

/// The `model` of size `from` as a start for size `to`.
pub fn resized(mut model: Model, from: usize, to: usize) -> Model {
    for row in &mut model.0 {
        for (feature, power, _) in WEIGHTS {
            row.score[feature] *= (to as f32 / from as f32).powf(power);
        }
    }
    model
}
