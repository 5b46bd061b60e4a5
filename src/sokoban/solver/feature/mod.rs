//! Feature-space search over macro moves, after Shoham and Schaeffer (2020).
//!
//! `hauls` lists a position's moves, `guide` rates them against a `plan` from the `planner`,
//! `tree` picks the next to try and `search` tries it. `relay` runs one `strategy` as a lane.

mod census;
mod compass;
mod guide;
mod hauls;
mod hotspots;
#[cfg(feature = "gui")]
mod packing;
mod plan;
mod planner;
mod relay;
mod search;
mod strategy;
mod tree;

pub(crate) use self::hotspots::Hotspots;
#[cfg(feature = "gui")]
pub(crate) use self::packing::packing_layouts;
pub(crate) use self::relay::Relay;
pub(crate) use self::strategy::{STRATEGIES, Strategy};
use super::board::key;

/// A fixed random number for each input.
fn scramble(value: u64) -> u64 {
    key(&[value], 0)
}
