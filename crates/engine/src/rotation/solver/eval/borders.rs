//! What faces what across the border of a square, before and after it turns. A turn changes the
//! local patterns nowhere else, so this tells the policy much of what the score will see.

#[cfg(any(test, feature = "train"))]
use crate::rotation::solver::board::PackedOp;
use crate::rotation::solver::board::{Cells, PackedBoard, Squares, cell_places, link};
use crate::rotation::solver::simd::{Bytes, LANE_NUMBERS, LANES, Vector};

/// A cell beside a line is loose (0), the end of a pair that leads away (1), or the first (2) or
/// second (3) cell of a pair along the line. A pair across the line will be cut, so it is loose.
/// By [`link`], for the cells below and above a level line.
const BELOW: [u8; 16] = [0, 3, 0, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
const ABOVE: [u8; 16] = [0, 3, 1, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
/// Those two tables for each view. The columns come from the mirrored board.
const VIEWS: [[[u8; 16]; 2]; 4] = {
    let (mut views, mut index) = ([[[0; 16]; 2]; 4], 0);
    while index < 4 * 8 {
        let (view, cell) = (index / 8, index % 8);
        let mut seen = if view % 2 == 0 { cell } else { link::MIRRORED[cell] as usize };
        let mut turns = 0;
        while turns < view {
            (seen, turns) = (link::TURNED[seen] as usize, turns + 1);
        }
        (views[view][0][cell], views[view][1][cell]) = (BELOW[seen], ABOVE[seen]);
        index += 1;
    }
    views
};
/// Two such cells side by side are a pair (1), two ends (2), an end and a loose cell (3), or
/// anything else (0). By four times the first and the second.
const TWO_CELLS: [u8; 16] = [0, 3, 0, 0, 3, 2, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0];

/// Four kinds inside the square, facing four kinds outside or the edge of the board.
const FACINGS: usize = 20;
/// The facings of single cells and of two cells, after the turn and then before it.
pub const BORDER_FEATURES: usize = 4 * FACINGS;
/// Weights are bytes here. This many make a point of score.
pub const BORDER_SCALE: f32 = 16.0;

/// The weights as tables for each line of a view, in the order of [`BORDER_FEATURES`]. Only those of
/// the first line, the board's edge, differ, but looking them up is quicker than choosing.
pub struct BorderWeights([[[u8; 16]; 4]; LANES]);

impl BorderWeights {
    pub fn new(weights: &[f32]) -> Self {
        let mut tables = [[[0; 16]; 4]; 2];
        for (index, weight) in weights[..BORDER_FEATURES].iter().enumerate() {
            let (table, facing) = (index / FACINGS, index % FACINGS);
            tables[facing / 16][table][facing % 16] = (weight * BORDER_SCALE).round() as i8 as u8;
        }
        Self(std::array::from_fn(|line| tables[usize::from(line == 0)]))
    }
}

/// The lines of a board that is turned so that one side of every square is on top. A byte has the
/// kind of a cell in its low half, and that of the cell and the one before it in its high half.
#[derive(Clone, Copy)]
#[repr(align(32))]
struct View {
    inside: [Bytes; LANES + 1],
    /// Times four, so that the sum with an inside is a facing.
    outside: [Bytes; LANES + 1],
}

impl Default for View {
    fn default() -> Self {
        Self { inside: [[0; _]; _], outside: [[0; _]; _] }
    }
}

/// The views of the top, left, bottom and right sides.
#[derive(Default)]
pub struct Borders {
    views: [View; 4],
    size: usize,
}

impl Borders {
    #[inline(always)]
    pub fn fill<V: Vector>(&mut self, board: &PackedBoard, cells: &Cells) {
        let (size, rows) = (board.size(), cells.links::<V>());
        let columns = board.pairs().mirrored().cells::<V>(size).links::<V>();
        self.size = size;
        for (turns, view) in self.views.iter_mut().enumerate() {
            let lines = if turns % 2 == 0 { &rows } else { &columns };
            let [below, above] = &VIEWS[turns];
            for index in 0..size {
                let mut line = lines[if turns < 2 { index } else { size - 1 - index }];
                if turns == 1 || turns == 2 {
                    line.reverse();
                }
                let links = V::load(&line);
                view.inside[index] = kinds(links.look_up(below)).bytes();
                view.outside[index + 1] = kinds(links.look_up(above)).words_left(2).bytes();
            }
        }
    }

    /// Where each side of each square starts in its view.
    #[inline(always)]
    fn starts<V: Vector>(&self, Squares { x, y, n }: Squares<V>) -> [[u16; LANES]; 4] {
        let (far, end) = (V::splat(self.size as u8).sub(n), V::splat(LANES as u8).sub(n));
        [
            cell_places(x, y),
            cell_places(end.sub(y), x),
            cell_places(end.sub(x), far.sub(y)),
            cell_places(y, far.sub(x)),
        ]
    }

    /// The weighted sum of the facings around each of the first `count` squares, in units of
    /// [`BORDER_SCALE`].
    #[inline(always)]
    pub fn rate<V: Vector>(
        &self,
        squares: Squares<V>,
        count: usize,
        weights: &BorderWeights,
    ) -> [i32; LANES] {
        let (starts, sides, low_half) = (self.starts(squares), squares.n.bytes(), V::splat(15));
        let mut ratings = [0; LANES];
        for lane in 0..count.min(LANES) {
            let mut insides = [low_half; 4];
            for side in 0..4 {
                insides[side] = load_from(&self.views[side].inside, starts[side][lane]);
            }
            // The sums start at 128, so that negative ones can be added up as unsigned bytes. A rare
            // one that wraps only misjudges an op.
            let (mut ones, mut twos) = (V::splat(128), V::splat(128));
            for side in 0..4 {
                let outside: V = load_from(&self.views[side].outside, starts[side][lane]);
                let tables = &weights.0[usize::from(starts[side][lane]) / LANES % LANES];
                for (inside, first) in [(insides[(side + 1) % 4], 0), (insides[side], 2)] {
                    let facings = outside.or(inside);
                    ones = ones.add(facings.and(low_half).look_up(&tables[first]));
                    twos =
                        twos.add(facings.words_right(4).and(low_half).look_up(&tables[first + 1]));
                }
            }
            let along = V::load(&LANE_NUMBERS).below_signed(V::splat(sides[lane]));
            let sum =
                V::splat(0).tally(ones.and(along)).tally(twos.and(along).and(V::load(&NOT_FIRST)));
            ratings[lane] = sum.total() as i32;
        }
        for (rating, side) in ratings.iter_mut().zip(sides) {
            *rating -= 128 * (2 * i32::from(side) - 1);
        }
        ratings
    }

    /// What [`rate`](Self::rate) multiplies the weights by. The commonest facing, of two kinds 0,
    /// is left out: the error of rounding its weight would add up along the border.
    #[cfg(any(test, feature = "train"))]
    pub fn count<V: Vector>(&self, op: PackedOp) -> [f32; BORDER_FEATURES] {
        let starts = self.starts(Squares::<V>::of(&[op])).map(|lanes| usize::from(lanes[0]));
        let mut counts = [0.0; BORDER_FEATURES];
        for (side, step) in (0..4).flat_map(|side| (0..op.n.into()).map(move |step| (side, step))) {
            let outside = self.views[side].outside.as_flattened()[starts[side] + step];
            let edge = if starts[side] < LANES { 16 } else { 0 };
            for (inner, first) in [((side + 1) % 4, 0), (side, 2 * FACINGS)] {
                let inside = self.views[inner].inside.as_flattened()[starts[inner] + step];
                let facings = usize::from(outside | inside);
                counts[first + edge + facings % 16] += 1.0;
                counts[first + FACINGS + edge + facings / 16] += f32::from(step > 0);
            }
        }
        counts.iter_mut().step_by(FACINGS).for_each(|count| *count = 0.0);
        counts
    }
}

const NOT_FIRST: Bytes = {
    let mut lanes = [0xFF; LANES];
    lanes[0] = 0;
    lanes
};

#[inline(always)]
fn kinds<V: Vector>(cells: V) -> V {
    cells.or(cells.shift_up().words_left(2).or(cells).look_up(&TWO_CELLS).words_left(4))
}

#[inline(always)]
fn load_from<V: Vector>(lines: &[Bytes; LANES + 1], start: u16) -> V {
    // The remainder changes nothing, but spares the check of the bounds.
    let start = usize::from(start) % (LANES * LANES);
    V::load(lines.as_flattened()[start..].first_chunk().expect("there is a line to spare"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rotation::Turn;
    use crate::rotation::generate::scrambled;
    use crate::rotation::solver::simd::{Instructions, Kernel};
    use crate::rotation::solver::tests::{Losses, all_ops};

    fn weights() -> [f32; BORDER_FEATURES] {
        let weight =
            |at: usize| if at.is_multiple_of(FACINGS) { 0 } else { (at * 7 % 23) as i32 - 11 };
        std::array::from_fn(|at| weight(at) as f32 / BORDER_SCALE)
    }

    struct Around<'a>(&'a PackedBoard, PackedOp);

    impl Kernel for Around<'_> {
        type Output = (i32, [f32; BORDER_FEATURES]);

        fn run<V: Vector>(self) -> Self::Output {
            let mut borders = Borders::default();
            borders.fill::<V>(self.0, &self.0.cells::<V>());
            let squares = Squares::<V>::of(&[self.1]);
            let ratings = borders.rate(squares, 1, &BorderWeights::new(&weights()));
            (ratings[0], borders.count::<V>(self.1))
        }
    }

    fn cases() -> impl Iterator<Item = (PackedBoard, PackedOp)> {
        [(6, 3), (10, 10), (24, 50)].into_iter().flat_map(|(size, count)| {
            let board = PackedBoard::new(&scrambled(size, count, Turn::Clockwise, 5).unwrap().0);
            all_ops(size).step_by(size / 6).map(move |op| (board.clone(), PackedOp::pack(op)))
        })
    }

    #[test]
    fn the_rating_is_the_weighted_count_on_either_kind_of_vector() {
        for (board, op) in cases() {
            let (rating, counts) = Instructions::Fastest.run(Around(&board, op));
            assert_eq!(Instructions::Portable.run(Around(&board, op)), (rating, counts));
            let sum: f32 = counts.iter().zip(weights()).map(|(count, weight)| count * weight).sum();
            assert_eq!(rating as f32, sum * BORDER_SCALE, "{op:?}");
        }
    }

    /// A pair that is cut or joined at a corner lies along the other side, which is not foreseen.
    #[test]
    fn the_facings_after_a_turn_that_cuts_and_joins_nothing_are_those_of_the_turned_board() {
        let keeps_pairs = |(board, op): &(PackedBoard, PackedOp)| {
            let costs = Instructions::Fastest.run(Losses(board)).costs;
            board.pairs().cuts(*op) == 0 && costs.joined(*op) == 0
        };
        let cases: Vec<_> = cases().filter(keeps_pairs).collect();
        assert!(cases.len() > 50);
        for (board, op) in cases {
            let turned = board.after(op, Instructions::Fastest);
            let [(_, foreseen), (_, found)] =
                [&board, &turned].map(|it| Instructions::Fastest.run(Around(it, op)));
            assert_eq!(foreseen[..2 * FACINGS], found[2 * FACINGS..], "{op:?}");
        }
    }
}
