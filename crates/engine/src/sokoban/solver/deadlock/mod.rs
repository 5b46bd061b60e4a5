//! Positions that no solution passes through, for pushing and for pulling alike.
//!
//! Every test here is sound: it rests on the fact that taking boxes off the board never makes the
//! others harder to bring home. So a search that uses them and runs dry is a proof.
//!
//! A new test gets a file here, a call in `DeadlockDetector::examine_with_frozen`, a `DeadlockKind`
//! with its sentence in `analysis`, and a `Rule` in `tests/pruning.rs`.

mod corral_cache;
mod corral_search;
mod detector;
mod frozen_layout;
mod pattern_learner;
mod patterns;
mod pi_corral;
mod shared;
mod subproblem;

pub(super) use self::detector::{DeadlockDetector, DeadlockKind};
pub(super) use self::frozen_layout::has_matching;
pub(super) use self::pi_corral::{pi_corral_boxes, useful_steps};
pub(super) use self::shared::SharedDeadlocks;
