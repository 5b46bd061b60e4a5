//! What two boxes cost each other: the steps that they need together beyond what each needs alone,
//! whichever two targets they go to.
//!
//! The steps of different boxes add up. So the extra steps of any pairs that share no box may be
//! added to the matching's total, and the sum is still a lower bound.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::sided_distances::{ApproachSides, SidedDistances};
use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Bitboard, Board, NEVER, Sq, State, Way, Words};
use crate::sokoban::solver::table::{Id, StateStore};

/// Pairs of squares times pairs of targets. Building a table of this size takes about a second.
const MAX_WORK: usize = 30_000_000;
const MAX_SQUARES: usize = 400;
/// While the table is built, each position of two boxes takes this much beside its sets of squares.
const BYTES_PER_STATE: usize = 128;
/// Two boxes seldom cut the floor into more parts than this on average.
const REGIONS_PER_PAIR: usize = 2;

/// Each region of the player in which two boxes cost extra, and how much.
type Extras<W> = Vec<(Bitboard<W>, u16)>;

pub(crate) struct Conflicts<W> {
    /// For each square, the later ones with which it has any entry.
    rivals: Vec<Bitboard<W>>,
    entries: FxHashMap<(Sq, Sq), Extras<W>>,
    pub bytes: usize,
}

impl<W: Words> Conflicts<W> {
    /// The table, unless the level is too large for one.
    pub fn new(
        board: &Board<W>,
        way: Way,
        sided: &SidedDistances,
        budget: Budget<'_>,
    ) -> Result<Option<Self>, Stop> {
        let (squares, targets) = (board.live.count(), board.grid.targets(way));
        if squares > MAX_SQUARES || squares.pow(2) / 2 * targets.len().pow(2) / 2 > MAX_WORK {
            return Ok(None);
        }
        let state_bytes = 3 * board.floor.bytes() + BYTES_PER_STATE;
        let _memory = budget.reserve(squares.pow(2) / 2 * state_bytes * REGIONS_PER_PAIR)?;
        let graph = Graph::new(board, way, budget)?;
        let mut approaches = ApproachSides::new(&board.grid);
        let alone = |([first, second], state): &([Sq; 2], State<W>)| {
            let sides = approaches.from(&board.grid, state.player());
            [first, second]
                .map(|&square| sided.distances.from(sided.of(square, sides[square as usize])))
        };
        let alone: Vec<[&[u16]; 2]> = graph.states.iter().map(alone).collect();
        let mut extras = vec![NEVER; alone.len()];
        for second in 0..targets.len() {
            for first in 0..second {
                budget.check()?;
                graph.visit_from([targets[first], targets[second]], |id, together| {
                    let [one, other] = alone[id];
                    let apart = one[first]
                        .saturating_add(other[second])
                        .min(one[second].saturating_add(other[first]));
                    extras[id] = extras[id].min(together.saturating_sub(apart));
                });
            }
        }
        let rivals = vec![board.set([]); board.grid.len()];
        let bytes = rivals.len() * board.floor.bytes();
        let mut conflicts = Self { rivals, entries: FxHashMap::default(), bytes };
        let costly = graph.states.into_iter().zip(extras).filter(|&(_, extra)| extra > 0);
        for (([first, second], state), extra) in costly {
            conflicts.rivals[first as usize].insert(second);
            conflicts.bytes += state_bytes;
            conflicts.entries.entry((first, second)).or_default().push((state.reach, extra));
        }
        Ok(Some(conflicts))
    }

    /// The extra steps of some pairs that share no box, or `None` if two boxes are stuck.
    pub fn extra(&self, boxes: &Bitboard<W>, player: Sq) -> Option<u32> {
        let (mut total, mut counted) = (0, boxes.cleared());
        for first in boxes.iter() {
            for second in (&self.rivals[first as usize] & boxes).iter() {
                match self.entries[&(first, second)].iter().find(|(region, _)| region.has(player)) {
                    Some((_, NEVER)) => return None,
                    Some(&(_, extra)) if !counted.has(first) && !counted.has(second) => {
                        total += u32::from(extra);
                        counted.extend([first, second]);
                    }
                    _ => {}
                }
            }
        }
        Some(total)
    }
}

/// Every position of two boxes, and the steps between them backwards.
struct Graph<W> {
    /// Sorted by their squares.
    states: Vec<([Sq; 2], State<W>)>,
    earlier: Vec<Vec<Id>>,
}

impl<W: Words> Graph<W> {
    fn new(board: &Board<W>, way: Way, budget: Budget<'_>) -> Result<Self, Stop> {
        let (mut store, mut states) = (StateStore::new(&board.grid), Vec::new());
        for first in board.live.iter() {
            budget.check()?;
            for second in board.live.iter().filter(|&second| second > first) {
                let boxes = board.set([first, second]);
                for reach in board.regions(&board.floor - &boxes) {
                    let state = State { boxes: boxes.clone(), reach };
                    store.insert(&boxes, state.player());
                    states.push(([first, second], state));
                }
            }
        }
        let (mut earlier, mut steps) = (Vec::new(), Vec::new());
        for (_, state) in &states {
            budget.check()?;
            board.steps(way.opposite(), state, &state.boxes, &mut steps);
            let before = steps.drain(..).map(|step| board.after_step(state, step));
            earlier.push(
                before.map(|before| store.insert(&before.boxes, before.player()).0).collect(),
            );
        }
        Ok(Self { states, earlier })
    }

    /// Calls `visit` with each state that can bring its boxes to `ends`, and the steps that it needs.
    fn visit_from(&self, ends: [Sq; 2], mut visit: impl FnMut(usize, u16)) {
        let first = self.states.partition_point(|(squares, _)| *squares < ends);
        let last = self.states.partition_point(|(squares, _)| *squares <= ends);
        let mut queue: VecDeque<(usize, u16)> = (first..last).map(|id| (id, 0)).collect();
        let mut is_seen = vec![false; self.states.len()];
        is_seen[first..last].fill(true);
        while let Some((id, steps)) = queue.pop_front() {
            visit(id, steps);
            for &before in &self.earlier[id] {
                if !std::mem::replace(&mut is_seen[before as usize], true) {
                    queue.push_back((before as usize, (steps + 1).min(NEVER - 1)));
                }
            }
        }
    }
}
