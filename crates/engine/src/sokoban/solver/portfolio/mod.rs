//! Chooses the strategies for a method, and runs them side by side.

mod scheduler;

use std::sync::Arc;

use parking_lot::Mutex;

use self::scheduler::{WeightedStrategy, run_side_by_side};
use crate::options::Method;
use crate::search::{Budget, Stop};
use crate::sokoban::solver::bidirectional::BidirectionalSearch;
use crate::sokoban::solver::board::{Board, Grid, SingleBox, Way, Words};
use crate::sokoban::solver::fess::{ClosingIn, RestartingFess, VARIANTS, Variant};
use crate::sokoban::solver::reverse::ReverseSearch;
use crate::sokoban::solver::strategy::{End, LevelKind, Share, SharedTables, StrategyReport};

/// A level with no more floor than this has so few positions that searching beats planning.
const CRAMPED_FLOOR: usize = 80;
/// Plans pay where a box is at least this many pushes from its nearest goal, on average.
const APART_PUSHES: f64 = 2.5;
const BIDIRECTIONAL_SHARE: Share = Share { apart: 1, mixed: 1, cramped: 10 };
const CLOSING_IN_SHARE: Share = Share { apart: 7, mixed: 20, cramped: 12 };

/// A search that a method may run.
#[derive(Clone, Copy)]
enum StrategyKind {
    Fess(Variant),
    ClosingIn(Way),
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
    let level_kind = level_kind(&board.grid);
    let mut ends = attempts(board, method).into_iter().map(|kinds| {
        let shared = Arc::new(SharedTables::new(Arc::clone(board)));
        if board.allows_planning() {
            shared.meeting_table.add_roots(board);
        }
        let (measured, teacher, shown) =
            (Arc::clone(&shared), Arc::downgrade(&shared), Mutex::new(0));
        // It holds the tables weakly, so that they can be freed on another thread.
        let show = |mut report: StrategyReport| {
            let mut shown = shown.lock();
            report
                .new_deadlocks
                .extend(teacher.upgrade().iter().flat_map(|it| it.dead_groups(*shown)));
            *shown += report.new_deadlocks.len();
            show(report);
        };
        let enter = move |(kind, copy): (StrategyKind, u64)| {
            kind.enter(&shared, level_kind, seed.wrapping_add(copy << 32), budget)
        };
        let strategies = kinds.into_iter().map(enter);
        run_side_by_side(strategies, move || measured.bytes(), budget, &show)
    });
    let is_final = |end: &End| !matches!(end, End::Stopped(Stop::Memory));
    ends.find(is_final).unwrap_or(Stop::Memory.into())
}

/// The strategies of each attempt. Copies of one are numbered, and differ by their seeds.
fn attempts<W: Words>(board: &Board<W>, method: Method) -> Vec<Vec<(StrategyKind, u64)>> {
    use StrategyKind::{Bidirectional, ClosingIn, Fess, GreedyReverse, Reverse};
    let (threads, closing_in) =
        (rayon::current_num_threads(), [Way::Push, Way::Pull].map(ClosingIn));
    let (kinds, repeatable) = match (method, board.allows_planning()) {
        (Method::Auto, true) => {
            let kinds = [&VARIANTS.map(Fess)[..], &closing_in, &[Bidirectional]].concat();
            (kinds, [&closing_in[..], &[Fess(VARIANTS[0])]].concat())
        }
        // The plain method needs no table of distances, which may not fit.
        (Method::Auto, false) => {
            return [Method::Reverse, Method::ReversePlain].map(|it| vec![(Reverse(it), 0)]).into();
        }
        (Method::Reverse, true) if threads > 1 => {
            (vec![Reverse(method), GreedyReverse], Vec::new())
        }
        _ => return vec![vec![(Reverse(method), 0)]],
    };
    let originals = kinds.iter().map(|&kind| (kind, 0));
    let copies = repeatable.into_iter().cycle().zip(1..).take(threads.saturating_sub(kinds.len()));
    let together = originals.clone().chain(copies).collect();
    std::iter::once(together).chain(originals.map(|alone| vec![alone])).collect()
}

fn level_kind(grid: &Grid) -> LevelKind {
    if grid.floor.len() <= CRAMPED_FLOOR {
        return LevelKind::Cramped;
    }
    let distances = SingleBox::new(grid, &[]).distances(Way::Push, &grid.goals);
    let pushes: f64 = grid.boxes.iter().map(|&at| f64::from(distances[at as usize])).sum();
    if pushes >= APART_PUSHES * grid.boxes.len() as f64 {
        LevelKind::Apart
    } else {
        LevelKind::Mixed
    }
}

impl StrategyKind {
    fn enter<W: Words>(
        self,
        shared: &Arc<SharedTables<W>>,
        level_kind: LevelKind,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<WeightedStrategy, Stop> {
        let share = |share: Share| share.on(level_kind);
        let reverse = |method| ReverseSearch::new(shared, method, budget);
        Ok(match self {
            Self::Fess(variant) => (
                Box::new(RestartingFess::new(Arc::clone(shared), variant, seed)),
                share(variant.share),
            ),
            Self::ClosingIn(way) => {
                (Box::new(ClosingIn::new(Arc::clone(shared), way, seed)), share(CLOSING_IN_SHARE))
            }
            Self::Bidirectional => {
                (Box::new(BidirectionalSearch::new(Arc::clone(shared))), share(BIDIRECTIONAL_SHARE))
            }
            Self::Reverse(method) => (Box::new(reverse(method)?), 1),
            Self::GreedyReverse => (Box::new(reverse(Method::Reverse)?.greedy()), 1),
        })
    }
}
