//! What is left of the board once frozen boxes count as walls.

use rustc_hash::FxHashMap;

use crate::sokoban::solver::board::{Bitboard, Board, BoxReach, Sq, State, Way, Words};

/// The cache starts afresh when it grows past this.
const MAX_BYTES: usize = 4 << 20;

/// The board with one set of frozen boxes.
pub(super) struct FrozenLayout<W> {
    /// The squares from which a box can reach an open target.
    pub live: Bitboard<W>,
    /// For each open target, the squares from which a box can reach it.
    pub sources: Vec<Bitboard<W>>,
    /// For each region that the search could end in, the boxes that must be in place already and
    /// the squares that the player may be on.
    endings: Vec<State<W>>,
}

impl<W: Words> FrozenLayout<W> {
    fn new(board: &Board<W>, way: Way, frozen: &Bitboard<W>) -> Self {
        let box_reach = BoxReach::new(board, frozen);
        let open = board.targets(way) - frozen;
        let source = |target| box_reach.of(way.opposite(), &board.set([target])) & &board.live;
        let sources: Vec<_> = open.iter().map(source).collect();
        let live = sources.iter().fold(frozen.cleared(), |all, one| all | one);
        let ends = board.roots(way.opposite()).into_iter();
        let endings = ends.map(|end| unpacked(board, way.opposite(), end, frozen)).collect();
        Self { live, sources, endings }
    }

    /// Whether the targets that no box can be the last to step onto are filled already.
    pub fn is_fillable(&self, state: &State<W>) -> bool {
        self.endings
            .iter()
            .any(|end| end.boxes.is_within(&state.boxes) && end.reach.meets(&state.reach))
    }
}

/// Whether each of `sources` can have one of `boxes` to itself.
pub(crate) fn has_matching<W: Words>(sources: &[Bitboard<W>], boxes: &Bitboard<W>) -> bool {
    let mut owners = vec![0; sources.len()];
    let mut spare = boxes.clone();
    (0..sources.len())
        .all(|target| augment(sources, target, &mut owners, &mut spare, &mut boxes.clone()))
}

/// Finds a box for `target`: a spare one, or an untried one whose target can find another.
fn augment<W: Words>(
    sources: &[Bitboard<W>],
    target: usize,
    owners: &mut [Sq],
    spare: &mut Bitboard<W>,
    untried: &mut Bitboard<W>,
) -> bool {
    if let Some(square) = (&sources[target] & spare).first() {
        spare.remove(square);
        owners[target] = square;
        return true;
    }
    let candidates = &sources[target] & untried;
    *untried -= &candidates;
    candidates.iter().any(|square| {
        let rival = owners.iter().position(|&owner| owner == square);
        let is_freed = rival.is_some_and(|rival| augment(sources, rival, owners, spare, untried));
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
    frozen: &Bitboard<W>,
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

/// Layouts by their frozen boxes.
pub(super) struct FrozenLayouts<W> {
    way: Way,
    known: FxHashMap<Bitboard<W>, FrozenLayout<W>>,
    pub bytes: usize,
}

impl<W: Words> FrozenLayouts<W> {
    pub fn new(way: Way) -> Self {
        Self { way, known: FxHashMap::default(), bytes: 0 }
    }

    pub fn get(
        &mut self,
        board: &Board<W>,
        frozen: &Bitboard<W>,
        work: &mut u64,
    ) -> &FrozenLayout<W> {
        if self.bytes > MAX_BYTES && self.known.len() > 1 {
            *self = Self::new(self.way);
        }
        self.known.entry(frozen.clone()).or_insert_with(|| {
            let layout = FrozenLayout::new(board, self.way, frozen);
            let sets = layout.sources.len() + 2 * layout.endings.len() + 4;
            self.bytes += sets * frozen.bytes();
            *work += (sets as u64 * 6 + 20) * board.flood_work();
            layout
        })
    }
}
