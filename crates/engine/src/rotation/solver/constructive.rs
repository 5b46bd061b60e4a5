//! The `quick` method, and the safety net of the others: it completes any board.
//!
//! It fills strips two cells thick, along the top and the left in turn, until two rows of four are
//! left, and searches those. The finished cells always form a staircase in the top-left corner, so
//! a square spares them exactly when its own top-left cell is unfinished.

use std::collections::{HashSet, VecDeque};

use super::board::{Cell, distance};
use crate::rotation::{Board, Op};
use crate::search::ancestors;

/// Ops of side at most `nlimit`, which must be 2 or more, that solve `board`.
pub fn construct(board: &Board, nlimit: usize) -> Vec<Op> {
    let size = board.size();
    let mut builder = Builder {
        size,
        couples: board.couples(),
        nlimit,
        finished: vec![false; size * size],
        ops: Vec::new(),
    };
    for corner in (0..size - 2).step_by(2) {
        if builder.couples.iter().all(|&[a, b]| distance(a, b) == 1) {
            return builder.ops;
        }
        builder.fill_strip(Strip { upright: false, start: corner, depth: corner });
        if corner + 4 < size {
            builder.fill_strip(Strip { upright: true, start: corner + 2, depth: corner });
        }
    }
    builder.search_last_cells();
    builder.ops
}

/// Two rows, or two columns if `upright`, from `start` to the far edge of the board.
#[derive(Clone, Copy)]
struct Strip {
    upright: bool,
    start: usize,
    /// The first of the two rows or columns.
    depth: usize,
}

impl Strip {
    fn cell(self, along: usize, across: usize) -> Cell {
        if self.upright { (self.depth + across, along) } else { (along, self.depth + across) }
    }
}

struct Builder {
    size: usize,
    /// Where the two cells of each value are now.
    couples: Vec<[Cell; 2]>,
    nlimit: usize,
    finished: Vec<bool>,
    ops: Vec<Op>,
}

impl Builder {
    fn fill_strip(&mut self, strip: Strip) {
        let last = self.size - 2;
        for along in strip.start..last {
            self.finish(strip.cell(along, 0));
            self.fetch_partner(strip.cell(along, 0), strip.cell(along, 1));
            self.finish(strip.cell(along, 1));
        }
        // No square could reach the very last line alone, so the last two pairs lie along the
        // strip: each is made across it and then turned into place.
        for across in 0..2 {
            let (first, second) = (strip.cell(last, across), strip.cell(last + 1, across));
            self.finish(first);
            if self.partner(first) != second {
                self.fetch_partner(first, strip.cell(last, across + 1));
                for _ in 0..if strip.upright { 3 } else { 1 } {
                    self.play(Op::new(first.0, first.1, 2));
                }
            }
            self.finish(second);
        }
    }

    fn finish(&mut self, (x, y): Cell) {
        self.finished[y * self.size + x] = true;
    }

    fn couple_at(&self, cell: Cell) -> usize {
        let index = self.couples.iter().position(|couple| couple.contains(&cell));
        index.expect("every cell has a value")
    }

    fn partner(&self, cell: Cell) -> Cell {
        let [first, second] = self.couples[self.couple_at(cell)];
        if first == cell { second } else { first }
    }

    /// Brings the partner of `anchor` to `target` by a shortest route that spares finished cells.
    fn fetch_partner(&mut self, anchor: Cell, target: Cell) {
        let start = self.partner(anchor);
        if start != target {
            self.route(start, target).into_iter().for_each(|op| self.play(op));
        }
    }

    fn route(&self, start: Cell, target: Cell) -> Vec<Op> {
        let cells = (0..self.size).flat_map(|y| (0..self.size).map(move |x| (x, y)));
        let mut unreached: Vec<Cell> =
            cells.filter(|&cell| cell != start && !self.is_finished(cell)).collect();
        // Each cell reached, in order, with the index of its parent.
        let mut reached = vec![(start, 0)];
        let (mut expanded, mut tested) = (0, 0);
        loop {
            // Testing a cell as soon as it is reached saves expanding a whole level of the search.
            for index in tested..reached.len() {
                if self.carrying(reached[index].0, target).is_some() {
                    let mut way = vec![target];
                    way.extend(ancestors(index, |at| reached[at].1).map(|at| reached[at].0));
                    let steps = way.windows(2).rev();
                    return steps.filter_map(|step| self.carrying(step[1], step[0])).collect();
                }
            }
            tested = reached.len();
            let (from, _) =
                *reached.get(expanded).expect("squares of side 2 connect the unfinished cells");
            let next = unreached.extract_if(.., |to| self.carrying(from, *to).is_some());
            reached.extend(next.map(|to| (to, expanded)));
            expanded += 1;
        }
    }

    fn is_finished(&self, (x, y): Cell) -> bool {
        self.finished[y * self.size + x]
    }

    /// The smallest op that takes one cell to another, if it is allowed.
    fn carrying(&self, from: Cell, to: Cell) -> Option<Op> {
        let ((from_x, from_y), (to_x, to_y)) = (from, to);
        let (size, reach) = (self.size, distance(from, to));
        // Both cells lie on the rim, on one side and on the next side clockwise.
        let (x, y) = match (to_x >= from_x, to_y >= from_y) {
            (true, true) => (to_x.checked_sub(reach)?, from_y),
            (false, true) => (from_x.checked_sub(reach)?, to_y.checked_sub(reach)?),
            (false, false) => (to_x, from_y.checked_sub(reach)?),
            (true, false) => (from_x, to_y),
        };
        let fits = (1..self.nlimit).contains(&reach) && x.max(y) + reach < size;
        (fits && !self.is_finished((x, y))).then(|| Op::new(x, y, reach + 1))
    }

    /// Searches the last two rows of four breadth first; 2 by 2 squares can order them in any way.
    fn search_last_cells(&mut self) {
        let (left, top) = (self.size - 4, self.size - 2);
        let start: [[usize; 4]; 2] =
            [0, 1].map(|y| [0, 1, 2, 3].map(|x| self.couple_at((left + x, top + y))));
        let mut frontier = VecDeque::from([(start, Vec::new())]);
        let mut seen = HashSet::from([start]);
        while let Some(([upper, lower], route)) = frontier.pop_front() {
            let upright = (0..4).filter(|&x| upper[x] == lower[x]).count();
            let level =
                upper.windows(2).chain(lower.windows(2)).filter(|two| two[0] == two[1]).count();
            if upright + level == 4 {
                route.into_iter().for_each(|op| self.play(op));
                return;
            }
            for x in 0..3 {
                let mut next = [upper, lower];
                next[0][x..x + 2].copy_from_slice(&[lower[x], upper[x]]);
                next[1][x..x + 2].copy_from_slice(&[lower[x + 1], upper[x + 1]]);
                if seen.insert(next) {
                    frontier.push_back((next, [&route[..], &[Op::new(left + x, top, 2)]].concat()));
                }
            }
        }
    }

    fn play(&mut self, op: Op) {
        self.couples.as_flattened_mut().iter_mut().for_each(|cell| *cell = op.carry(*cell));
        self.ops.push(op);
    }
}
