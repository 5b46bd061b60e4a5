//! Chooses the strategies for a method, and runs them side by side.

mod scheduler;

use std::sync::Arc;

use self::scheduler::{WeightedStrategy, run_side_by_side};
use crate::options::Method;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::bidirectional::BidirectionalSearch;
use crate::sokoban::solver::board::{Board, Words};
use crate::sokoban::solver::fess::{RestartingFess, VARIANTS, Variant};
use crate::sokoban::solver::reverse::ReverseSearch;
use crate::sokoban::solver::strategy::{End, Share, SharedTables, StrategyReport};

/// A level with no more floor than this has so few positions that searching beats planning.
const CRAMPED_FLOOR: usize = 90;
const BIDIRECTIONAL_SHARE: Share = Share { roomy: 1, cramped: 7 };

/// A search that a method may run.
#[derive(Clone, Copy)]
enum StrategyKind {
    Fess(Variant),
    Bidirectional,
    Reverse(Method),
    GreedyReverse,
}

/// Runs the method's searches together and then, if that fills the memory, each alone.
///
/// No attempt depends on the limit until it meets it, so on one thread more memory never does
/// worse. Dropping one search to make room for the others would leave that to chance.
pub(super) fn run<W: Words>(
    board: &Arc<Board<W>>,
    method: Method,
    seed: u64,
    budget: Budget<'_>,
    show: &(dyn Fn(StrategyReport) + Sync),
) -> End {
    let mut ends = attempts(board, method).into_iter().map(|kinds| {
        let shared = Arc::new(SharedTables::new(Arc::clone(board)));
        if board.allows_planning() {
            shared.meeting_table.add_roots(board);
        }
        let measured = Arc::clone(&shared);
        let strategies = kinds.into_iter().map(move |kind| kind.enter(&shared, seed, budget));
        run_side_by_side(strategies, move || measured.bytes(), budget, show)
    });
    let is_final = |end: &End| !matches!(end, End::Stopped(Stop::Memory));
    ends.find(is_final).unwrap_or(Stop::Memory.into())
}

fn attempts<W: Words>(board: &Board<W>, method: Method) -> Vec<Vec<StrategyKind>> {
    let kinds: Vec<StrategyKind> = match (method, board.allows_planning()) {
        (Method::Auto, true) => VARIANTS
            .map(StrategyKind::Fess)
            .into_iter()
            .chain([StrategyKind::Bidirectional])
            .collect(),
        // The plain method needs no table of distances, which may not fit.
        (Method::Auto, false) => {
            let methods = [Method::Reverse, Method::ReversePlain];
            return methods.map(|method| vec![StrategyKind::Reverse(method)]).into();
        }
        (Method::Reverse, true) if rayon::current_num_threads() > 1 => {
            vec![StrategyKind::Reverse(method), StrategyKind::GreedyReverse]
        }
        _ => return vec![vec![StrategyKind::Reverse(method)]],
    };
    let alone = kinds.iter().map(|&kind| vec![kind]);
    std::iter::once(kinds.clone()).chain(alone).collect()
}

impl StrategyKind {
    fn enter<W: Words>(
        self,
        shared: &Arc<SharedTables<W>>,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<WeightedStrategy, Stop> {
        let is_cramped = shared.board.grid.floor.len() <= CRAMPED_FLOOR;
        let share = |share: Share| if is_cramped { share.cramped } else { share.roomy };
        let reverse = |method| ReverseSearch::new(shared, method, budget);
        Ok(match self {
            Self::Fess(variant) => (
                Box::new(RestartingFess::new(Arc::clone(shared), variant, seed)),
                share(variant.share),
            ),
            Self::Bidirectional => {
                (Box::new(BidirectionalSearch::new(Arc::clone(shared))), share(BIDIRECTIONAL_SHARE))
            }
            Self::Reverse(method) => (Box::new(reverse(method)?), 1),
            Self::GreedyReverse => (Box::new(reverse(Method::Reverse)?.greedy()), 1),
        })
    }
}
