/// The range in which a score is known to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

/// Beyond every score.
const LIMIT: i32 = 63;
/// Beyond every score of a board with up to 56 squares.
const SMALL_LIMIT: i32 = 31;

impl Bounds {
    /// The sizes of the packed forms, for small boards and for all. 0 means that nothing is known.
    pub const BITS: u32 = 12;
    pub const WIDE_BITS: u32 = 14;
    pub const UNKNOWN: Self = Self { lower: -LIMIT, upper: LIMIT };

    pub const fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    /// What a search for `target` has shown by returning `result`.
    #[inline]
    pub const fn from_search(result: i32, target: i32) -> Self {
        if result >= target {
            Self { lower: result, upper: LIMIT }
        } else {
            Self { lower: -LIMIT, upper: result }
        }
    }

    /// What a search for `target` would return, if these bounds settle it.
    #[inline]
    pub const fn settles(self, target: i32) -> Option<i32> {
        if self.lower >= target {
            Some(self.lower)
        } else if self.upper < target {
            Some(self.upper)
        } else {
            None
        }
    }

    pub const fn exact(self) -> Option<i32> {
        if self.lower == self.upper { Some(self.lower) } else { None }
    }

    #[inline]
    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    #[inline]
    pub fn pack(self) -> u32 {
        ((self.lower + SMALL_LIMIT).max(0) << 6 | (SMALL_LIMIT - self.upper).max(0)) as u32
    }

    /// Reads the low [`Self::BITS`] bits.
    #[inline]
    pub const fn unpack(bits: u32) -> Self {
        let (lower, upper) = ((bits >> 6 & 63) as i32, (bits & 63) as i32);
        Self { lower: lower - SMALL_LIMIT, upper: SMALL_LIMIT - upper }
    }

    #[inline]
    pub const fn pack_wide(self) -> u32 {
        ((self.lower + LIMIT) << 7 | (LIMIT - self.upper)) as u32
    }

    /// Reads the low [`Self::WIDE_BITS`] bits.
    #[inline]
    pub const fn unpack_wide(bits: u32) -> Self {
        Self { lower: (bits >> 7 & 127) as i32 - LIMIT, upper: LIMIT - (bits & 127) as i32 }
    }
}
