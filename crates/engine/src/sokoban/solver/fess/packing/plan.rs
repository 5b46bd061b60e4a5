//! A packing plan: the squares that should hold boxes, stage by stage, parking included.

use crate::sokoban::solver::board::{Bitboard, Board, BoxReach, Sq, WALL, Way, Words};

#[derive(Clone, Debug)]
struct Stage<W> {
    /// The squares that hold boxes once this stage is reached.
    filled: Bitboard<W>,
    /// The squares that must be clear by then, as they are cut off from all that is left to fill.
    cut_off: Bitboard<W>,
    /// The squares that are cut off next. Boxes there should leave early.
    out_of_plan: Bitboard<W>,
}

/// A stage that one macro move might reach.
#[derive(Clone, Copy, Debug)]
struct NearStage {
    stage: usize,
    /// The square that still needs a box, or `WALL`.
    lacking: Sq,
    /// The box that still has to leave, or `WALL`.
    lingering: Sq,
}

/// The first stage is filled in any order; each later one adds or moves a box.
///
/// To see how far macro moves get, call [`look`](Self::look) for the position, [`lift`](Self::lift)
/// for each box and [`land`](Self::land) for each square.
#[derive(Clone, Debug)]
pub(crate) struct Plan<W> {
    stages: Vec<Stage<W>>,
    /// The stages that one move from the position might reach, latest first.
    near_stages: Vec<NearStage>,
    /// The near stages that a move of the lifted box might reach.
    options: Vec<NearStage>,
    /// The empty squares of the first stage, in the position and with the box lifted.
    gaps: [u32; 2],
    /// The other boxes, and how many of them are out of plan at some stage.
    rest: Bitboard<W>,
    out_of_plan: Option<(usize, u32)>,
}

impl<W: Words> Plan<W> {
    /// A plan for a search in this `way` to pass through each of `layouts`.
    pub fn new(board: &Board<W>, way: Way, layouts: &[Bitboard<W>]) -> Self {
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
                cut_off = &board.live - &BoxReach::new(board, &settled).of(way.opposite(), &wanted);
                cut_off -= filled;
                if !later.is_within(&cut_off) {
                    coming = later;
                }
                later = cut_off.clone();
            }
            let out_of_plan = (&coming | &cut_off) - filled;
            stages.push(Stage { filled: filled.clone(), cut_off, out_of_plan });
        }
        stages.reverse();
        let (near_stages, options) = Default::default();
        Self { stages, near_stages, options, gaps: [0; 2], rest: none, out_of_plan: None }
    }

    /// The number of boxes to bring or move, in all.
    pub fn len(&self) -> usize {
        self.stages[0].filled.count() + self.stages.len() - 1
    }

    /// Where the boxes end.
    pub fn last(&self) -> &Bitboard<W> {
        &self.stages[self.stages.len() - 1].filled
    }

    /// The squares that should hold boxes next, when so many are `unpacked`.
    pub fn next(&self, unpacked: u32) -> &Bitboard<W> {
        &self.stages[self.stages.len().saturating_sub(unpacked.max(1) as usize)].filled
    }

    pub fn look(&mut self, boxes: &Bitboard<W>) {
        let sole = |set: Bitboard<W>| {
            let mut squares = set.iter();
            let first = squares.next().unwrap_or(WALL);
            squares.next().is_none().then_some(first)
        };
        let near = |(stage, Stage { filled, cut_off, .. }): (usize, &Stage<W>)| {
            let (lacking, lingering) = (sole(filled - boxes)?, sole(cut_off & boxes)?);
            Some(NearStage { stage, lacking, lingering })
        };
        self.near_stages.clear();
        self.near_stages.extend(self.stages.iter().enumerate().skip(1).rev().filter_map(near));
        self.gaps[0] = (&self.stages[0].filled - boxes).count() as u32;
    }

    /// Takes the box on `from`, or none for `WALL`, which leaves `rest`.
    pub fn lift(&mut self, from: Sq, rest: &Bitboard<W>) {
        self.options.clear();
        for &near in &self.near_stages {
            let stage = &self.stages[near.stage];
            let is_missed = stage.filled.has(from);
            if ![WALL, from].contains(&near.lingering) || is_missed && near.lacking != WALL {
                continue;
            }
            let lacking = if is_missed { from } else { near.lacking };
            self.options.push(NearStage { lacking, ..near });
            if lacking == WALL && stage.cut_off.is_empty() {
                break;
            }
        }
        self.gaps[1] = self.gaps[0] + u32::from(self.stages[0].filled.has(from));
        self.rest.clone_from(rest);
        self.out_of_plan = None;
    }

    /// With the lifted box on `to`: the boxes yet to place, and those on out-of-plan squares.
    #[inline]
    pub fn land(&mut self, to: Sq) -> (u32, u32) {
        let is_met = |option: &&NearStage| {
            option.lacking == to
                || option.lacking == WALL && !self.stages[option.stage].cut_off.has(to)
        };
        let index = self.options.iter().find(is_met).map_or(0, |option| option.stage);
        let stage = &self.stages[index];
        let out_of_plan = match self.out_of_plan {
            Some((counted, out_of_plan)) if counted == index => out_of_plan,
            _ => (&self.rest & &stage.out_of_plan).count() as u32,
        };
        self.out_of_plan = Some((index, out_of_plan));
        let gaps = if index == 0 { self.gaps[1] - u32::from(stage.filled.has(to)) } else { 0 };
        let unpacked = (self.stages.len() - 1 - index) as u32 + gaps;
        (unpacked, out_of_plan + u32::from(stage.out_of_plan.has(to)))
    }
}
