//! Finds the first deadlock of the moves on the board. A task does it, since a long list has a
//! thousand positions to test.

use engine::FirstDeadlock;

use super::overlays::MAX_BOXES;
use crate::task::{self, Role, Task, Tasks};
use crate::timeline::Timeline;

/// Follows one line of moves. As a game grows, only its new pushes are tested.
#[derive(Debug, Default)]
pub struct DeadlockFinder {
    pub first: Option<FirstDeadlock>,
    /// The test has found nothing up to this push.
    passed: usize,
    /// The last push that the task tests.
    asked: usize,
    task: Option<Task<Option<FirstDeadlock>>>,
}

impl DeadlockFinder {
    /// Takes note that the moves after so many `pushes` are about to be replaced.
    pub fn forget_after(&mut self, pushes: usize) {
        self.first.take_if(|first| first.pushes > pushes);
        self.task.take_if(|_| self.asked > pushes);
        self.passed = self.passed.min(pushes);
    }

    pub(super) fn follow(&mut self, timeline: &Timeline, tasks: &mut Tasks) {
        if let Some(result) = task::poll(&mut self.task, drop) {
            self.first = result.ok().flatten();
            self.passed = self.first.as_ref().map_or(self.asked, |it| it.pushes.saturating_sub(1));
        }
        let (puzzle, pushes) = (timeline.puzzle(), timeline.tallies()[timeline.len()].key_moves);
        let is_settled = self.first.is_some() || self.passed >= pushes;
        if is_settled || self.task.is_some() || puzzle.target() > MAX_BOXES {
            return;
        }
        let (puzzle, passed, skipped) =
            (puzzle.clone(), self.passed, timeline.end_of_key_move(self.passed));
        let (state, rest) = (timeline.state_at(skipped), timeline.moves()[skipped..].to_vec());
        self.asked = pushes;
        self.task = Some(tasks.start("first deadlock", Role::Helper, move |worker| {
            let first = FirstDeadlock::of(&puzzle, &state, &rest, worker.monitor())?;
            let (moves, pushes) = (skipped + first.moves, passed + first.pushes);
            Some(FirstDeadlock { moves, pushes, ..first })
        }));
    }
}
