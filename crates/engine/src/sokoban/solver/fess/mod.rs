//! Feature-space search (FESS) over macro moves, after Shoham and Schaeffer (2020).
//!
//! `moves` lists a position's macro moves, `features` rates them against a plan from `packing`
//! and by the `policy`, `tree` picks the next to try and `search` tries it. `restarts` runs one of
//! the `variants`, and `closing_in` a chain of short searches.

mod closing_in;
mod features;
mod moves;
mod novelty;
mod packing;
mod policy;
mod restarts;
mod search;
mod tie_break;
mod tree;
mod variants;

pub(super) use self::closing_in::ClosingIn;
pub(super) use self::packing::{Planner, Sink};
#[cfg(feature = "train")]
pub use self::policy::train;
pub(super) use self::restarts::RestartingFess;
pub(super) use self::variants::{VARIANTS, Variant};
