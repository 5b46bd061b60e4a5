//! Judges boards and ops: their features, and the learned weights. Knows no search and no clock.

mod borders;
mod evaluator;
mod features;
mod joining_ops;
mod joins;
mod listing;
mod model;
mod op_costs;
mod op_features;
mod parallel_couples;
mod patterns;
mod shape;
mod spread;

pub use borders::{BORDER_SCALE, BorderWeights};
pub use evaluator::Evaluator;
pub use features::Feature;
#[cfg(any(test, feature = "train"))]
pub use features::Features;
pub use joins::Joins;
pub use listing::Lister;
pub use model::{Model, Weights, policy_at};
pub use op_costs::LossLimits;
pub use op_features::OpEvaluator;
#[cfg(feature = "train")]
pub use {
    features::FEATURES,
    model::{PHASES, SIZES, between, phases},
};
