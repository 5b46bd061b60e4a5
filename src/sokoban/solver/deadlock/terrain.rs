//! What is left of the board once frozen boxes count as walls.

use rustc_hash::FxHashMap;

use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::{Board, State};
use crate::sokoban::solver::grid::{Sq, Way};
use crate::sokoban::solver::range::Ranges;

/// The cache starts afresh when it grows past this.
const MAX_BYTES: usize = 4 << 20;

/// The board with one set of frozen boxes.
pub(super) struct Terrain<W> {
    /// The squares from which a box can reach an open target.
    pub live: Bits<W>,
    /// For each open target, the squares from which a box can reach it.
    catchments: Vec<Bits<W>>,
    /// For each region that the search could end in, the boxes that must be in place already and
    /// the squares that the player may be on.
    endings: Vec<State<W>>,
}

impl<W: Words> Terrain<W> {
    fn new(board: &Board<W>, way: Way, frozen: &Bits<W>) -> Self {
        let ranges = Ranges::new(board, frozen);
        let open = board.targets(way) - frozen;
        let catchment = |target| ranges.of(way.opposite(), &board.set([target])) & &board.live;
        let catchments: Vec<_> = open.iter().map(catchment).collect();
        let live = catchments.iter().fold(frozen.cleared(), |all, one| all | one);
        let ends = board.roots(way.opposite()).into_iter();
        let endings = ends.map(|end| unpacked(board, way.opposite(), end, frozen)).collect();
        Self { live, catchments, endings }
    }

    /// Whether each of the loose `boxes` can have an open target of its own.
    pub fn has_matching(&self, boxes: &Bits<W>) -> bool {
        has_matching(&self.catchments, boxes)
    }

    /// Whether the targets that no box can be the last to step onto are filled already.
    pub fn is_fillable(&self, state: &State<W>) -> bool {
        self.endings
            .iter()
            .any(|end| end.boxes.is_within(&state.boxes) && end.reach.meets(&state.reach))
    }
}

/// Whether each of `catchments` can have one of `boxes` to itself.
pub(crate) fn has_matching<W: Words>(catchments: &[Bits<W>], boxes: &Bits<W>) -> bool {
    let mut owners = vec![0; catchments.len()];
    let mut spare = boxes.clone();
    (0..catchments.len())
        .all(|target| augment(catchments, target, &mut owners, &mut spare, &mut boxes.clone()))
}

/// Finds a box for `target`: a spare one, or an untried one whose target can find another.
fn augment<W: Words>(
    catchments: &[Bits<W>],
    target: usize,
    owners: &mut [Sq],
    spare: &mut Bits<W>,
    untried: &mut Bits<W>,
) -> bool {
    if let Some(square) = (&catchments[target] & spare).first() {
        spare.remove(square);
        owners[target] = square;
        return true;
    }
    let candidates = &catchments[target] & untried;
    *untried -= &candidates;
    candidates.iter().any(|square| {
        let rival = owners.iter().position(|&owner| owner == square);
        let is_freed =
            rival.is_some_and(|rival| augment(catchments, rival, owners, spare, untried));
        if is_freed {
            owners[target] = square;
        }
        is_freed
    })
}

/// Plays in this `way` from `state`, taking away each box that can take one step, but for `frozen`.
/// The boxes left cannot move in any real play either, nor can the player leave the final region.
fn unpacked<W: Words>(
    board: &Board<W>,
    way: Way,
    mut state: State<W>,
    frozen: &Bits<W>,
) -> State<W> {
    loop {
        let movable = board.all_movable(way, &state) - frozen;
        if movable.is_empty() {
            return state;
        }
        state.boxes -= &movable;
        state.reach = board.flood(state.reach, &(&board.floor - &state.boxes));
    }
}

/// Terrains by their frozen boxes.
pub(super) struct Terrains<W> {
    way: Way,
    known: FxHashMap<Bits<W>, Terrain<W>>,
    bytes: usize,
}

impl<W: Words> Terrains<W> {
    pub fn new(way: Way) -> Self {
        Self { way, known: FxHashMap::default(), bytes: 0 }
    }

    pub fn get(&mut self, board: &Board<W>, frozen: &Bits<W>, work: &mut u64) -> &Terrain<W> {
        if self.bytes > MAX_BYTES && self.known.len() > 1 {
            *self = Self::new(self.way);
        }
        self.known.entry(frozen.clone()).or_insert_with(|| {
            let terrain = Terrain::new(board, self.way, frozen);
            let sets = terrain.catchments.len() + 2 * terrain.endings.len() + 4;
            self.bytes += sets * frozen.bytes();
            *work += (sets as u64 * 6 + 20) * board.flood_work();
            terrain
        })
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }
}
