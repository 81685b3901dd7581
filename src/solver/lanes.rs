//! Several bitboards side by side, so that one formula serves `u64`, AVX2 and AVX-512.

use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

pub trait Lanes:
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
    fn splat(value: u64) -> Self;
    /// Reads as many values as there are lanes.
    fn load(values: &[u64]) -> Self;
    fn store(self, values: &mut [u64]);
    fn count_ones(self) -> Self;
    fn swap_bytes(self) -> Self;
    /// For values below 2^63.
    fn min(self, other: Self) -> Self;
    /// For values below 2^31. A negative product is in two's complement.
    fn times(self, factor: i32) -> Self;
    /// Addition that wraps.
    #[inline(always)]
    fn plus(self, other: Self) -> Self {
        self + other
    }
    /// All ones in each lane that is zero, and zero in the others.
    fn is_zero(self) -> Self;
}

impl Lanes for u64 {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        value
    }
    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        values[0]
    }
    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        values[0] = self;
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        u64::count_ones(self).into()
    }
    #[inline(always)]
    fn swap_bytes(self) -> Self {
        u64::swap_bytes(self)
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Ord::min(self, other)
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
    fn is_zero(self) -> Self {
        u64::from(self == 0).wrapping_neg()
    }
}
