//! The `simple` method: a beam ranked by pair count. Ties go to the board whose couples are closer.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::history::{History, Line};
use crate::rotation::solver::board::{PackedBoard, PackedOp, log_distance};
use crate::rotation::solver::eval::Evaluator;
use crate::rotation::solver::simd::{Instructions, Kernel, Vector};
use crate::search::{Budget, Reservation, Stop};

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

pub struct SimpleBeam<'a> {
    instructions: Instructions,
    nlimit: usize,
    /// The newest layer, best first.
    boards: Vec<PackedBoard>,
    history: History,
    seen: FxHashSet<u64>,
    memory: Reservation<'a>,
}

impl<'a> SimpleBeam<'a> {
    pub fn new(
        start: &PackedBoard,
        nlimit: usize,
        instructions: Instructions,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            instructions,
            nlimit,
            boards: vec![start.clone()],
            history: History::new(start),
            seen: FxHashSet::from_iter([start.hash()]),
            memory: budget.reservation(),
        }
    }

    pub fn depth(&self) -> usize {
        self.history.layers.len()
    }

    pub fn best(&self) -> &Line {
        &self.history.best
    }

    /// Whether the board is solved, or no new board is left to try.
    pub fn is_over(&self) -> bool {
        self.best().unmade == 0 || self.boards.is_empty()
    }

    /// Adds a layer of at most `width` boards.
    pub fn advance(&mut self, width: usize, budget: Budget<'_>) -> Result<(), Stop> {
        let width = width.min(self.boards.len() * CHILDREN_PER_BOARD);
        let per_board =
            2 * size_of::<PackedBoard>() + 2 * CHILDREN_PER_BOARD * size_of::<Successor>();
        self.memory.resize(width * per_board + (self.seen.len() + width) * 40)?;
        let new_evaluator = || Evaluator::new(self.boards[0].size(), self.nlimit);
        let parents = self.boards.par_iter().enumerate();
        let families = parents.map_init(new_evaluator, |evaluator, (parent, board)| {
            budget.check()?;
            Ok(self.instructions.run(BestChildren { board, parent, evaluator }))
        });
        let mut children = families.collect::<Result<Vec<_>, Stop>>()?.concat();
        budget.monitor.add_nodes(children.len() as u64);
        children.par_sort_unstable();
        let (mut boards, mut links) = (Vec::with_capacity(width), Vec::new());
        for (index, child) in children.into_iter().enumerate() {
            if index % 1024 == 0 {
                budget.check()?;
            }
            let board = self.boards[child.parent].after(child.op, self.instructions);
            if self.seen.insert(board.hash()) {
                boards.push(board);
                links.push((child.parent as u32, child.op));
            }
            if boards.len() == width {
                break;
            }
        }
        if let Some((unmade, rank)) = boards.iter().map(PackedBoard::unmade).zip(0usize..).min() {
            self.history.offer(unmade, links[rank]);
        }
        self.boards = boards;
        self.history.layers.push(links);
        Ok(())
    }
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
