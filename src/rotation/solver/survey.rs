//! Looks at every op of one board at once: what it would cut and make, and how free the board is.

use super::borders::Borders;
use super::convoys::Partners;
use super::couples::{Couples, Spin};
use super::features::{Counts, Feature, Features};
use super::packed::{MAX_SIZE, Packed, link};
use super::shape::{self, Rows};
use super::vector::{Bytes, Kernel, LANES, Vector};

/// The loss given to an op that does not fit on the board.
const OFF_BOARD: u8 = 64;

/// Scratch tables, filled anew for each board.
#[derive(Clone)]
#[repr(C, align(64))]
pub struct Survey {
    /// Pairs cut minus pairs made, as `i8`, by side, row and column.
    loss: [[Bytes; MAX_SIZE]; MAX_SIZE],
    pub cuts: Borders,
    partners: Partners,
    pub loose: Rows,
    largest: usize,
}

impl Survey {
    /// A survey of the ops on a board of `size` whose side is at most `nlimit`. Turning the whole
    /// board changes nothing that matters, so that op is left out.
    pub fn new(size: usize, nlimit: usize) -> Box<Self> {
        Box::new(Self {
            loss: [[[0; LANES]; MAX_SIZE]; MAX_SIZE],
            cuts: Borders::default(),
            partners: Partners::default(),
            loose: Rows::default(),
            largest: nlimit.min(size - 1),
        })
    }

    /// Fills the tables for `state` and describes it.
    #[inline(always)]
    pub fn scan<V: Vector>(&mut self, state: &Packed) -> Features {
        V::call(Scan(self, state))
    }

    #[inline(always)]
    fn fill_and_describe<V: Vector>(&mut self, state: &Packed) -> Features {
        let mut counts = Counts::default();
        self.cuts.mark_pairs::<V>(state);
        self.loose = Rows::of::<V>(state, link::LOOSE);
        counts.add(Feature::Unmade, state.unmade() as u32);
        counts.add(Feature::Strain, state.strain::<V>(None));
        counts.add(Feature::Convoys, self.partners.count_convoys::<V>(state));
        shape::describe::<V>(state, &self.loose, &mut counts);
        self.scan_squares::<V>(state.size(), &mut counts);
        for (index, block) in state.blocks().iter().enumerate() {
            let couples = block.load::<V>();
            counts.add_spacing(
                couples,
                u32::MAX >> (LANES * (index + 1)).saturating_sub(state.unmade()),
            );
            counts.add_prospects(self.credit_joining_ops(couples, state.size()));
        }
        counts.finish()
    }

    /// Writes each op's cuts to `loss`, and counts the squares that cut little.
    #[inline(always)]
    fn scan_squares<V: Vector>(&mut self, size: usize, counts: &mut Counts) {
        let zero = V::splat(0);
        let columns = V::splat(1).sums_below();
        for n in 2..size {
            let mut sums = [zero; 3];
            for (losses, corners) in self.loss[n].iter_mut().zip(self.cuts.corner_rows(n, size)) {
                let cuts = corners.around::<V>();
                *losses = cuts.bytes();
                // A comparison that holds is -1, so subtracting it counts.
                for (wanted, sum) in (0..).zip(&mut sums) {
                    *sum = sum.sub(cuts.equals(V::splat(wanted)));
                }
            }
            let on_board = columns.at_most(V::splat((size - n) as u8));
            let mut totals = [0; 3];
            for (total, sum) in totals.iter_mut().zip(sums) {
                *total = zero.tally(sum.and(on_board)).total();
            }
            counts.add_squares(n, totals);
        }
    }

    /// Takes one off the loss of both ops that join each couple, and returns what it was before.
    /// So an op that makes three pairs and cuts none is returned as 0, as -1 and as -2.
    #[inline(always)]
    fn credit_joining_ops<V: Vector>(&mut self, couples: Couples<V>, size: usize) -> [V; 2] {
        let n = couples.distance();
        let allowed = n.at_most(V::splat(self.largest as u8));
        let room = V::splat(size as u8).sub(n);
        let sides = n.bytes();
        let mut losses = [[OFF_BOARD; LANES]; 2];
        for ((x, y), losses) in couples.joining_corners().into_iter().zip(&mut losses) {
            let mut fitting = x.max(y).at_most(room).and(allowed).bits();
            let (x, y) = (x.bytes(), y.bytes());
            while fitting != 0 {
                let lane = fitting.trailing_zeros() as usize;
                fitting &= fitting - 1;
                let row = &mut self.loss[usize::from(sides[lane])][usize::from(y[lane])];
                let loss = &mut row[usize::from(x[lane]) % LANES];
                losses[lane] = *loss;
                *loss = loss.wrapping_sub(1);
            }
        }
        [V::load(&losses[0]), V::load(&losses[1])]
    }

    /// Pairs cut minus pairs made.
    #[inline(always)]
    pub fn loss(&self, spin: Spin) -> i8 {
        let (x, y, n) = spin.xyn();
        self.loss[n][y][x] as i8
    }

    /// Lists the ops that move a loose cell and lose at most `most_loss` pairs.
    #[inline(always)]
    pub fn list<V: Vector>(&self, size: usize, most_loss: i8, spins: &mut Vec<Spin>) {
        spins.clear();
        let mut holds_loose = self.loose;
        for n in 2..=self.largest {
            holds_loose = holds_loose.any_in_2x2();
            let on_board = (2 << (size - n)) - 1;
            for y in 0..=size - n {
                let cheap = V::load(&self.loss[n][y]).bits_up_to(most_loss);
                let mut columns = cheap & holds_loose.row(y) & on_board;
                while columns != 0 {
                    spins.push(Spin::new(columns.trailing_zeros() as usize, y, n));
                    columns &= columns - 1;
                }
            }
        }
    }
}

struct Scan<'a>(&'a mut Survey, &'a Packed);

impl Kernel for Scan<'_> {
    type Output = Features;

    #[inline(always)]
    fn run<V: Vector>(self) -> Features {
        self.0.fill_and_describe::<V>(self.1)
    }
}
