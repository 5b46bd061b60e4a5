//! Breadth-first search by single steps from both ends, for levels that are too cramped for any
//! feature to tell progress, and for that reason have few positions.
//!
//! No step is dropped but by a sound test, so if either side runs dry the level is unsolvable.

use std::collections::VecDeque;
use std::sync::Arc;

use super::bits::Words;
use super::board::State;
use super::commons::Commons;
use super::deadlock::{Examiner, useful_steps};
use super::grid::{Haul, Way};
use super::lane::{End, Lane, Report, TURN};
use super::store::{Id, Store};
use crate::search::{Budget, Figure};

/// The search from one end.
struct Side<W> {
    examiner: Examiner<W>,
    /// States with their depths.
    queue: VecDeque<(Id, u32)>,
}

pub(crate) struct BreadthSearch<W> {
    commons: Arc<Commons<W>>,
    sides: [Side<W>; 2],
    store: Store,
    /// For each state, the way that found it and its parent, which for a root is itself.
    origins: Vec<(Way, Id)>,
    steps: Vec<Haul>,
}

impl<W: Words> BreadthSearch<W> {
    pub fn new(commons: Arc<Commons<W>>) -> Self {
        let (mut store, mut origins) = (Store::new(&commons.board.grid), Vec::new());
        let sides = [Way::Push, Way::Pull].map(|way| {
            let mut queue = VecDeque::new();
            for root in commons.board.roots(way) {
                let (id, _) = store.insert(&root.boxes, root.player());
                origins.push((way, id));
                queue.push_back((id, 0));
            }
            Side { examiner: commons.examiner(way), queue }
        });
        Self { commons, sides, store, origins, steps: Vec::new() }
    }

    fn state(&self, id: Id) -> State<W> {
        self.commons.board.state(self.store.boxes(id), self.store.player(id))
    }

    /// Expands one state of the side with the shorter queue, and returns the work done.
    fn step(&mut self) -> Result<u64, End> {
        let [forward, backward] = &self.sides;
        let way = if forward.queue.len() <= backward.queue.len() { Way::Push } else { Way::Pull };
        let (id, depth) = self.sides[way as usize].queue.pop_front().ok_or(End::Unsolvable)?;
        let state = self.state(id);
        let (board, side) = (&*self.commons.board, &mut self.sides[way as usize]);
        let moved = (&state.boxes - &self.store.boxes(self.origins[id as usize].1)).first();
        // The deeper tests take longer than the positions that they would save here.
        if side.examiner.is_known_dead(&state)
            || side.examiner.probe(&state, moved.unwrap_or(state.player()))
        {
            return Ok(2 * board.flood_work() + side.examiner.take_work());
        }
        useful_steps(board, way, &state, &board.goals, &mut self.steps);
        for &step in &self.steps {
            if side.examiner.frozen(&state.boxes.moved(step.from, step.to)).is_err() {
                continue;
            }
            let child = board.after_step(&state, step);
            let (next, is_new) = self.store.insert(&child.boxes, child.player());
            if is_new {
                self.origins.push((way, id));
                side.queue.push_back((next, depth + 1));
            } else if self.origins[next as usize].0 != way {
                let (pushed, pulled) = if way == Way::Push { (id, next) } else { (next, id) };
                return Err(End::Solved(self.join(pushed, pulled)));
            }
        }
        Ok((4 + 3 * self.steps.len() as u64) * (board.flood_work() + 30)
            + side.examiner.take_work())
    }

    /// The pushes from the start to `pushed`, on to `pulled` and from there to the goals.
    fn join(&self, pushed: Id, pulled: Id) -> Vec<Haul> {
        let parent = |&id: &Id| Some(self.origins[id as usize].1).filter(|&parent| parent != id);
        let mut path: Vec<_> = std::iter::successors(Some(pushed), parent).collect();
        path.reverse();
        path.extend(std::iter::successors(Some(pulled), parent));
        self.store.pushes::<W>(&path)
    }
}

impl<W: Words> Lane for BreadthSearch<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let (known, mut work) = (self.origins.len(), 0);
        while work < TURN {
            work += self.step()?;
        }
        self.sides.iter_mut().for_each(|side| side.examiner.earn(work / 2));
        budget.monitor.add_nodes((self.origins.len() - known) as u64);
        Ok(work)
    }

    fn bytes(&self) -> usize {
        let side =
            |side: &Side<W>| side.examiner.bytes() + side.queue.capacity() * size_of::<(Id, u32)>();
        self.store.bytes()
            + size_of_val(&self.origins[..])
            + self.sides.iter().map(side).sum::<usize>()
    }

    fn report(&self) -> Option<Report> {
        let [forward, backward] = self.sides.each_ref().map(|side| side.queue.front().copied());
        let ((id, pushes), (_, pulls)) = (forward?, backward?);
        let figures = vec![
            Figure::new("pushes deep", pushes as usize),
            Figure::new("pulls deep", pulls as usize),
        ];
        let boxes = self.store.boxes::<W>(id).iter().collect();
        Some(Report { name: "Both ends", figures, boxes, player: self.store.player(id) })
    }
}
