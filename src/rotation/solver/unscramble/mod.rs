//! Looks for the few ops that scrambled a solved board. The learned score knows only shuffled boards,
//! and would not see through that.
//!
//! An op that is undone out of turn hides the traces of the others, so a search that only appends ops
//! loses its way. This one revises whole lists of ops, its *drafts*, at any place.

mod clues;
mod drafts;
mod edits;
mod hindsight;
mod reviser;
mod seams;
mod shelf;
#[cfg(test)]
mod tests;

use std::time::Duration;

use drafts::Drafts;
use reviser::Reviser;

use super::couples::Spin;
use super::packed::Packed;
use super::quest::Quest;
use crate::rotation::{Board, Op, Turn};
use crate::search::Stop;

/// Of so many sweeps, one goes to the way of turning that explains the board less well.
const SWEEPS_PER_DOUBT: usize = 8;
/// A draft that makes this share of the missing pairs is on the track of a scramble.
const TELLTALE_SHARE: f32 = 0.25;

pub struct Unscrambler<'a> {
    /// A search for each way that the ops of the answer may turn.
    searches: [(Turn, Drafts<'a>); 2],
    sweeps: usize,
}

impl<'a> Unscrambler<'a> {
    pub fn new(quest: &Quest<'a>) -> Self {
        // The searches know only clockwise ops, but in a mirror those turn the other way.
        let starts = [
            (Turn::Clockwise, quest.start.clone()),
            (Turn::Counterclockwise, Packed::new(&mirrored(quest.board))),
        ];
        let searches = starts.map(|(turn, start)| {
            let reviser = Reviser::new(start, quest.nlimit, quest.instructions);
            (turn, Drafts::new(reviser, quest.seed, quest.budget))
        });
        Self { searches, sweeps: 0 }
    }

    /// Goes on for at most `sweeps` and `time`, and offers the answers that it finds. Returns the
    /// best draft, if that is on the track, as an opening for other searches.
    pub fn search(
        &mut self,
        quest: &mut Quest<'_>,
        sweeps: usize,
        time: Duration,
    ) -> Result<Option<Vec<Op>>, Stop> {
        if quest.looks_shuffled() || quest.is_settled() {
            return Ok(None);
        }
        let budget = quest.budget.at_most(time);
        budget.monitor.set_phase("Looking for a short scramble");
        for _ in 0..sweeps {
            let is_doubting = self.sweeps % SWEEPS_PER_DOUBT == 1;
            let chosen = self.leader() ^ usize::from(is_doubting);
            let (turn, drafts) = &mut self.searches[chosen];
            self.sweeps += 1;
            let cost = if *turn == Turn::Clockwise { 1 } else { 3 };
            let result = drafts.sweep(quest.longest_useful() / cost, budget);
            if let Some(answer) = drafts.answer() {
                quest.offer(as_ops(answer, *turn));
            }
            let draft = self.best_draft();
            quest.show("Scramble", draft.iter().copied(), &[("ops", draft.len())]);
            if result.is_err() || quest.is_settled() {
                break;
            }
        }
        // Where only its own share has run out, the other searches go on.
        quest.budget.check()?;
        let (draft, missing) = (self.best_draft(), quest.start.unmade());
        let made = missing.saturating_sub(quest.packed_after(&draft).unmade());
        Ok((made as f32 >= TELLTALE_SHARE * missing as f32).then_some(draft))
    }

    fn best_draft(&self) -> Vec<Op> {
        let (turn, drafts) = &self.searches[self.leader()];
        as_ops(&drafts.favourite().ops, *turn)
    }

    /// The search that explains the board better.
    fn leader(&self) -> usize {
        let [plain, mirrored] = self.searches.each_ref().map(|(_, drafts)| drafts.lowest_cost());
        usize::from(mirrored < plain)
    }
}

/// `board`, flipped about its diagonal.
fn mirrored(board: &Board) -> Board {
    let column = |x: usize| board.rows().map(|row| row[x]).collect::<Vec<u32>>();
    Board::from_rows(&(0..board.size()).map(column).collect::<Vec<_>>())
        .expect("the values are the same")
}

/// The clockwise ops on the real board for `spins`, which were found in the mirror if they turn back.
fn as_ops(spins: &[Spin], turn: Turn) -> Vec<Op> {
    let ops = spins.iter().map(|spin| spin.op());
    match turn {
        Turn::Clockwise => ops.collect(),
        Turn::Counterclockwise => ops.flat_map(|op| [Op::new(op.y, op.x, op.n); 3]).collect(),
    }
}
