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

/// The fence of a PI-corral with few pushable boxes: only these boxes need be tried. An area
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
    let mut failed = board.beside(&loose) & &closed;
    // An area deeper in would have to grow until it took in one of these.
    let mut outermost =
        (board.beside(&(board.beside(&state.reach) & &state.boxes)) & &closed) - &failed;
    let mut best: Option<(usize, Bitboard<W>)> = None;
    while let Some(square) = outermost.first() {
        let area = board.flood(board.set([square]), &closed);
        outermost -= &area;
        match grow(board, state, &closed, &loose, &failed, area.clone()) {
            None => failed |= &area,
            Some(Corral { area, fence, .. })
                if fence.is_within(&board.goals) && !area.meets(wanted) => {}
            Some(Corral { fence, pushable: ..=1, .. }) => return Some(fence),
            Some(Corral { fence, pushable, .. }) => {
                if best.as_ref().is_none_or(|&(fewest, _)| pushable < fewest) {
                    best = Some((pushable, fence));
                }
            }
        }
    }
    best.map(|(_, fence)| fence)
}

/// An area whose fence can only be pushed inwards.
struct Corral<W> {
    area: Bitboard<W>,
    fence: Bitboard<W>,
    /// The number of boxes in the fence that can be pushed.
    pushable: usize,
}

/// Grows `area` by whatever keeps it from being a PI-corral. It fails on taking in a `loose` box, or
/// an area that has `failed`.
#[inline]
fn grow<W: Words>(
    board: &Board<W>,
    state: &State<W>,
    closed: &Bitboard<W>,
    loose: &Bitboard<W>,
    failed: &Bitboard<W>,
    mut area: Bitboard<W>,
) -> Option<Corral<W>> {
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
            return Some(Corral { area, fence, pushable: inward.count() });
        } else if obstacles.meets(failed) {
            return None;
        } else if obstacles.meets(closed) {
            area |= &board.flood(&obstacles & closed, closed);
        }
        fence |= &((board.beside(&area) | &obstacles) & &state.boxes);
    }
    None
}
