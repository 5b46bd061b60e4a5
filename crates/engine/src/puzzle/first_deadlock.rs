//! Where a list of moves goes wrong.

use super::{Move, Puzzle, State};
use crate::search::Monitor;
use crate::sokoban::analysis::Deadlock;

/// The squares of all the positions that are tested in turn. A list that has more is sampled.
const MAX_SQUARES: usize = 2_000_000;

/// The first position of a list that a quick test proves lost. An earlier one may be lost as well,
/// which only a search can tell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FirstDeadlock {
    /// The moves that lead to it, the last of which is a push. There are none if the start is lost.
    pub moves: usize,
    /// The pushes among them.
    pub pushes: usize,
    pub deadlock: Deadlock,
}

impl FirstDeadlock {
    /// Follows `moves` from `start`, up to the first illegal one. `None` promises nothing, and is
    /// also what a cancelled `monitor` gives.
    pub fn of(puzzle: &Puzzle, start: &State, moves: &[Move], monitor: &Monitor) -> Option<Self> {
        let Puzzle::Sokoban(level) = puzzle else { return None };
        let area = usize::from(level.width()) * usize::from(level.height());
        Self::by_samples(puzzle, start, moves, MAX_SQUARES.div_ceil(area), monitor)
    }

    /// Tests about so many `samples`, evenly spaced, and halves the stretch before the first lost one.
    /// The test may miss a deadlock that it saw a push earlier, so halving alone would not do.
    fn by_samples(
        puzzle: &Puzzle,
        start: &State,
        moves: &[Move],
        samples: usize,
        monitor: &Monitor,
    ) -> Option<Self> {
        // The number of moves up to each push. Walking changes nothing that the test looks at.
        let (mut ends, mut state) = (vec![0], start.clone());
        let steps = moves.iter().map_while(|&step| puzzle.apply(&mut state, step).ok());
        ends.extend(steps.zip(1..).filter_map(|(is_push, count)| is_push.then_some(count)));
        if puzzle.is_solved(&state) {
            return None;
        }
        let found = |pushes, deadlock| Self { moves: ends[pushes], pushes, deadlock };
        if let Some(deadlock) = puzzle.deadlock(start) {
            return Some(found(0, deadlock));
        }
        let (last, stride) = (ends.len() - 1, ends.len().div_ceil(samples));
        let (mut passed, mut passed_state) = (0, start.clone());
        let mut lost: Option<Self> = None;
        while !monitor.is_cancelled() {
            let pushes = match &lost {
                Some(lost) => lost.pushes.midpoint(passed),
                None => last.min(passed + stride),
            };
            if pushes == passed {
                return lost;
            }
            let mut state = passed_state.clone();
            puzzle.play(&mut state, &moves[ends[passed]..ends[pushes]]).ok()?;
            match puzzle.deadlock(&state) {
                Some(deadlock) => lost = Some(found(pushes, deadlock)),
                None => (passed, passed_state) = (pushes, state),
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::puzzle::read_lurd;
    use crate::sokoban::Level;

    const HALL: &str = "##########|#        #|# @$   . #|#        #|##########";

    fn place(rows: &str, moves: &str, samples: usize) -> Option<(usize, usize)> {
        let puzzle = Puzzle::from(rows.replace('|', "\n").parse::<Level>().unwrap());
        let (start, moves) = (puzzle.start(), read_lurd(moves).unwrap());
        let first = FirstDeadlock::by_samples(&puzzle, &start, &moves, samples, &Monitor::new())?;
        Some((first.moves, first.pushes))
    }

    #[test]
    fn the_first_lost_position_is_found_however_few_are_sampled() {
        for samples in [1, 2, 3, 100] {
            assert_eq!(place(HALL, "RRdrUluRRR", samples), Some((5, 3)), "{samples}");
            assert_eq!(place(HALL, "RRRRR", samples), Some((5, 5)), "{samples}");
        }
    }

    #[test]
    fn a_lost_start_is_blamed_on_no_move() {
        assert_eq!(place("######|#$ @.#|######", "r", 100), Some((0, 0)));
    }

    #[test]
    fn moves_that_solve_stop_early_or_turn_illegal_have_no_deadlock() {
        for moves in ["RRRR", "RR", "", "uudddrU"] {
            assert_eq!(place(HALL, moves, 100), None, "{moves}");
        }
    }
}
