//! Chooses the lanes for a method and races them.

use std::sync::Arc;

use super::bits::Words;
use super::board::Board;
use super::breadth::BreadthSearch;
use super::commons::Commons;
use super::feature::{Relay, STRATEGIES, Strategy};
use super::lane::{self, End, Entrant, Report, Share};
use super::reverse::ReverseSearch;
use crate::options::{Method, Options};
use crate::search::{Budget, Stop};

/// A level with no more floor than this has so few positions that searching beats planning.
const CRAMPED_FLOOR: usize = 90;
const BREADTH_SHARE: Share = Share { roomy: 1, cramped: 7 };

/// A search that a method may run.
#[derive(Clone, Copy)]
enum Member {
    Feature(Strategy),
    Breadth,
    Reverse(Method),
    GreedyReverse,
}

/// Runs the method's searches together and then, if that fills the memory, each alone.
///
/// No attempt depends on the limit until it meets it, so on one thread more memory never does
/// worse. Dropping one search to make room for the others would leave that to chance.
pub(super) fn run<W: Words>(
    board: &Arc<Board<W>>,
    options: &Options,
    budget: Budget<'_>,
    show: &(dyn Fn(Report) + Sync),
) -> End {
    let mut ends = attempts(board, options.method).into_iter().map(|members| {
        let commons = Arc::new(Commons::new(Arc::clone(board)));
        if board.allows_study() {
            commons.trails.plant(board);
        }
        let shared = Arc::clone(&commons);
        let lanes =
            members.into_iter().map(move |member| member.enter(&commons, options.seed, budget));
        lane::race(lanes, move || shared.bytes(), budget, show)
    });
    let is_final = |end: &End| !matches!(end, End::Stopped(Stop::Memory));
    ends.find(is_final).unwrap_or(Stop::Memory.into())
}

fn attempts<W: Words>(board: &Board<W>, method: Method) -> Vec<Vec<Member>> {
    let members: Vec<Member> = match (method, board.allows_study()) {
        (Method::Auto, true) => {
            STRATEGIES.map(Member::Feature).into_iter().chain([Member::Breadth]).collect()
        }
        // The plain method needs no table of distances, which may not fit.
        (Method::Auto, false) => {
            let methods = [Method::Reverse, Method::ReversePlain];
            return methods.map(|method| vec![Member::Reverse(method)]).into();
        }
        (Method::Reverse, true) if rayon::current_num_threads() > 1 => {
            vec![Member::Reverse(method), Member::GreedyReverse]
        }
        _ => return vec![vec![Member::Reverse(method)]],
    };
    let alone = members.iter().map(|&member| vec![member]);
    std::iter::once(members.clone()).chain(alone).collect()
}

impl Member {
    fn enter<W: Words>(
        self,
        commons: &Arc<Commons<W>>,
        seed: u64,
        budget: Budget<'_>,
    ) -> Result<Entrant, Stop> {
        let is_cramped = commons.board.grid.floor.len() <= CRAMPED_FLOOR;
        let share = |share: Share| if is_cramped { share.cramped } else { share.roomy };
        let reverse = |method| ReverseSearch::new(commons, method, budget);
        Ok(match self {
            Self::Feature(strategy) => {
                (Box::new(Relay::new(Arc::clone(commons), strategy, seed)), share(strategy.share))
            }
            Self::Breadth => {
                (Box::new(BreadthSearch::new(Arc::clone(commons))), share(BREADTH_SHARE))
            }
            Self::Reverse(method) => (Box::new(reverse(method)?), 1),
            Self::GreedyReverse => (Box::new(reverse(Method::Reverse)?.greedy()), 1),
        })
    }
}
