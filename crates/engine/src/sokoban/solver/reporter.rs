//! Makes one account of a search out of the reports of its strategies.

use std::time::Duration;

use parking_lot::Mutex;

use super::board::{Grid, Sq};
use super::strategy::StrategyReport;
use crate::outcome::{Find, Footprint, Observer};
use crate::search::Budget;
use crate::sokoban::{Direction, Position, Square};

const FOOTPRINT_EVERY: Duration = Duration::from_millis(100);

pub(super) struct Reporter<'a> {
    grid: &'a Grid,
    start: &'a Position,
    budget: Budget<'a>,
    observer: Observer<'a, Position, Direction>,
    totals: Mutex<Totals>,
}

#[derive(Default)]
struct Totals {
    /// How far the farthest report got.
    record: Option<(usize, usize)>,
    /// For each square, how many of the sampled states had a box there.
    visits: Vec<u32>,
    new_deadlocks: Vec<Vec<Sq>>,
    next_footprint: Duration,
}

impl<'a> Reporter<'a> {
    pub fn new(
        grid: &'a Grid,
        start: &'a Position,
        budget: Budget<'a>,
        observer: Observer<'a, Position, Direction>,
    ) -> Self {
        Self { grid, start, budget, observer, totals: Mutex::default() }
    }

    /// The headline and the board change only when a report gets farther than all before it, so that
    /// they do not flicker between strategies.
    pub fn show(&self, report: StrategyReport, new_deadlocks: Vec<Vec<Sq>>) {
        let (monitor, mut totals) = (self.budget.monitor, self.totals.lock());
        if Some(report.reach()) > totals.record {
            totals.record = Some(report.reach());
            monitor.set_activity(report.activity);
            monitor.set_headline(report.figures[0]);
            let position = self.grid.position(self.start, &report.boxes, report.player);
            (self.observer)(Find::Position(position));
        }
        monitor.report(report.name, report.figures);

        totals.visits.resize(self.grid.len(), 0);
        for square in report.sampled_boxes.into_iter().chain(report.boxes) {
            totals.visits[square as usize] += 1;
        }
        totals.new_deadlocks.extend(new_deadlocks);
        if self.budget.elapsed() >= totals.next_footprint {
            totals.next_footprint = self.budget.elapsed() + FOOTPRINT_EVERY;
            (self.observer)(Find::Footprint(self.footprint(&mut totals)));
        }
    }

    fn footprint(&self, totals: &mut Totals) -> Footprint {
        let cell = |square: Sq| {
            let Square { x, y } = self.grid.square(square);
            (x, y)
        };
        let visited = (0..).zip(&totals.visits).filter(|&(_, &count)| count > 0);
        let deadlocks = totals.new_deadlocks.drain(..);
        Footprint {
            heat: visited.map(|(square, &count)| (cell(square), count)).collect(),
            new_deadlocks: deadlocks.map(|boxes| boxes.into_iter().map(cell).collect()).collect(),
        }
    }
}
