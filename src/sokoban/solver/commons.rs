//! What the lanes that work on one level share: the board, what they have proved, where they have
//! been, and tables that are built when first needed.

use std::sync::{Arc, OnceLock};

use super::bits::Words;
use super::board::Board;
use super::deadlock::{Examiner, Lore};
use super::feature::Hotspots;
use super::grid::Way;
use super::trails::Trails;

pub(crate) struct Commons<W> {
    pub board: Arc<Board<W>>,
    pub trails: Trails,
    /// These two have one entry for each way.
    lore: [Arc<Lore<W>>; 2],
    hotspots: [OnceLock<Option<Arc<Hotspots<W>>>>; 2],
}

impl<W: Words> Commons<W> {
    pub fn new(board: Arc<Board<W>>) -> Self {
        let lore = [(); 2].map(|()| Arc::new(Lore::new(&board.floor)));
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
        let hotspots = self.hotspots.iter().filter_map(|table| table.get()?.as_ref());
        self.trails.bytes()
            + self.lore.iter().map(|lore| lore.bytes()).sum::<usize>()
            + hotspots.map(|table| table.bytes()).sum::<usize>()
    }
}
