//! Tunes the score by trial: play with randomly nudged weights, and move towards the nudges that
//! gave short answers.
//!
//! Fitting the score to the beam's own choices, or to the ops that followed each board, needs far
//! fewer games but gives longer answers: both overrate what the next op can gain, and underrate
//! what pays off slowly, such as keeping the board loose.

use rand::RngExt;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::rotation::solver::features::COUNT;
use crate::rotation::solver::features::Feature::{self, *};
use crate::rotation::solver::model::{Model, PHASES, guess_at, phases};

/// How one weight is tuned.
struct Dial {
    feature: Feature,
    /// The size of a nudge at 50 unmade pairs.
    unit: f32,
    /// The unit follows this power of the number of unmade pairs.
    growth: f32,
    /// A new model's weight in units: for the last pairs, half way through the phases, and at first.
    start: [f32; 3],
}

const fn dial(feature: Feature, unit: f32, growth: f32, start: [f32; 3]) -> Dial {
    Dial { feature, unit, growth, start }
}

#[rustfmt::skip]
const DIALS: [Dial; COUNT] = [
    dial(Unmade,        0.3,    0.0, [-10.0, -10.0, -10.0]),
    dial(Strain,        0.0025, -0.7, [-3.6, -3.2, -3.2]),
    dial(Distance,      0.005, -0.7, [0.0, 0.0, 0.0]),
    dial(Within2,       0.1,   -0.3, [-1.0, -1.2, -1.5]),
    dial(Within4,       0.06,  -0.3, [1.0, -0.4, -0.5]),
    dial(InLine,        0.07,  -0.3, [-0.4, 0.0, 0.0]),
    dial(Convoys,       0.15,  -0.3, [0.0, 0.0, 0.0]),
    dial(Perimeter,     0.035,  0.0, [0.0, -2.0, -2.4]),
    dial(Patches,       0.13,   0.0, [0.5, -2.1, -2.0]),
    dial(OutsideTwos,   0.04,   0.0, [0.0, -1.4, -0.9]),
    dial(OutsideThrees, 0.03,   0.0, [0.0, -0.8, -1.7]),
    dial(Alone,         0.14,   0.0, [-1.6, -2.2, -1.5]),
    dial(Tips,          0.07,   0.0, [-0.9, -1.3, -1.3]),
    dial(OnEdge,        0.1,    0.0, [0.0, -0.3, 0.0]),
    dial(NearEdge,      0.07,   0.0, [-0.7, -1.9, -1.3]),
    dial(Spread,        0.035,  0.9, [-1.0, -1.5, -0.7]),
    dial(Alignment,     0.035,  0.0, [0.0, 0.0, 1.0]),
    dial(Triples,       0.7,    0.0, [0.3, 0.0, 0.0]),
    dial(Doubles,       0.5,    0.0, [2.6, 1.8, 0.9]),
    dial(Singles,       0.45,   0.0, [1.7, 1.9, 0.7]),
    dial(Trades,        0.4,    0.0, [1.1, 0.6, 0.1]),
    dial(Sacrifices,    0.4,    0.0, [0.0, 0.0, 0.0]),
    dial(Joins,         0.45,   0.0, [0.0, -0.8, -0.5]),
    dial(Ripe,          0.45,   0.0, [0.0, 0.0, 0.0]),
    dial(Clean2,        0.35,   0.0, [0.6, 1.9, 1.4]),
    dial(Clean3,        0.25,   0.0, [-0.7, 0.2, -0.4]),
    dial(Clean4,        0.2,    0.0, [-0.8, 0.2, -0.5]),
    dial(Clean5,        0.13,   0.0, [0.0, 0.0, 0.0]),
    dial(Clean8,        0.13,   0.0, [0.2, 0.0, 0.0]),
    dial(Looseness,     1.8,   0.15, [5.3, 6.4, 5.7]),
    dial(NearLooseness, 1.8,   0.15, [1.2, 1.0, 0.0]),
    dial(FarLooseness,  2.0,   0.15, [0.0, 0.0, 0.0]),
];

/// A model whose score has, for each dial, the weight that `units` gives at the phases 0 to 1.
fn dialled<F: Fn(f32) -> f32>(size: usize, mut units: impl FnMut(&Dial) -> F) -> Model {
    let mut model = Model::ZERO;
    for dial in &DIALS {
        let units = units(dial);
        for (phase, (row, unmade)) in model.0.iter_mut().zip(phases(size)).enumerate() {
            let unit = dial.unit * (unmade / 50.0).powf(dial.growth);
            row.score[dial.feature] = unit * units(phase as f32 / (PHASES - 1) as f32);
        }
    }
    model
}

/// The model that training starts from.
pub fn novice(size: usize) -> Model {
    let mut model = dialled(size, |&Dial { start: [last, middle, first], .. }| {
        move |phase: f32| {
            middle + (if phase < 0.5 { last } else { first } - middle) * (2.0 * phase - 1.0).abs()
        }
    });
    for row in &mut model.0 {
        let traits = [1.5, -0.5, -30.0 * row.score[Strain], 1.5];
        row.guess[guess_at::PARENT] = 1.0;
        row.guess[guess_at::TRAITS..][..traits.len()].copy_from_slice(&traits);
    }
    model
}

/// A random change to the score's weights, smooth from phase to phase.
pub fn nudge(size: usize, random: &mut Xoshiro256PlusPlus) -> Model {
    dialled(size, |_| {
        let [level, slope, bend] =
            [0.8, 0.6, 0.35].map(|size: f32| if random.random() { size } else { -size });
        move |phase: f32| {
            let angle = std::f32::consts::PI * phase;
            level + slope * angle.cos() + bend * (2.0 * angle).cos()
        }
    })
}

/// Adds `scale` times the score's weights in `change` to those of `model`.
pub fn shift(model: &mut Model, change: &Model, scale: f32) {
    for (row, change) in model.0.iter_mut().zip(&change.0) {
        row.score
            .0
            .iter_mut()
            .zip(change.score.0)
            .for_each(|(weight, change)| *weight += scale * change);
    }
}
