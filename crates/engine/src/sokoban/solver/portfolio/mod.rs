//! Chooses the strategies for a method, and runs them side by side.

mod scheduler;

use std::sync::Arc;

use parking_lot::Mutex;

use self::scheduler::{WeightedStrategy, run_side_by_side};
use crate::options::Method;
use crate::search::{Budget, Stop, drop_in_background};
use crate::sokoban::solver::bidirectional::BidirectionalSearch;
use crate::sokoban::solver::board::{Board, Grid, Way, Words, target_distances};
use crate::sokoban::solver::fess::{ClosingIn, RestartingFess, VARIANTS, Variant};
use crate::sokoban::solver::packer::Packer;
use crate::sokoban::solver::reporter::Reporter;
use crate::sokoban::solver::reverse::ReverseSearch;
use crate::sokoban::solver::strategy::{End, Share, SharedTables, StrategyReport};

/// A level with no more floor than this has so few positions that searching beats planning.
const CRAMPED_FLOOR: usize = 80;
/// A level is nearly packed if this part of its boxes starts on goals.
const PACKED_PART: f64 = 0.7;
/// Plans pay where a box is at least this many pushes from its nearest goal, on average.
const APART_PUSHES: f64 = 2.5;
const BIDIRECTIONAL_SHARE: Share = Share { apart: 2, mixed: 6, packed: 24, cramped: 14 };
const CLOSING_IN_SHARE: Share = Share { apart: 6, mixed: 14, packed: 10, cramped: 12 };

/// A search that a method may run.
#[derive(Clone, Copy)]
enum StrategyKind {
    Fess(Variant),
    ClosingIn(Way),
    Bidirectional,
    Reverse(Method),
    GreedyReverse,
}

/// Runs the method's searches together and then, if that fills the memory, each alone. Before them
/// `auto` runs the packer, which is done before they would be set up.
///
/// No attempt depends on the limit until it meets it, so on one thread more memory never does
/// worse. Dropping one search to make room for the others would leave that to chance.
pub(super) fn run<W: Words>(
    board: &Arc<Board<W>>,
    method: Method,
    seed: u64,
    budget: Budget<'_>,
    reporter: &Reporter<'_>,
) -> End {
    if method == Method::Auto {
        let packer: WeightedStrategy = (Box::new(Packer::new(Arc::clone(board))), 1);
        let show = |report: StrategyReport| reporter.show(report, Vec::new());
        match run_side_by_side(std::iter::once(Ok(packer)), || 0, budget, &show) {
            End::Stopped(Stop::Memory) | End::GaveUp => {}
            end => return end,
        }
    }
    let share = share_on(&board.grid);
    for kinds in attempts(board, method) {
        let shared = Arc::new(SharedTables::new(Arc::clone(board)));
        if board.allows_planning() {
            shared.meeting_table.add_roots(board);
        }
        let shown_deadlocks = Mutex::new(0);
        let show = |report: StrategyReport| {
            let mut shown = shown_deadlocks.lock();
            let new_deadlocks = shared.dead_groups(*shown);
            *shown += new_deadlocks.len();
            reporter.show(report, new_deadlocks);
        };
        let strategies = kinds
            .into_iter()
            .map(|(kind, copy)| kind.build(&shared, share, seed.wrapping_add(copy << 32), budget));
        match run_side_by_side(strategies, || shared.bytes(), budget, &show) {
            End::Stopped(Stop::Memory) | End::GaveUp => {}
            End::Stopped(Stop::Cancelled) => {
                drop_in_background(shared);
                return Stop::Cancelled.into();
            }
            end => return end,
        }
    }
    Stop::Memory.into()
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

/// Picks from each [`Share`] the part for this kind of level.
fn share_on(grid: &Grid) -> fn(Share) -> u64 {
    if grid.floor.len() <= CRAMPED_FLOOR {
        return |share| share.cramped;
    }
    let distances = target_distances(grid, Way::Push);
    let on_goals = grid.boxes.iter().filter(|&&at| distances[at as usize] == 0).count();
    if on_goals as f64 >= PACKED_PART * grid.boxes.len() as f64 {
        return |share| share.packed;
    }
    let pushes: f64 = grid.boxes.iter().map(|&at| f64::from(distances[at as usize])).sum();
    let is_apart = pushes >= APART_PUSHES * grid.boxes.len() as f64;
    if is_apart { |share| share.apart } else { |share| share.mixed }
}

impl StrategyKind {
    fn build<W: Words>(
        self,
        shared: &Arc<SharedTables<W>>,
        share: fn(Share) -> u64,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<WeightedStrategy, Stop> {
        let reverse = |method| ReverseSearch::new(shared, method, budget);
        let tables = Arc::clone(shared);
        Ok(match self {
            Self::Fess(variant) => {
                (Box::new(RestartingFess::new(tables, variant, seed)), share(variant.share))
            }
            Self::ClosingIn(way) => {
                (Box::new(ClosingIn::new(tables, way, seed)), share(CLOSING_IN_SHARE))
            }
            Self::Bidirectional => {
                (Box::new(BidirectionalSearch::new(tables)), share(BIDIRECTIONAL_SHARE))
            }
            Self::Reverse(method) => (Box::new(reverse(method)?), 1),
            Self::GreedyReverse => (Box::new(reverse(Method::Reverse)?.greedy()), 1),
        })
    }
}
