//! Which solution is worked on when, and by which objective.
//!
//! Searching vicinities polishes a solution but seldom changes its plan, and the plan decides how
//! short it can get. So the level is also solved afresh, and the solutions meet in a tournament.
//! Each round joins two that have had equally much work, and then gives the result twice as much.

use std::sync::Arc;

use rand::{RngExt, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

use super::objective::Objective;
use super::push_list::{PushList, placed_pushes};
use super::worker::{Phase, Progress, Worker};
use super::{Effort, Optimizer, join};
use crate::options::Metric;
use crate::search::{Budget, Stop};
use crate::sokoban::Direction;
use crate::sokoban::solver::board::Words;

type Solution = Arc<PushList>;

/// The states that one search may make in the first round. Each round doubles it, up to the last.
const FIRST_EFFORT: usize = if cfg!(test) { 200 } else { 2000 };
const LAST_DOUBLING: usize = 12;
/// Work on a solution ends after about so many searches for each box without a gain.
const PATIENCE: f64 = 4.0;
/// The share of the time after which only the objective that was asked for gets any.
const TOURNAMENT_SHARE: f64 = 0.93;
/// A rival drops out if it is so many times as long as the record, after the first and later rounds.
const RIVAL_MARGINS: [f64; 2] = [1.05, 1.02];
/// Shortening counts as quick while each batch of searches gains one part in so many.
const QUICK_GAIN: usize = 200;
/// The most states in such a batch.
const MAX_BATCH: usize = 500_000;
/// A batch grows with the solution, but a short one needs as many states as one of this length.
const MIN_PUSHES: usize = 80;
/// The work that may go on solving afresh without success: this much, and more for each state.
const WASTE_AT_FIRST: u64 = 500_000_000;
const WASTE_PER_STATE: u64 = 250;

const ACTIVITY: &str = msg!("Looking for short cuts in the solution");

/// Why the rounds end early.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum End {
    /// No solution is better than the best.
    Proved,
    /// The best is down to the effort's floor.
    AtFloor,
    Stopped(Stop),
}

impl From<Stop> for End {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

pub(super) struct Rounds<'a, W> {
    optimizer: &'a Optimizer<'a, W>,
    budget: Budget<'a>,
    /// The objective that was asked for.
    own: Objective,
    random: Xoshiro256PlusPlus,
    /// The work that has gone on solving afresh without finding a solution.
    wasted: u64,
    /// For each round, the shortest that any solution has been after it.
    records: Vec<usize>,
}

impl<'a, W: Words> Rounds<'a, W> {
    pub fn new(optimizer: &'a Optimizer<'a, W>, budget: Budget<'a>) -> Self {
        let random = Xoshiro256PlusPlus::seed_from_u64(optimizer.options.seed);
        let own = Objective::of(optimizer.options.metric);
        Self { optimizer, budget, own, random, wasted: 0, records: Vec::new() }
    }

    pub fn run(mut self, others: &[Vec<Direction>]) -> Result<(), End> {
        let mut given: Vec<_> = others.iter().filter_map(|moves| self.read(moves)).collect();
        given.push(self.optimizer.best());
        let leader = self.join(&given, self.own)?;
        match self.optimizer.options.effort {
            Effort::Brief(states) => self.run_briefly(leader, states),
            Effort::WhileGaining { extra } => {
                self.run_while_gaining(leader)?;
                self.budget = self.budget.at_most(extra);
                self.run_to_the_end(self.optimizer.best(), &given)
            }
            Effort::Round { round, .. } => self.play_round(leader, round).map(drop),
            Effort::Utmost => self.run_to_the_end(leader, &given),
        }
    }

    fn run_briefly(&mut self, solution: Solution, states: usize) -> Result<(), End> {
        let max_states = (states / 16).clamp(100, FIRST_EFFORT);
        let phase = |objective: Objective| Phase { objective, max_states };
        let solution = self.work_for(solution, phase(Objective::PUSHES_ALONE), 2 * states / 3)?;
        self.work_for(solution, phase(self.own), states / 3).map(drop)
    }

    fn run_while_gaining(&mut self, mut solution: Solution) -> Result<(), End> {
        let max_states = FIRST_EFFORT;
        self.try_everything(max_states)?;
        for (objective, states_per_push) in [(Objective::PUSHES_ALONE, 400), (self.own, 100)] {
            let count = |it: &Solution| {
                if objective.counts_moves() { it.moves.len() } else { it.pushes.len() }
            };
            loop {
                let before = count(&solution);
                let states = MAX_BATCH.min(states_per_push * solution.pushes.len().max(MIN_PUSHES));
                solution = self.work_for(solution, Phase { objective, max_states }, states)?;
                if before.saturating_sub(count(&solution)) * QUICK_GAIN < before.max(1) {
                    break;
                }
            }
        }
        Ok(())
    }

    fn run_to_the_end(&mut self, leader: Solution, given: &[Solution]) -> Result<(), End> {
        let whole = self.budget;
        whole.check()?;
        self.budget = whole.at_most(whole.remaining().mul_f64(TOURNAMENT_SHARE));
        let tournament = (0..).try_fold(leader, |leader, round| {
            self.try_everything(4 * effort(round))?;
            let known = [given, &[self.play_round(leader, round)?, self.optimizer.best()]].concat();
            self.work(self.join(&known, self.own)?, self.own, round.saturating_sub(1), 0.25)
        });
        if let Err(end @ (End::Proved | End::Stopped(Stop::Cancelled | Stop::Memory))) = tournament
        {
            return Err(end);
        }
        self.budget = whole;
        (0..)
            .try_for_each(|round| self.work(self.optimizer.best(), self.own, round, 0.25).map(drop))
    }

    /// Joins `solution` with a rival that has played the rounds before this one, and improves that.
    fn play_round(&mut self, mut solution: Solution, round: usize) -> Result<Solution, End> {
        // A rival takes as long as all that went before, and is of no use without time to improve it.
        let has_time = self.budget.remaining() > self.budget.elapsed();
        if let Some(before) = round.checked_sub(1).filter(|_| has_time)
            && let Some(rival) = self.rival(before)?
        {
            let objective = if before == 0 { Objective::of(Metric::Pushes) } else { self.own };
            solution = self.join(&[rival, solution], objective)?;
        }
        let improved = self.improve(solution, round)?;
        let count = self.count(&improved, round);
        self.records.resize(self.records.len().max(round + 1), usize::MAX);
        self.records[round] = self.records[round].min(count);
        Ok(improved)
    }

    /// The count that this `round` reduces.
    fn count(&self, solution: &Solution, round: usize) -> usize {
        if round == 0 { solution.pushes.len() } else { self.own.first_count(solution.length()) }
    }

    /// A new solution that has played up to this `round`, unless it has fallen behind.
    fn rival(&mut self, round: usize) -> Result<Option<Solution>, End> {
        let earlier = match round.checked_sub(1) {
            Some(before) => self.rival(before)?,
            None => self.solve_again()?,
        };
        let rival = earlier.map(|solution| self.play_round(solution, round)).transpose()?;
        let margin = RIVAL_MARGINS[round.min(1)];
        Ok(rival.filter(|it| self.count(it, round) as f64 <= margin * self.records[round] as f64))
    }

    /// A solution that owes nothing to the best one, or only its opening.
    fn solve_again(&mut self) -> Result<Option<Solution>, End> {
        let (optimizer, monitor) = (self.optimizer, self.budget.monitor);
        let states = optimizer.progress.lock().states as u64;
        // On a level that is hard to solve, this soon has no work left.
        let allowed = (WASTE_AT_FIRST + WASTE_PER_STATE * states).saturating_sub(self.wasted);
        let best = optimizer.best();
        if optimizer.kept_pushes > 0 || best.pushes.is_empty() || allowed < self.wasted / 2 {
            return Ok(None);
        }
        let pushes = self.random.random_range(0..best.pushes.len());
        let opening = if self.random.random_bool(0.5) { best.lengths[pushes].moves } else { 0 };
        let (seed, budget, work_before) =
            (self.random.random(), self.budget.with_work(allowed), monitor.work());
        let moves = (optimizer.options.solve_again)(&best.moves[..opening], seed, budget);
        self.budget.check()?;
        if moves.is_none() {
            self.wasted += monitor.work() - work_before;
        }
        Ok(moves.and_then(|moves| self.read(&moves)))
    }

    /// Fewer pushes mostly mean fewer moves too, so they come first whatever the metric. Later, a
    /// solution that cannot be improved often can once another objective has changed it.
    fn improve(&mut self, solution: Solution, round: usize) -> Result<Solution, End> {
        let metric = self.optimizer.options.metric;
        if round == 0 || metric == Metric::Pushes {
            return self.work(solution, Objective::PUSHES_ALONE, round, 1.0);
        }
        let detour = match round % 2 {
            _ if round == 1 => Objective::of(Metric::Pushes),
            0 => Objective::mixed(0, 1, 3),
            _ => Objective::mixed(2, 1, 0),
        };
        let objective = if metric == Metric::Moves { Objective::MOVES_ALONE } else { self.own };
        let changed = self.work(Arc::clone(&solution), detour, round - 1, 0.3)?;
        let improved = self.work(changed, objective, round - 1, 0.5)?;
        self.join(&[solution, improved], self.own)
    }

    /// Works on `solution` until it has gained nothing for this `share` of the round's patience.
    fn work(
        &mut self,
        solution: Solution,
        objective: Objective,
        round: usize,
        share: f64,
    ) -> Result<Solution, End> {
        let (max_states, boxes) = (effort(round), self.optimizer.board.grid.boxes.len().min(50));
        let patience = (share * PATIENCE * (max_states * boxes) as f64) as usize;
        self.run_phase(solution, Phase { objective, max_states }, &|it| {
            it.states > it.last_gain + patience
        })
    }

    fn work_for(
        &mut self,
        solution: Solution,
        phase: Phase,
        states: usize,
    ) -> Result<Solution, End> {
        let end = self.optimizer.progress.lock().states + states;
        self.run_phase(solution, phase, &|progress| progress.states >= end)
    }

    fn run_phase(
        &mut self,
        solution: Solution,
        phase: Phase,
        is_done: &(dyn Fn(&Progress) -> bool + Sync),
    ) -> Result<Solution, End> {
        let (optimizer, budget, own, seed) =
            (self.optimizer, self.budget, self.own, self.random.random::<u64>());
        let floor =
            if let Effort::Round { floor, .. } = optimizer.options.effort { floor } else { 0 };
        let is_down = |progress: &Progress| own.first_count(progress.best.length()) <= floor;
        optimizer.progress.lock().begin_phase(solution);
        budget.monitor.set_activity(ACTIVITY);
        let results = rayon::broadcast(|thread| {
            let mut worker =
                Worker::new(optimizer, phase, seed.wrapping_add(thread.index() as u64));
            worker.run(budget, &|progress| is_done(progress) || is_down(progress))
        });
        budget.check()?;
        let progress = optimizer.progress.lock();
        if results.iter().all(|result| *result == Err(Stop::Memory)) {
            return Err(Stop::Memory.into());
        } else if is_down(&progress) {
            return Err(End::AtFloor);
        }
        Ok(Arc::clone(&progress.working))
    }

    fn try_everything(&self, max_states: usize) -> Result<(), End> {
        let worker = Worker::new(self.optimizer, Phase { objective: self.own, max_states }, 0);
        if worker.try_everything(self.budget)? { Err(End::Proved) } else { Ok(()) }
    }

    fn read(&self, moves: &[Direction]) -> Option<Solution> {
        let board = self.optimizer.board;
        let pushes = placed_pushes(board, moves).into_iter().map(|(_, push)| push).collect();
        PushList::new(&board.grid, pushes, self.budget).map(Arc::new)
    }

    /// The best way through the `solutions`. With kept moves, or too little memory, it takes only the last.
    fn join(&self, solutions: &[Solution], objective: Objective) -> Result<Solution, End> {
        let (optimizer, last) = (self.optimizer, &solutions[solutions.len() - 1]);
        let (head, kept) = last.pushes.split_at(optimizer.head(last));
        let others = solutions.iter().filter(|_| kept.is_empty()).map(|it| &it.pushes[..]);
        let ways: Vec<_> = others.chain([head]).collect();
        let joined = match join::join(optimizer.board, &ways, objective, self.budget) {
            Err(Stop::Memory) => None,
            joined => PushList::new(&optimizer.board.grid, [&joined?, kept].concat(), self.budget),
        };
        // The walk to the kept moves may have grown.
        let is_no_worse =
            |it: &PushList| objective.cost(it.length()) <= objective.cost(last.length());
        let joined = joined.filter(is_no_worse).map_or_else(|| Arc::clone(last), Arc::new);
        optimizer.progress.lock().keep_if_best(Arc::clone(&joined));
        Ok(joined)
    }
}

/// The states that one search may make in this `round`.
fn effort(round: usize) -> usize {
    FIRST_EFFORT << round.min(LAST_DOUBLING)
}
