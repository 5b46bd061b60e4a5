//! Ranks positions by their features, and holds the advisors that pick promising moves.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::compass::{Bearing, Compass};
use super::hauls::{Candidate, Hauler, Openness};
use super::hotspots::Hotspots;
use super::plan::Plan;
use super::tree::{Advisors, Move, Rank, advice, rank};
use crate::sokoban::Direction;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State};
use crate::sokoban::solver::grid::{Haul, Sq, WALL, Way};

// The advisors. The first five each want one feature lower, and none gives up a packed box.
const PACKER: Advisors = 1;
const CONNECTOR: Advisors = 1 << 1;
const UNBLOCKER: Advisors = 1 << 2;
const RESCUER: Advisors = 1 << 3;
const COOLER: Advisors = 1 << 4;
/// Wants any better rank.
const CLIMBER: Advisors = 1 << 5;
/// Wants a harmless move after which another box can go where it could not.
const EXPLORER: Advisors = 1 << 6;
/// Wants a box on a square where none has been at this stage of the search.
const NOVELIST: Advisors = 1 << 7;

/// What a guide looks at. Lower is better in each, and they count in this order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    /// The boxes that the plan has yet to place.
    pub unpacked: u32,
    /// What a cautious guide adds to them for a cramped position.
    pub burden: u32,
    pub regions: u32,
    pub loops: u32,
    /// The boxes on squares that the plan is about to cut off.
    pub doomed: u32,
    pub hotspots: u32,
    pub compass: u32,
}

impl Features {
    #[inline]
    pub fn rank(&self) -> Rank {
        let Self { unpacked, burden, regions, loops, doomed, hotspots, compass } = *self;
        rank([
            (unpacked.saturating_add(burden), 12),
            (regions, 8),
            (loops, 8),
            (doomed, 8),
            (hotspots, 8),
            (compass, 20),
        ])
    }

    /// The advisors that would accept a move from here to `then`, by features alone.
    #[inline]
    fn advisors(&self, then: &Self) -> Advisors {
        let is_harmless = then.regions <= self.regions && then.loops <= self.loops;
        let advisors = advice(PACKER, then.unpacked < self.unpacked)
            | advice(CONNECTOR, then.regions < self.regions)
            | advice(UNBLOCKER, then.loops < self.loops)
            | advice(RESCUER, then.doomed < self.doomed && is_harmless)
            | advice(COOLER, then.hotspots < self.hotspots);
        advice(advisors, then.unpacked <= self.unpacked)
    }
}

/// Which features and advisors a guide uses, beyond the number of regions.
#[derive(Clone, Copy, Debug)]
pub(super) struct Style {
    pub packing: bool,
    pub loops: bool,
    pub hotspots: bool,
    pub climbing: bool,
    pub novelty: bool,
    /// How many packed boxes it is worth to have one region or closed loop fewer.
    pub caution: u32,
    pub bearing: Bearing,
}

impl Style {
    /// The bits of a rank that choose its cell.
    pub fn cell_mask(&self) -> Rank {
        let (all, loops) = (u32::MAX, if self.packing { 0 } else { u32::MAX });
        Features { unpacked: all, regions: all, loops, doomed: all, ..Features::default() }.rank()
    }
}

/// A position with one box taken off, ready to have it put down on square after square.
struct Lifted<W> {
    rest: Bits<W>,
    /// Those of the rest that are no hotspots, and the number that are.
    cold: Bits<W>,
    hotspots: u32,
    compass: i32,
}

pub(super) struct Guide<W> {
    board: Arc<Board<W>>,
    way: Way,
    pub style: Style,
    pub plan: Plan<W>,
    compass: Compass<W>,
    hotspots: Option<Arc<Hotspots<W>>>,
    /// By boxes unpacked and regions, the squares that have held a box.
    trodden: FxHashMap<(u32, u32), Bits<W>>,
}

impl<W: Words> Guide<W> {
    pub fn new(
        board: Arc<Board<W>>,
        way: Way,
        style: Style,
        plan: Plan<W>,
        compass: Compass<W>,
        hotspots: Option<Arc<Hotspots<W>>>,
    ) -> Self {
        Self { board, way, style, plan, compass, hotspots, trodden: FxHashMap::default() }
    }

    /// Appends a move for each of the hauler's candidates. Returns the features of `state` and the
    /// work done.
    pub fn rate(
        &mut self,
        state: &State<W>,
        hauler: &Hauler,
        moves: &mut Vec<Move>,
    ) -> (Features, u64) {
        let boxes = &state.boxes;
        self.plan.look(boxes);
        let hot = self.hotspots.as_ref().map_or(boxes.cleared(), |table| table.among(boxes, boxes));
        let (reading, mut work) = self.compass.read(boxes);
        let whole = self.lift(boxes, &hot, reading, WALL);
        let now = self.land(&whole, WALL, hauler.openness);
        let (rank_now, untrodden) = (now.rank(), self.untrodden(&now, boxes));
        let movable = Direction::ALL.map(|side| self.board.movable(self.way, state, side));
        for hauls in hauler.candidates.chunk_by(|a, b| a.haul.from == b.haul.from) {
            let lifted = self.lift(boxes, &hot, reading, hauls[0].haul.from);
            let mut safest = (Rank::MAX, None);
            for &Candidate { haul, openness, is_reversible, .. } in hauls {
                let then = self.land(&lifted, haul.to, openness);
                let rank = then.rank();
                let advisors = now.advisors(&then)
                    | advice(CLIMBER, self.style.climbing && rank < rank_now)
                    | advice(NOVELIST, untrodden.has(haul.to));
                if is_reversible && then.unpacked <= now.unpacked && rank < safest.0 {
                    safest = (rank, Some(moves.len()));
                }
                moves.push(Move { haul, rank, advisors, is_reversible });
            }
            if let Some(safest) = safest.1.map(|index| &mut moves[index]) {
                safest.advisors |= advice(EXPLORER, self.frees(&lifted, safest.haul, &movable));
                work += 3 * self.board.flood_work();
            }
            work += 100 + 30 * hauls.len() as u64;
        }
        (now, work)
    }

    pub fn bytes(&self) -> usize {
        self.trodden.capacity() * (self.board.floor.bytes() + 16)
    }

    #[inline]
    fn lift(&mut self, boxes: &Bits<W>, hot: &Bits<W>, reading: i32, from: Sq) -> Lifted<W> {
        let mut rest = boxes.clone();
        rest.remove(from);
        self.plan.lift(from, &rest);
        let hot = self
            .hotspots
            .as_ref()
            .map_or(rest.cleared(), |table| table.among(&(hot & &rest), &rest));
        let compass = reading - self.compass.cost(from);
        Lifted { cold: &rest - &hot, hotspots: hot.count() as u32, compass, rest }
    }

    #[inline(always)]
    fn land(&mut self, lifted: &Lifted<W>, to: Sq, openness: Openness) -> Features {
        let (unpacked, doomed) = if self.style.packing { self.plan.land(to) } else { (0, 0) };
        let added = |table: &Arc<Hotspots<W>>| table.added(to, &lifted.rest, &lifted.cold);
        Features {
            unpacked,
            burden: self.style.caution * (openness.regions + openness.loops),
            regions: openness.regions,
            loops: if self.style.loops { openness.loops } else { 0 },
            doomed,
            hotspots: lifted.hotspots + self.hotspots.as_ref().map_or(0, added),
            compass: (lifted.compass + self.compass.cost(to)).max(0) as u32,
        }
    }

    /// Notes where `boxes` stand, and returns the squares that would be a novelty.
    fn untrodden(&mut self, now: &Features, boxes: &Bits<W>) -> Bits<W> {
        if !self.style.novelty {
            return boxes.cleared();
        }
        let trodden =
            self.trodden.entry((now.unpacked, now.regions)).or_insert_with(|| boxes.cleared());
        *trodden |= boxes;
        &self.board.floor - trodden
    }

    /// Whether `haul` lets another box take a step that is not among the `movable` ones.
    fn frees(&self, lifted: &Lifted<W>, haul: Haul, movable: &[Bits<W>; 4]) -> bool {
        let mut boxes = lifted.rest.clone();
        boxes.insert(haul.to);
        let after = self.board.state(boxes, haul.player);
        let freed = |side| self.board.movable(self.way, &after, side) - &movable[side as usize];
        Direction::ALL.into_iter().any(|side| freed(side).meets(&lifted.rest))
    }
}
