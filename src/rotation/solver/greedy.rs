//! The `simple` method: a beam ranked by pair count. Ties go to the board whose couples are closer.

use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::couples::{Spin, strain};
use super::packed::Packed;
use super::survey::Survey;
use super::vector::{Instructions, Kernel, Vector};
use crate::search::{Budget, Reservation, Stop};

const CHILDREN_PER_BOARD: usize = 32;
/// An op may lose this many pairs, if a board has too few better ones.
const MAX_LOSS: i8 = 6;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Child {
    unmade: i32,
    strain: u32,
    parent: usize,
    spin: Spin,
}

pub struct GreedyBeam<'a> {
    instructions: Instructions,
    nlimit: usize,
    /// The newest layer, best first.
    boards: Vec<Packed>,
    /// For each layer but the start, each board's parent and op.
    history: Vec<Vec<(usize, Spin)>>,
    seen: FxHashSet<u64>,
    /// The fewest unmade pairs so far, and the ops that lead there.
    pub record: (usize, Vec<Spin>),
    memory: Reservation<'a>,
}

impl<'a> GreedyBeam<'a> {
    pub fn new(
        start: &Packed,
        nlimit: usize,
        instructions: Instructions,
        budget: Budget<'a>,
    ) -> Self {
        Self {
            instructions,
            nlimit,
            boards: vec![start.clone()],
            history: Vec::new(),
            seen: FxHashSet::from_iter([start.hash(start.couples_hash())]),
            record: (start.unmade(), Vec::new()),
            memory: budget.reservation(),
        }
    }

    pub fn depth(&self) -> usize {
        self.history.len()
    }

    /// Whether the board is solved, or no new board is left to try.
    pub fn is_over(&self) -> bool {
        self.record.0 == 0 || self.boards.is_empty()
    }

    /// Adds a layer of at most `width` boards.
    pub fn advance(&mut self, width: usize, budget: Budget<'_>) -> Result<(), Stop> {
        let width = width.min(self.boards.len() * CHILDREN_PER_BOARD);
        let per_board = 2 * size_of::<Packed>() + 2 * CHILDREN_PER_BOARD * size_of::<Child>();
        self.memory.resize(width * per_board + (self.seen.len() + width) * 40)?;
        let new_survey = || Survey::new(self.boards[0].size(), self.nlimit);
        let families =
            self.boards.par_iter().enumerate().map_init(new_survey, |survey, (parent, board)| {
                budget.check()?;
                Ok(self.instructions.run(BestChildren { board, parent, survey }))
            });
        let mut children = families.collect::<Result<Vec<_>, Stop>>()?.concat();
        budget.monitor.add_nodes(children.len() as u64);
        children.par_sort_unstable();
        let (mut boards, mut links) = (Vec::with_capacity(width), Vec::new());
        for (index, child) in children.into_iter().enumerate() {
            if index % 1024 == 0 {
                budget.check()?;
            }
            let board = self.boards[child.parent].after(child.spin, self.instructions);
            if self.seen.insert(board.hash(board.couples_hash())) {
                boards.push(board);
                links.push((child.parent, child.spin));
            }
            if boards.len() == width {
                break;
            }
        }
        self.boards = boards;
        self.history.push(links);
        let best = self.boards.iter().map(Packed::unmade).zip(0..).min();
        if let Some((unmade, rank)) = best.filter(|&(unmade, _)| unmade < self.record.0) {
            self.record = (unmade, self.path_to(rank));
        }
        Ok(())
    }

    fn path_to(&self, mut rank: usize) -> Vec<Spin> {
        let mut spins = Vec::new();
        for layer in self.history.iter().rev() {
            spins.push(layer[rank].1);
            rank = layer[rank].0;
        }
        spins.reverse();
        spins
    }
}

struct BestChildren<'a> {
    board: &'a Packed,
    parent: usize,
    survey: &'a mut Survey,
}

impl Kernel for BestChildren<'_> {
    type Output = Vec<Child>;

    /// The pair counts come from the survey, without turning any square.
    #[inline(always)]
    fn run<V: Vector>(self) -> Vec<Child> {
        let Self { board, parent, survey } = self;
        survey.scan_prospects::<V>(board, Spin::NONE);
        let mut spins = Vec::new();
        for max_loss in -1..=MAX_LOSS {
            survey.list::<V>(board.size(), max_loss, &mut spins);
            if spins.len() >= CHILDREN_PER_BOARD {
                break;
            }
        }
        let mut children = Vec::with_capacity(spins.len());
        for spin in spins {
            let unmade = board.unmade() as i32 + i32::from(survey.loss(spin));
            let of_cuts = u32::from(survey.cuts.around(spin)) * u32::from(strain(spin.n));
            children.push(Child {
                unmade,
                strain: board.strain::<V>(Some(spin)) + of_cuts,
                parent,
                spin,
            });
        }
        if children.len() > CHILDREN_PER_BOARD {
            children.select_nth_unstable(CHILDREN_PER_BOARD);
        }
        children[..children.len().min(CHILDREN_PER_BOARD)].to_vec()
    }
}
