//! The `simple` method: a beam ranked by pair count. Ties go to the board whose couples are closer.

use std::num::NonZeroUsize;

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::beam::History;
use super::board::{PackedBoard, PackedOp, log_distance};
use super::context::SearchContext;
use super::eval::Evaluator;
use super::simd::{Kernel, Vector};
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rotation::Op;
use crate::search::Stop;

const DEFAULT_WIDTH: usize = 200;
const DEFAULT_DEPTH: usize = 25;
const DEFAULT_NLIMIT: usize = 4;
const CHILDREN_PER_BOARD: usize = 32;
/// An op may lose this many pairs, if a board has too few better ones.
const MAX_LOSS: i8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Successor {
    unmade: i32,
    log_distance: u32,
    parent: usize,
    op: PackedOp,
}

pub fn search(mut context: SearchContext<'_>, options: &Options) -> Outcome<Op> {
    context.budget.monitor.set_activity(msg!("Adding the ops that make the most pairs"));
    let mut history = History::new(&context.start);
    let (result, depth) = (add_layers(&mut context, options, &mut history), history.depth());
    let outcome = match result {
        _ if history.best.unmade == 0 => Outcome::solved(Vec::new()),
        Err(stop) => stop.into(),
        _ => Outcome::exhausted(message!(
            "the beam found no complete answer within {depth} ops",
            depth
        )),
    };
    outcome.with_moves(history.best.ops)
}

/// Goes on until the board is solved, the depth is reached, or no new board is left to try.
fn add_layers(
    context: &mut SearchContext<'_>,
    options: &Options,
    history: &mut History,
) -> Result<(), Stop> {
    let max_width = options.width.map_or(DEFAULT_WIDTH, NonZeroUsize::get);
    let depth = options.depth.unwrap_or(DEFAULT_DEPTH);
    let nlimit = options.nlimit.unwrap_or(DEFAULT_NLIMIT);
    let SearchContext { budget, instructions, .. } = *context;
    let per_board = 2 * (size_of::<PackedBoard>() + CHILDREN_PER_BOARD * size_of::<Successor>());
    let (mut boards, mut memory) = (vec![context.start.clone()], budget.reservation());
    let mut seen = FxHashSet::from_iter([context.start.hash()]);
    while history.best.unmade > 0 && !boards.is_empty() && history.depth() < depth {
        let width = max_width.min(boards.len() * CHILDREN_PER_BOARD);
        memory.resize(width * per_board + (seen.len() + width) * 40)?;
        let parents = std::mem::replace(&mut boards, Vec::with_capacity(width));
        let new_evaluator = || Evaluator::new(parents[0].size(), nlimit);
        let ranked = parents.par_iter().enumerate();
        let families = ranked.map_init(new_evaluator, |evaluator, (parent, board)| {
            budget.check()?;
            Ok(instructions.run(BestChildren { board, parent, evaluator }))
        });
        let mut children = families.collect::<Result<Vec<_>, Stop>>()?.concat();
        budget.monitor.add_nodes(children.len() as u64);
        children.par_sort_unstable();
        let mut links = Vec::new();
        for (index, Successor { parent, op, .. }) in children.into_iter().enumerate() {
            if index % 1024 == 0 {
                budget.check()?;
            }
            let board = parents[parent].after(op, instructions);
            if seen.insert(board.hash()) {
                boards.push(board);
                links.push((parent as u32, op));
            }
            if boards.len() == width {
                break;
            }
        }
        let unmade = boards.iter().map(PackedBoard::unmade);
        if let Some((unmade, &link)) = unmade.zip(&links).min_by_key(|&(unmade, _)| unmade) {
            history.offer(unmade, link);
        }
        history.push(links);
        context.show_beam(&[], history, max_width);
    }
    Ok(())
}

struct BestChildren<'a> {
    board: &'a PackedBoard,
    parent: usize,
    evaluator: &'a mut Evaluator,
}

impl Kernel for BestChildren<'_> {
    type Output = Vec<Successor>;

    /// The pair counts come from the op costs, without turning any square.
    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Successor> {
        let Self { board, parent, evaluator } = self;
        evaluator.mobility::<V>(board, PackedOp::NONE);
        let (costs, mut ops) = (&evaluator.costs, Vec::new());
        for max_loss in -1..=MAX_LOSS {
            costs.list::<V>(board.size(), max_loss, &mut ops);
            if ops.len() >= CHILDREN_PER_BOARD {
                break;
            }
        }
        let mut children = Vec::with_capacity(ops.len());
        for op in ops {
            let unmade = board.unmade() as i32 + i32::from(costs.loss(op));
            let of_cuts = u32::from(costs.cuts.around(op)) * u32::from(log_distance(op.n));
            let log_distance = board.log_distance::<V>(Some(op)) + of_cuts;
            children.push(Successor { unmade, log_distance, parent, op });
        }
        if children.len() > CHILDREN_PER_BOARD {
            children.select_nth_unstable(CHILDREN_PER_BOARD);
        }
        children[..children.len().min(CHILDREN_PER_BOARD)].to_vec()
    }
}
