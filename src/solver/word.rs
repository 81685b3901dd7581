//! What holds one board: a `u64`, or a [`Pair`] of them for boards of more than 64 bits.

use std::fmt::Debug;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::lanes::{Boards, Lanes, MAX_LANES};

pub trait Word:
    Boards<Word = Self, Counts = u64> + Default + Eq + Debug + Send + Sync + 'static
{
    /// Such boards in the lanes of `L`.
    type In<L: Lanes>: Boards<Word = Self, Counts = L>;
    /// A board for each move.
    type Row: Copy + Default;

    fn from_bits(bits: u128) -> Self;
    fn to_bits(self) -> u128;

    /// Removes the lowest square and returns it. An empty board has an empty one.
    #[inline(always)]
    fn take_lowest(&mut self) -> Self {
        let all = *self;
        *self = all.without_lowest();
        all ^ *self
    }

    #[inline(always)]
    fn is_empty(self) -> bool {
        self == Self::default()
    }

    /// Each square as a board of its own, from the lowest.
    #[inline(always)]
    fn squares(mut self) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || (!self.is_empty()).then(|| self.take_lowest()))
    }
}

impl Word for u64 {
    type In<L: Lanes> = L;
    type Row = [u64; MAX_LANES];

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        bits as u64
    }
    #[inline(always)]
    fn to_bits(self) -> u128 {
        self.into()
    }
}

/// 128 bits. No column lies in both halves, so that only shifts pass bits between them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pair<T = u64> {
    low: T,
    high: T,
}

impl Word for Pair {
    type In<L: Lanes> = Pair<L>;
    type Row = Pair<[u64; MAX_LANES]>;

    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        Self { low: bits as u64, high: (bits >> 64) as u64 }
    }
    #[inline(always)]
    fn to_bits(self) -> u128 {
        u128::from(self.high) << 64 | u128::from(self.low)
    }
}

macro_rules! half_by_half {
    ($($operator:ident $method:ident),*) => {$(
        impl<L: Lanes> $operator for Pair<L> {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self { low: self.low.$method(other.low), high: self.high.$method(other.high) }
            }
        }
    )*};
}

half_by_half!(Add add, Sub sub, BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<L: Lanes> Not for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        Self { low: !self.low, high: !self.high }
    }
}

impl<L: Lanes> Shl<u32> for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self { low: self.low << bits, high: self.high << bits | self.low >> (64 - bits) }
    }
}

impl<L: Lanes> Shr<u32> for Pair<L> {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self { low: self.low >> bits | self.high << (64 - bits), high: self.high >> bits }
    }
}

impl<L: Lanes> Boards for Pair<L> {
    type Word = Pair;
    type Counts = L;

    #[inline(always)]
    fn splat(word: Pair) -> Self {
        Self { low: L::splat(word.low), high: L::splat(word.high) }
    }
    #[inline(always)]
    fn load(row: &Pair<[u64; MAX_LANES]>, lane: usize) -> Self {
        Self { low: L::load(&row.low, lane), high: L::load(&row.high, lane) }
    }
    #[inline(always)]
    fn store(self, row: &mut Pair<[u64; MAX_LANES]>, lane: usize) {
        self.low.store(&mut row.low, lane);
        self.high.store(&mut row.high, lane);
    }
    #[inline(always)]
    fn deal(squares: &mut Pair) -> Self {
        let mut low = [0; 4];
        let mut high = [0; 4];
        for lane in 0..L::COUNT {
            let square = squares.take_lowest();
            low[lane] = square.low;
            high[lane] = square.high;
        }
        Self { low: L::of(low), high: L::of(high) }
    }
    #[inline(always)]
    fn count_ones(self) -> L {
        self.low.count_ones() + self.high.count_ones()
    }
    #[inline(always)]
    fn is_zero(self) -> L {
        (self.low | self.high).is_zero()
    }
    #[inline(always)]
    fn only_where(self, mask: L) -> Self {
        Self { low: self.low & mask, high: self.high & mask }
    }
    #[inline(always)]
    fn without_lowest(self) -> Self {
        let borrow = self.low.is_zero();
        Self { low: self.low.without_lowest(), high: self.high & self.high.plus(borrow) }
    }
}
