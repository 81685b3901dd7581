//! [`Lanes`] in AVX2 and AVX-512 registers. `docs/solver.md` has the gain that pays for the
//! `unsafe`.
//!
//! SAFETY, for every block below: the two register types are used only by the searches that
//! [`HasAvx2`] and [`HasAvx512`] start, and those exist only once the CPU has been asked. Loads and
//! stores go through slices that are first cut to the register's length.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::children::Children;
use super::cpu::Cpu;
use super::geometry::Geometry;
use super::lanes::{Boards, Lanes, MAX_LANES};
use super::position::Position;
use super::search::{Search, Stopped};
use super::word::Word;

macro_rules! cpu {
    ($name:ident, $register:ident, $($feature:tt),*) => {
        #[derive(Clone, Copy, Debug)]
        pub struct $name(());

        impl $name {
            pub fn detect() -> Option<Self> {
                ($(is_x86_feature_detected!($feature))&&*).then_some(Self(()))
            }
        }

        impl Cpu for $name {
            type Lanes = $register;

            #[inline(always)]
            fn node<G: Geometry>(
                self,
                search: &mut Search<G>,
                stack: &mut [Children<G::Word>],
                position: &Position<G>,
                target: i32,
            ) -> Result<i32, Stopped> {
                $(#[target_feature(enable = $feature)])*
                fn node<G: Geometry>(
                    cpu: $name,
                    search: &mut Search<G>,
                    stack: &mut [Children<G::Word>],
                    position: &Position<G>,
                    target: i32,
                ) -> Result<i32, Stopped> {
                    search.node(cpu, stack, position, target)
                }
                unsafe { node(self, search, stack, position, target) }
            }
        }
    };
}

cpu!(HasAvx2, Avx2, "avx2", "bmi1", "bmi2", "lzcnt", "popcnt");
cpu!(HasAvx512, Avx512, "avx512f", "avx512vpopcntdq", "bmi1", "bmi2", "lzcnt", "popcnt");

#[derive(Clone, Copy)]
pub struct Avx2(__m256i);

#[derive(Clone, Copy)]
pub struct Avx512(__m512i);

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

macro_rules! common_to_registers {
    () => {
        #[inline(always)]
        fn deal(squares: &mut u64) -> Self {
            let (mut dealt, mut lane) = ([0; 8], 0);
            while lane < Self::COUNT {
                dealt[lane] = squares.take_lowest();
                lane += 1;
            }
            Self::of(dealt)
        }
        #[inline(always)]
        fn only_where(self, mask: Self) -> Self {
            self & mask
        }
        #[inline(always)]
        fn without_lowest(self) -> Self {
            self & (self - Self::splat(1))
        }
    };
}

/// The number of set bits in each of the values 0 to 15, one a byte.
const NIBBLE_BITS: [u64; 2] = [0x0302_0201_0201_0100, 0x0403_0302_0302_0201];

impl Boards for Avx2 {
    type Word = u64;
    type Counts = Self;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(unsafe { _mm256_set1_epi64x(word as i64) })
    }
    #[inline(always)]
    fn load(row: &[u64; MAX_LANES], lane: usize) -> Self {
        Self(unsafe { _mm256_loadu_si256(row[lane & 12..][..4].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, row: &mut [u64; MAX_LANES], lane: usize) {
        unsafe { _mm256_storeu_si256(row[lane & 12..][..4].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        let [low, high] = NIBBLE_BITS;
        let table = Self::of([low, high, low, high, 0, 0, 0, 0]);
        let nibbles = Self::splat(0x0f0f_0f0f_0f0f_0f0f);
        unsafe {
            let low = _mm256_shuffle_epi8(table.0, (self & nibbles).0);
            let high = _mm256_shuffle_epi8(table.0, (self >> 4 & nibbles).0);
            Self(_mm256_sad_epu8(_mm256_add_epi8(low, high), _mm256_setzero_si256()))
        }
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm256_cmpeq_epi64(self.0, _mm256_setzero_si256()) })
    }
    common_to_registers!();
}

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    #[inline(always)]
    fn of(values: [u64; 8]) -> Self {
        Self(unsafe { _mm256_loadu_si256(values.as_ptr().cast()) })
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(unsafe { _mm256_mul_epi32(self.0, _mm256_set1_epi32(factor)) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm256_testz_si256(self.0, self.0) == 0 }
    }
}

impl Boards for Avx512 {
    type Word = u64;
    type Counts = Self;

    #[inline(always)]
    fn splat(word: u64) -> Self {
        Self(unsafe { _mm512_set1_epi64(word as i64) })
    }
    #[inline(always)]
    fn load(row: &[u64; MAX_LANES], lane: usize) -> Self {
        Self(unsafe { _mm512_loadu_si512(row[lane & 8..][..8].as_ptr().cast()) })
    }
    #[inline(always)]
    fn store(self, row: &mut [u64; MAX_LANES], lane: usize) {
        unsafe { _mm512_storeu_si512(row[lane & 8..][..8].as_mut_ptr().cast(), self.0) }
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        Self(unsafe { _mm512_popcnt_epi64(self.0) })
    }
    #[inline(always)]
    fn is_zero(self) -> Self {
        Self(unsafe { _mm512_maskz_set1_epi64(_mm512_testn_epi64_mask(self.0, self.0), -1) })
    }
    common_to_registers!();
}

impl Lanes for Avx512 {
    const COUNT: usize = 8;

    #[inline(always)]
    fn of(values: [u64; 8]) -> Self {
        Self(unsafe { _mm512_loadu_si512(values.as_ptr().cast()) })
    }
    #[inline(always)]
    fn times(self, factor: i32) -> Self {
        Self(unsafe { _mm512_mul_epi32(self.0, _mm512_set1_epi32(factor)) })
    }
    #[inline(always)]
    fn any(self) -> bool {
        unsafe { _mm512_test_epi64_mask(self.0, self.0) != 0 }
    }
}
