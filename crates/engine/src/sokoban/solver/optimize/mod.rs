//! Shortens a solution by searching one random vicinity of it after another, on all threads.
//!
//! Rounds of growing patience alternate between fewer pushes alone, which is quick to search for,
//! and both counts. The best solution so far is kept apart, so stopping never loses anything.

mod push_list;
mod vicinity;
mod vicinity_search;

use std::sync::Arc;

use parking_lot::Mutex;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::push_list::{PushList, placed_pushes, without_loops};
use self::vicinity::Vicinity;
use self::vicinity_search::{Finding, Objective, SearchTerms, VicinitySearch};
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::{Board, Words};

/// The most boxes that are freed at once, short of all.
const MAX_FREE: usize = 8;
/// The states that one search may make in the first round. Each round doubles it.
const FIRST_EFFORT: usize = 2000;
/// A phase ends after this many searches' worth of states, for each box, without a gain.
const PATIENCE: usize = 4;
/// The fewest pushes in a stretch.
const SHORTEST_SPAN: f64 = 4.0;
/// The tables that one search builds for each square, beside those for each free box.
const SETUP_BYTES_PER_SQUARE: usize = 48;

/// How long to go on.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// On one thread, for about this many states. The result does not depend on the clock.
    Brief(usize),
    /// For a few rounds, or until the count that matters is down to this.
    DownTo(usize),
    /// Until the budget ends or the solution is proved best.
    Utmost,
}

pub(super) struct OptimizerOptions<'a> {
    pub metric: Metric,
    pub effort: Effort,
    pub seed: u64,
    /// So many moves at the end stay as they are, from their first push on.
    pub kept_moves: usize,
    /// Called with each better solution, though no more often than the window can show.
    pub announce: &'a (dyn Fn(&[Direction]) + Sync),
}

/// A solution no longer than `solution`, which must solve the board.
pub(super) fn shorten<W: Words>(
    board: &Board<W>,
    solution: &[Direction],
    options: &OptimizerOptions<'_>,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    let (places, pushes): (Vec<usize>, _) = placed_pushes(board, solution).into_iter().unzip();
    let Some(list) = PushList::new(&board.grid, pushes, budget) else {
        return Outcome::solved(solution.to_vec());
    };
    let head = places.partition_point(|&place| place < solution.len() - options.kept_moves);
    let kept_pushes = list.pushes.len() - head;
    let tail = if kept_pushes == 0 { &[] } else { &solution[places[head]..] };
    let loopless = without_loops(board, &list.pushes[..head], budget)
        .ok()
        .map(|fewer| [&fewer, &list.pushes[head..]].concat())
        .filter(|fewer| fewer.len() < list.pushes.len())
        .and_then(|fewer| PushList::new(&board.grid, fewer, budget))
        .filter(|other| other.length().by(options.metric) < list.length().by(options.metric));
    let best = Arc::new(loopless.unwrap_or(list));
    let shared =
        SharedBest { working: Arc::clone(&best), best, states: 0, last_gain: 0, is_news: true };
    let optimizer = Optimizer { board, options, kept_pushes, tail, shared: Mutex::new(shared) };
    let is_proved = optimizer.run(budget).unwrap_or(false) && kept_pushes == 0;
    let moves = optimizer.moves_of(&optimizer.shared.lock().best);
    if is_proved { Outcome::proved(moves, options.metric) } else { Outcome::solved(moves) }
}

/// What the threads share.
struct SharedBest {
    /// The solution whose vicinities are searched. It may have more moves than the best.
    working: Arc<PushList>,
    best: Arc<PushList>,
    /// The states made so far, and when the working solution last became shorter.
    states: usize,
    last_gain: usize,
    /// Whether the best has yet to be announced.
    is_news: bool,
}

impl SharedBest {
    fn begin_phase(&mut self, objective: Objective) {
        self.last_gain = self.states;
        let first = |list: &PushList| objective.cost(list.length()) >> 32;
        if first(&self.best) <= first(&self.working) {
            self.working = Arc::clone(&self.best);
        }
    }

    fn offer(&mut self, found: Arc<PushList>, objective: Objective, metric: Metric) {
        let (new, old) = (objective.cost(found.length()), objective.cost(self.working.length()));
        if new < old {
            self.last_gain = self.states;
        }
        if new <= old {
            self.working = Arc::clone(&found);
        }
        if found.length().by(metric) < self.best.length().by(metric) {
            (self.best, self.is_news) = (found, true);
        }
    }
}

struct Optimizer<'a, W> {
    board: &'a Board<W>,
    options: &'a OptimizerOptions<'a>,
    /// The number of pushes at the end that stay, and the moves from the first of them on.
    kept_pushes: usize,
    tail: &'a [Direction],
    shared: Mutex<SharedBest>,
}

impl<W: Words> Optimizer<'_, W> {
    /// The number of pushes that may change.
    fn head(&self, list: &PushList) -> usize {
        list.pushes.len() - self.kept_pushes
    }

    fn moves_of(&self, list: &PushList) -> Vec<Direction> {
        let end = list.moves_until.get(self.head(list)).map_or(list.moves.len(), |end| end - 1);
        [&list.moves[..end], self.tail].concat()
    }

    /// Returns whether the best solution is proved shortest.
    fn run(&self, budget: Budget<'_>) -> Result<bool, Stop> {
        let OptimizerOptions { metric, effort, .. } = *self.options;
        let (pushes, both) = (Objective::PushesAlone, Objective::Both(metric));
        if let Effort::Brief(states) = effort {
            let max_states = (states / 16).clamp(100, FIRST_EFFORT);
            self.work(pushes, max_states, 0, budget, &|shared| 3 * shared.states >= 2 * states)?;
            self.work(both, max_states, 1, budget, &|shared| shared.states >= states)?;
            return Ok(false);
        }
        budget.monitor.set_activity(msg!("Looking for short cuts in the solution"));
        let floor = if let Effort::DownTo(floor) = effort { floor } else { 0 };
        let is_down = |shared: &SharedBest| shared.best.length().by(metric).0 <= floor;
        for round in 0.. {
            let max_states = FIRST_EFFORT << round.min(12);
            if self.try_everything(4 * max_states, budget)? {
                return Ok(true);
            }
            // Fewer pushes mostly mean fewer moves too, so they come first whatever the metric.
            // The last of the time always goes to both counts.
            let patience = PATIENCE * max_states * self.board.grid.boxes.len().min(50);
            let phases = [(pushes, 0.85, patience), (both, 1.0, patience / 4)];
            let first_phase = usize::from(metric == Metric::Moves && round > 0);
            for &(objective, share, patience) in &phases[first_phase..] {
                let is_done = |shared: &SharedBest| {
                    is_down(shared) || shared.states > shared.last_gain + patience
                };
                let phase = budget.at_most(budget.remaining().mul_f64(share));
                self.shared.lock().begin_phase(objective);
                let results = rayon::broadcast(|thread| {
                    let stream = (round << 16) + thread.index() as u64;
                    self.work(objective, max_states, stream, phase, &is_done)
                });
                budget.check()?;
                if results.iter().all(|result| *result == Err(Stop::Memory)) {
                    return Err(Stop::Memory);
                }
            }
            if matches!(effort, Effort::DownTo(_)) && (round >= 2 || is_down(&self.shared.lock())) {
                break;
            }
        }
        Ok(false)
    }

    /// With every box free from start to end, a search that finishes is a proof.
    fn try_everything(&self, max_states: usize, budget: Budget<'_>) -> Result<bool, Stop> {
        let list = Arc::clone(&self.shared.lock().best);
        if self.head(&list) == 0 {
            return Ok(true);
        } else if !self.board.allows_planning() {
            return Ok(false);
        }
        let all_free = vec![true; self.board.grid.boxes.len()];
        let Ok(_memory) = budget.reserve(self.setup_bytes(0, all_free.len())) else {
            return Ok(false);
        };
        let everything = Vicinity::new(self.board, &list, 0..self.head(&list), &all_free);
        let objective = Objective::Both(self.options.metric);
        let terms = SearchTerms { objective, is_eager: true, max_states };
        self.search(&list, &everything, terms, budget)
    }

    /// Searches random vicinities until `is_done`. For each number of free boxes, the stretch grows
    /// while searches finish and shrinks when they do not.
    fn work(
        &self,
        objective: Objective,
        max_states: usize,
        stream: u64,
        budget: Budget<'_>,
        is_done: &dyn Fn(&SharedBest) -> bool,
    ) -> Result<(), Stop> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.options.seed ^ stream << 24);
        let mut spans: Vec<f64> = (1..=MAX_FREE)
            .map(|count| max_states as f64 / (8 * count * count) as f64 + 8.0)
            .collect();
        let (mut announced, max_free) =
            (budget.elapsed(), MAX_FREE.min(self.board.grid.boxes.len()));
        loop {
            budget.check()?;
            let mut shared = self.shared.lock();
            let (list, best) = (Arc::clone(&shared.working), Arc::clone(&shared.best));
            let is_over = is_done(&shared);
            let is_due = is_over || (budget.elapsed() - announced).as_millis() > 200;
            let is_news = is_due && std::mem::take(&mut shared.is_news);
            drop(shared);
            if is_news {
                announced = budget.elapsed();
                (self.options.announce)(&self.moves_of(&best));
                let pushes = Figure::new(msg!("pushes"), best.pushes.len());
                let moves = Figure::new(msg!("moves"), best.moves.len());
                budget.monitor.report(msg!("Shortening"), vec![pushes, moves]);
            }
            let head = self.head(&list);
            if is_over || head == 0 {
                return Ok(());
            }
            let count = 1 + random.random_range(0..max_free).min(random.random_range(0..max_free));
            let span = &mut spans[count - 1];
            *span = span.clamp(SHORTEST_SPAN, SHORTEST_SPAN + head as f64);
            let _memory = match budget.reserve(self.setup_bytes(*span as usize, count)) {
                Ok(memory) => memory,
                Err(stop) if *span <= SHORTEST_SPAN => return Err(stop),
                Err(_) => {
                    *span /= 2.0;
                    continue;
                }
            };
            let vicinity =
                Vicinity::random(self.board, &list, head, *span as usize, count, &mut random);
            let terms = SearchTerms { objective, is_eager: random.random(), max_states };
            *span *= if self.search(&list, &vicinity, terms, budget)? { 1.1 } else { 0.8 };
        }
    }

    /// The memory that a search needs before its first state, with this many `segments` and `free`
    /// boxes.
    fn setup_bytes(&self, segments: usize, free: usize) -> usize {
        let distances = 2 * free * size_of::<u16>();
        self.board.grid.len() * (SETUP_BYTES_PER_SQUARE + distances)
            + 2 * segments * self.board.floor.bytes()
    }

    /// Searches one vicinity and keeps what it finds. Returns whether the search finished.
    fn search(
        &self,
        list: &PushList,
        vicinity: &Vicinity<W>,
        terms: SearchTerms,
        budget: Budget<'_>,
    ) -> Result<bool, Stop> {
        let mut search = VicinitySearch::new(self.board, list, vicinity, terms);
        let finding = search.run(budget)?;
        budget.monitor.add_nodes(search.states() as u64);
        let found = match &finding {
            Finding::Found(new) => {
                PushList::new(&self.board.grid, vicinity.spliced(list, new), budget)
            }
            _ => None,
        };
        budget.check()?;
        let shared = &mut *self.shared.lock();
        // Setting the search up counts as a state for each square and push.
        shared.states += search.states() + self.board.grid.len() + list.pushes.len();
        if let Some(found) = found {
            shared.offer(Arc::new(found), terms.objective, self.options.metric);
        }
        Ok(!matches!(finding, Finding::TooLarge))
    }
}
