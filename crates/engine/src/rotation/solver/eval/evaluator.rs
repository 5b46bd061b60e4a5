//! Counts a board's features, and leaves the costs of its ops for the caller to read.

use super::borders::Borders;
use super::features::{Counts, Feature, Features};
use super::op_costs::OpCosts;
use super::op_features::OpEvaluator;
use super::parallel_couples::Partners;
use super::shape::{self, Regions};
use crate::rotation::solver::board::{Bitboard, PackedBoard, PackedOp, link};
use crate::rotation::solver::simd::{Kernel, LANES, Vector};

/// One thread's scratch space, for boards of one size.
pub struct Evaluator {
    /// The op costs of the board that was last evaluated.
    pub costs: OpCosts,
    borders: Borders,
    partners: Partners,
    regions: &'static Regions,
}

impl Evaluator {
    /// Turning the whole board changes nothing that matters, so that op is left out.
    pub fn new(size: usize, nlimit: usize) -> Box<Self> {
        let costs = OpCosts::new(nlimit.min(size - 1));
        let (borders, partners) = Default::default();
        Box::new(Self { costs, borders, partners, regions: Regions::of(size) })
    }

    /// All features of `board`, which the op `previous` led to.
    #[inline(always)]
    pub fn features<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) -> Features {
        V::call(Evaluation { evaluator: self, board, previous, is_full: true })
    }

    /// Only its [`mobility`](Features::mobility), which is quicker. It also lists the gaining ops.
    #[inline(always)]
    pub fn mobility<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) -> Features {
        V::call(Evaluation { evaluator: self, board, previous, is_full: false })
    }

    /// Describes the ops of `board`, which must be the one that was last evaluated.
    #[inline(always)]
    pub fn ops<'a, V: Vector>(
        &'a mut self,
        board: &'a PackedBoard,
        previous: PackedOp,
    ) -> OpEvaluator<'a> {
        self.borders.fill::<V>(board);
        let log_distance = board.log_distance::<V>(None);
        OpEvaluator { borders: &self.borders, board, costs: &self.costs, log_distance, previous }
    }
}

struct Evaluation<'a> {
    evaluator: &'a mut Evaluator,
    board: &'a PackedBoard,
    previous: PackedOp,
    is_full: bool,
}

impl Kernel for Evaluation<'_> {
    type Output = Features;

    #[inline(always)]
    fn run<V: Vector>(self) -> Features {
        let Self { evaluator, board, previous, is_full } = self;
        let Evaluator { costs, partners, regions, .. } = evaluator;
        let mut counts = Counts::ZERO;
        costs.loose = Bitboard::of::<V>(board, link::LOOSE);
        costs.cuts.fill::<V>(board);
        if is_full {
            partners.fill::<V>(board);
            counts.add(Feature::Unmade, board.unmade() as u32);
            counts.add(Feature::LogDistance, board.log_distance::<V>(None));
            for (index, block) in board.blocks().iter().enumerate() {
                let unused = (LANES * (index + 1)).saturating_sub(board.unmade());
                counts.add_spacing(block.load::<V>(), u32::MAX >> unused);
            }
            shape::count::<V>(board, &costs.loose, regions, &mut counts);
            partners.count_parallel::<V>(board, &mut counts);
        }
        costs.charge_cuts::<V>(board.size(), &mut counts);
        costs.gaining.clear();
        for block in board.blocks() {
            costs.credit_joins(block.load::<V>(), board.size(), previous, !is_full, &mut counts);
        }
        counts.finish()
    }
}
