//! [`Lanes`] in AVX2 and AVX-512 registers. `docs/solver.md` has the gain that pays for the
//! `unsafe`.
//!
//! SAFETY, for every block below: the two register types are private to this file, and are used
//! only by the two functions that [`avx2`] and [`avx512`] hand out after asking the CPU. Loads and
//! stores go through slices that are first cut to the register's length.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::children::{Children, Expand};
use super::lanes::Lanes;
use super::position::Position;

pub fn avx2() -> Option<Expand> {
    #[target_feature(enable = "avx2")]
    fn expand(position: &Position, target: i32, children: &mut Children) {
        children.fill::<Avx2>(position, target, 0);
        children.fill::<Avx2>(position, target, 4);
    }
    is_x86_feature_detected!("avx2")
        .then_some(|position, target, children| unsafe { expand(position, target, children) })
}

pub fn avx512() -> Option<Expand> {
    #[target_feature(enable = "avx512f,avx512bw,avx512vpopcntdq")]
    fn expand(position: &Position, target: i32, children: &mut Children) {
        children.fill::<Avx512>(position, target, 0);
    }
    let present = is_x86_feature_detected!("avx512f")
        && is_x86_feature_detected!("avx512bw")
        && is_x86_feature_detected!("avx512vpopcntdq");
    present.then_some(|position, target, children| unsafe { expand(position, target, children) })
}

#[derive(Clone, Copy)]
struct Avx2(__m256i);

#[derive(Clone, Copy)]
struct Avx512(__m512i);

macro_rules! operators {
    ($register:ident: $($operator:ident $method:ident $intrinsic:ident),*;
     $($shift:ident $shift_method:ident $shift_intrinsic:ident),*) => {
        $(impl $operator for $register {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        })*
        $(impl $shift<u32> for $register {
            type Output = Self;
            #[inline(always)]
            fn $shift_method(self, bits: u32) -> Self {
                Self(unsafe { $shift_intrinsic(self.0, Self::splat(bits.into()).0) })
            }
        })*
        impl Not for $register {
            type Output = Self;
            #[inline(always)]
            fn not(self) -> Self {
                self ^ Self::splat(u64::MAX)
            }
        }
    };
}

operators!(Avx2: Add add _mm256_add_epi64, Sub sub _mm256_sub_epi64,
    BitAnd bitand _mm256_and_si256, BitOr bitor _mm256_or_si256, BitXor bitxor _mm256_xor_si256;
    Shl shl _mm256_sllv_epi64, Shr shr _mm256_srlv_epi64);
operators!(Avx512: Add add _mm512_add_epi64, Sub sub _mm512_sub_epi64,
    BitAnd bitand _mm512_and_si512, BitOr bitor _mm512_or_si512, BitXor bitxor _mm512_xor_si512;
    Shl shl _mm512_sllv_epi64, Shr shr _mm512_srlv_epi64);

/// Shuffle indices that reverse the bytes of each lane.
const REVERSED: [u64; 2] = [0x0001_0203_0405_0607, 0x0809_0a0b_0c0d_0e0f];
/// The number of set bits in each of the values 0 to 15, one a byte.
const NIBBLE_BITS: [u64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];

#[inline(always)]
fn repeated<L: Lanes>([low, high]: [u64; 2]) -> L {
    L::load(&[low, high, low, high, low, high, low, high])
}

impl Lanes for Avx2 {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(unsafe { _mm256_set1_epi64x(value as i64) })
    }
    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        Self(unsafe { _mm256_loadu_si256(values[..4].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        unsafe { _mm256_storeu_si256(values[..4].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        let (table, nibbles) = (repeated::<Self>(NIBBLE_BITS), Self::splat(0x0f0f_0f0f_0f0f_0f0f));
        unsafe {
            let low = _mm256_shuffle_epi8(table.0, (self & nibbles).0);
            let high = _mm256_shuffle_epi8(table.0, (self >> 4 & nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }
    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(unsafe { _mm256_shuffle_epi8(self.0, repeated::<Self>(REVERSED).0) })
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm256_blendv_epi8(self.0, other.0, _mm256_cmpgt_epi64(self.0, other.0)) })
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(unsafe { _mm256_mul_epi32(self.0, Self::splat(factor as u64).0) })
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }
}

impl Lanes for Avx512 {
    #[inline(always)]
    fn splat(value: u64) -> Self {
        Self(unsafe { _mm512_set1_epi64(value as i64) })
    }
    #[inline(always)]
    fn load(values: &[u64]) -> Self {
        Self(unsafe { _mm512_loadu_si512(values[..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, values: &mut [u64]) {
        unsafe { _mm512_storeu_si512(values[..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi64(self.0) })
    }
    #[inline(always)]
    fn swap_bytes(self) -> Self {
        Self(unsafe { _mm512_shuffle_epi8(self.0, repeated::<Self>(REVERSED).0) })
    }
    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(unsafe { _mm512_min_epu64(self.0, other.0) })
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(unsafe { _mm512_mul_epi32(self.0, Self::splat(factor as u64).0) })
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(self.0, self.0), -1) })
    }
}
