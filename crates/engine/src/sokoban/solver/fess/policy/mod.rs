//! A learnt policy: how likely each macro move is to be the next one of a solution.
//!
//! `cues` describes the moves of a position, `network` turns that into a cost for each, and `train`
//! fits the network to solutions.

mod cues;
mod lanes;
mod network;
mod ring;
#[cfg(feature = "train")]
pub mod train;

use std::sync::Arc;

use self::cues::Describer;
#[cfg(any(test, feature = "train"))]
pub(super) use self::cues::Description;
use self::network::Network;
use crate::sokoban::solver::board::{Board, Way, Words};

/// The policy of one search.
pub(crate) struct Policy<W> {
    pub describer: Describer<W>,
    network: &'static Network,
    costs: Vec<i32>,
}

impl<W: Words> Policy<W> {
    pub fn new(board: &Arc<Board<W>>, way: Way, has_plan: bool) -> Self {
        let describer = Describer::new(Arc::clone(board), way, has_plan);
        Self { describer, network: Network::of(way), costs: Vec::new() }
    }

    /// For each move that has been described, the logarithm of one over its probability.
    pub fn costs(&mut self) -> &[i32] {
        self.network.costs(&self.describer.description, &mut self.costs);
        &self.costs
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::search::{Budget, Monitor};
    use crate::sokoban::Level;
    use crate::sokoban::solver::board::Grid;
    use crate::sokoban::solver::fess::features::{FeatureSet, Guide};
    use crate::sokoban::solver::fess::search::{FessSearch, Setup};
    use crate::sokoban::solver::fess::variants::HEADING;
    use crate::sokoban::solver::heuristic::BIT;
    use crate::sokoban::solver::strategy::SharedTables;

    #[test]
    fn the_shipped_weights_bring_the_last_box_home_and_give_probabilities() {
        let rows = ["#########", "#       #", "#  $  . #", "#       #", "#  *  @ #", "#       #"];
        let level = Level::from_rows(&[&rows[..], &rows[..1]].concat()).unwrap();
        let board = Arc::new(Board::<[u64; 2]>::new(Grid::new(&level, level.start())));
        let (shared, monitor) = (Arc::new(SharedTables::new(Arc::clone(&board))), Monitor::new());
        for way in [Way::Push, Way::Pull] {
            let feature_set = FeatureSet { guide: Guide::Both, ..HEADING };
            let setup = Setup { way, feature_set, similarity: None, salt: 0 };
            let (layouts, root) = ([board.targets(way).clone()], &board.roots(way)[0]);
            let budget = Budget::new(Duration::MAX, None, &monitor);
            let mut search = FessSearch::new(&shared, setup, &layouts, budget).unwrap();
            let (moves, _) = search.describe(root, root).unwrap();
            let likeliest = moves.iter().min_by_key(|next| next.cost).unwrap().macro_move;
            assert!(moves.len() > 10);
            assert_eq!(root.boxes.moved(likeliest.from, likeliest.to), layouts[0]);
            let chances = moves.iter().map(|next| (-f64::from(next.cost) / f64::from(BIT)).exp2());
            assert!((0.85..1.15).contains(&chances.sum::<f64>()));
        }
    }
}
