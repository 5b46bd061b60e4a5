//! One thread's part in a phase: drawing vicinities, searching them, and offering what it finds.

use std::sync::Arc;
use std::time::Duration;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::Optimizer;
use super::objective::Objective;
use super::push_list::PushList;
use super::vicinity::Vicinity;
use super::vicinity_search::{Finding, SearchTerms, VicinitySearch};
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::solver::board::Words;

/// The most boxes that are freed at once, short of all.
const MAX_FREE: usize = 8;
/// The fewest pushes in a stretch.
const SHORTEST_SPAN: f64 = 4.0;
/// The tables that one search builds for each square, beside those for each free box.
const SETUP_BYTES_PER_SQUARE: usize = 48;
const ANNOUNCE_EVERY: Duration = Duration::from_millis(200);

/// The spare pushes and the rest radius of each kind of search. The more that a search is confined,
/// the longer is the stretch that it can cover.
const CONFINEMENTS: [(Option<usize>, Option<usize>); 6] = [
    (None, None),
    (Some(0), None),
    (Some(4), None),
    (Some(0), Some(0)),
    (Some(2), Some(1)),
    (Some(6), Some(1)),
];

#[derive(Clone, Copy)]
pub(super) struct Phase {
    pub objective: Objective,
    /// The states that one search may make.
    pub max_states: usize,
}

/// What the threads share.
pub(super) struct Progress {
    /// The solution whose vicinities are searched. It is the best by the phase's objective.
    pub working: Arc<PushList>,
    pub best: Arc<PushList>,
    /// What makes a solution the best.
    measure: Objective,
    /// The states made so far, and when the working solution last became shorter.
    pub states: usize,
    pub last_gain: usize,
    /// Whether the best has yet to be announced, and when one last was.
    is_news: bool,
    announced: Duration,
    /// For each confinement and number of free boxes, the length of a stretch, once one was tried.
    spans: [[Option<f64>; MAX_FREE]; CONFINEMENTS.len()],
}

impl Progress {
    pub fn new(list: PushList, measure: Objective) -> Self {
        let best = Arc::new(list);
        let (working, announced, spans) = (Arc::clone(&best), Duration::ZERO, Default::default());
        Self { working, best, measure, states: 0, last_gain: 0, is_news: true, announced, spans }
    }

    pub fn begin_phase(&mut self, solution: Arc<PushList>) {
        (self.working, self.last_gain, self.spans) = (solution, self.states, Default::default());
    }

    pub fn offer(&mut self, found: Arc<PushList>, objective: Objective) {
        let (new, old) = (objective.cost(found.length()), objective.cost(self.working.length()));
        if new < old {
            self.last_gain = self.states;
        }
        if new <= old {
            self.working = Arc::clone(&found);
        }
        self.keep_if_best(found);
    }

    pub fn keep_if_best(&mut self, found: Arc<PushList>) {
        if self.measure.cost(found.length()) < self.measure.cost(self.best.length()) {
            (self.best, self.is_news) = (found, true);
        }
    }
}

pub(super) struct Worker<'a, W> {
    optimizer: &'a Optimizer<'a, W>,
    phase: Phase,
    random: Xoshiro256PlusPlus,
}

impl<'a, W: Words> Worker<'a, W> {
    pub fn new(optimizer: &'a Optimizer<'a, W>, phase: Phase, seed: u64) -> Self {
        Self { optimizer, phase, random: Xoshiro256PlusPlus::seed_from_u64(seed) }
    }

    /// With every box free from start to end, a search that finishes is a proof.
    pub fn try_everything(&self, budget: Budget<'_>) -> Result<bool, Stop> {
        let (board, list) = (self.optimizer.board, self.optimizer.best());
        let (head, all_free) = (self.optimizer.head(&list), vec![true; board.grid.boxes.len()]);
        if head == 0 || !board.allows_planning() {
            return Ok(head == 0);
        }
        let Ok(_memory) = budget.reserve(self.setup_bytes(0, all_free.len())) else {
            return Ok(false);
        };
        let Phase { objective, max_states } = self.phase;
        let terms = SearchTerms {
            objective,
            is_eager: true,
            takes_equal: false,
            spare_pushes: None,
            rest_radius: None,
            max_states,
        };
        Ok(self
            .search(&list, &Vicinity::new(board, &list, 0..head, &all_free), terms, budget)?
            .is_complete)
    }

    /// Searches random vicinities until `is_done`. For each kind of search, the stretch grows while
    /// searches finish and shrinks when they do not.
    pub fn run(
        &mut self,
        budget: Budget<'_>,
        is_done: &dyn Fn(&Progress) -> bool,
    ) -> Result<(), Stop> {
        let (Optimizer { board, progress, .. }, Phase { objective, max_states }) =
            (self.optimizer, self.phase);
        let max_free = MAX_FREE.min(board.grid.boxes.len());
        // A search for fewer pushes is confined already.
        let kinds = if objective.may_add_pushes() { CONFINEMENTS.len() } else { 1 };
        loop {
            budget.check()?;
            let is_over = is_done(&progress.lock());
            self.announce(is_over, budget);
            let list = Arc::clone(&progress.lock().working);
            let head = self.optimizer.head(&list);
            if is_over || head == 0 {
                return Ok(());
            }
            let random = &mut self.random;
            let count = 1 + random.random_range(0..max_free).min(random.random_range(0..max_free));
            let kind = random.random_range(0..kinds);
            let usual = max_states as f64 / (8 * count * count) as f64 + 8.0;
            let span = progress.lock().spans[kind][count - 1].unwrap_or(usual);
            let span = span.clamp(SHORTEST_SPAN, SHORTEST_SPAN + head as f64);
            let factor = match budget.reserve(self.setup_bytes(span as usize, count)) {
                Ok(_memory) => {
                    let vicinity = Vicinity::random(
                        board,
                        &list,
                        head,
                        span as usize,
                        count,
                        &mut self.random,
                    );
                    let ((spare_pushes, rest_radius), is_eager) =
                        (CONFINEMENTS[kind], self.random.random());
                    let terms = SearchTerms {
                        objective,
                        is_eager,
                        takes_equal: true,
                        spare_pushes,
                        rest_radius,
                        max_states,
                    };
                    let finding = self.search(&list, &vicinity, terms, budget)?;
                    if finding.is_complete { 1.1 } else { 0.8 }
                }
                Err(stop) if span <= SHORTEST_SPAN => return Err(stop),
                Err(_) => 0.5,
            };
            progress.lock().spans[kind][count - 1] = Some(span * factor);
        }
    }

    /// Tells of the best solution if it is new, and it is time to or the phase `is_over`.
    fn announce(&self, is_over: bool, budget: Budget<'_>) {
        let mut progress = self.optimizer.progress.lock();
        let is_due = is_over || budget.elapsed() > progress.announced + ANNOUNCE_EVERY;
        if !(is_due && std::mem::take(&mut progress.is_news)) {
            return;
        }
        progress.announced = budget.elapsed();
        // The lock stays, so that no thread announces a worse solution after a better one.
        let best = &progress.best;
        (self.optimizer.options.announce)(&self.optimizer.moves_of(best));
        let pushes = Figure::new(msg!("pushes"), best.pushes.len());
        let moves = Figure::new(msg!("moves"), best.moves.len());
        budget.monitor.report(msg!("Shortening"), vec![pushes, moves]);
    }

    /// The memory that a search needs before its first state, with this many `segments` and `free`
    /// boxes.
    fn setup_bytes(&self, segments: usize, free: usize) -> usize {
        let (board, distances) = (self.optimizer.board, 2 * free * size_of::<u16>());
        board.grid.len() * (SETUP_BYTES_PER_SQUARE + distances) + 2 * segments * board.floor.bytes()
    }

    /// Searches one vicinity and keeps what it finds. Returns whether the search finished.
    fn search(
        &self,
        list: &PushList,
        vicinity: &Vicinity<W>,
        terms: SearchTerms,
        budget: Budget<'_>,
    ) -> Result<Finding, Stop> {
        let board = self.optimizer.board;
        let mut search = VicinitySearch::new(board, list, vicinity, terms);
        let finding = search.run(budget)?;
        budget.monitor.add_nodes(search.states() as u64);
        let found = match &finding.pushes {
            Some(new) if *new != list.pushes[vicinity.stretch.clone()] => {
                PushList::new(&board.grid, vicinity.spliced(list, new), budget)
            }
            _ => None,
        };
        budget.check()?;
        let progress = &mut *self.optimizer.progress.lock();
        // Setting the search up counts as a state for each square and push.
        progress.states += search.states() + board.grid.len() + list.pushes.len();
        if let Some(found) = found {
            progress.offer(Arc::new(found), terms.objective);
        }
        Ok(finding)
    }
}
