/// The range in which a score is known to lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

/// Beyond every score.
const LIMIT: i32 = 31;

impl Bounds {
    /// The size of the packed form, in which 0 means that nothing is known.
    pub const BITS: u32 = 12;
    pub const UNKNOWN: Self = Self { lower: -LIMIT, upper: LIMIT };

    pub const fn exactly(score: i32) -> Self {
        Self { lower: score, upper: score }
    }

    /// What a search for `target` has shown by returning `result`.
    pub const fn from_search(result: i32, target: i32) -> Self {
        if result >= target {
            Self { lower: result, upper: LIMIT }
        } else {
            Self { lower: -LIMIT, upper: result }
        }
    }

    /// What a search for `target` would return, if these bounds settle it.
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

    pub fn and(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub const fn pack(self) -> u32 {
        ((self.lower + LIMIT) << 6 | (LIMIT - self.upper)) as u32
    }

    /// Reads the low [`Self::BITS`] bits.
    pub const fn unpack(bits: u32) -> Self {
        Self { lower: (bits >> 6 & 63) as i32 - LIMIT, upper: LIMIT - (bits & 63) as i32 }
    }
}
