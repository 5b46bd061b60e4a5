//! Ranks positions by their features, and holds the advisors that pick promising moves.

use std::sync::Arc;

use super::moves::{Connectivity, GeneratedMove, MoveGenerator};
use super::packing::Plan;
use super::policy::Policy;
use super::tie_break::{TieBreak, TieBreaker};
use super::tree::{Advisors, Rank, RatedMove, advice, rank};
use crate::search::{Budget, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, State, WALL, Way, Words};
use crate::sokoban::solver::heuristic::{BIT, COST_PER_BOX, Hotspots};
use crate::sokoban::solver::strategy::SharedTables;

// The advisors. The first five each want one feature lower, and none gives up a packed box.
const PACKING: Advisors = 1;
const CONNECTIVITY: Advisors = 1 << 1;
const ROOM_CONNECTIVITY: Advisors = 1 << 2;
const OUT_OF_PLAN: Advisors = 1 << 3;
const HOTSPOTS: Advisors = 1 << 4;
/// Wants any better rank.
const BEST_RANK: Advisors = 1 << 5;
/// Wants a harmless move after which another box can go where it could not.
const EXPLORER: Advisors = 1 << 6;
/// Wants a move that the policy finds likely.
const POLICY: Advisors = 1 << 7;

/// A likely move costs less than this, so it has about one chance in three or more.
const LIKELY: i32 = 3 * BIT as i32 / 2;
/// The distance takes this many of a rank's highest bits.
const DISTANCE_BITS: u32 = 12;

/// What an evaluator looks at. Lower is better in each, and they count in this order.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Features {
    /// The boxes that the plan has yet to place.
    pub unpacked: u32,
    /// What the [`Penalties`] add to them.
    pub penalty: u32,
    pub regions: u32,
    pub loops: u32,
    /// The boxes on squares that the plan is about to cut off.
    pub out_of_plan: u32,
    pub hotspots: u32,
    pub tie_break: u32,
}

impl Features {
    /// How far the position is from the plan's end, in boxes.
    #[inline]
    pub fn distance(&self) -> u32 {
        self.unpacked.saturating_add(self.penalty)
    }

    /// The [`distance`](Self::distance) of a position with this `rank`.
    #[inline]
    pub fn distance_in(rank: Rank) -> u32 {
        (rank >> (Rank::BITS - DISTANCE_BITS)) as u32
    }

    #[inline]
    pub fn rank(&self) -> Rank {
        let Self { regions, loops, out_of_plan, hotspots, tie_break, .. } = *self;
        rank([
            (self.distance(), DISTANCE_BITS),
            (regions, 8),
            (loops, 8),
            (out_of_plan, 8),
            (hotspots, 8),
            (tie_break, 20),
        ])
    }

    /// The advisors that would accept a move from here to `then`, by features alone.
    #[inline]
    fn advisors(&self, then: &Self) -> Advisors {
        let is_harmless = then.regions <= self.regions && then.loops <= self.loops;
        let advisors = advice(PACKING, then.unpacked < self.unpacked)
            | advice(CONNECTIVITY, then.regions < self.regions)
            | advice(ROOM_CONNECTIVITY, then.loops < self.loops)
            | advice(OUT_OF_PLAN, then.out_of_plan < self.out_of_plan && is_harmless)
            | advice(HOTSPOTS, then.hotspots < self.hotspots);
        advice(advisors, then.unpacked <= self.unpacked)
    }
}

/// What other features weigh against the boxes yet to place, in sixteenths of a box.
#[derive(Clone, Copy, Debug)]
pub(super) struct Penalties {
    pub region: u32,
    pub closed_loop: u32,
    /// For each push of [`TieBreak::Matching`].
    pub push: u32,
}

impl Penalties {
    pub const NONE: Self = Self { region: 0, closed_loop: 0, push: 0 };

    #[inline]
    fn boxes(self, Connectivity { regions, loops }: Connectivity, pushes: u32) -> u32 {
        (self.region * regions + self.closed_loop * loops + self.push * pushes) / 16
    }
}

/// What picks the moves that are tried first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Guide {
    Advisors,
    /// The advisors choose by the policy, and the policy is one of them.
    Both,
    /// The policy, together with how near the end a move gets and how familiar its position is.
    Policy,
    /// The rank alone. No move is made twice in the same surroundings until the search gains.
    Rank,
}

impl Guide {
    pub fn has_advisors(self) -> bool {
        matches!(self, Self::Advisors | Self::Both)
    }
}

/// Which features and advisors an evaluator uses, beyond the regions and loops.
#[derive(Clone, Copy, Debug)]
pub(super) struct FeatureSet {
    pub packing: bool,
    pub hotspots: bool,
    pub climbing: bool,
    pub explorer: bool,
    pub guide: Guide,
    /// Only the boxes near those that are misplaced move.
    pub local: bool,
    pub penalties: Penalties,
    pub tie_break: TieBreak,
}

impl FeatureSet {
    /// The bits of a rank that choose its cell.
    pub fn cell_mask(&self) -> Rank {
        let (all, loops) = (u32::MAX, if self.packing { 0 } else { u32::MAX });
        Features { unpacked: all, regions: all, loops, out_of_plan: all, ..Features::default() }
            .rank()
    }
}

/// A position with one box taken off, ready to have it put down on square after square.
struct Lifted<W> {
    rest: Bitboard<W>,
    /// The boxes of `rest` that are not hotspots, and the number that are.
    cold: Bitboard<W>,
    hotspots: u32,
    tie_break: i32,
}

pub(super) struct Evaluator<W> {
    board: Arc<Board<W>>,
    way: Way,
    pub feature_set: FeatureSet,
    pub plan: Plan<W>,
    tie_break: TieBreaker<W>,
    hotspots: Option<Arc<Hotspots<W>>>,
    pub policy: Option<Policy<W>>,
}

impl<W: Words> Evaluator<W> {
    /// For a search that passes through each of `layouts`.
    pub fn new(
        shared: &SharedTables<W>,
        way: Way,
        feature_set: FeatureSet,
        layouts: &[Bitboard<W>],
        salt: u64,
        budget: Budget<'_>,
    ) -> Result<Self, Stop> {
        let board = Arc::clone(&shared.board);
        let plan = Plan::new(&board, way, layouts);
        let tie_break =
            TieBreaker::new(&board, way, feature_set.tie_break, plan.last(), salt, budget)?;
        let hotspots = if feature_set.hotspots { shared.hotspots(way) } else { None };
        let has_plan = feature_set.tie_break != TieBreak::Matching;
        let policy = matches!(feature_set.guide, Guide::Both | Guide::Policy)
            .then(|| Policy::new(&board, way, has_plan));
        Ok(Self { board, way, feature_set, plan, tie_break, hotspots, policy })
    }

    /// Rates each of the generator's moves from `state`, which came from the one `before`. Returns
    /// the features of `state` and the work done.
    pub fn rate(
        &mut self,
        before: &State<W>,
        state: &State<W>,
        generator: &MoveGenerator,
        moves: &mut Vec<RatedMove>,
    ) -> (Features, u64) {
        let boxes = &state.boxes;
        self.plan.look(boxes);
        let hot = self.hotspots.as_ref().map_or(boxes.cleared(), |table| table.among(boxes, boxes));
        let (score, mut work) = self.tie_break.score(boxes);
        let whole = self.lift(boxes, &hot, score, WALL);
        let now = self.land(&whole, WALL, generator.connectivity);
        if let Some(policy) = &mut self.policy {
            work += policy.describer.look(before, state, self.plan.next(now.unpacked), &now);
        }
        let (rank_now, is_advised) = (now.rank(), self.feature_set.guide.has_advisors());
        let movable = Direction::ALL.map(|side| self.board.movable(self.way, state, side));
        for macro_moves in generator.moves.chunk_by(|a, b| a.macro_move.from == b.macro_move.from) {
            let lifted = self.lift(boxes, &hot, score, macro_moves[0].macro_move.from);
            let mut safest = (Rank::MAX, None);
            if let Some(policy) = &mut self.policy {
                policy.describer.lift(state, generator, macro_moves);
                work += 50 + 25 * macro_moves.len() as u64;
            }
            for generated in macro_moves {
                let GeneratedMove { macro_move, connectivity, is_reversible, .. } = *generated;
                let then = self.land(&lifted, macro_move.to, connectivity);
                if let Some(policy) = &mut self.policy {
                    policy.describer.land(state, generated, &now, &then);
                }
                let rank = then.rank();
                let (mut cost, mut advisors) = (0, 0);
                if is_advised {
                    advisors = now.advisors(&then)
                        | advice(BEST_RANK, self.feature_set.climbing && rank < rank_now);
                } else if self.policy.is_some() {
                    let setback = then.distance() as i32 - now.distance() as i32;
                    cost = (setback.clamp(-100, 100) * COST_PER_BOX as i32) as i16;
                }
                if is_reversible && then.unpacked <= now.unpacked && rank < safest.0 {
                    safest = (rank, Some(moves.len()));
                }
                moves.push(RatedMove { macro_move, rank, cost, advisors, is_reversible });
            }
            if self.feature_set.explorer
                && is_advised
                && let Some(index) = safest.1
            {
                let safest = &mut moves[index];
                safest.advisors |=
                    advice(EXPLORER, self.frees(&lifted, safest.macro_move, &movable));
                work += 3 * self.board.flood_work();
            }
            work += 100 + 30 * macro_moves.len() as u64;
        }
        for (next, &cost) in moves.iter_mut().zip(self.policy.iter_mut().flat_map(Policy::costs)) {
            next.cost = next.cost.saturating_add(cost.min(i16::MAX.into()) as i16);
            next.advisors |= advice(POLICY, is_advised && cost < LIKELY);
        }
        (now, work)
    }

    #[inline]
    fn lift(&mut self, boxes: &Bitboard<W>, hot: &Bitboard<W>, score: i32, from: Sq) -> Lifted<W> {
        let mut rest = boxes.clone();
        rest.remove(from);
        self.plan.lift(from, &rest);
        let still_hot = |table: &Arc<Hotspots<W>>| table.among(&(hot & &rest), &rest);
        let hot = self.hotspots.as_ref().map_or(rest.cleared(), still_hot);
        let tie_break = score - self.tie_break.cost(from);
        Lifted { cold: &rest - &hot, hotspots: hot.count() as u32, tie_break, rest }
    }

    #[inline(always)]
    fn land(&mut self, lifted: &Lifted<W>, to: Sq, connectivity: Connectivity) -> Features {
        let (unpacked, out_of_plan) =
            if self.feature_set.packing { self.plan.land(to) } else { (0, 0) };
        let added = |table: &Arc<Hotspots<W>>| table.added(to, &lifted.rest, &lifted.cold);
        let tie_break = (lifted.tie_break + self.tie_break.cost(to)).max(0) as u32;
        Features {
            unpacked,
            penalty: self.feature_set.penalties.boxes(connectivity, tie_break),
            regions: connectivity.regions,
            loops: connectivity.loops,
            out_of_plan,
            hotspots: lifted.hotspots + self.hotspots.as_ref().map_or(0, added),
            tie_break,
        }
    }

    /// Whether `macro_move` lets another box take a step that is not among the `movable` ones.
    fn frees(&self, lifted: &Lifted<W>, macro_move: MacroMove, movable: &[Bitboard<W>; 4]) -> bool {
        let mut boxes = lifted.rest.clone();
        boxes.insert(macro_move.to);
        let after = self.board.state(boxes, macro_move.player);
        let freed = |side| self.board.movable(self.way, &after, side) - &movable[side as usize];
        Direction::ALL.into_iter().any(|side| freed(side).meets(&lifted.rest))
    }
}
