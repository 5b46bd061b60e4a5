//! The search over candidates. It sweeps from the shortest to the longest and expands one of each
//! length, so the first sweep is a greedy dive and later ones try the runners-up.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::edits;
use super::neighbourhood::Neighbourhood;
use super::pool::{Candidate, Pool};
use crate::rotation::solver::board::PackedOp;
use crate::search::{Budget, Reservation, Stop};

/// Added to the disorder of a candidate that was expanded. In another order its ops offer other
/// places for a new one, so it is worth coming back to.
const REVISIT_PENALTY: i32 = 800;
/// What an op must gain to be more than luck, for each cell along the side of the board.
const PRICE_PER_SIDE: i32 = 25;
/// More memory would hold only candidates that never get their turn.
const MAX_BYTES: usize = 16 << 20;

pub struct CandidateSearch<'a> {
    neighbourhood: Neighbourhood,
    /// By the length of their candidates.
    pools: Vec<Pool>,
    /// The fewest ops that are known to lead to each board.
    seen: FxHashMap<u64, usize>,
    answer: Option<Vec<PackedOp>>,
    sweeps: usize,
    random: Xoshiro256PlusPlus,
    max_bytes: usize,
    memory: Reservation<'a>,
}

impl<'a> CandidateSearch<'a> {
    pub fn new(neighbourhood: Neighbourhood, seed: u64, budget: Budget<'a>) -> Self {
        Self {
            pools: vec![Pool::new(neighbourhood.root())],
            neighbourhood,
            seen: FxHashMap::default(),
            answer: None,
            sweeps: 0,
            random: Xoshiro256PlusPlus::seed_from_u64(seed),
            // The other way of turning needs as much, and the beam runs in between.
            max_bytes: MAX_BYTES.min(budget.free_memory() / 4),
            memory: budget.reservation(),
        }
    }

    /// The shortest list so far that solves the board.
    pub fn answer(&self) -> Option<&[PackedOp]> {
        self.answer.as_deref()
    }

    /// The candidate that explains the board best for its length.
    pub fn best(&self) -> &Candidate {
        let candidates = self.pools.iter().map(|pool| &pool.best);
        candidates.min_by_key(|candidate| self.cost(candidate)).expect("there is the root")
    }

    pub fn lowest_cost(&self) -> i32 {
        self.cost(self.best())
    }

    fn cost(&self, candidate: &Candidate) -> i32 {
        candidate.disorder
            + PRICE_PER_SIDE * (self.neighbourhood.size() * candidate.ops.len()) as i32
    }

    /// Expands one candidate of each length, in search of an answer of at most `max_ops`.
    pub fn sweep(&mut self, max_ops: usize, budget: Budget<'_>) -> Result<(), Stop> {
        self.sweeps += 1;
        // Long candidates are slow to expand, so each step beyond the best is taken half as often.
        let reach = 1 + self.sweeps.trailing_zeros() as usize;
        let mut length = 0;
        while length < self.pools.len()
            && length <= max_ops.min(self.best().ops.len() + reach)
            && self.answer().is_none_or(|answer| length < answer.len())
        {
            self.expand_one(length, budget)?;
            length += 1;
        }
        budget.check()
    }

    fn expand_one(&mut self, length: usize, budget: Budget<'_>) -> Result<(), Stop> {
        if self.bytes() > self.max_bytes {
            self.seen = FxHashMap::default();
            self.pools.iter_mut().for_each(Pool::halve);
        }
        self.memory.resize(self.bytes())?;
        let Some(mut candidate) = self.pools[length].take() else { return Ok(()) };
        edits::reorder(&mut candidate.ops, self.neighbourhood.size(), &mut self.random);
        let neighbours = self.neighbourhood.neighbours(&candidate, &mut self.random, budget);
        candidate.disorder = candidate.disorder.saturating_add(REVISIT_PENALTY);
        self.pools[length].put(candidate);
        neighbours?.into_iter().for_each(|neighbour| self.insert(neighbour));
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.pools.iter().map(Pool::bytes).sum::<usize>() + 40 * self.seen.len()
    }

    fn insert(&mut self, candidate: Candidate) {
        let length = candidate.ops.len();
        if candidate.is_answer() && self.answer().is_none_or(|answer| length < answer.len()) {
            self.answer = Some(candidate.ops.clone());
        }
        let fewest = self.seen.entry(candidate.hash).or_insert(usize::MAX);
        if length < *fewest {
            *fewest = length;
            match self.pools.get_mut(length) {
                Some(pool) => pool.put(candidate),
                None => self.pools.push(Pool::new(candidate)),
            }
        }
    }
}
