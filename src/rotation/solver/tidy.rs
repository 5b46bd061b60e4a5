//! Takes out of an answer the ops that turn out not to matter.

use super::couples::Spin;
use super::packed::Packed;
use super::quest::Quest;

/// Four turns of one square are the longest run that is commonly needless.
const LONGEST_RUN: usize = 4;

/// Leaves out each short run of ops in turn, and keeps the change if the board still gets solved.
pub fn drop_needless_ops(quest: &mut Quest<'_>) {
    quest.budget.monitor.set_phase("Dropping needless ops");
    let budget = quest.budget.at_most(quest.budget.remaining() / 4);
    let mut spins: Vec<Spin> = quest.best().iter().copied().map(Spin::of).collect();
    let instructions = quest.instructions;
    // The number of `rest` that solve `board`, if any do.
    let needed = |board: &Packed, rest: &[Spin]| {
        let mut board = board.clone();
        for (index, &spin) in rest.iter().enumerate() {
            if board.unmade() == 0 {
                return Some(index);
            } else if index % 1024 == 1023 && budget.check().is_err() {
                return None;
            }
            board = board.after(spin, instructions);
        }
        (board.unmade() == 0).then_some(rest.len())
    };
    spins.truncate(needed(&quest.start, &spins).unwrap_or(spins.len()));
    let (mut board, mut kept) = (quest.start.clone(), 0);
    while kept < spins.len() && budget.check().is_ok() {
        let mut runs = 1..=LONGEST_RUN.min(spins.len() - kept);
        match runs.find_map(|run| Some((run, needed(&board, &spins[kept + run..])?))) {
            Some((run, rest)) => {
                spins.drain(kept..kept + run);
                spins.truncate(kept + rest);
            }
            None => {
                board = board.after(spins[kept], instructions);
                kept += 1;
            }
        }
    }
    quest.offer(spins.into_iter().map(Spin::op).collect());
}
