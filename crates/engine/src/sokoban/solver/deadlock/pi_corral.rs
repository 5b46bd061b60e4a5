//! PI-corrals: closed areas that must be opened sooner or later, and might as well be opened now.
//!
//! Take an area that the player cannot reach and its fence of boxes. Suppose that the area or the
//! fence is unfinished, that every push which could be the first to move the fence goes inwards,
//! and that the player can make each of those pushes now. Then every solution holds such a push,
//! and nothing before it touches the area, so it can be made first. This keeps the number of
//! pushes, but not the number of moves.

use crate::sokoban::solver::board::{Bitboard, Board, MacroMove, State, Way, Words};

/// Replaces `steps` by the single steps that need be tried.
#[inline]
pub(crate) fn useful_steps<W: Words>(
    board: &Board<W>,
    way: Way,
    state: &State<W>,
    wanted: &Bitboard<W>,
    steps: &mut Vec<MacroMove>,
) {
    let fence = (way == Way::Push).then(|| pi_corral_boxes(board, state, wanted)).flatten();
    steps.clear();
    board.steps(way, state, fence.as_ref().unwrap_or(&state.boxes), steps);
}

/// The fence of the PI-corral with the fewest pushable boxes: only these boxes need be tried. An area
/// is unfinished if one of its squares is `wanted`.
pub(crate) fn pi_corral_boxes<W: Words>(
    board: &Board<W>,
    state: &State<W>,
    wanted: &Bitboard<W>,
) -> Option<Bitboard<W>> {
    let closed = &board.floor - &state.boxes - &state.reach;
    if closed.is_empty() {
        return None;
    }
    // No fence holds a box that can be pushed from one open square to another.
    let landing = &state.reach & &board.live;
    let loose = board.union_of_sides(
        #[inline(always)]
        |side| board.shifted(&state.reach, side) & &board.shifted(&landing, side.opposite()),
    ) & &state.boxes;
    let spoilt = board.flood(board.beside(&loose) & &closed, &closed);
    let fences = board
        .regions(&closed - &spoilt)
        .filter_map(|area| fence(board, state, &closed, &loose, wanted, area));
    fences.min_by_key(|(pushes, _)| *pushes).map(|(_, fence)| fence)
}

/// Grows `area` by whatever keeps it from being a PI-corral. Returns the number of its pushable
/// boxes, and its fence.
#[inline]
fn fence<W: Words>(
    board: &Board<W>,
    state: &State<W>,
    closed: &Bitboard<W>,
    loose: &Bitboard<W>,
    wanted: &Bitboard<W>,
    mut area: Bitboard<W>,
) -> Option<(usize, Bitboard<W>)> {
    let mut fence = board.beside(&area) & &state.boxes;
    while !fence.meets(loose) {
        let outside = &board.floor - &fence - &area;
        let landing = &board.live - &fence;
        let mut inward = area.cleared();
        // Where the player would stand, and where the box would go unless that is inwards.
        let needed = board.union_of_sides(
            #[inline(always)]
            |heading| {
                let back = heading.opposite();
                let pushable =
                    board.shifted(&outside, heading) & &board.shifted(&landing, back) & &fence;
                inward |= &pushable;
                board.shifted(&pushable, back) | &(board.shifted(&pushable, heading) - &area)
            },
        );
        let obstacles = needed - &state.reach;
        if obstacles.is_empty() {
            let is_unfinished = !fence.is_within(&board.goals) || area.meets(wanted);
            return is_unfinished.then(|| (inward.count(), fence));
        }
        if obstacles.meets(closed) {
            area |= &board.flood(&obstacles & closed, closed);
        }
        fence |= &((board.beside(&area) | &obstacles) & &state.boxes);
    }
    None
}
