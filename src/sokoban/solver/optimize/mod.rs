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

use self::push_list::{PushList, pushes_of, without_loops};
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
/// What setting up one search counts as, in states for each square.
const SETUP_PER_SQUARE: usize = 1;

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
    /// Is told each better solution, though no more often than the window can show.
    pub announce: &'a (dyn Fn(&[Direction]) + Sync),
}

/// A solution no longer than `solution`, which must solve the board.
pub(super) fn shorten<W: Words>(
    board: &Board<W>,
    solution: &[Direction],
    options: &OptimizerOptions<'_>,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    let Some(list) = PushList::new(&board.grid, pushes_of(board, solution), budget) else {
        return Outcome::solved(solution.to_vec());
    };
    let loopless = without_loops(board, &list.pushes, budget)
        .ok()
        .filter(|fewer| fewer.len() < list.pushes.len())
        .and_then(|fewer| PushList::new(&board.grid, fewer, budget))
        .filter(|other| other.length().by(options.metric) < list.length().by(options.metric));
    let list = Arc::new(loopless.unwrap_or(list));
    let incumbents = Incumbents {
        working: Arc::clone(&list),
        best: list,
        states: 0,
        last_gain: 0,
        is_announced: false,
    };
    let optimizer = Optimizer { board, options, incumbents: Mutex::new(incumbents) };
    let is_proved = optimizer.run(budget).unwrap_or(false);
    let moves = optimizer.incumbents.lock().best.moves.clone();
    if is_proved { Outcome::proved(moves, options.metric) } else { Outcome::solved(moves) }
}

/// What the threads share.
struct Incumbents {
    /// The solution whose vicinities are searched. It may have more moves than the best.
    working: Arc<PushList>,
    best: Arc<PushList>,
    /// The states made so far, and when the working solution last became shorter.
    states: usize,
    last_gain: usize,
    is_announced: bool,
}

struct Optimizer<'a, W> {
    board: &'a Board<W>,
    options: &'a OptimizerOptions<'a>,
    incumbents: Mutex<Incumbents>,
}

impl<W: Words> Optimizer<'_, W> {
    /// Returns whether the best solution is proved shortest.
    fn run(&self, budget: Budget<'_>) -> Result<bool, Stop> {
        let OptimizerOptions { metric, effort, .. } = *self.options;
        if let Effort::Brief(states) = effort {
            let max_states = (states / 16).clamp(100, FIRST_EFFORT);
            self.work(Objective::PushesAlone, max_states, 0, budget, &|incumbents| {
                3 * incumbents.states >= 2 * states
            })?;
            self.work(Objective::Both(metric), max_states, 1, budget, &|incumbents| {
                incumbents.states >= states
            })?;
            return Ok(false);
        }
        budget.monitor.set_phase("Shortening");
        let floor = if let Effort::DownTo(floor) = effort { floor } else { 0 };
        let is_down = |incumbents: &Incumbents| incumbents.best.length().by(metric).0 <= floor;
        for round in 0.. {
            let max_states = FIRST_EFFORT << round.min(12);
            if self.try_everything(4 * max_states, budget)? {
                return Ok(true);
            }
            // Fewer pushes mostly mean fewer moves too, so they come first whatever the metric.
            // The last of the time always goes to both counts.
            let phases = [(Objective::PushesAlone, 0.85, 1), (Objective::Both(metric), 1.0, 4)];
            for (objective, share, divisor) in
                phases.into_iter().skip(usize::from(metric == Metric::Moves && round > 0))
            {
                let patience =
                    PATIENCE * max_states * self.board.grid.boxes.len().min(50) / divisor;
                let is_done = |incumbents: &Incumbents| {
                    is_down(incumbents) || incumbents.states > incumbents.last_gain + patience
                };
                let phase = budget.at_most(budget.remaining().mul_f64(share));
                self.begin_phase(objective);
                let results = rayon::broadcast(|thread| {
                    self.work(
                        objective,
                        max_states,
                        (round << 16) + thread.index() as u64,
                        phase,
                        &is_done,
                    )
                });
                budget.check()?;
                if results.iter().all(|result| *result == Err(Stop::Memory)) {
                    return Err(Stop::Memory);
                }
            }
            if matches!(effort, Effort::DownTo(_))
                && (round >= 2 || is_down(&self.incumbents.lock()))
            {
                break;
            }
        }
        Ok(false)
    }

    fn begin_phase(&self, objective: Objective) {
        let incumbents = &mut *self.incumbents.lock();
        incumbents.last_gain = incumbents.states;
        let first = |list: &PushList| objective.cost(list.length()) >> 32;
        if first(&incumbents.best) <= first(&incumbents.working) {
            incumbents.working = Arc::clone(&incumbents.best);
        }
    }

    /// With every box free from start to end, a search that finishes is a proof.
    fn try_everything(&self, max_states: usize, budget: Budget<'_>) -> Result<bool, Stop> {
        let list = Arc::clone(&self.incumbents.lock().best);
        if list.pushes.is_empty() {
            return Ok(true);
        } else if !self.board.allows_planning() {
            return Ok(false);
        }
        let Ok(_memory) = budget.reserve(self.setup_bytes(0, self.board.grid.boxes.len())) else {
            return Ok(false);
        };
        let everything = Vicinity::new(
            self.board,
            &list,
            0..list.pushes.len(),
            &vec![true; self.board.grid.boxes.len()],
        );
        let terms = SearchTerms {
            objective: Objective::Both(self.options.metric),
            takes_equal: false,
            is_eager: true,
            max_states,
        };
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
        is_done: &dyn Fn(&Incumbents) -> bool,
    ) -> Result<(), Stop> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.options.seed ^ stream << 24);
        let mut spans: Vec<f64> = (1..=MAX_FREE)
            .map(|count| max_states as f64 / (8 * count * count) as f64 + 8.0)
            .collect();
        let (mut announced, max_free) =
            (budget.elapsed(), MAX_FREE.min(self.board.grid.boxes.len()));
        loop {
            budget.check()?;
            let mut incumbents = self.incumbents.lock();
            let (list, best, is_over) = (
                Arc::clone(&incumbents.working),
                Arc::clone(&incumbents.best),
                is_done(&incumbents),
            );
            let is_due = is_over || (budget.elapsed() - announced).as_millis() > 200;
            let is_news = is_due && !std::mem::replace(&mut incumbents.is_announced, true);
            drop(incumbents);
            if is_news {
                announced = budget.elapsed();
                (self.options.announce)(&best.moves);
                let figures = [("pushes", best.pushes.len()), ("moves", best.moves.len())];
                budget.monitor.report(
                    "Shortening",
                    figures.map(|(label, count)| Figure::new(label, count)).to_vec(),
                );
            }
            if is_over || list.pushes.is_empty() {
                return Ok(());
            }
            let count = 1 + random.random_range(0..max_free).min(random.random_range(0..max_free));
            let span = &mut spans[count - 1];
            *span = span.clamp(SHORTEST_SPAN, SHORTEST_SPAN + list.pushes.len() as f64);
            let _memory = match budget.reserve(self.setup_bytes(*span as usize, count)) {
                Ok(memory) => memory,
                Err(stop) if *span <= SHORTEST_SPAN => return Err(stop),
                Err(_) => {
                    *span /= 2.0;
                    continue;
                }
            };
            let vicinity = Vicinity::random(self.board, &list, *span as usize, count, &mut random);
            let terms = SearchTerms {
                objective,
                takes_equal: objective == Objective::PushesAlone,
                is_eager: random.random(),
                max_states,
            };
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
            Finding::Found(pushes) => {
                PushList::new(&self.board.grid, vicinity.spliced(list, pushes), budget)
                    .map(Arc::new)
            }
            _ => None,
        };
        budget.check()?;
        let incumbents = &mut *self.incumbents.lock();
        incumbents.states +=
            search.states() + SETUP_PER_SQUARE * self.board.grid.len() + list.pushes.len();
        if let Some(found) = found {
            let (new, old) = (
                terms.objective.cost(found.length()),
                terms.objective.cost(incumbents.working.length()),
            );
            if new < old {
                incumbents.last_gain = incumbents.states;
            }
            if new <= old {
                incumbents.working = Arc::clone(&found);
            }
            if found.length().by(self.options.metric)
                < incumbents.best.length().by(self.options.metric)
            {
                (incumbents.best, incumbents.is_announced) = (found, false);
            }
        }
        Ok(!matches!(finding, Finding::TooLarge))
    }
}
