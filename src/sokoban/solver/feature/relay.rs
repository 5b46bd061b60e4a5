//! One strategy as a lane: work out where to aim, search, and start again with more time and
//! other tie-breaks. A search that goes wrong early rarely recovers, so fresh starts pay.

use std::sync::Arc;

use super::census::Census;
use super::compass::{Bearing, Compass};
use super::guide::{Guide, Style};
use super::hauls::Candidate;
use super::plan::Plan;
use super::planner::Planner;
use super::scramble;
use super::search::FeatureSearch;
use super::strategy::{Aim, SCOUTING, Strategy};
use super::tree::Move;
use crate::search::{Budget, Figure};
use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::commons::Commons;
use crate::sokoban::solver::grid::Way;
use crate::sokoban::solver::lane::{End, Lane, Report, TURN};

/// The work that the first round's search may do. Planning or scouting gets half as much.
const FIRST_ROUND: f64 = 1e8;
const GROWTH: f64 = 1.5;
/// A single step may list a haul from each box to each square, rate it, and store it in the tree.
/// The tables of distances and of the plan grow in the same way.
const BYTES_PER_HAUL: usize = size_of::<Candidate>() + 2 * size_of::<Move>() + 4;
/// The marks, costs and districts that a search keeps for each square.
const BYTES_PER_SQUARE: usize = 48;

enum Leg<W> {
    Resting,
    Planning(Box<Planner<W>>),
    Scouting(Box<FeatureSearch<W>>),
    Searching(Box<FeatureSearch<W>>),
}

pub(crate) struct Relay<W> {
    commons: Arc<Commons<W>>,
    strategy: Strategy,
    seed: u64,
    round: u32,
    leg: Leg<W>,
    /// The work left for this leg.
    allowance: u64,
}

impl<W: Words> Relay<W> {
    pub fn new(commons: Arc<Commons<W>>, strategy: Strategy, seed: u64) -> Self {
        Self { commons, strategy, seed, round: 0, leg: Leg::Resting, allowance: 0 }
    }

    fn next_leg(&mut self, budget: Budget<'_>) -> Result<Leg<W>, End> {
        let Strategy { way, aim, style, .. } = self.strategy;
        let targets = |way| vec![self.commons.board.targets(way).clone()];
        let work = FIRST_ROUND * GROWTH.powf(f64::from(self.round));
        self.allowance = (work / 2.0) as u64;
        let layouts = match (&self.leg, aim) {
            (Leg::Resting, Aim::Plan(sink)) => {
                let planner = Planner::new(Arc::clone(&self.commons), way, sink, self.salt());
                return Ok(Leg::Planning(Box::new(planner)));
            }
            (Leg::Resting, Aim::Scout) => {
                let back = way.opposite();
                return self.search(back, SCOUTING, &targets(back), budget).map(Leg::Scouting);
            }
            (Leg::Resting, Aim::Targets) => targets(way),
            (Leg::Planning(planner), _) => planner.layouts(),
            (Leg::Scouting(scout), _) => {
                scout.best().map_or(targets(way), |(_, best)| vec![best.boxes])
            }
            (Leg::Searching(_), _) => {
                self.round += 1;
                self.allowance = 0;
                return Ok(Leg::Resting);
            }
        };
        // With no aim to revise, a fresh start would only repeat the search.
        self.allowance = if aim == Aim::Targets { u64::MAX } else { work as u64 };
        self.search(way, style, &layouts, budget).map(Leg::Searching)
    }

    fn search(
        &self,
        way: Way,
        style: Style,
        layouts: &[Bits<W>],
        budget: Budget<'_>,
    ) -> Result<Box<FeatureSearch<W>>, End> {
        let board = &self.commons.board;
        let is_shuffled = self.round % 2 == 1 && style.bearing != Bearing::Matched;
        let bearing = if is_shuffled { Bearing::Random } else { style.bearing };
        let plan = Plan::new(board, way, layouts);
        let compass = Compass::new(board, way, bearing, plan.last(), self.salt(), budget)?;
        let hotspots = style.hotspots.then(|| self.commons.hotspots(way)).flatten();
        let likenesses = self.strategy.likenesses;
        let likeness =
            likenesses[self.round as usize % likenesses.len()].filter(|_| way == self.strategy.way);
        let census = likeness.map(|likeness| Census::new(board, likeness, self.salt()));
        let guide = Guide::new(Arc::clone(board), way, style, plan, compass, hotspots);
        Ok(Box::new(FeatureSearch::new(Arc::clone(&self.commons), way, guide, census)))
    }

    /// Zero, which stands for no shuffling, in the first round of the default seed.
    fn salt(&self) -> u64 {
        let first = (self.seed, self.round) == (0, 0);
        if first { 0 } else { scramble(scramble(self.seed) ^ u64::from(self.round)) }
    }
}

impl<W: Words> Lane for Relay<W> {
    fn advance(&mut self, budget: Budget<'_>) -> Result<u64, End> {
        let mut done = 0;
        while done < TURN {
            let work = match &mut self.leg {
                Leg::Planning(planner) if self.allowance > 0 && !planner.is_finished() => {
                    planner.step()
                }
                Leg::Scouting(search) | Leg::Searching(search) if self.allowance > 0 => {
                    search.advance((TURN - done).min(self.allowance), budget)?
                }
                _ => {
                    budget.check()?;
                    self.leg = self.next_leg(budget)?;
                    done += 50
                        * self.commons.board.grid.boxes.len() as u64
                        * self.commons.board.flood_work();
                    continue;
                }
            };
            self.allowance = self.allowance.saturating_sub(work);
            done += work;
        }
        Ok(done)
    }

    fn bytes(&self) -> usize {
        let board = &self.commons.board;
        let working_space = board.grid.boxes.len() * board.live.count() * BYTES_PER_HAUL
            + board.grid.len() * BYTES_PER_SQUARE;
        working_space
            + match &self.leg {
                Leg::Resting => 0,
                Leg::Planning(planner) => planner.bytes(),
                Leg::Scouting(search) | Leg::Searching(search) => search.bytes(),
            }
    }

    fn report(&self) -> Option<Report> {
        let Leg::Searching(search) = &self.leg else { return None };
        let (features, best) = search.best()?;
        let steps = search.guide.plan.len();
        let figures = vec![
            Figure::out_of("boxes packed", steps - features.unpacked as usize, steps),
            Figure::new("corrals", features.regions as usize - 1),
            Figure::new("blocked passages", features.loops as usize),
            Figure::new("boxes in the way", (features.hotspots + features.doomed) as usize),
            Figure::new("round", self.round as usize + 1),
        ];
        let (boxes, player) = (best.boxes.iter().collect(), best.player());
        Some(Report { name: self.strategy.name, figures, boxes, player })
    }
}
