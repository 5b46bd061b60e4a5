//! What the lanes that work on one level share: the board, what they have proved, where they have
//! been, and tables that are built when first needed.

use std::sync::{Arc, OnceLock};

use super::bits::Words;
use super::board::Board;
use super::deadlock::{Examiner, Verdicts};
use super::feature::Hotspots;
use super::grid::Way;
use super::trails::Trails;

/// Verdicts beyond this size are seldom asked for again.
const MOST_VERDICT_BYTES: usize = 512 << 20;

pub(crate) struct Commons<W> {
    pub board: Arc<Board<W>>,
    pub trails: Trails,
    verdicts: [Arc<Verdicts<W>>; 2],
    hotspots: [OnceLock<Option<Arc<Hotspots<W>>>>; 2],
}

impl<W: Words> Commons<W> {
    /// The caches keep to a part of `memory`.
    pub fn new(board: Arc<Board<W>>, memory: usize) -> Self {
        let most_bytes = (memory / 8).min(if W::SMALL { MOST_VERDICT_BYTES } else { 32 << 20 });
        let verdicts = [(); 2].map(|()| Arc::new(Verdicts::new(&board.floor, most_bytes)));
        Self { trails: Trails::new(), verdicts, hotspots: Default::default(), board }
    }

    pub fn examiner(&self, way: Way) -> Examiner<W> {
        Examiner::new(Arc::clone(&self.board), way, Arc::clone(&self.verdicts[way as usize]))
    }

    pub fn hotspots(&self, way: Way) -> Option<Arc<Hotspots<W>>> {
        let build = || Hotspots::new(&self.board, way).map(Arc::new);
        self.hotspots[way as usize].get_or_init(build).clone()
    }

    pub fn bytes(&self) -> usize {
        self.trails.bytes() + self.verdicts.iter().map(|verdicts| verdicts.bytes()).sum::<usize>()
    }
}
