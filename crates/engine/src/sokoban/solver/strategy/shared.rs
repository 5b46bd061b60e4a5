//! What the strategies that work on one level share: the board, what they have proved, where they
//! have been, and tables that are built when first needed.

use std::sync::{Arc, OnceLock};

use crate::sokoban::solver::board::{Board, Sq, Way, Words};
use crate::sokoban::solver::deadlock::{DeadlockDetector, SharedDeadlocks};
use crate::sokoban::solver::heuristic::Hotspots;
use crate::sokoban::solver::table::MeetingTable;

pub(crate) struct SharedTables<W> {
    pub board: Arc<Board<W>>,
    pub meeting_table: MeetingTable,
    /// These two have one entry for each way.
    deadlocks: [Arc<SharedDeadlocks<W>>; 2],
    hotspots: [OnceLock<Option<Arc<Hotspots<W>>>>; 2],
}

impl<W: Words> SharedTables<W> {
    pub fn new(board: Arc<Board<W>>) -> Self {
        let deadlocks = [(); 2].map(|()| Arc::new(SharedDeadlocks::new(&board.floor)));
        Self { meeting_table: MeetingTable::new(), deadlocks, hotspots: Default::default(), board }
    }

    pub fn detector(&self, way: Way) -> DeadlockDetector<W> {
        let deadlocks = Arc::clone(&self.deadlocks[way as usize]);
        DeadlockDetector::new(Arc::clone(&self.board), way, deadlocks)
    }

    /// The groups of boxes that pushing searches have proved dead, after the `known` first ones.
    pub fn dead_groups(&self, known: usize) -> Vec<Vec<Sq>> {
        self.deadlocks[Way::Push as usize].groups_after(known)
    }

    pub fn hotspots(&self, way: Way) -> Option<Arc<Hotspots<W>>> {
        let build = || Hotspots::new(&self.board, way).map(Arc::new);
        self.hotspots[way as usize].get_or_init(build).clone()
    }

    pub fn bytes(&self) -> usize {
        let hotspots = self.hotspots.iter().filter_map(|table| table.get()?.as_ref());
        self.meeting_table.bytes()
            + self.deadlocks.iter().map(|deadlocks| deadlocks.bytes()).sum::<usize>()
            + hotspots.map(|table| table.bytes()).sum::<usize>()
    }
}
