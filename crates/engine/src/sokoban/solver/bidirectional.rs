//! Breadth-first search by single steps from both ends, for levels that are too cramped for any
//! feature to tell progress, and for that reason have few positions.
//!
//! No step is dropped but by a sound test, so if either side runs dry the level is unsolvable.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::search::{Budget, Figure};
use crate::sokoban::solver::board::{MacroMove, State, Way, Words};
use crate::sokoban::solver::deadlock::{DeadlockDetector, useful_steps};
use crate::sokoban::solver::strategy::{End, SharedTables, Strategy, StrategyReport, TURN};
use crate::sokoban::solver::table::{Id, Reached, TwoEndedStore};

/// The search from one end.
struct Frontier<W> {
    detector: DeadlockDetector<W>,
    /// States with their depths.
    queue: VecDeque<(Id, u32)>,
}

pub(crate) struct BidirectionalSearch<W> {
    shared: Arc<SharedTables<W>>,
    sides: [Frontier<W>; 2],
    states: TwoEndedStore,
    steps: Vec<MacroMove>,
}

impl<W: Words> BidirectionalSearch<W> {
    pub fn new(shared: Arc<SharedTables<W>>) -> Self {
        let mut states = TwoEndedStore::new(&shared.board.grid);
        let sides = [Way::Push, Way::Pull].map(|way| {
            let add = |root: &State<W>| (states.add_root(way, &root.boxes, root.player()), 0);
            let queue = shared.board.roots(way).iter().map(add).collect();
            Frontier { detector: shared.detector(way), queue }
        });
        Self { shared, sides, states, steps: Vec::new() }
    }

    /// Expands one state of the side with the shorter queue, and returns the work done.
    fn step(&mut self) -> Result<u64, End> {
        let [forward, backward] = &self.sides;
        let way = if forward.queue.len() <= backward.queue.len() { Way::Push } else { Way::Pull };
        let (id, depth) = self.sides[way as usize].queue.pop_front().ok_or(End::Unsolvable)?;
        let (board, side) = (&*self.shared.board, &mut self.sides[way as usize]);
        let state = self.states.store.state(board, id);
        let moved = (&state.boxes - &self.states.store.boxes(self.states.parent(id))).first();
        // The deeper tests take longer than the positions that they would save here.
        if side.detector.is_known_dead(&state)
            || side.detector.learn_pattern(&state, moved.unwrap_or(state.player()))
        {
            return Ok(2 * board.flood_work() + side.detector.take_work());
        }
        useful_steps(board, way, &state, &board.goals, &mut self.steps);
        for &step in &self.steps {
            if side.detector.frozen(&state.boxes.moved(step.from, step.to)).is_err() {
                continue;
            }
            let child = board.after_step(&state, step);
            match self.states.add_child(id, &child.boxes, child.player()) {
                Reached::New(next) => side.queue.push_back((next, depth + 1)),
                Reached::Again => {}
                Reached::Met(path) => {
                    return Err(End::Solved(self.states.store.pushes::<W>(&path)));
                }
            }
        }
        Ok((4 + 3 * self.steps.len() as u64) * (board.flood_work() + 30)
            + side.detector.take_work())
    }
}

impl<W: Words> Strategy for BidirectionalSearch<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let (known, mut work) = (self.states.len(), 0);
        while work < TURN {
            work += self.step()?;
        }
        self.sides.iter_mut().for_each(|side| side.detector.earn(work / 2));
        budget.monitor.add_nodes((self.states.len() - known) as u64);
        Ok(work)
    }

    fn bytes(&self) -> usize {
        let side = |side: &Frontier<W>| {
            side.detector.bytes() + side.queue.capacity() * size_of::<(Id, u32)>()
        };
        self.states.bytes() + self.sides.iter().map(side).sum::<usize>()
    }

    fn report(&self) -> Option<StrategyReport> {
        let [forward, backward] = self.sides.each_ref().map(|side| side.queue.front().copied());
        let ((id, pushes), (_, pulls)) = (forward?, backward?);
        let figures = vec![
            Figure::new(msg!("pushes deep"), pushes as usize),
            Figure::new(msg!("pulls deep"), pulls as usize),
        ];
        let (name, activity) = (msg!("Trying every push"), msg!("Trying every push in turn"));
        Some(StrategyReport::new::<W>(name, activity, figures, &self.states.store, id))
    }
}
