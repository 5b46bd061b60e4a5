//! The search over drafts. It sweeps from the shortest to the longest and revises one of each length,
//! so the first sweep is a greedy dive and later ones try the runners-up.

use rand::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;
use rustc_hash::FxHashMap;

use super::edits;
use super::reviser::Reviser;
use super::shelf::{Draft, Shelf};
use crate::rotation::solver::couples::Spin;
use crate::search::{Budget, Reservation, Stop};

/// Added to the rank of a draft that was revised. In another order its ops offer other places for a
/// new one, so it is worth coming back to.
const AGAIN: i32 = 800;
/// What an op must gain to be more than luck, for each cell along the side of the board.
const PRICE_PER_SIDE: i32 = 30;
/// More memory would hold only drafts that never get their turn.
const MAX_BYTES: usize = 16 << 20;

pub struct Drafts<'a> {
    reviser: Reviser,
    /// By the length of their drafts.
    shelves: Vec<Shelf>,
    /// The fewest ops that are known to lead to each board.
    seen: FxHashMap<u64, usize>,
    answer: Option<Vec<Spin>>,
    sweeps: usize,
    random: Xoshiro256PlusPlus,
    max_bytes: usize,
    memory: Reservation<'a>,
}

impl<'a> Drafts<'a> {
    pub fn new(reviser: Reviser, seed: u64, budget: Budget<'a>) -> Self {
        Self {
            shelves: vec![Shelf::new(reviser.blank())],
            reviser,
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
    pub fn answer(&self) -> Option<&[Spin]> {
        self.answer.as_deref()
    }

    /// The draft that explains the board best for its length.
    pub fn favourite(&self) -> &Draft {
        let drafts = self.shelves.iter().map(Shelf::best);
        drafts.min_by_key(|draft| self.cost(draft)).expect("there is the blank draft")
    }

    pub fn lowest_cost(&self) -> i32 {
        self.cost(self.favourite())
    }

    fn cost(&self, draft: &Draft) -> i32 {
        draft.rank + PRICE_PER_SIDE * (self.reviser.size() * draft.ops.len()) as i32
    }

    /// Revises one draft of each length, in search of an answer of at most `max_ops`.
    pub fn sweep(&mut self, max_ops: usize, budget: Budget<'_>) -> Result<(), Stop> {
        self.sweeps += 1;
        // Long drafts are slow to revise, so each step beyond the favourite is taken half as often.
        let reach = 1 + self.sweeps.trailing_zeros() as usize;
        let mut length = 0;
        while length < self.shelves.len()
            && length <= max_ops.min(self.favourite().ops.len() + reach)
            && self.answer().is_none_or(|answer| length < answer.len())
        {
            self.revise_one(length, budget)?;
            length += 1;
        }
        budget.check()
    }

    fn revise_one(&mut self, length: usize, budget: Budget<'_>) -> Result<(), Stop> {
        if self.bytes() > self.max_bytes {
            self.seen = FxHashMap::default();
            self.shelves.iter_mut().for_each(Shelf::halve);
        }
        self.memory.resize(self.bytes())?;
        let Some(mut draft) = self.shelves[length].take() else { return Ok(()) };
        edits::reorder(&mut draft.ops, self.reviser.size(), &mut self.random);
        let revisions = self.reviser.revise(&draft.ops, budget);
        self.shelves[length].put(Draft { rank: draft.rank.saturating_add(AGAIN), ..draft });
        revisions?.into_iter().for_each(|revision| self.shelve(revision));
        Ok(())
    }

    fn bytes(&self) -> usize {
        self.shelves.iter().map(Shelf::bytes).sum::<usize>() + 40 * self.seen.len()
    }

    fn shelve(&mut self, draft: Draft) {
        let length = draft.ops.len();
        if draft.is_answer && self.answer().is_none_or(|answer| length < answer.len()) {
            self.answer = Some(draft.ops.clone());
        }
        let fewest = self.seen.entry(draft.hash).or_insert(usize::MAX);
        if length < *fewest {
            *fewest = length;
            match self.shelves.get_mut(length) {
                Some(shelf) => shelf.put(draft),
                None => self.shelves.push(Shelf::new(draft)),
            }
        }
    }
}
