//! Solving or shortening many levels of a collection: which comes next, and what to search for.
//! The window and the command line each run the searches, and show them in their own way.

use std::collections::VecDeque;
use std::time::Duration;

use engine::{Attempt, IllegalStep, Options, Puzzle, ScoredSolution, Status};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Aim {
    Solve,
    Shorten,
}

#[derive(Debug)]
pub(crate) struct Batch {
    pub aim: Aim,
    /// The levels that it has yet to try, each with the limit of the first round if it is in that.
    queue: VecDeque<(usize, Option<Duration>)>,
    current: Option<(usize, Option<Duration>)>,
}

impl Batch {
    /// With a `first_limit`, every level first gets only so long, so that hard ones do not hold up
    /// the rest. Those that are not solved by then are tried again at the end.
    pub fn new(
        aim: Aim,
        levels: impl IntoIterator<Item = usize>,
        first_limit: Option<Duration>,
    ) -> Self {
        let queue = levels.into_iter().map(|index| (index, first_limit)).collect();
        Self { aim, queue, current: None }
    }

    /// Puts a level at the end, where it gets the whole time.
    pub fn postpone(&mut self, index: usize) {
        self.queue.push_back((index, None));
    }

    pub fn waiting(&self) -> usize {
        self.queue.len()
    }

    pub fn next_level(&mut self) -> Option<usize> {
        self.current = self.queue.pop_front();
        Some(self.current?.0)
    }

    /// The search for the current level, given the `best` moves that are known for it. Moves that
    /// fall short are completed. There is none if the level has nothing to solve or to shorten.
    pub fn attempt(
        &mut self,
        puzzle: &Puzzle,
        best: Option<ScoredSolution>,
        options: &Options,
    ) -> Option<Result<Attempt, IllegalStep>> {
        let (_, limit) = self.current.as_mut()?;
        // These searches have an answer at once and spend their time on it, so none would come back.
        limit.take_if(|_| puzzle.game().scores_incomplete || options.method.is_proof());
        // A level that gets all of its time now needs no second round.
        *limit = limit.filter(|&limit| options.time.is_none_or(|time| limit < time));
        let options = &Options { time: limit.or(options.time), ..options.clone() };
        match (self.aim, best) {
            (_, Some(best)) if !best.solves() => Some(Attempt::solve(puzzle, &best.moves, options)),
            (Aim::Solve, None) => Some(Attempt::solve(puzzle, &[], options)),
            (Aim::Shorten, Some(best)) => {
                let all = 0..best.moves.len();
                Some(Attempt::shorten(puzzle, best, all, options))
            }
            (Aim::Solve, Some(_)) | (Aim::Shorten, None) => None,
        }
    }

    /// Takes note of how the current level's search has ended. Returns whether it gets another.
    pub fn record(&mut self, status: Status) -> bool {
        let (Aim::Solve, Status::Timeout, Some((index, Some(_)))) =
            (self.aim, status, self.current)
        else {
            return false;
        };
        self.postpone(index);
        true
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use engine::sokoban::Level;

    #[test]
    fn a_level_that_outlasts_its_first_limit_gets_the_whole_time_at_the_end() {
        let puzzle = Puzzle::from("#####\n#@$.#\n#####".parse::<Level>().unwrap());
        let [first, whole] = [1, 60].map(Duration::from_secs);
        let options = Options { time: Some(whole), ..Options::default() };
        let (mut batch, mut tries) = (Batch::new(Aim::Solve, [4, 5], Some(first)), Vec::new());
        while let Some(index) = batch.next_level() {
            tries.push((
                index,
                batch.attempt(&puzzle, None, &options).unwrap().unwrap().options.time.unwrap(),
            ));
            batch.record(if index == 4 { Status::Timeout } else { Status::Solved });
        }
        assert_eq!(tries, [(4, first), (5, first), (4, whole)]);
    }

    #[test]
    fn a_rotation_board_gets_the_whole_time_at_once() {
        let puzzle = Puzzle::from(engine::rotation::generate::shuffled(6, 1).unwrap());
        let options = Options { time: Some(Duration::from_secs(20)), ..Options::default() };
        let mut batch = Batch::new(Aim::Solve, [0], Some(Duration::from_secs(1)));
        batch.next_level();
        let attempt = batch.attempt(&puzzle, None, &options).unwrap().unwrap();
        assert_eq!(attempt.options.time, options.time);
    }
}
