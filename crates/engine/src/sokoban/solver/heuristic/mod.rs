//! How far a position is from solved, which boxes are in the way, and how familiar a move is.
//! Knows no search.

mod conflicts;
mod distances;
mod hotspots;
mod matching;
mod novelty;
mod sided_distances;
mod surplus;

pub(super) use self::conflicts::Conflicts;
pub(super) use self::distances::Distances;
pub(super) use self::hotspots::Hotspots;
pub(super) use self::matching::Matching;
pub(super) use self::novelty::{BIT, COST_PER_BOX, bits, surroundings};
pub(super) use self::sided_distances::{ApproachSides, SidedDistances};
pub(super) use self::surplus::Surplus;
