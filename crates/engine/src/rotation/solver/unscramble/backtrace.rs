//! Finds a small op that a candidate has left out, by tracing back the cells that end up loose.
//!
//! Where it belongs, such an op may make no pair at all: later ops bring its cells home.

use crate::rotation::Op;
use crate::rotation::solver::board::{Cell, MAX_SIZE, PackedBoard, PackedOp, distance, link};

const LARGEST: usize = 5;
const MAX_OPS: usize = 6;

/// Another cell for each cell, by row and column.
type CellMap = [[Cell; MAX_SIZE]; MAX_SIZE];

/// The best small ops to play on `board` before `later`. Each leaves more pairs in the end.
pub fn missing_ops(board: &PackedBoard, later: &[PackedOp], largest: usize) -> Vec<PackedOp> {
    let (size, trace) = (board.size(), Trace::new(board, later));
    let mut best = Vec::new();
    for n in 2..=largest.min(LARGEST) {
        for y in 0..=size - n {
            let columns = trace.ends_loose[y..y + n].iter().fold(0, |columns, row| columns | row);
            for x in (0..=size - n).filter(|x| columns >> x & ((1 << n) - 1) != 0) {
                let gain = trace.gain(Op::new(x, y, n));
                if gain > 0 {
                    best.push((-gain, PackedOp::new(x, y, n)));
                }
            }
        }
    }
    best.sort_unstable();
    best.into_iter().take(MAX_OPS).map(|(_, op)| op).collect()
}

/// What the later ops will do to each cell of a board.
struct Trace {
    partners: CellMap,
    ends: CellMap,
    /// In each row, a bit for each cell that will not end beside its partner.
    ends_loose: [u32; MAX_SIZE],
}

impl Trace {
    fn new(board: &PackedBoard, later: &[PackedOp]) -> Self {
        let mut ends = CellMap::default();
        for (x, y) in cells(Op::new(0, 0, board.size())) {
            ends[y][x] = later.iter().fold((x, y), |cell, op| op.unpack().carry(cell));
        }
        let mut trace = Self { partners: partners(board), ends, ends_loose: [0; MAX_SIZE] };
        for (x, y) in cells(Op::new(0, 0, board.size())) {
            trace.ends_loose[y] |= u32::from(!trace.will_touch((x, y), trace.partners[y][x])) << x;
        }
        trace
    }

    fn will_touch(&self, a: Cell, b: Cell) -> bool {
        distance(self.ends[a.1][a.0], self.ends[b.1][b.0]) == 1
    }

    /// How many more cells end in a pair if `op` comes first.
    fn gain(&self, op: Op) -> i32 {
        let gain_at = |(x, y): Cell| {
            let partner = self.partners[y][x];
            let with = self.will_touch(op.carry((x, y)), op.carry(partner));
            let without = self.ends_loose[y] >> x & 1 == 0;
            // A partner inside the square is counted in its own turn.
            (i32::from(with) - i32::from(without)) * if op.contains(partner) { 1 } else { 2 }
        };
        cells(op).map(gain_at).sum()
    }
}

fn partners(board: &PackedBoard) -> CellMap {
    let mut partners = CellMap::default();
    for (x, y) in cells(Op::new(0, 0, board.size())) {
        partners[y][x] = match board.links()[y][x] {
            link::LEFT => (x - 1, y),
            link::UP => (x, y - 1),
            link::RIGHT => (x + 1, y),
            link::DOWN => (x, y + 1),
            _ => continue,
        };
    }
    for index in 0..board.unmade() {
        let [ax, ay, bx, by] = board.couple(index).map(usize::from);
        (partners[ay][ax], partners[by][bx]) = ((bx, by), (ax, ay));
    }
    partners
}

fn cells(square: Op) -> impl Iterator<Item = Cell> {
    let Op { x, y, n, .. } = square;
    (y..y + n).flat_map(move |row| (x..x + n).map(move |column| (column, row)))
}
