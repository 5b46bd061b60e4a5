//! A packing plan: the squares that should hold boxes, stage by stage, parking included.

use crate::sokoban::solver::bits::{Bits, Words};
use crate::sokoban::solver::board::Board;
use crate::sokoban::solver::grid::{Sq, WALL, Way};
use crate::sokoban::solver::range::Ranges;

#[derive(Clone, Debug)]
struct Stage<W> {
    /// The squares that hold boxes once this stage is reached.
    filled: Bits<W>,
    /// The squares that must be clear by then, as they are cut off from all that is left to fill.
    cut_off: Bits<W>,
    /// The squares that are cut off next. Boxes there should leave early.
    doomed: Bits<W>,
}

/// A stage that one haul might reach.
#[derive(Clone, Copy, Debug)]
struct Prospect {
    stage: usize,
    /// The square that still needs a box, or `WALL`.
    lacking: Sq,
    /// The box that still has to leave, or `WALL`.
    lingering: Sq,
}

/// The first stage is filled in any order; each later one adds or moves a box.
///
/// To see how far hauls get, call [`look`](Self::look) for the position, [`lift`](Self::lift) for
/// each box and [`land`](Self::land) for each square.
#[derive(Clone, Debug)]
pub(super) struct Plan<W> {
    stages: Vec<Stage<W>>,
    /// For the position, latest stage first.
    prospects: Vec<Prospect>,
    /// Those that are left for the lifted box.
    options: Vec<Prospect>,
    /// The empty squares of the first stage, in the position and with the box lifted.
    gaps: [u32; 2],
    /// The other boxes, and how many of them are doomed at some stage.
    rest: Bits<W>,
    doomed: Option<(usize, u32)>,
}

impl<W: Words> Plan<W> {
    /// A plan for a search in this `way` to pass through each of `layouts`.
    pub fn new(board: &Board<W>, way: Way, layouts: &[Bits<W>]) -> Self {
        let none = board.set([]);
        let mut stages: Vec<Stage<W>> = Vec::new();
        // Going back in time: the boxes that stay to the end, and the squares still to be filled.
        let (mut settled, mut wanted) = (board.floor.clone(), none.clone());
        let (mut later, mut coming) = (none.clone(), none.clone());
        for filled in layouts.iter().rev() {
            settled &= filled;
            let mut cut_off = none.clone();
            if let Some(next) = stages.last() {
                wanted |= &(&next.filled - filled);
                cut_off = &board.live - &Ranges::new(board, &settled).of(way.opposite(), &wanted);
                cut_off -= filled;
                if !later.is_within(&cut_off) {
                    coming = later;
                }
                later = cut_off.clone();
            }
            let doomed = (&coming | &cut_off) - filled;
            stages.push(Stage { filled: filled.clone(), cut_off, doomed });
        }
        stages.reverse();
        let (prospects, options) = Default::default();
        Self { stages, prospects, options, gaps: [0; 2], rest: none, doomed: None }
    }

    /// The number of boxes to bring or move, in all.
    pub fn len(&self) -> usize {
        self.stages[0].filled.count() + self.stages.len() - 1
    }

    /// Where the boxes end.
    pub fn last(&self) -> &Bits<W> {
        &self.stages[self.stages.len() - 1].filled
    }

    pub fn look(&mut self, boxes: &Bits<W>) {
        let sole = |set: Bits<W>| {
            let mut squares = set.iter();
            let first = squares.next().unwrap_or(WALL);
            squares.next().is_none().then_some(first)
        };
        let prospect = |(stage, Stage { filled, cut_off, .. }): (usize, &Stage<W>)| {
            Some(Prospect {
                stage,
                lacking: sole(filled - boxes)?,
                lingering: sole(cut_off & boxes)?,
            })
        };
        self.prospects.clear();
        self.prospects.extend(self.stages.iter().enumerate().skip(1).rev().filter_map(prospect));
        self.gaps[0] = (&self.stages[0].filled - boxes).count() as u32;
    }

    /// Takes the box on `from`, or none for `WALL`, which leaves `rest`.
    pub fn lift(&mut self, from: Sq, rest: &Bits<W>) {
        self.options.clear();
        for &prospect in &self.prospects {
            let stage = &self.stages[prospect.stage];
            let is_missed = stage.filled.has(from);
            if ![WALL, from].contains(&prospect.lingering) || is_missed && prospect.lacking != WALL
            {
                continue;
            }
            let lacking = if is_missed { from } else { prospect.lacking };
            self.options.push(Prospect { lacking, ..prospect });
            if lacking == WALL && stage.cut_off.is_empty() {
                break;
            }
        }
        self.gaps[1] = self.gaps[0] + u32::from(self.stages[0].filled.has(from));
        self.rest.clone_from(rest);
        self.doomed = None;
    }

    /// With the lifted box on `to`: the boxes yet to place, and those on doomed squares.
    #[inline]
    pub fn land(&mut self, to: Sq) -> (u32, u32) {
        let is_met = |option: &&Prospect| {
            option.lacking == to
                || option.lacking == WALL && !self.stages[option.stage].cut_off.has(to)
        };
        let index = self.options.iter().find(is_met).map_or(0, |option| option.stage);
        let stage = &self.stages[index];
        let doomed = match self.doomed {
            Some((counted, doomed)) if counted == index => doomed,
            _ => self.doomed.insert((index, (&self.rest & &stage.doomed).count() as u32)).1,
        };
        let gaps = if index == 0 { self.gaps[1] - u32::from(stage.filled.has(to)) } else { 0 };
        ((self.stages.len() - 1 - index) as u32 + gaps, doomed + u32::from(stage.doomed.has(to)))
    }
}
