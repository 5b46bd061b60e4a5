//! One variant as a strategy: work out where to aim, search, and start again with more time and
//! other tie-breaks. A search that goes wrong early rarely recovers, so fresh starts pay.

use std::sync::Arc;

use super::features::{Evaluator, FeatureSet};
use super::moves::GeneratedMove;
use super::novelty::NoveltyTable;
use super::packing::{Plan, Planner};
use super::search::FessSearch;
use super::tie_break::{TieBreak, TieBreaker};
use super::tree::RatedMove;
use super::variants::{Aim, LOOKING_BACK, Variant};
use crate::search::{Budget, Figure};
use crate::sokoban::solver::board::{Bitboard, Way, Words, scramble};
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};

/// The work that the first round's search may do. Planning or looking back gets half as much.
const FIRST_ROUND: f64 = 1e8;
const GROWTH: f64 = 1.5;
/// A single step may list a macro move from each box to each square, rate it, and store it in the
/// tree.
/// The tables of distances and of the plan grow in the same way.
const BYTES_PER_MOVE: usize = size_of::<GeneratedMove>() + 2 * size_of::<RatedMove>() + 4;
/// The marks, costs and zones that a search keeps for each square.
const BYTES_PER_SQUARE: usize = 48;

enum Phase<W> {
    Resting,
    Planning(Box<Planner<W>>),
    LookingBack(Box<FessSearch<W>>),
    Searching(Box<FessSearch<W>>),
}

pub(crate) struct RestartingFess<W> {
    shared: Arc<SharedTables<W>>,
    variant: Variant,
    seed: u64,
    round: u32,
    phase: Phase<W>,
    /// The work left for this phase.
    allowance: u64,
}

impl<W: Words> RestartingFess<W> {
    pub fn new(shared: Arc<SharedTables<W>>, variant: Variant, seed: u64) -> Self {
        Self { shared, variant, seed, round: 0, phase: Phase::Resting, allowance: 0 }
    }

    fn next_phase(&mut self, budget: Budget<'_>) -> Result<Phase<W>, End> {
        let Variant { way, aim, feature_set, .. } = self.variant;
        let targets = |way| vec![self.shared.board.targets(way).clone()];
        let work = FIRST_ROUND * GROWTH.powf(f64::from(self.round));
        self.allowance = (work / 2.0) as u64;
        let layouts = match (&self.phase, aim) {
            (Phase::Resting, Aim::Plan(sink)) => {
                let planner = Planner::new(Arc::clone(&self.shared), way, sink, self.salt());
                return Ok(Phase::Planning(Box::new(planner)));
            }
            (Phase::Resting, Aim::OtherEnd) => {
                let back = way.opposite();
                return self
                    .search(back, LOOKING_BACK, &targets(back), budget)
                    .map(Phase::LookingBack);
            }
            (Phase::Resting, Aim::Targets) => targets(way),
            (Phase::Planning(planner), _) => planner.layouts(),
            (Phase::LookingBack(search), _) => {
                search.best().map_or(targets(way), |(_, best)| vec![best.boxes])
            }
            (Phase::Searching(_), _) => {
                self.round += 1;
                self.allowance = 0;
                return Ok(Phase::Resting);
            }
        };
        // With no aim to revise, a fresh start would only repeat the search.
        self.allowance = if aim == Aim::Targets { u64::MAX } else { work as u64 };
        self.search(way, feature_set, &layouts, budget).map(Phase::Searching)
    }

    fn search(
        &self,
        way: Way,
        feature_set: FeatureSet,
        layouts: &[Bitboard<W>],
        budget: Budget<'_>,
    ) -> Result<Box<FessSearch<W>>, End> {
        let board = &self.shared.board;
        let is_shuffled = self.round % 2 == 1 && feature_set.tie_break != TieBreak::Matching;
        let tie_break = if is_shuffled { TieBreak::Random } else { feature_set.tie_break };
        let plan = Plan::new(board, way, layouts);
        let tie_break = TieBreaker::new(board, way, tie_break, plan.last(), self.salt(), budget)?;
        let hotspots = feature_set.hotspots.then(|| self.shared.hotspots(way)).flatten();
        let similarities = self.variant.similarities;
        let similarity = similarities[self.round as usize % similarities.len()]
            .filter(|_| way == self.variant.way);
        let novelty =
            similarity.map(|similarity| NoveltyTable::new(board, similarity, self.salt()));
        let evaluator =
            Evaluator::new(Arc::clone(board), way, feature_set, plan, tie_break, hotspots);
        Ok(Box::new(FessSearch::new(Arc::clone(&self.shared), way, evaluator, novelty)))
    }

    /// Zero, which stands for no shuffling, in the first round of the default seed.
    fn salt(&self) -> u64 {
        let first = (self.seed, self.round) == (0, 0);
        if first { 0 } else { scramble(scramble(self.seed) ^ u64::from(self.round)) }
    }
}

impl<W: Words> Strategy for RestartingFess<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let mut done = 0;
        while done < TURN {
            let work = match &mut self.phase {
                Phase::Planning(planner) if self.allowance > 0 && !planner.is_finished() => {
                    planner.step()
                }
                Phase::LookingBack(search) | Phase::Searching(search) if self.allowance > 0 => {
                    search.advance((TURN - done).min(self.allowance), budget)?
                }
                _ => {
                    budget.check()?;
                    self.phase = self.next_phase(budget)?;
                    done += 50
                        * self.shared.board.grid.boxes.len() as u64
                        * self.shared.board.flood_work();
                    continue;
                }
            };
            self.allowance = self.allowance.saturating_sub(work);
            done += work;
        }
        Ok(done)
    }

    fn bytes(&self) -> usize {
        let board = &self.shared.board;
        let working_space = board.grid.boxes.len() * board.live.count() * BYTES_PER_MOVE
            + board.grid.len() * BYTES_PER_SQUARE;
        working_space
            + match &self.phase {
                Phase::Resting => 0,
                Phase::Planning(planner) => planner.bytes(),
                Phase::LookingBack(search) | Phase::Searching(search) => search.bytes(),
            }
    }

    fn report(&self) -> Option<StrategyReport> {
        let Phase::Searching(search) = &self.phase else { return None };
        let (features, best) = search.best()?;
        let steps = search.evaluator.plan.len();
        let figures = vec![
            Figure::out_of("boxes packed", steps - features.unpacked as usize, steps),
            Figure::new("corrals", features.regions as usize - 1),
            Figure::new("blocked passages", features.loops as usize),
            Figure::new("boxes in the way", (features.hotspots + features.out_of_plan) as usize),
            Figure::new("round", self.round as usize + 1),
        ];
        let (boxes, player) = (best.boxes.iter().collect(), best.player());
        Some(StrategyReport { name: self.variant.name, figures, boxes, player })
    }
}
