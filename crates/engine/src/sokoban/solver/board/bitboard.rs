//! Sets of squares as bitboards: a few machine words for usual boards, a heap slice for any other.

use std::fmt::Debug;
use std::hash::Hash;
use std::ops::{BitAnd, BitAndAssign, BitOr, BitOrAssign, BitXor, Sub, SubAssign};

use super::grid::Sq;

/// The storage behind [`Bitboard`]. Searches are generic over it; [`with_words`] picks one.
pub(crate) trait Words:
    Clone + Debug + Eq + Hash + Send + Sync + AsRef<[u64]> + AsMut<[u64]> + 'static
{
    /// Whether the length is fixed and small, and a row of the board is shorter than a word.
    const SMALL: bool;

    /// At least `words` empty words.
    fn zeroed(words: usize) -> Self;
}

impl<const N: usize> Words for [u64; N] {
    const SMALL: bool = true;

    fn zeroed(_: usize) -> Self {
        [0; N]
    }
}

impl Words for Box<[u64]> {
    const SMALL: bool = false;

    fn zeroed(words: usize) -> Self {
        vec![0; words].into()
    }
}

/// Evaluates `$body` with the type `$words` set to the quickest storage that holds `$grid`.
macro_rules! with_words {
    ($grid:expr, $words:ident => $body:expr) => {
        $crate::sokoban::solver::board::with_words!($grid, $words => $body, 2 3 4 6 8 16)
    };
    ($grid:expr, $words:ident => $body:expr, $($size:literal)*) => {
        match $grid.small_words() {
            $(Some(words) if words <= $size => {
                type $words = [u64; $size];
                $body
            })*
            _ => {
                type $words = Box<[u64]>;
                $body
            }
        }
    };
}
pub(crate) use with_words;

/// A set of squares. `&`, `|`, `^` and `-` are the set operations.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Bitboard<W>(W);

impl<W: Words> Bitboard<W> {
    /// The empty set on a board of `squares` squares.
    pub fn empty(squares: usize) -> Self {
        Self(W::zeroed(squares.div_ceil(64)))
    }

    #[inline]
    pub fn from_words(words: &[u64]) -> Self {
        Self(W::zeroed(words.len())).rebuilt(|index| words.get(index).copied().unwrap_or(0))
    }

    #[inline]
    pub fn words(&self) -> &[u64] {
        self.0.as_ref()
    }

    /// The memory that a set on this board takes, wherever it lies.
    pub fn bytes(&self) -> usize {
        const HEAP_OVERHEAD: usize = 32;
        size_of_val(self.words()) + if W::SMALL { 0 } else { HEAP_OVERHEAD }
    }

    /// An empty set on the same board.
    #[inline]
    pub fn cleared(&self) -> Self {
        Self(W::zeroed(self.words().len()))
    }

    #[inline]
    pub fn has(&self, square: Sq) -> bool {
        self.words()[square as usize / 64] >> (square % 64) & 1 != 0
    }

    #[inline]
    pub fn insert(&mut self, square: Sq) {
        self.change(square, |word, bit| word | bit);
    }

    #[inline]
    pub fn remove(&mut self, square: Sq) {
        self.change(square, |word, bit| word & !bit);
    }

    /// Removes `square`, and says whether it was there.
    #[inline]
    pub fn take(&mut self, square: Sq) -> bool {
        self.has(square).then(|| self.remove(square)).is_some()
    }

    #[inline]
    fn change(&mut self, square: Sq, change: impl Fn(u64, u64) -> u64) {
        let (words, place, bit) = (self.0.as_mut(), square as usize / 64, 1 << (square % 64));
        if W::SMALL && words.len() <= 4 {
            // Touching every word keeps the set in registers.
            for (index, word) in words.iter_mut().enumerate() {
                *word = change(*word, if index == place { bit } else { 0 });
            }
        } else {
            words[place] = change(words[place], bit);
        }
    }

    /// This set with `from` taken out and `to` put in.
    #[inline]
    pub fn moved(&self, from: Sq, to: Sq) -> Self {
        let mut moved = self.clone();
        moved.remove(from);
        moved.insert(to);
        moved
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.words().iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn count(&self) -> usize {
        self.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline]
    pub fn meets(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & b) != 0
    }

    #[inline]
    pub fn is_within(&self, other: &Self) -> bool {
        self.words().iter().zip(other.words()).fold(0, |any, (a, b)| any | a & !b) == 0
    }

    #[inline]
    pub fn first(&self) -> Option<Sq> {
        self.iter().next()
    }

    /// The squares in reading order.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = Sq> {
        let words = self.words();
        let (mut index, mut word) = (0, words[0]);
        std::iter::from_fn(move || {
            while word == 0 {
                index += 1;
                word = *words.get(index)?;
            }
            let square = index as Sq * 64 + word.trailing_zeros();
            word &= word - 1;
            Some(square)
        })
    }

    /// Every square moved `by` places later in reading order.
    #[inline(always)]
    pub fn later(&self, by: u32) -> Self {
        let (skip, by) = Self::split(by);
        let word = |index: usize| self.words().get(index).copied().unwrap_or(0);
        self.rebuilt(|index| {
            let source = index.wrapping_sub(skip);
            word(source) << by | word(source.wrapping_sub(1)) >> 1 >> (63 - by)
        })
    }

    /// Every square moved `by` places earlier in reading order.
    #[inline(always)]
    pub fn earlier(&self, by: u32) -> Self {
        let (skip, by) = Self::split(by);
        let word = |index: usize| self.words().get(index).copied().unwrap_or(0);
        self.rebuilt(|index| word(index + skip) >> by | word(index + skip + 1) << 1 << (63 - by))
    }

    /// A shift as whole words and the bits left over.
    #[inline]
    fn split(shift: u32) -> (usize, u32) {
        (if W::SMALL { 0 } else { shift as usize / 64 }, shift % 64)
    }

    #[inline(always)]
    fn rebuilt(&self, word: impl Fn(usize) -> u64) -> Self {
        let mut result = self.cleared();
        for (index, target) in result.0.as_mut().iter_mut().enumerate() {
            *target = word(index);
        }
        result
    }

    /// Grows this set, which lies within `free`, to all of `free` that is joined to it. Rows are
    /// `stride` squares long, fewer than 64.
    #[inline]
    pub fn flood(&mut self, free: &Self, stride: u32) {
        let (words, free) = (self.0.as_mut(), free.words());
        let (stride, back) = (stride % 64, (64 - stride) % 64);
        loop {
            let (mut above, mut grown) = (0, 0);
            for index in 0..words.len() {
                let (old, free) = (words[index], free[index]);
                let below = words.get(index + 1).copied().unwrap_or(0);
                let vertical = old << stride | old >> stride | above >> back | below << back;
                let mut new = (old | old >> 1 | above >> 63 | below << 63 | vertical) & free;
                // The carry of an addition runs to the right end of each stretch of free squares.
                new |= (new >> 1 | new.wrapping_add(free) ^ free) & free;
                grown |= new ^ old;
                (words[index], above) = (new, old);
            }
            if grown == 0 {
                return;
            }
        }
    }
}

impl<W: Words> Extend<Sq> for Bitboard<W> {
    fn extend<I: IntoIterator<Item = Sq>>(&mut self, squares: I) {
        squares.into_iter().for_each(|square| self.insert(square));
    }
}

macro_rules! operator {
    ($trait:ident $method:ident $(, $assign_trait:ident $assign:ident)?: $word:expr) => {
        impl<W: Words> $trait<&Bitboard<W>> for Bitboard<W> {
            type Output = Bitboard<W>;

            #[inline]
            fn $method(mut self, other: &Bitboard<W>) -> Bitboard<W> {
                self.0.as_mut().iter_mut().zip(other.words()).for_each($word);
                self
            }
        }

        impl<W: Words> $trait for &Bitboard<W> {
            type Output = Bitboard<W>;

            #[inline]
            fn $method(self, other: Self) -> Bitboard<W> {
                self.clone().$method(other)
            }
        }

        $(impl<W: Words> $assign_trait<&Bitboard<W>> for Bitboard<W> {
            #[inline]
            fn $assign(&mut self, other: &Bitboard<W>) {
                self.0.as_mut().iter_mut().zip(other.words()).for_each($word);
            }
        })?
    };
}

operator!(BitAnd bitand, BitAndAssign bitand_assign: |(a, b)| *a &= b);
operator!(BitOr bitor, BitOrAssign bitor_assign: |(a, b)| *a |= b);
operator!(Sub sub, SubAssign sub_assign: |(a, b)| *a &= !b);
operator!(BitXor bitxor: |(a, b)| *a ^= b);
