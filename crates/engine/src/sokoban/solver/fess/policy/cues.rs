//! What the policy is told about a position, about each box that can move, and about each move.
//!
//! A *cue* is one small fact, such as "the box goes three squares", and has a row of weights.
//! After any change here the policy has to be trained again.

use std::ops::Range;
use std::sync::Arc;

use super::lanes::Lanes;
use super::ring::{ARRANGEMENTS, Arrangements, CROSSES, RINGS};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, State, WALL, Way, Words};
use crate::sokoban::solver::fess::features::Features;
use crate::sokoban::solver::fess::moves::{GeneratedMove, MoveGenerator};

pub(super) type Cue = u16;
/// A value, and the count of values that it can have. A larger one stands for the last.
type Fact = (u32, u32);

/// The numbers of the cues for a position, a box and a move.
const POSITION_CUES: Range<u32> = 0..36;
const BOX_CUES: Range<u32> = POSITION_CUES.end..POSITION_CUES.end + RINGS + CROSSES + 154;
const MOVE_CUES: Range<u32> = BOX_CUES.end..BOX_CUES.end + RINGS + 193;
pub(super) const CUES: usize = MOVE_CUES.end as usize;

#[derive(Clone, Default)]
pub(crate) struct Description {
    pub(super) position: [Cue; 4],
    pub(super) boxes: Vec<[Cue; 12]>,
    /// Each with the index of its box.
    pub(super) moves: Vec<(u16, [Cue; 12])>,
}

/// The cues for `facts`, which share out the `numbers`.
#[inline(always)]
fn cues<const N: usize>(numbers: Range<u32>, facts: [Fact; N]) -> [Cue; N] {
    debug_assert_eq!(facts.iter().map(|fact| fact.1).sum::<u32>(), numbers.end - numbers.start);
    let mut first = numbers.start;
    facts.map(|(value, count)| {
        first += count;
        (first - count + value.min(count - 1)) as Cue
    })
}

/// Two facts as one, so that each pair of values has its own weights.
#[inline(always)]
fn both((one, ones): Fact, (other, others): Fact) -> Fact {
    (one.min(ones - 1) * others + other.min(others - 1), ones * others)
}

/// A fact with `count` values, and one more for when it is not known.
#[inline(always)]
fn maybe(fact: Option<Fact>, count: u32) -> Fact {
    (fact.map_or(count, |(value, _)| value.min(count - 1)), count + 1)
}

#[inline(always)]
fn flag(is_so: bool) -> Fact {
    (is_so.into(), 2)
}

/// A number in one of `count` classes, which are coarser for larger numbers.
#[inline(always)]
fn size(number: u32, count: u32) -> Fact {
    const CLASSES: [u8; 25] =
        [0, 1, 2, 3, 4, 5, 5, 6, 6, 6, 7, 7, 7, 7, 7, 8, 8, 8, 8, 8, 8, 8, 8, 8, 9];
    (CLASSES[number.min(24) as usize].into(), count)
}

/// The change from `before` to `after`, as far as `most` each way.
#[inline(always)]
fn change(before: u32, after: u32, most: u32) -> Fact {
    ((after + most).saturating_sub(before), 2 * most + 1)
}

/// Describes positions. Call [`look`](Self::look) for one, [`lift`](Self::lift) for each box and
/// [`land`](Self::land) for each of its moves.
pub(crate) struct Describer<W> {
    board: Arc<Board<W>>,
    way: Way,
    /// Whether the search follows a plan. If not, its tie-break is the matching.
    has_plan: bool,
    arrangements: &'static Arrangements,
    /// For each square, the ways in which a lone box can leave it for a live square.
    exits: Vec<u8>,
    /// Where the boxes should stand next, and their ways there.
    layout: Bitboard<W>,
    lanes: Lanes,
    /// The move that led to the position, and the squares that it let the player reach.
    last: MacroMove,
    opened: Bitboard<W>,
    /// For each square, whether the lifted box needs one of those to get there.
    is_enabled: Vec<bool>,
    pub description: Description,
}

impl<W: Words> Describer<W> {
    pub fn new(board: Arc<Board<W>>, way: Way, has_plan: bool) -> Self {
        let grid = &board.grid;
        let exits = |square: Sq| {
            let steps =
                Direction::ALL.map(|side| (grid.next(square, side), grid.step(way, square, side)));
            let is_open = |&&(stand, step): &&(Sq, MacroMove)| {
                stand != WALL && step.player != WALL && board.live.has(step.to)
            };
            steps.iter().filter(is_open).count() as u8
        };
        Self {
            way,
            has_plan,
            arrangements: &ARRANGEMENTS,
            exits: (0..grid.len() as Sq).map(exits).collect(),
            layout: board.set([]),
            lanes: Lanes::new(&board),
            last: MacroMove::default(),
            opened: board.set([]),
            is_enabled: vec![false; grid.len()],
            description: Description::default(),
            board,
        }
    }

    /// Begins on `state`, which came from the one `before` and should get to `layout` next. Returns
    /// the work done.
    pub fn look(
        &mut self,
        before: &State<W>,
        state: &State<W>,
        layout: &Bitboard<W>,
        now: &Features,
    ) -> u64 {
        let sole = |squares: Bitboard<W>| squares.first().unwrap_or(WALL);
        let (from, to) = (sole(&before.boxes - &state.boxes), sole(&state.boxes - &before.boxes));
        self.last = MacroMove { from, to, player: WALL };
        self.layout.clone_from(layout);
        self.opened = &state.reach - &before.reach;
        let is_in_reach = (layout - &state.boxes).meets(&state.reach);
        self.description.boxes.clear();
        self.description.moves.clear();
        self.description.position = cues(
            POSITION_CUES,
            [
                both(flag(self.has_plan), size(now.unpacked, 8)),
                both(size(now.regions - 1, 4), flag(is_in_reach)),
                size(self.opened.count() as u32, 8),
                both(flag(self.has_plan), flag(self.board.targets(self.way).has(to))),
            ],
        );
        self.lanes.lay(&self.board, &state.boxes, layout)
    }

    /// Begins on the box that makes `moves`.
    #[inline]
    pub fn lift(&mut self, state: &State<W>, generator: &MoveGenerator, moves: &[GeneratedMove]) {
        let (board, GeneratedMove { macro_move, connectivity, cut, .. }) = (&*self.board, moves[0]);
        let layout = &self.layout;
        let (from, now) = (macro_move.from, generator.connectivity);
        let lane = self.lanes.at(from);
        let kind = |side: Sq| match side {
            WALL => 0,
            _ if state.boxes.has(side) => 1,
            _ => 2 + u8::from(state.reach.has(side)),
        };
        let lifted = |after: u32, cut: i8| after.saturating_add_signed((-cut).into());
        let is_target = board.targets(self.way).has(from);
        let facts = [
            (self.arrangements.ring(generator.around(from), board.walls.around(from)), RINGS),
            (self.arrangements.cross(board.grid.neighbours(from).map(kind)), CROSSES),
            both(
                change(now.regions, lifted(connectivity.regions, cut.regions), 2),
                change(now.loops, lifted(connectivity.loops, cut.loops), 2),
            ),
            both(flag(self.has_plan), both(flag(layout.has(from)), flag(is_target))),
            both(
                flag(board.targets(self.way.opposite()).has(from)),
                (self.exits[from as usize].into(), 5),
            ),
            both(flag(board.sides_in(&self.opened, from) != 0), self.away(from, self.last.from)),
            self.away(from, self.last.to),
            size(moves.len() as u32 / 2, 10),
            both(flag(moves[0].is_reversible), size(moves.len() as u32, 5)),
            both(flag(layout.has(from)), size(lane.distance, 10)),
            both(size(lane.behind, 5), size(lane.ahead, 5)),
            both(flag(self.has_plan), both(flag(layout.has(from)), size(lane.ahead, 4))),
        ];
        self.description.boxes.push(cues(BOX_CUES, facts));
        self.is_enabled[from as usize] = false;
    }

    /// Adds a move of the lifted box, which changes the features from `now` to `then`.
    #[inline]
    pub fn land(
        &mut self,
        state: &State<W>,
        generated: &GeneratedMove,
        now: &Features,
        then: &Features,
    ) {
        let &GeneratedMove { macro_move, steps, is_reversible, around, cut, sides, via, .. } =
            generated;
        let (board, MacroMove { from, to, .. }) = (&*self.board, macro_move);
        let stand = if self.way == Way::Push { 2 * via - to } else { 2 * to - via };
        let is_enabled =
            self.is_enabled[via as usize] | self.opened.has(to) | self.opened.has(stand);
        self.is_enabled[to as usize] = is_enabled;
        let (start, lane) = (self.lanes.at(from), self.lanes.at(to));
        let pushes = (!self.has_plan).then(|| change(now.tie_break / 2, then.tie_break / 2, 4));
        let is_straight = board.grid.distance(from, to) == steps;
        let facts = [
            (self.arrangements.ring(around, board.walls.around(to)), RINGS),
            both(
                ((cut.regions + 1) as u32, 4),
                both((cut.loops as u32, 3), flag(state.reach.has(to))),
            ),
            both(change(now.regions, then.regions, 2), change(now.loops, then.loops, 2)),
            both(
                flag(self.has_plan),
                both(change(now.unpacked, then.unpacked, 1), flag(is_reversible)),
            ),
            both(
                change(now.out_of_plan, then.out_of_plan, 1),
                change(now.hotspots, then.hotspots, 2),
            ),
            both(flag(is_straight), size(steps, 10)),
            both(
                flag(is_enabled),
                both(flag(to == self.last.from), change(now.unpacked, then.unpacked, 1)),
            ),
            both(flag(board.targets(self.way).has(to)), (self.exits[to as usize].into(), 5)),
            both(flag(board.targets(self.way.opposite()).has(to)), (sides.count_ones(), 5)),
            both(change(start.distance, lane.distance, 2), size(lane.distance, 8)),
            both(size(lane.behind, 5), size(lane.ahead, 3)),
            maybe(pushes, 9),
        ];
        let index = self.description.boxes.len() as u16 - 1;
        self.description.moves.push((index, cues(MOVE_CUES, facts)));
    }

    /// How far `square` is from one end of the last move, if there was one.
    #[inline]
    fn away(&self, square: Sq, end: Sq) -> Fact {
        maybe((end != WALL).then(|| size(self.board.grid.distance(square, end), 9)), 9)
    }
}
