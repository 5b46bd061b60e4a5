//! The pairs that each op of a board would cut and make, worked out for all ops at once. The
//! features of mobility are counted on the way.

use super::features::{Counts, Feature};
use crate::rotation::solver::board::{Bitboard, Couples, CutCounts, MAX_SIZE, PackedOp};
use crate::rotation::solver::simd::{Bytes, LANES, Vector, side_by_side};

/// The loss given to an op that does not fit on the board.
const OFF_BOARD: u8 = 64;

/// Tables that are filled anew for each board.
#[repr(C, align(64))]
pub struct OpCosts {
    /// Pairs cut minus pairs made, as `i8`, by side, row and column.
    loss: [[Bytes; MAX_SIZE]; MAX_SIZE],
    pub cuts: CutCounts,
    /// The ops that gain a pair, if they were asked for.
    pub gaining: Vec<PackedOp>,
    pub(super) loose: Bitboard,
    largest: usize,
}

impl OpCosts {
    /// For the ops whose side is at most `largest`.
    pub(super) fn new(largest: usize) -> Self {
        let loss = [[[0; LANES]; MAX_SIZE]; MAX_SIZE];
        Self {
            loss,
            cuts: CutCounts::default(),
            gaining: Vec::new(),
            loose: Bitboard::default(),
            largest,
        }
    }

    /// Writes each op's cuts to `loss`, and counts the clean squares.
    #[inline(always)]
    pub(super) fn charge_cuts<V: Vector>(&mut self, size: usize, counts: &mut Counts) {
        let zero = V::splat(0);
        let columns = V::splat(1).sums_below();
        // Largest first, so that the running counts add up to each square's side, less one.
        let (mut running, mut sides, mut at_least) = (zero, zero, [0; MAX_SIZE]);
        for n in (2..size).rev() {
            let mut clean = zero;
            for (losses, corners) in self.loss[n].iter_mut().zip(self.cuts.corner_rows(n, size)) {
                let cuts = corners.around::<V>();
                *losses = cuts.bytes();
                // A comparison that holds is -1, so subtracting it counts.
                clean = clean.sub(cuts.equals(zero));
            }
            running = running.tally(clean.and(columns.at_most(V::splat((size - n) as u8))));
            sides = sides.add_tally(running);
            if n <= 8 {
                at_least[n] = running.total();
            }
        }
        counts.add_clean_squares([2, 3, 4, 5, 8].map(|n| at_least[n]));
        counts.add(Feature::CleanSides, sides.add_tally(running).total());
    }

    /// Takes one off the loss of both ops that join each couple, and counts them by what it was
    /// before. So an op that makes three pairs and cuts none counts as 0, as -1 and as -2.
    #[inline(always)]
    pub(super) fn credit_joins<V: Vector>(
        &mut self,
        couples: Couples<V>,
        size: usize,
        previous: PackedOp,
        lists_gaining: bool,
        counts: &mut Counts,
    ) {
        let n = couples.distance();
        let allowed = n.at_most(V::splat(self.largest as u8));
        let room = V::splat(size as u8).sub(n);
        let [(x1, y1), (x2, y2)] = couples.joining_corners();
        let fits = [
            x1.max(y1).at_most(room).and(allowed).bits(),
            x2.max(y2).at_most(room).and(allowed).bits(),
        ];
        counts.add(Feature::Joinable, (fits[0] | fits[1]).count_ones());
        let mut fitting = side_by_side(fits);
        let places = [places(x1, y1, n), places(x2, y2, n)];
        let (table, mut losses) =
            (self.loss.as_flattened_mut().as_flattened_mut(), [[OFF_BOARD; LANES]; 2]);
        while fitting != 0 {
            let index = fitting.trailing_zeros() as usize;
            fitting &= fitting - 1;
            let loss = &mut table[usize::from(places.as_flattened()[index])];
            losses.as_flattened_mut()[index] = *loss;
            *loss = loss.wrapping_sub(1);
        }
        let follow_ups = [previous.overlaps_each(x1, y1, n), previous.overlaps_each(x2, y2, n)];
        let losses = [V::load(&losses[0]), V::load(&losses[1])];
        counts.add_joins(losses, follow_ups);
        if lists_gaining {
            let mut gaining = side_by_side([losses[0].bits_equal(0), losses[1].bits_equal(0)]);
            while gaining != 0 {
                let place = usize::from(places.as_flattened()[gaining.trailing_zeros() as usize]);
                gaining &= gaining - 1;
                let row = place / LANES;
                self.gaining.push(PackedOp::new(place % LANES, row % MAX_SIZE, row / MAX_SIZE));
            }
        }
    }

    /// Pairs cut minus pairs made.
    #[inline(always)]
    pub fn loss(&self, op: PackedOp) -> i8 {
        let (x, y, n) = op.xyn();
        self.loss[n][y][x] as i8
    }

    /// Lists the ops that move a loose cell and lose at most `max_loss` pairs.
    #[inline(always)]
    pub fn list<V: Vector>(&self, size: usize, max_loss: i8, ops: &mut Vec<PackedOp>) {
        ops.clear();
        let mut holds_loose = self.loose;
        for n in 2..=self.largest {
            holds_loose = holds_loose.any_in_2x2::<V>();
            let on_board = (2 << (size - n)) - 1;
            // Two rows a turn, because each inner loop ends with a branch that is hard to predict.
            for y in (0..=size - n).step_by(2) {
                let mut both = 0;
                for step in 0..2 {
                    let cheap = V::load(&self.loss[n][y + step]).bits_up_to(max_loss);
                    let on_board = if y + step + n <= size { on_board } else { 0 };
                    both |= u64::from(cheap & holds_loose.row(y + step) & on_board) << (32 * step);
                }
                while both != 0 {
                    let index = both.trailing_zeros() as usize;
                    ops.push(PackedOp::new(index % 32, y + index / 32, n));
                    both &= both - 1;
                }
            }
        }
    }
}

/// Where squares lie in the table of losses.
#[inline(always)]
fn places<V: Vector>(x: V, y: V, n: V) -> [u16; LANES] {
    let (x, y, n, mut places) = (x.bytes(), y.bytes(), n.bytes(), [0; LANES]);
    for lane in 0..LANES {
        let row = u16::from(n[lane]) * MAX_SIZE as u16 + u16::from(y[lane]);
        places[lane] = row * LANES as u16 + u16::from(x[lane]);
    }
    places
}
