//! Chooses the lanes for a method and races them.

use std::sync::Arc;

use super::bits::Words;
use super::board::Board;
use super::breadth::BreadthSearch;
use super::commons::Commons;
use super::feature::{Relay, STRATEGIES};
use super::grid::Grid;
use super::lane::{self, End, Entrant, Report, Share};
use super::reverse::ReverseSearch;
use crate::search::{Budget, Method, Options, Stop};

/// A level with no more floor than this has so few positions that searching beats planning.
const CRAMPED_FLOOR: usize = 90;
const BREADTH_SHARE: Share = Share { roomy: 1, cramped: 7 };

pub(super) fn run<W: Words>(
    grid: &Grid,
    options: &Options,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) -> End {
    let commons =
        Arc::new(Commons::new(Arc::new(Board::<W>::new(grid.clone())), budget.free_memory()));
    let lanes = lanes(&commons, options, budget);
    lanes.map_or_else(End::from, |lanes| lane::race(lanes, move || commons.bytes(), budget, show))
}

fn lanes<W: Words>(
    commons: &Arc<Commons<W>>,
    options: &Options,
    budget: Budget<'_>,
) -> Result<Vec<Entrant>, Stop> {
    let board = &commons.board;
    let reverse = |method| -> Result<Vec<Entrant>, Stop> {
        let search = || ReverseSearch::new(commons, method, budget);
        let mut lanes: Vec<Entrant> = vec![(Box::new(search()?), 1)];
        if method == Method::Reverse && rayon::current_num_threads() > 1 && board.allows_study() {
            lanes.push((Box::new(search()?.greedy()), 1));
        }
        Ok(lanes)
    };
    if options.method != Method::Auto {
        return reverse(options.method);
    } else if !board.allows_study() {
        // The plain method needs no table of distances, which may not fit.
        return reverse(Method::Reverse).or_else(|_| reverse(Method::ReversePlain));
    }
    commons.trails.plant(board);
    let share = |share: Share| {
        if board.grid.floor.len() <= CRAMPED_FLOOR { share.cramped } else { share.roomy }
    };
    let mut lanes: Vec<Entrant> = Vec::new();
    for strategy in STRATEGIES {
        let relay = Relay::new(Arc::clone(commons), strategy, options.seed);
        lanes.push((Box::new(relay), share(strategy.share)));
    }
    lanes.push((Box::new(BreadthSearch::new(Arc::clone(commons))), share(BREADTH_SHARE)));
    Ok(lanes)
}
