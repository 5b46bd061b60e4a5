//! The level as the searches see it: numbered squares, bitboards, and the moves of the player and of
//! a single box. Knows no search, bound or deadlock.

mod bitboard;
mod box_paths;
mod box_reach;
mod grid;
mod obstacles;
mod route;
mod single_box;
mod state;
mod walks;

pub(super) use self::bitboard::{Bitboard, Words, with_words};
pub(super) use self::box_paths::{BoxPaths, BoxPlace, Mark};
pub(super) use self::box_reach::BoxReach;
pub(super) use self::grid::{Grid, MacroMove, Sq, WALL, Way};
pub(super) use self::obstacles::{Cut, Sides, each_side};
pub(super) use self::route::{Walker, route, route_as_given};
pub(super) use self::single_box::{NEVER, SingleBox, target_distances};
pub(super) use self::state::{Board, State, key, scramble};
pub(super) use self::walks::{Walks, stand};
