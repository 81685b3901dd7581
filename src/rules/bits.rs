//! Sets of squares as the bits of a `u64`, one byte a column.
//!
//! ```text
//!  5 13 21 29 37 45 53    row 0
//!  4 12 20 28 36 44 52
//!  3 11 19 27 35 43 51
//!  2 10 18 26 34 42 50
//!  1  9 17 25 33 41 49
//!  0  8 16 24 32 40 48    row 5
//! ```
//!
//! The two spare bits above each column keep lines from wrapping into the next one, and swapping
//! the bytes mirrors the board.

/// The distance from a square to the one on its right.
pub const STRIDE: usize = 8;
const FIRST_COLUMN: u64 = 0x3f;
pub const BOTTOM: u64 = 0x0001_0101_0101_0101;
pub const BOARD: u64 = BOTTOM * FIRST_COLUMN;

/// The distance between neighbours on a line: up, right, and the two diagonals.
pub const STEPS: [u32; 4] = [1, 8, 7, 9];

pub const fn column(index: usize) -> u64 {
    FIRST_COLUMN << (STRIDE * index)
}

pub fn has_four(discs: u64) -> bool {
    STEPS.iter().any(|step| {
        let pairs = discs & (discs >> step);
        pairs & (pairs >> (2 * step)) != 0
    })
}
