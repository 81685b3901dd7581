//! Several bitboards side by side, so that one formula serves both `u64` and AVX2.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::word::Word;

/// Room for the moves of the widest board, in whole registers.
pub const MAX_LANES: usize = 16;

/// One board in each lane. A sum or a difference must never carry from one column into the next,
/// and a shift is by 1 to 63 bits.
pub trait Boards:
    Copy
    + Add<Output = Self>
    + Sub<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Shl<u32, Output = Self>
    + Shr<u32, Output = Self>
{
    type Word: Word;
    /// One number for each board.
    type Counts: Lanes;

    fn splat(word: Self::Word) -> Self;
    fn load(row: &<Self::Word as Word>::Row, lane: usize) -> Self;
    fn store(self, row: &mut <Self::Word as Word>::Row, lane: usize);
    /// Moves the lowest squares out of `squares`, one into each lane.
    fn deal(squares: &mut Self::Word) -> Self;
    fn count_ones(self) -> Self::Counts;
    /// All ones in each lane that is empty, and zero in the others.
    fn is_zero(self) -> Self::Counts;
    /// The boards whose lane of `mask` is all ones; the others are emptied.
    fn only_where(self, mask: Self::Counts) -> Self;
    fn without_lowest(self) -> Self;
}

/// 64 bits in each lane: a small board, or a number.
pub trait Lanes: Boards<Word = u64, Counts = Self> {
    const COUNT: usize;

    /// From the first [`Self::COUNT`] values.
    fn of(values: [u64; 4]) -> Self;
    /// For values below 2^31. A negative product is in two's complement.
    fn times(self, factor: i32) -> Self;
    /// Addition that wraps.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    fn any(self) -> bool;
}

impl Boards for u64 {
    type Word = Self;
    type Counts = Self;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        word
    }
    #[inline(always)]
    fn load(row: &[u64; MAX_LANES], lane: usize) -> Self {
        row[lane % MAX_LANES]
    }
    #[inline(always)]
    fn store(self, row: &mut [u64; MAX_LANES], lane: usize) {
        row[lane % MAX_LANES] = self;
    }
    #[inline(always)]
    fn deal(squares: &mut u64) -> Self {
        squares.take_lowest()
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }
    #[inline(always)]
    fn only_where(self, mask: Self) -> Self {
        self & mask
    }
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & self.wrapping_sub(1)
    }
}

impl Lanes for u64 {
    const COUNT: usize = 1;

    #[inline(always)]
    fn of(values: [u64; 4]) -> Self {
        values[0]
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        self.wrapping_mul(factor as u64)
    }
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self.wrapping_add(other)
    }
    #[inline(always)]
    fn any(self) -> bool {
        self != 0
    }
}
