//! Counts the positions of each kind that a search has made, so that it can prefer rare kinds.
//!
//! Where the features see no progress for a long time, this spreads the search over arrangements
//! that really differ, instead of over every small variation of the first.

use rustc_hash::FxHashMap;

use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, Sq, State, Words, key, scramble};

const ZONES: usize = 8;
/// How many steps from either end of a move its surroundings reach.
const RADIUS: usize = 2;

/// What makes two positions alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Similarity {
    /// Each zone of the floor holds as many boxes, and the same one holds the player.
    Zones,
    /// The box that moved last and one other stand on the same two squares.
    Pairs,
    /// The last move and its [`surroundings`] are the same.
    Surroundings,
}

pub(super) struct NoveltyTable {
    similarity: Similarity,
    /// For each square, a random number that it shares with its zone.
    zones: Vec<u64>,
    counts: FxHashMap<u64, u32>,
}

impl NoveltyTable {
    /// Each `salt` draws other zones.
    pub fn new<W: Words>(board: &Board<W>, similarity: Similarity, salt: u64) -> Self {
        let floor = &board.grid.floor;
        let mut centres = vec![floor[scramble(salt) as usize % floor.len()]];
        let mut zones = vec![0; board.grid.len()];
        for _ in 0..ZONES {
            let farthest = divide(board, &centres, &mut zones);
            centres.extend(farthest);
        }
        Self { similarity, zones, counts: FxHashMap::default() }
    }

    /// Counts `state`, which `last` led to, among the positions of one `cell`. Returns how many
    /// like it came before.
    pub fn count<W: Words>(
        &mut self,
        board: &Board<W>,
        state: &State<W>,
        cell: u64,
        last: MacroMove,
    ) -> u32 {
        let (cell, moved) = (scramble(cell), last.to);
        let mut count = |kind: u64| {
            let count = self.counts.entry(kind).or_default();
            std::mem::replace(count, *count + 1)
        };
        let zone = |square: Sq| self.zones[square as usize];
        let pair = |square: Sq| u64::from(square.min(moved)) << 32 | u64::from(square.max(moved));
        match self.similarity {
            Similarity::Zones => {
                let boxes = state.boxes.iter().map(zone).fold(cell, u64::wrapping_add);
                count(boxes ^ zone(state.player()).rotate_left(7))
            }
            Similarity::Pairs => {
                state.boxes.iter().map(|square| count(cell ^ pair(square))).min().unwrap_or(0)
            }
            Similarity::Surroundings => count(cell ^ surroundings(board, state, last)),
        }
    }

    pub fn bytes(&self) -> usize {
        self.counts.capacity() * 20
    }
}

/// A hash of the move `last`, and of the boxes and the player's region around it in `state`.
///
/// What was tried in one part of a level need not be tried again for each arrangement of the others.
/// Telling moves apart by this alone makes the parts' positions add up rather than multiply.
pub(super) fn surroundings<W: Words>(board: &Board<W>, state: &State<W>, last: MacroMove) -> u64 {
    let area = (0..RADIUS).fold(board.set([last.from, last.to]), |area, _| board.widened(&area));
    let (boxes, reach) = (&area & &state.boxes, area & &state.reach);
    key(boxes.words(), last.to) ^ key(reach.words(), last.from).rotate_left(9)
}

/// Gives each square to the nearest of `centres`. Returns the live square farthest from them all.
fn divide<W: Words>(board: &Board<W>, centres: &[Sq], zones: &mut [u64]) -> Option<Sq> {
    let mut unseen: Bitboard<W> = &board.floor - &board.set(centres.iter().copied());
    centres.iter().for_each(|&centre| zones[centre as usize] = scramble(centre.into()));
    let mut queue = centres.to_vec();
    let enter = |from: Sq, _, to: Sq| {
        unseen.take(to).then(|| zones[to as usize] = zones[from as usize]).is_some()
    };
    board.grid.breadth_first(&mut queue, |_| false, enter);
    queue.into_iter().rfind(|&square| board.live.has(square))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sokoban::Level;
    use crate::sokoban::solver::board::{Grid, Way};

    /// The surroundings of pushing the box beside the player to the right.
    fn around_push(upper_row: &str) -> u64 {
        let rows = ["############", upper_row, "#@$     .. #", "#          #", "############"];
        let level = Level::from_rows(&rows).unwrap();
        let board = Board::<[u64; 2]>::new(Grid::new(&level, level.start()));
        let (state, player) = (&board.roots(Way::Push)[0], board.grid.player);
        let push = MacroMove { from: player + 1, to: player + 2, player: player + 1 };
        surroundings(&board, &board.after_step(state, push), push)
    }

    #[test]
    fn only_the_boxes_near_a_move_tell_it_apart() {
        assert_eq!(around_push("#      $   #"), around_push("#       $  #"));
        assert_ne!(around_push("#      $   #"), around_push("#   $      #"));
    }
}
