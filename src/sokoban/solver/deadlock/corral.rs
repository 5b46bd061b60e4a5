//! PI-corrals: closed areas that must be opened sooner or later, and might as well be opened now.
//!
//! Take an area that the player cannot reach and its fence of boxes. Suppose that the area or the
//! fence is unfinished, that every push which could be the first to move the fence goes inwards,
//! and that the player can make each of those pushes now. Then every solution holds such a push,
//! and nothing before it touches the area, so it can be made first. This keeps the number of
//! pushes, but not the number of moves.

use crate::sokoban::Direction;
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State};

/// The fence of the PI-corral with the fewest pushes: only these boxes need be tried. An area
/// is unfinished if one of its squares is `wanted`.
pub(crate) fn urgent_boxes<W: Words>(
    board: &Board<W>,
    state: &State<W>,
    wanted: &Bits<W>,
) -> Option<Bits<W>> {
    let closed = &board.floor - &state.boxes - &state.reach;
    let mut best: Option<(usize, Bits<W>)> = None;
    for area in board.regions(closed.clone()) {
        if let Some(found) = fence(board, state, &closed, wanted, area)
            && best.as_ref().is_none_or(|best| found.0 < best.0)
        {
            best = Some(found);
        }
    }
    best.map(|(_, fence)| fence)
}

/// Grows `area` by whatever keeps it from being a PI-corral. Returns its pushes and its fence.
#[inline]
fn fence<W: Words>(
    board: &Board<W>,
    state: &State<W>,
    closed: &Bits<W>,
    wanted: &Bits<W>,
    mut area: Bits<W>,
) -> Option<(usize, Bits<W>)> {
    let mut fence = board.beside(&area) & &state.boxes;
    loop {
        let outside = &board.floor - &fence - &area;
        let landing = &board.live - &fence;
        let (mut obstacles, mut pushes) = (area.cleared(), 0);
        for heading in Direction::ALL {
            let back = heading.opposite();
            let pushable =
                board.shifted(&outside, heading) & &board.shifted(&landing, back) & &fence;
            let (stands, ends) =
                (board.shifted(&pushable, back), board.shifted(&pushable, heading));
            if (board.shifted(&state.reach, heading) & &pushable)
                .meets(&board.shifted(&state.reach, back))
            {
                return None;
            }
            obstacles |= &((stands | &(ends - &area)) - &state.reach);
            pushes += pushable.count();
        }
        if obstacles.is_empty() {
            let is_unfinished = !fence.is_within(&board.goals) || area.meets(wanted);
            return is_unfinished.then_some((pushes, fence));
        }
        if obstacles.meets(closed) {
            area |= &board.flood(&obstacles & closed, closed);
        }
        fence |= &((board.beside(&area) | &obstacles) & &state.boxes);
    }
}
