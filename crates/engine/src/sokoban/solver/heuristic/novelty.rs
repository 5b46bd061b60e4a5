//! What the searches that prefer the unfamiliar have in common: when two moves count as the same,
//! and how a count becomes a cost.

use crate::sokoban::solver::board::{Board, MacroMove, State, Words, key};

/// Costs count in this many parts of a bit.
pub(crate) const BIT: u32 = 16;
/// What each box that is out of place costs.
pub(crate) const COST_PER_BOX: u32 = 2 * BIT;
/// How many steps from either end of a move its surroundings reach.
const RADIUS: usize = 2;

/// The binary logarithm of `count`, as a cost. It is exact at powers of two, and straight between.
#[inline]
pub(crate) fn bits(count: u64) -> u32 {
    count.ilog2() * BIT + ((count * u64::from(BIT)) >> count.ilog2()) as u32 - BIT
}

/// A hash of the move `last`, and of the boxes and the player's region around it in `state`.
///
/// What was tried in one part of a level need not be tried again for each arrangement of the others.
/// Telling moves apart by this alone makes the parts' positions add up rather than multiply.
#[inline]
pub(crate) fn surroundings<W: Words>(board: &Board<W>, state: &State<W>, last: MacroMove) -> u64 {
    let area = (0..RADIUS).fold(board.set([last.from, last.to]), |area, _| board.widened(&area));
    let (boxes, reach) = (&area & &state.boxes, area & &state.reach);
    key(boxes.words(), last.to) ^ key(reach.words(), last.from).rotate_left(9)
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
    fn each_doubling_costs_one_bit() {
        assert_eq!([1, 2, 3, 4, 1 << 40].map(bits), [0, BIT, BIT + BIT / 2, 2 * BIT, 40 * BIT]);
    }

    #[test]
    fn only_the_boxes_near_a_move_tell_it_apart() {
        assert_eq!(around_push("#      $   #"), around_push("#       $  #"));
        assert_ne!(around_push("#      $   #"), around_push("#   $      #"));
    }
}
