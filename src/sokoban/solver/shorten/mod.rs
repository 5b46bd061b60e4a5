//! Shortens a solution by searching one random vicinity of it after another, on all threads.
//!
//! Rounds of growing patience alternate between fewer pushes alone, which is quick to search for,
//! and both counts. The best solution so far is kept apart, so stopping never loses anything.

mod replan;
mod script;
mod vicinity;

use std::sync::Arc;

use parking_lot::Mutex;
use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use self::replan::{Aim, Replan, Terms, Verdict};
use self::script::Script;
use self::vicinity::Vicinity;
use super::bits::Words;
use super::board::Board;
use crate::options::Metric;
use crate::outcome::Outcome;
use crate::search::{Budget, Figure, Stop};
use crate::sokoban::Direction;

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

pub(super) struct Request<'a> {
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
    request: &Request<'_>,
    budget: Budget<'_>,
) -> Outcome<Direction> {
    let Some(script) = Script::new(&board.grid, script::pushes_of(board, solution), budget) else {
        return Outcome::solved(solution.to_vec());
    };
    let loopless = script::without_loops(board, &script.pushes, budget)
        .ok()
        .filter(|fewer| fewer.len() < script.pushes.len())
        .and_then(|fewer| Script::new(&board.grid, fewer, budget))
        .filter(|other| other.length().by(request.metric) < script.length().by(request.metric));
    let script = Arc::new(loopless.unwrap_or(script));
    let bench = Bench {
        working: Arc::clone(&script),
        best: script,
        states: 0,
        last_gain: 0,
        is_announced: false,
    };
    let workshop = Workshop { board, request, bench: Mutex::new(bench) };
    let is_proved = workshop.run(budget).unwrap_or(false);
    let moves = workshop.bench.lock().best.moves.clone();
    if is_proved { Outcome::proved(moves, request.metric) } else { Outcome::solved(moves) }
}

/// What the threads share.
struct Bench {
    /// The solution whose vicinities are searched. It may have more moves than the best.
    working: Arc<Script>,
    best: Arc<Script>,
    /// The states made so far, and when the working solution last became shorter.
    states: usize,
    last_gain: usize,
    is_announced: bool,
}

struct Workshop<'a, W> {
    board: &'a Board<W>,
    request: &'a Request<'a>,
    bench: Mutex<Bench>,
}

impl<W: Words> Workshop<'_, W> {
    /// Returns whether the best solution is proved shortest.
    fn run(&self, budget: Budget<'_>) -> Result<bool, Stop> {
        let Request { metric, effort, .. } = *self.request;
        if let Effort::Brief(states) = effort {
            let max_states = (states / 16).clamp(100, FIRST_EFFORT);
            self.work(Aim::PushesAlone, max_states, 0, budget, &|bench| {
                3 * bench.states >= 2 * states
            })?;
            self.work(Aim::Both(metric), max_states, 1, budget, &|bench| bench.states >= states)?;
            return Ok(false);
        }
        budget.monitor.set_phase("Shortening");
        let floor = if let Effort::DownTo(floor) = effort { floor } else { 0 };
        let is_down = |bench: &Bench| bench.best.length().by(metric).0 <= floor;
        for round in 0.. {
            let max_states = FIRST_EFFORT << round.min(12);
            if self.try_everything(4 * max_states, budget)? {
                return Ok(true);
            }
            // Fewer pushes mostly mean fewer moves too, so they come first whatever the metric.
            // The last of the time always goes to both counts.
            let phases = [(Aim::PushesAlone, 0.85, 1), (Aim::Both(metric), 1.0, 4)];
            for (aim, share, haste) in
                phases.into_iter().skip(usize::from(metric == Metric::Moves && round > 0))
            {
                let patience = PATIENCE * max_states * self.board.grid.boxes.len().min(50) / haste;
                let is_done =
                    |bench: &Bench| is_down(bench) || bench.states > bench.last_gain + patience;
                let phase = budget.at_most(budget.remaining().mul_f64(share));
                self.begin_phase(aim);
                let results = rayon::broadcast(|thread| {
                    self.work(
                        aim,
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
            if matches!(effort, Effort::DownTo(_)) && (round >= 2 || is_down(&self.bench.lock())) {
                break;
            }
        }
        Ok(false)
    }

    fn begin_phase(&self, aim: Aim) {
        let bench = &mut *self.bench.lock();
        bench.last_gain = bench.states;
        let first = |script: &Script| aim.cost(script.length()) >> 32;
        if first(&bench.best) <= first(&bench.working) {
            bench.working = Arc::clone(&bench.best);
        }
    }

    /// With every box free from start to end, a search that finishes is a proof.
    fn try_everything(&self, max_states: usize, budget: Budget<'_>) -> Result<bool, Stop> {
        let script = Arc::clone(&self.bench.lock().best);
        if script.pushes.is_empty() {
            return Ok(true);
        } else if !self.board.allows_study() {
            return Ok(false);
        }
        let Ok(_memory) = budget.reserve(self.setup_bytes(0, self.board.grid.boxes.len())) else {
            return Ok(false);
        };
        let everything = Vicinity::new(
            self.board,
            &script,
            0..script.pushes.len(),
            &vec![true; self.board.grid.boxes.len()],
        );
        let terms = Terms {
            aim: Aim::Both(self.request.metric),
            takes_equal: false,
            is_eager: true,
            max_states,
        };
        self.search(&script, &everything, terms, budget)
    }

    /// Searches random vicinities until `is_done`. For each number of free boxes, the stretch grows
    /// while searches finish and shrinks when they do not.
    fn work(
        &self,
        aim: Aim,
        max_states: usize,
        stream: u64,
        budget: Budget<'_>,
        is_done: &dyn Fn(&Bench) -> bool,
    ) -> Result<(), Stop> {
        let mut random = Xoshiro256PlusPlus::seed_from_u64(self.request.seed ^ stream << 24);
        let mut spans: Vec<f64> = (1..=MAX_FREE)
            .map(|count| max_states as f64 / (8 * count * count) as f64 + 8.0)
            .collect();
        let (mut announced, max_free) =
            (budget.elapsed(), MAX_FREE.min(self.board.grid.boxes.len()));
        loop {
            budget.check()?;
            let mut bench = self.bench.lock();
            let (script, best, is_over) =
                (Arc::clone(&bench.working), Arc::clone(&bench.best), is_done(&bench));
            let is_due = is_over || (budget.elapsed() - announced).as_millis() > 200;
            let is_news = is_due && !std::mem::replace(&mut bench.is_announced, true);
            drop(bench);
            if is_news {
                announced = budget.elapsed();
                (self.request.announce)(&best.moves);
                let figures = [("pushes", best.pushes.len()), ("moves", best.moves.len())];
                budget.monitor.report(
                    "Shortening",
                    figures.map(|(label, count)| Figure::new(label, count)).to_vec(),
                );
            }
            if is_over || script.pushes.is_empty() {
                return Ok(());
            }
            let count = 1 + random.random_range(0..max_free).min(random.random_range(0..max_free));
            let span = &mut spans[count - 1];
            *span = span.clamp(SHORTEST_SPAN, SHORTEST_SPAN + script.pushes.len() as f64);
            let _memory = match budget.reserve(self.setup_bytes(*span as usize, count)) {
                Ok(memory) => memory,
                Err(stop) if *span <= SHORTEST_SPAN => return Err(stop),
                Err(_) => {
                    *span /= 2.0;
                    continue;
                }
            };
            let vicinity =
                Vicinity::random(self.board, &script, *span as usize, count, &mut random);
            let terms = Terms {
                aim,
                takes_equal: aim == Aim::PushesAlone,
                is_eager: random.random(),
                max_states,
            };
            *span *= if self.search(&script, &vicinity, terms, budget)? { 1.1 } else { 0.8 };
        }
    }

    /// The memory that a search needs before its first state, with this many `stages` and `free` boxes.
    fn setup_bytes(&self, stages: usize, free: usize) -> usize {
        let distances = 2 * free * size_of::<u16>();
        self.board.grid.len() * (SETUP_BYTES_PER_SQUARE + distances)
            + 2 * stages * self.board.floor.bytes()
    }

    /// Searches one vicinity and keeps what it finds. Returns whether the search finished.
    fn search(
        &self,
        script: &Script,
        vicinity: &Vicinity<W>,
        terms: Terms,
        budget: Budget<'_>,
    ) -> Result<bool, Stop> {
        let mut replan = Replan::new(self.board, script, vicinity, terms);
        let verdict = replan.run(budget)?;
        budget.monitor.add_nodes(replan.states() as u64);
        let found = match &verdict {
            Verdict::Found(pushes) => {
                Script::new(&self.board.grid, vicinity.spliced(script, pushes), budget)
                    .map(Arc::new)
            }
            _ => None,
        };
        budget.check()?;
        let bench = &mut *self.bench.lock();
        bench.states +=
            replan.states() + SETUP_PER_SQUARE * self.board.grid.len() + script.pushes.len();
        if let Some(found) = found {
            let (new, old) =
                (terms.aim.cost(found.length()), terms.aim.cost(bench.working.length()));
            if new < old {
                bench.last_gain = bench.states;
            }
            if new <= old {
                bench.working = Arc::clone(&found);
            }
            if found.length().by(self.request.metric) < bench.best.length().by(self.request.metric)
            {
                (bench.best, bench.is_announced) = (found, false);
            }
        }
        Ok(!matches!(verdict, Verdict::TooLarge))
    }
}
