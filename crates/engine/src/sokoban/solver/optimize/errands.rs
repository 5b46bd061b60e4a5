//! The walking that a vicinity's segments need, whatever its free boxes do. It is measured with those
//! boxes off the board, where no walk is longer.

use super::push_list::{Push, PushList};
use super::vicinity::Vicinity;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::board::{Bitboard, Board, NEVER, Sq, Walks, Words};

/// The walks that are left before one segment, or after the last.
pub(super) struct Errand {
    /// From each square to where the next push is made.
    first: Vec<u16>,
    /// All walks after that push.
    later: usize,
}

impl Errand {
    #[inline]
    pub fn walks_from(&self, player: Sq) -> usize {
        usize::from(self.first[player as usize]) + self.later
    }
}

pub(super) fn errands<W: Words>(
    board: &Board<W>,
    solution: &PushList,
    vicinity: &Vicinity<W>,
    budget: Budget<'_>,
) -> Result<Vec<Errand>, Stop> {
    let (grid, count) = (&board.grid, vicinity.segments.len());
    let walks_to = |push: Push, boxes: &Bitboard<W>| distances(board, boxes, push.stand(grid));
    let mut walks = Walks::new(board);
    let to_exit = vicinity.exit.map(|exit| walks_to(exit, &vicinity.fixed[count]));
    let mut errands = vec![Errand { first: to_exit.unwrap_or(vec![0; grid.len()]), later: 0 }];
    for (segment, boxes) in vicinity.segments.iter().zip(&vicinity.fixed).rev() {
        budget.check()?;
        let pushes = &solution.pushes[segment.pushes.clone()];
        let mut later = errands[errands.len() - 1].walks_from(pushes[pushes.len() - 1].from);
        for pair in pushes.windows(2).filter(|pair| pair[0].direction != pair[1].direction) {
            let (player, stand) = (pair[0].from, pair[1].stand(grid));
            let state = board.state(boxes.moved(pushes[0].from, pair[1].from), player);
            walks.measure(board, &state, player, [stand]);
            later += walks.to(stand) as usize;
        }
        errands.push(Errand { first: walks_to(pushes[0], boxes), later });
    }
    errands.reverse();
    Ok(errands)
}

/// The steps from each square to `target`, round the `boxes`.
fn distances<W: Words>(board: &Board<W>, boxes: &Bitboard<W>, target: Sq) -> Vec<u16> {
    let (mut steps, mut unreached) = (vec![NEVER; board.grid.len()], &board.floor - boxes);
    unreached.remove(target);
    steps[target as usize] = 0;
    let enter = |from: Sq, _, to: Sq| {
        let is_new = unreached.take(to);
        if is_new {
            steps[to as usize] = steps[from as usize].saturating_add(1);
        }
        is_new
    };
    board.grid.breadth_first(&mut vec![target], |_| false, enter);
    steps
}
