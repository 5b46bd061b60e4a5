//! Short searches from the two ends in turn. Each *leg* starts where the last one from its
//! end got to, and heads for where the other end stands, so the gap between them shrinks.
//!
//! The position that the other end has reached guides a search better than the goals do, and a
//! fresh search is rid of the hopeless positions of the last. A leg leaves moves out, so it
//! proves nothing.

use std::sync::Arc;

use super::features::{FeatureSet, Features, Guide};
use super::novelty::Similarity;
use super::search::{Best, FessSearch, Setup, salt};
use super::variants::{CLOSING_IN, CLOSING_IN_GREEDILY, DIVING, SPREADING};
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::solver::board::{State, Way, Words};
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};

/// In the first round, a leg ends after this much work without a gain.
const FIRST_PATIENCE: f64 = 4e6;
const GROWTH: f64 = 1.1;
/// A round ends after this many legs that have not narrowed the gap.
const IDLE_LEGS: u32 = 4;
/// How far along the way to a leg's best position the next one starts, in percent. The last moves
/// of a search are the likeliest to have led it astray.
const RESTART_PERCENT: usize = 70;

/// How each round opens, over and over.
const OPENINGS: [FeatureSet; 3] = [SPREADING, SPREADING, DIVING];
/// How its other legs search. The policy is quicker, but it misleads where an odd move is needed.
const LEGS: [FeatureSet; 2] = [CLOSING_IN, CLOSING_IN_GREEDILY];

pub(crate) struct ClosingIn<W> {
    shared: Arc<SharedTables<W>>,
    /// The way of the first leg that closes in. The opening loosens the other end.
    way: Way,
    seed: u64,
    round: u32,
    leg: Option<Leg<W>>,
    /// For each way, the position that its next leg starts from, unless that is the level's end.
    next_starts: [Option<State<W>>; 2],
    /// The shortest distance that was left between the two ends in this round.
    narrowest_gap: u32,
    /// The most boxes on which the two ends have agreed at the end of a leg.
    agreed: usize,
    idle_legs: u32,
}

struct Leg<W> {
    search: FessSearch<W>,
    way: Way,
    is_opening: bool,
    /// The work that it may do without a gain, and how much of that is left.
    patience: u64,
    allowance: u64,
}

impl<W: Words> ClosingIn<W> {
    pub fn new(shared: Arc<SharedTables<W>>, way: Way, seed: u64) -> Self {
        Self {
            shared,
            way,
            seed,
            round: 0,
            leg: None,
            next_starts: [None, None],
            narrowest_gap: u32::MAX,
            agreed: 0,
            idle_legs: 0,
        }
    }

    /// Takes over from the leg that has ended. Returns the way of the next, unless the round is over.
    fn end_leg(&mut self, Leg { search, way, is_opening, .. }: Leg<W>) -> Option<Way> {
        self.next_starts[way as usize] =
            search.towards_best(if is_opening { 100 } else { RESTART_PERCENT });
        let best = search.best.filter(|_| !is_opening).map(|best| best.features);
        self.agreed = best.map_or(self.agreed, |best| self.most_agreed(best));
        let gap = best.map_or(u32::MAX, |best| best.distance());
        self.idle_legs =
            if gap < self.narrowest_gap || is_opening { 0 } else { self.idle_legs + 1 };
        self.narrowest_gap = self.narrowest_gap.min(gap);
        if self.idle_legs < IDLE_LEGS {
            return Some(way.opposite());
        }
        self.round += 1;
        self.next_starts = [None, None];
        self.narrowest_gap = u32::MAX;
        None
    }

    fn most_agreed(&self, latest: Features) -> usize {
        self.agreed.max(self.shared.board.grid.boxes.len() - latest.unpacked as usize)
    }

    fn next_leg(&mut self, budget: Budget<'_>) -> Result<Leg<W>, Stop> {
        let next = self.leg.take().and_then(|leg| self.end_leg(leg));
        let (way, is_opening) = (next.unwrap_or(self.way.opposite()), next.is_none());
        let (board, opening) = (&self.shared.board, OPENINGS[self.round as usize % OPENINGS.len()]);
        let feature_set = if is_opening {
            opening
        } else {
            LEGS[(self.round as usize + self.way as usize) % LEGS.len()]
        };
        let layout = match &self.next_starts[way.opposite() as usize] {
            // A dive counts a box as packed anywhere but where boxes begin.
            _ if is_opening => &board.live - board.targets(way.opposite()),
            Some(other_end) => other_end.boxes.clone(),
            None => board.targets(way).clone(),
        };
        let similarity = (feature_set.guide == Guide::Policy).then_some(Similarity::Surroundings);
        let setup = Setup { way, feature_set, similarity, salt: salt(self.seed, self.round) };
        let mut search = FessSearch::new(&self.shared, setup, &[layout], budget)?;
        if let Some(start) = &self.next_starts[way as usize] {
            // The previous leg in this way has left that position in the meeting table.
            search.roots = vec![start.clone()];
        }
        let patience = (FIRST_PATIENCE * GROWTH.powf(self.round.into())) as u64;
        Ok(Leg { search, way, is_opening, patience, allowance: patience })
    }
}

impl<W: Words> Leg<W> {
    fn advance(&mut self, work: u64, budget: Budget<'_>) -> Result<u64, End> {
        let gains = self.search.gains;
        let (done, allowance) = match self.search.advance(work.min(self.allowance), budget) {
            Ok(done) if self.search.gains > gains => (done, self.patience),
            Ok(done) => (done, self.allowance.saturating_sub(done)),
            Err(End::Unsolvable) => (self.search.work, 0),
            Err(end) => return Err(end),
        };
        self.allowance = allowance;
        Ok(done)
    }
}

impl<W: Words> Strategy for ClosingIn<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let mut done = 0;
        while done < TURN {
            done += match self.leg.as_mut().filter(|leg| leg.allowance > 0) {
                Some(leg) => leg.advance(TURN - done, budget)?,
                None => {
                    budget.check()?;
                    self.leg = Some(self.next_leg(budget)?);
                    FessSearch::setup_work(&self.shared.board)
                }
            };
        }
        Ok(done)
    }

    fn bytes(&self) -> usize {
        let search = self.leg.as_ref().map_or(0, |leg| leg.search.bytes());
        search + FessSearch::working_space(&self.shared.board)
    }

    fn report(&self) -> Option<StrategyReport> {
        let search = &self.leg.as_ref().filter(|leg| !leg.is_opening)?.search;
        let Best { features, state, .. } = search.best?;
        let count = self.shared.board.grid.boxes.len();
        let figures = vec![
            Figure::out_of(msg!("boxes matched from both ends"), self.most_agreed(features), count),
            Figure::new(msg!("rounds"), self.round as usize + 1),
        ];
        let name = match self.way {
            Way::Push => msg!("Closing in from the goals"),
            Way::Pull => msg!("Closing in from the start"),
        };
        let activity = msg!("Working from the start and from the goals, to meet between");
        Some(StrategyReport::new::<W>(name, activity, figures, &search.store, state))
    }
}
