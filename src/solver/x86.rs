//! [`Lanes`] in AVX2 registers. `docs/solver.md` has the gain that pays for the `unsafe`.
//!
//! SAFETY, for every block below: the register type is used only by the searches that [`HasAvx2`]
//! starts, and that exists only once the CPU has been asked. Loads and stores go through slices that
//! are first cut to the register's length.

use std::arch::x86_64::*;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr, Sub};

use super::children::Children;
use super::cpu::Cpu;
use super::geometry::Geometry;
use super::lanes::{Boards, Lanes, MAX_LANES};
use super::near::{ShallowSearch, Turn};
use super::position::Position;
use super::search::{Search, Stopped};
use super::word::Word;

#[derive(Clone, Copy, Debug)]
pub struct HasAvx2(());

impl HasAvx2 {
    pub fn detect() -> Option<Self> {
        let has_all = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("lzcnt")
            && is_x86_feature_detected!("popcnt");
        has_all.then_some(Self(()))
    }
}

impl Cpu for HasAvx2 {
    type Lanes = Avx2;

    #[inline(always)]
    fn node<G: Geometry>(
        self,
        search: &mut Search<G>,
        stack: &mut [Children<G::Word>],
        position: &Position<G>,
        target: i32,
    ) -> Result<i32, Stopped> {
        unsafe { node(self, search, stack, position, target) }
    }

    #[inline(always)]
    fn succeeds<G: Geometry>(
        self,
        near: &mut ShallowSearch<G>,
        turn: Turn<G::Word>,
        plies: i32,
    ) -> bool {
        unsafe { succeeds(self, near, turn, plies) }
    }
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn node<G: Geometry>(
    cpu: HasAvx2,
    search: &mut Search<G>,
    stack: &mut [Children<G::Word>],
    position: &Position<G>,
    target: i32,
) -> Result<i32, Stopped> {
    search.node(cpu, stack, position, target)
}

#[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
fn succeeds<G: Geometry>(
    cpu: HasAvx2,
    near: &mut ShallowSearch<G>,
    turn: Turn<G::Word>,
    plies: i32,
) -> bool {
    near.succeeds(cpu, turn, plies)
}

#[derive(Clone, Copy)]
pub struct Avx2(__m256i);

macro_rules! operator {
    ($operator:ident, $method:ident, $intrinsic:ident) => {
        impl $operator for Avx2 {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(unsafe { $intrinsic(self.0, other.0) })
            }
        }
    };
}

operator!(Add, add, _mm256_add_epi64);
operator!(Sub, sub, _mm256_sub_epi64);
operator!(BitAnd, bitand, _mm256_and_si256);
operator!(BitOr, bitor, _mm256_or_si256);
operator!(BitXor, bitxor, _mm256_xor_si256);

impl Shl<u32> for Avx2 {
    type Output = Self;
    #[inline(always)]
    fn shl(self, bits: u32) -> Self {
        Self(unsafe { _mm256_sllv_epi64(self.0, Self::splat(bits.into()).0) })
    }
}

impl Shr<u32> for Avx2 {
    type Output = Self;
    #[inline(always)]
    fn shr(self, bits: u32) -> Self {
        Self(unsafe { _mm256_srlv_epi64(self.0, Self::splat(bits.into()).0) })
    }
}

impl Not for Avx2 {
    type Output = Self;
    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::splat(u64::MAX)
    }
}

/// A register starts at a multiple of four, so this mask changes no lane. It spares a bounds check.
const REGISTER_START: usize = MAX_LANES - Avx2::COUNT;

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
        Self(unsafe {
            _mm256_loadu_si256(row[lane & REGISTER_START..][..Avx2::COUNT].as_ptr().cast())
        })
    }
    #[inline(always)]
    fn store(self, row: &mut [u64; MAX_LANES], lane: usize) {
        unsafe {
            _mm256_storeu_si256(
                row[lane & REGISTER_START..][..Avx2::COUNT].as_mut_ptr().cast(),
                self.0,
            )
        }
    }
    #[inline(always)]
    fn deal(squares: &mut u64) -> Self {
        let mut dealt = [0; 4];
        for square in &mut dealt {
            *square = squares.take_lowest();
        }
        Self::of(dealt)
    }
    #[inline(always)]
    fn count_ones(self) -> Self {
        let [low, high] = NIBBLE_BITS;
        let table = Self::of([low, high, low, high]);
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
    #[inline(always)]
    fn only_where(self, mask: Self) -> Self {
        self & mask
    }
    #[inline(always)]
    fn without_lowest(self) -> Self {
        self & (self - Self::splat(1))
    }
}

impl Lanes for Avx2 {
    const COUNT: usize = 4;

    #[inline(always)]
    fn of(values: [u64; 4]) -> Self {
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
