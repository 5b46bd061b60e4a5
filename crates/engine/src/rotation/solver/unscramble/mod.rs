//! Looks for the few ops that scrambled a solved board. The learned score knows only shuffled boards,
//! and would not see through that.
//!
//! An op that is undone out of turn hides the traces of the others, so a search that only appends
//! ops loses its way. This is a local search over *candidates*: whole lists of ops, edited at any
//! place. It knows nothing of the beam or the schedule.

mod backtrace;
mod edits;
mod heuristic;
mod neighbourhood;
mod pool;
mod seams;
mod search;
#[cfg(test)]
mod tests;

use std::time::Duration;

use neighbourhood::Neighbourhood;
use search::CandidateSearch;

use super::board::PackedOp;
use super::context::SearchContext;
use crate::rotation::{Board, Op, Turn};
use crate::search::Stop;

/// One sweep in this many goes to the way of turning that explains the board less well.
const RUNNER_UP_INTERVAL: usize = 8;
/// A candidate that makes this share of the missing pairs is on the track of a scramble.
const MIN_OPENING_SHARE: f32 = 0.25;

pub struct Unscrambler<'a> {
    /// A search for each way that the ops of the answer may turn.
    searches: [(Turn, CandidateSearch<'a>); 2],
    sweeps: usize,
}

impl<'a> Unscrambler<'a> {
    pub fn new(context: &SearchContext<'a>) -> Self {
        // The searches know only clockwise ops, but in a mirror those turn the other way.
        let starts =
            [(Turn::Clockwise, context.board), (Turn::Counterclockwise, &mirrored(context.board))];
        let searches = starts.map(|(turn, start)| {
            let neighbourhood = Neighbourhood::new(start, context.nlimit, context.instructions);
            (turn, CandidateSearch::new(neighbourhood, context.seed, context.budget))
        });
        Self { searches, sweeps: 0 }
    }

    /// Goes on for at most `sweeps` and `time`, and offers the answers that it finds. Returns the
    /// best candidate, if that is on the track, as an opening for other searches.
    pub fn search(
        &mut self,
        context: &mut SearchContext<'_>,
        sweeps: usize,
        time: Duration,
    ) -> Result<Option<Vec<Op>>, Stop> {
        if context.looks_shuffled() || context.is_settled() {
            return Ok(None);
        }
        let budget = context.budget.at_most(time);
        budget.monitor.set_activity(msg!("Looking for the few ops that scrambled the board"));
        for _ in 0..sweeps {
            let is_runner_up = self.sweeps % RUNNER_UP_INTERVAL == 1;
            let chosen = self.leader() ^ usize::from(is_runner_up);
            let (turn, search) = &mut self.searches[chosen];
            self.sweeps += 1;
            let cost = if *turn == Turn::Clockwise { 1 } else { 3 };
            let result = search.sweep(context.longest_useful() / cost, budget);
            if let Some(answer) = search.answer() {
                context.offer(as_ops(answer, *turn));
            }
            let candidate = self.best_candidate();
            let ops = candidate.iter().copied();
            context.show(msg!("Scramble"), ops.clone(), &[(msg!("ops"), candidate.len())], ops);
            if result.is_err() || context.is_settled() {
                break;
            }
        }
        // Only the end of the whole budget is an error. After this search's share, the others go on.
        context.budget.check()?;
        let (candidate, missing) = (self.best_candidate(), context.start.unmade());
        context.offer_start(&candidate);
        let made = missing.saturating_sub(context.packed_after(&candidate).unmade());
        Ok((made as f32 >= MIN_OPENING_SHARE * missing as f32).then_some(candidate))
    }

    fn best_candidate(&self) -> Vec<Op> {
        let (turn, search) = &self.searches[self.leader()];
        as_ops(&search.best().ops, *turn)
    }

    /// The search that explains the board better.
    fn leader(&self) -> usize {
        let [plain, mirrored] = self.searches.each_ref().map(|(_, search)| search.lowest_cost());
        usize::from(mirrored < plain)
    }
}

/// `board`, flipped about its diagonal.
fn mirrored(board: &Board) -> Board {
    let column = |x: usize| board.rows().map(|row| row[x]).collect::<Vec<u32>>();
    Board::from_rows(&(0..board.size()).map(column).collect::<Vec<_>>())
        .expect("the values are the same")
}

/// The clockwise ops on the real board for `ops`, which were found in the mirror if they turn back.
fn as_ops(ops: &[PackedOp], turn: Turn) -> Vec<Op> {
    let ops = ops.iter().map(|op| op.unpack());
    match turn {
        Turn::Clockwise => ops.collect(),
        Turn::Counterclockwise => ops.flat_map(|op| [Op::new(op.y, op.x, op.n); 3]).collect(),
    }
}
