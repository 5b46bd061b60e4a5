//! What the lanes that work on one level share: the board, what they have proved, where they have
//! been, and tables that are built when first needed.

use std::sync::{Arc, OnceLock};

use super::bits::Words;
use super::board::Board;
use super::deadlock::{Examiner, Lore};
use super::feature::Hotspots;
use super::grid::Way;
use super::trails::Trails;

/// In bytes. Verdicts beyond this are seldom asked for again. Those of large boards are slow to
/// free, and get less.
const MOST_LORE: usize = 512 << 20;

pub(crate) struct Commons<W> {
    pub board: Arc<Board<W>>,
    pub trails: Trails,
    /// These two have one entry for each way.
    lore: [Arc<Lore<W>>; 2],
    hotspots: [OnceLock<Option<Arc<Hotspots<W>>>>; 2],
}

impl<W: Words> Commons<W> {
    /// The caches keep to a part of `memory`.
    pub fn new(board: Arc<Board<W>>, memory: usize) -> Self {
        let most_bytes = (memory / 8).min(if W::SMALL { MOST_LORE } else { MOST_LORE / 16 });
        let lore = [(); 2].map(|()| Arc::new(Lore::new(&board.floor, most_bytes)));
        Self { trails: Trails::new(), lore, hotspots: Default::default(), board }
    }

    pub fn examiner(&self, way: Way) -> Examiner<W> {
        Examiner::new(Arc::clone(&self.board), way, Arc::clone(&self.lore[way as usize]))
    }

    pub fn hotspots(&self, way: Way) -> Option<Arc<Hotspots<W>>> {
        let build = || Hotspots::new(&self.board, way).map(Arc::new);
        self.hotspots[way as usize].get_or_init(build).clone()
    }

    pub fn bytes(&self) -> usize {
        self.trails.bytes() + self.lore.iter().map(|lore| lore.bytes()).sum::<usize>()
    }
}
