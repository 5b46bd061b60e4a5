//! Counts a board's features, and leaves the costs of its ops for the caller to read.

use super::borders::Borders;
use super::features::{Feature, Features};
use super::joins::Joins;
use super::op_costs::OpCosts;
use super::op_features::OpEvaluator;
use super::parallel_couples::Partners;
use super::shape::{self, Regions};
use super::spread::Spread;
use crate::rotation::solver::board::{Cells, CleanSquares, PackedBoard, PackedOp};
use crate::rotation::solver::simd::{Kernel, LANES, Vector};

/// One thread's scratch space, for boards of one size.
pub struct Evaluator {
    /// The op costs of the board that was last asked about.
    pub costs: OpCosts,
    borders: Borders,
    pub partners: Partners,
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
        let joins = self.joins::<V>(board, previous);
        self.features_with::<V>(board, joins)
    }

    /// Only what the next op can join. The policy foresees this least of all.
    #[inline(always)]
    pub fn joins<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) -> Joins {
        self.find_costs::<V>(board, previous);
        self.costs.joins::<V>()
    }

    /// Fills [`costs`](Self::costs) for `board`, which the op `previous` led to.
    #[inline(always)]
    pub fn find_costs<V: Vector>(&mut self, board: &PackedBoard, previous: PackedOp) {
        V::call(FindCosts { costs: &mut self.costs, board, previous });
    }

    /// All features of a board whose `joins` are known.
    #[inline(always)]
    pub fn features_with<V: Vector>(&mut self, board: &PackedBoard, joins: Joins) -> Features {
        V::call(CountOthers { evaluator: self, board, joins })
    }

    /// Describes the ops of `board`, which must be the one whose costs were last found.
    #[inline(always)]
    pub fn ops<'a, V: Vector>(
        &'a mut self,
        board: &'a PackedBoard,
        cells: &Cells,
        previous: PackedOp,
        score: &Features,
    ) -> OpEvaluator<'a> {
        self.borders.fill::<V>(board, cells);
        OpEvaluator::new::<V>(board, previous, &self.costs, &self.borders, score)
    }
}

struct FindCosts<'a> {
    costs: &'a mut OpCosts,
    board: &'a PackedBoard,
    previous: PackedOp,
}

impl Kernel for FindCosts<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self) {
        self.costs.fill::<V>(self.board, self.previous);
    }
}

struct CountOthers<'a> {
    evaluator: &'a mut Evaluator,
    board: &'a PackedBoard,
    joins: Joins,
}

impl Kernel for CountOthers<'_> {
    type Output = Features;

    #[inline(always)]
    fn run<V: Vector>(self) -> Features {
        let Self { evaluator: Evaluator { partners, regions, .. }, board, joins } = self;
        let (mut counts, cells) = (joins.counts(), board.cells::<V>());
        counts.add(Feature::Unmade, board.unmade() as u32);
        counts.add(Feature::LogDistance, board.log_distance::<V>(None));
        for (index, block) in board.blocks().iter().enumerate() {
            let unused = (LANES * (index + 1)).saturating_sub(board.unmade());
            counts.add_spacing(block.load::<V>(), u32::MAX >> unused);
        }
        Spread::of::<V>(board).count(board.size(), &mut counts);
        shape::count::<V>(board.size(), &cells, regions, &mut counts);
        counts.add_clean_squares(CleanSquares::<V>::new(&cells, board.size()).count());
        let [parallel, turned] = partners.count_parallel::<V>(board, &cells.loose);
        counts.add(Feature::Parallel, parallel);
        counts.add(Feature::TurnedParallel, turned);
        counts.finish()
    }
}
