//! One variant as a strategy: work out where to aim, search, and start again with more time and
//! other tie-breaks. A search that goes wrong early rarely recovers, so fresh starts pay.

use std::sync::Arc;

use super::novelty::Similarity;
use super::packing::Planner;
use super::search::{Best, FessSearch, Setup, salt};
use super::tie_break::TieBreak;
use super::variants::{Aim, Variant};
use crate::search::{Budget, Figure};
use crate::sokoban::solver::board::Words;
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};

/// The work that the first round's search may do. Planning gets half as much.
const FIRST_ROUND: f64 = 7e7;
const GROWTH: f64 = 1.5;
/// The novelty that each round's planner counts once a plan has failed, over and over.
const PLANNING: [Similarity; 3] = [Similarity::Pairs, Similarity::Surroundings, Similarity::Zones];

enum Phase<W> {
    Resting,
    Planning(Box<Planner<W>>),
    Searching(Box<FessSearch<W>>),
}

pub(crate) struct RestartingFess<W> {
    shared: Arc<SharedTables<W>>,
    variant: Variant,
    seed: u64,
    round: u32,
    /// Whether a planner has run out of work. Another like it would stall in the same place.
    has_failed_to_plan: bool,
    phase: Phase<W>,
    /// The work left for this phase.
    allowance: u64,
}

impl<W: Words> RestartingFess<W> {
    pub fn new(shared: Arc<SharedTables<W>>, variant: Variant, seed: u64) -> Self {
        Self {
            shared,
            variant,
            seed,
            round: 0,
            has_failed_to_plan: false,
            phase: Phase::Resting,
            allowance: 0,
        }
    }

    fn next_phase(&mut self, budget: Budget<'_>) -> Result<Phase<W>, End> {
        let Variant { way, aim, mut feature_set, rounds, .. } = self.variant;
        let (guide, similarity) = rounds[self.round as usize % rounds.len()];
        feature_set.guide = guide;
        if self.round % 2 == 1 {
            feature_set.tie_break = TieBreak::Random;
        }
        let setup = Setup {
            way,
            feature_set,
            similarity: Some(similarity),
            salt: salt(self.seed, self.round),
        };
        let work = FIRST_ROUND * GROWTH.powf(f64::from(self.round));
        let layouts = match (&self.phase, aim) {
            (Phase::Resting, Aim::Plan(sink)) => {
                self.allowance = (work / 2.0) as u64;
                let mut planner = Planner::new(Arc::clone(&self.shared), way, sink, setup.salt);
                if self.has_failed_to_plan {
                    planner.prefer_novelty(PLANNING[self.round as usize % PLANNING.len()]);
                }
                return Ok(Phase::Planning(Box::new(planner)));
            }
            (Phase::Resting, Aim::Targets) => vec![self.shared.board.targets(way).clone()],
            (Phase::Planning(planner), _) => {
                self.has_failed_to_plan |= !planner.is_finished;
                planner.layouts()
            }
            (Phase::Searching(_), _) => {
                self.round += 1;
                return Ok(Phase::Resting);
            }
        };
        // With no aim to revise, a fresh start would only repeat the search.
        self.allowance = if aim == Aim::Targets { u64::MAX } else { work as u64 };
        Ok(Phase::Searching(Box::new(FessSearch::new(&self.shared, setup, &layouts, budget)?)))
    }
}

impl<W: Words> Strategy for RestartingFess<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let mut done = 0;
        while done < TURN {
            let work = match &mut self.phase {
                Phase::Planning(planner) if self.allowance > 0 && !planner.is_finished => {
                    planner.step()
                }
                Phase::Searching(search) if self.allowance > 0 => {
                    search.advance((TURN - done).min(self.allowance), budget)?
                }
                _ => {
                    budget.check()?;
                    self.phase = self.next_phase(budget)?;
                    done += FessSearch::setup_work(&self.shared.board);
                    continue;
                }
            };
            self.allowance = self.allowance.saturating_sub(work);
            done += work;
        }
        Ok(done)
    }

    fn bytes(&self) -> usize {
        FessSearch::working_space(&self.shared.board)
            + match &self.phase {
                Phase::Resting => 0,
                Phase::Planning(planner) => planner.bytes(),
                Phase::Searching(search) => search.bytes(),
            }
    }

    fn report(&self) -> Option<StrategyReport> {
        let Phase::Searching(search) = &self.phase else { return None };
        let Best { features, state, .. } = search.best?;
        let steps = search.evaluator.plan.len();
        // A plan may park a box on its way, so it can have more steps than there are boxes.
        let has_detours = steps != self.shared.board.grid.boxes.len();
        let label = if has_detours {
            msg!("steps of its plan for the boxes")
        } else {
            msg!("boxes in place")
        };
        let in_the_way = features.hotspots + features.out_of_plan;
        let figures = vec![
            Figure::out_of(label, steps - features.unpacked as usize, steps),
            Figure::new(msg!("corrals"), features.regions as usize - 1),
            Figure::new(msg!("blocked passages"), features.loops as usize),
            Figure::new(msg!("boxes in the way"), in_the_way as usize),
            Figure::new(msg!("rounds"), self.round as usize + 1),
        ];
        let Variant { name, activity, .. } = self.variant;
        Some(StrategyReport::new::<W>(name, activity, figures, &search.store, state))
    }
}
