//! Finds an op that a candidate has left out, by tracing back the cells that end up loose.
//!
//! Where it belongs, such an op may make no pair at all: later ops bring its cells home. So each
//! cell that ends up loose votes for the ops that would send it to a place beside its partner.

use crate::rotation::solver::board::{MAX_SIZE, PackedOp, Pairs, Unpaired, distance};

/// What speaks for an op: each vote, each pair that it cuts, and each cell that it turns. The cells
/// go by whether they end up in a pair, and then by whether they are in one now.
const VOTE: i32 = 8;
const CUT: i32 = -6;
const CELL: [[i32; 2]; 2] = [[0, 2], [-4, -1]];
/// With more couples than this, a single vote is most likely chance.
const FEW_COUPLES: usize = 16;

/// A column and a row.
type Point = [u8; 2];

/// The `count` likeliest ops to be missing at a board that has these `pairs`, given the board that
/// the later ops turn it into.
pub fn missing_ops(
    board: &Unpaired,
    pairs: &Pairs,
    end: &Unpaired,
    largest: usize,
    count: usize,
) -> Vec<PackedOp> {
    let trace = Trace::new(board, end);
    let min_votes = if trace.loose.len() <= 2 * FEW_COUPLES { 1 } else { 2 };
    let (mut votes, mut voted) = (vec![[[0u8; MAX_SIZE]; MAX_SIZE]; MAX_SIZE], Vec::new());
    for loose in &trace.loose {
        for target in trace.ending_beside(loose.partner_at_end) {
            for op in ops_that_carry(loose, target, board.size(), largest) {
                let (x, y, n) = op.xyn();
                votes[n][y][x] = votes[n][y][x].saturating_add(1);
                if votes[n][y][x] == min_votes {
                    voted.push(op);
                }
            }
        }
    }
    let merit = |op: PackedOp| {
        let (x, y, n) = op.xyn();
        VOTE * i32::from(votes[n][y][x]) + CUT * i32::from(pairs.cuts(op)) + trace.worth_within(op)
    };
    let rated = voted.into_iter().map(|op| (-merit(op), op));
    let mut best: Vec<(i32, PackedOp)> = rated.filter(|&(cost, _)| cost < 0).collect();
    best.sort_unstable();
    best.into_iter().take(count).map(|(_, op)| op).collect()
}

/// A cell that will not end beside its partner.
struct LooseCell {
    place: Point,
    partner: Point,
    partner_at_end: Point,
}

/// What the later ops will do to the cells of a board.
struct Trace {
    loose: Vec<LooseCell>,
    /// Where the cell is now that ends in each place, with a margin all round.
    origins: [[Option<Point>; MAX_SIZE + 2]; MAX_SIZE + 2],
    /// For each corner of the grid, the sum of [`CELL`] above and left of it.
    worth: [[i32; MAX_SIZE + 1]; MAX_SIZE + 1],
}

impl Trace {
    fn new(board: &Unpaired, end: &Unpaired) -> Self {
        let mut trace = Self { loose: Vec::new(), origins: [[None; _]; _], worth: [[0; _]; _] };
        let touch = |couple: [u8; 4]| {
            let [ax, ay, bx, by] = couple.map(usize::from);
            distance((ax, ay), (bx, by)) == 1
        };
        let ends = |[ax, ay, bx, by]: [u8; 4]| [[ax, ay], [bx, by]];
        for (now, later) in board.couples().zip(end.couples()) {
            let worth = CELL[usize::from(touch(later))][usize::from(touch(now))];
            for own in 0..2 {
                let (place, partner) = (ends(now)[own], ends(now)[1 - own]);
                let ([x, y], [end_x, end_y]) = (past_margin(place), past_margin(ends(later)[own]));
                trace.worth[y][x] = worth;
                trace.origins[end_y][end_x] = Some(place);
                if !touch(later) {
                    let partner_at_end = ends(later)[1 - own];
                    trace.loose.push(LooseCell { place, partner, partner_at_end });
                }
            }
        }
        for y in 1..=MAX_SIZE {
            let mut in_row = 0;
            for x in 1..=MAX_SIZE {
                in_row += trace.worth[y][x];
                trace.worth[y][x] = in_row + trace.worth[y - 1][x];
            }
        }
        trace
    }

    /// Where the cells are now that end beside `place`.
    fn ending_beside(&self, place: Point) -> impl Iterator<Item = Point> {
        let ([x, y], origins) = (past_margin(place), &self.origins);
        let beside = [origins[y][x - 1], origins[y][x + 1], origins[y - 1][x], origins[y + 1][x]];
        beside.into_iter().flatten()
    }

    fn worth_within(&self, op: PackedOp) -> i32 {
        let ((x, y, n), worth) = (op.xyn(), &self.worth);
        worth[y + n][x + n] - worth[y][x + n] - worth[y + n][x] + worth[y][x]
    }
}

fn past_margin(place: Point) -> [usize; 2] {
    place.map(|coordinate| usize::from(coordinate) + 1)
}

/// The ops that carry a `cell` to `target` and leave its partner alone. They share one centre.
fn ops_that_carry(
    cell: &LooseCell,
    target: Point,
    size: usize,
    largest: usize,
) -> impl Iterator<Item = PackedOp> {
    let [place, partner, target] = [cell.place, cell.partner, target].map(|it| it.map(i32::from));
    // The centre and the distances from it are in half cells.
    let (sum, difference) = (target[0] + place[1], target[1] - place[0]);
    let (centre_x, centre_y) = (sum - difference, sum + difference);
    let radius = |[x, y]: [i32; 2]| (2 * x - centre_x).abs().max((2 * y - centre_y).abs());
    let to_edge = centre_x.min(centre_y).min(2 * (size as i32 - 1) - centre_x.max(centre_y));
    let widest = to_edge.min(radius(partner) - 1).min(largest as i32 - 1);
    (radius(place)..widest + 1).step_by(2).filter(|&radius| radius > 0).map(move |radius| {
        let [x, y] = [centre_x, centre_y].map(|centre| (centre - radius) as usize / 2);
        PackedOp::new(x, y, radius as usize + 1)
    })
}
