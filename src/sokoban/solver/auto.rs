//! Chooses the lanes for a method and races them.

use std::sync::Arc;

use super::bits::Words;
use super::board::Board;
use super::breadth::BreadthSearch;
use super::commons::Commons;
use super::feature::{Relay, STRATEGIES};
use super::grid::Grid;
use super::lane::{self, End, Entrant, Report};
use super::reverse::ReverseSearch;
use crate::search::{Budget, Method, Options, Stop};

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
    let reverse = |method| -> Result<Entrant, Stop> {
        Ok((Box::new(ReverseSearch::new(commons, method, budget)?), 1))
    };
    if options.method != Method::Auto {
        return Ok(vec![reverse(options.method)?]);
    } else if !commons.board.allows_study() {
        return Ok(vec![reverse(Method::Reverse).or_else(|_| reverse(Method::ReversePlain))?]);
    }
    commons.trails.plant(&commons.board);
    let mut lanes: Vec<Entrant> = Vec::new();
    for strategy in STRATEGIES {
        lanes.push((
            Box::new(Relay::new(Arc::clone(commons), strategy, options.seed)),
            strategy.share,
        ));
    }
    lanes.push((Box::new(BreadthSearch::new(Arc::clone(commons))), 2));
    Ok(lanes)
}
