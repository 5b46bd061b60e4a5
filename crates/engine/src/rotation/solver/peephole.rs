//! A peephole pass, which takes out of an answer the ops that turn out not to matter.

use super::board::{PackedBoard, PackedOp};
use super::context::SearchContext;

/// Four turns of one square are the longest run that is commonly needless.
const LONGEST_RUN: usize = 4;

/// Leaves out each short run of ops in turn, and keeps the change if the board still gets solved.
pub fn drop_needless_ops(context: &mut SearchContext<'_>) {
    context.budget.monitor.set_activity(msg!("Dropping needless ops"));
    let budget = context.budget.at_most(context.budget.remaining() / 4);
    let mut ops: Vec<PackedOp> = context.best().iter().copied().map(PackedOp::pack).collect();
    let instructions = context.instructions;
    // The number of `rest` that solve `board`, if any do.
    let needed = |board: &PackedBoard, rest: &[PackedOp]| {
        let mut board = board.clone();
        for (index, &op) in rest.iter().enumerate() {
            if board.unmade() == 0 {
                return Some(index);
            } else if index % 1024 == 1023 && budget.check().is_err() {
                return None;
            }
            board = board.after(op, instructions);
        }
        (board.unmade() == 0).then_some(rest.len())
    };
    ops.truncate(needed(&context.start, &ops).unwrap_or(ops.len()));
    let (mut board, mut kept) = (context.start.clone(), 0);
    while kept < ops.len() && budget.check().is_ok() {
        let mut runs = 1..=LONGEST_RUN.min(ops.len() - kept);
        match runs.find_map(|run| Some((run, needed(&board, &ops[kept + run..])?))) {
            Some((run, rest)) => {
                ops.drain(kept..kept + run);
                ops.truncate(kept + rest);
            }
            None => {
                board = board.after(ops[kept], instructions);
                kept += 1;
            }
        }
    }
    context.offer(ops.into_iter().map(PackedOp::unpack).collect());
}
