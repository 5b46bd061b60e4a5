//! The `simple` method: a beam ranked by pair count. Ties go to the board whose couples are closer.

use std::cmp::Reverse;
use std::collections::{BTreeSet, BinaryHeap};
use std::num::NonZeroUsize;

use rayon::prelude::*;

use super::beam::History;
use super::board::{PackedBoard, PackedOp, log_distance};
use super::context::SearchContext;
use super::eval::{Evaluator, Lister, LossLimits};
use super::simd::{Kernel, Vector};
use crate::options::Options;
use crate::outcome::Outcome;
use crate::rotation::Op;
use crate::search::{Stop, drop_in_background};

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

/// What grows with the width. None of it is ever sorted, copied or freed in one go, which Stop
/// would have to wait for.
#[derive(Default)]
struct Layers {
    boards: Vec<PackedBoard>,
    parents: Vec<PackedBoard>,
    /// The successors of each parent that are still to be tried, the best last.
    families: Vec<Vec<Successor>>,
    seen: BTreeSet<u64>,
}

pub fn search(mut context: SearchContext<'_>, options: &Options) -> Outcome<Op> {
    context.budget.monitor.set_activity(msg!("Adding the ops that make the most pairs"));
    let mut history = History::new(&context.start);
    let mut layers = Layers { boards: vec![context.start.clone()], ..Layers::default() };
    let result = add_layers(&mut context, options, &mut history, &mut layers);
    let depth = history.depth();
    drop_in_background(layers);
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
    Layers { boards, parents, families, seen }: &mut Layers,
) -> Result<(), Stop> {
    let max_width = options.width.map_or(DEFAULT_WIDTH, NonZeroUsize::get);
    let depth = options.depth.unwrap_or(DEFAULT_DEPTH);
    let nlimit = options.nlimit.unwrap_or(DEFAULT_NLIMIT);
    let SearchContext { budget, instructions, .. } = *context;
    let per_board = 2 * (size_of::<PackedBoard>() + CHILDREN_PER_BOARD * size_of::<Successor>());
    let mut memory = budget.reservation();
    seen.insert(context.start.hash());
    while history.best.unmade > 0 && !boards.is_empty() && history.depth() < depth {
        let width = max_width.min(boards.len() * CHILDREN_PER_BOARD);
        memory.resize(width * per_board + (seen.len() + width) * 40)?;
        std::mem::swap(parents, boards);
        boards.clear();
        boards.reserve_exact(width);
        families.resize(families.len().max(parents.len()), Vec::new());
        let new_evaluator = || Evaluator::new(parents[0].size(), nlimit);
        let ranked = parents.par_iter().zip(&mut *families).enumerate();
        ranked.try_for_each_init(new_evaluator, |evaluator, (parent, (board, family))| {
            budget.check()?;
            *family = instructions.run(BestChildren { board, parent, evaluator });
            budget.monitor.add_nodes(family.len() as u64);
            Ok(())
        })?;
        let mut queue = BinaryHeap::with_capacity(parents.len());
        for family in &mut families[..parents.len()] {
            budget.check()?;
            queue.extend(family.pop().map(Reverse));
        }
        let mut links = Vec::with_capacity(width);
        while boards.len() < width
            && let Some(Reverse(Successor { parent, op, .. })) = queue.pop()
        {
            budget.check()?;
            queue.extend(families[parent].pop().map(Reverse));
            let board = parents[parent].after(op, instructions);
            if seen.insert(board.hash()) {
                history.offer(board.unmade(), (parent as u32, op));
                boards.push(board);
                links.push((parent as u32, op));
            }
        }
        history.push(links, budget)?;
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
        evaluator.joins::<V>(board, PackedOp::NONE);
        let (cells, costs, mut ops) = (&board.cells::<V>(), &evaluator.costs, Vec::new());
        let lister = Lister { board, cells, costs, previous: PackedOp::NONE };
        for max_loss in -1..=MAX_LOSS {
            lister.list::<V>(&LossLimits::all(max_loss), &mut ops);
            if ops.len() >= CHILDREN_PER_BOARD {
                break;
            }
        }
        let mut children = Vec::with_capacity(ops.len());
        for op in ops {
            let cuts = board.pairs().cuts(op);
            let unmade = board.unmade() as i32 + i32::from(cuts) - i32::from(costs.joined(op));
            let of_cuts = u32::from(cuts) * u32::from(log_distance(op.n));
            let log_distance = board.log_distance::<V>(Some(op)) + of_cuts;
            children.push(Successor { unmade, log_distance, parent, op });
        }
        if children.len() > CHILDREN_PER_BOARD {
            children.select_nth_unstable(CHILDREN_PER_BOARD);
        }
        let mut best = children[..children.len().min(CHILDREN_PER_BOARD)].to_vec();
        best.sort_unstable_by_key(|&child| Reverse(child));
        best
    }
}
