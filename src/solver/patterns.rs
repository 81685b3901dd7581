//! Formulas on bitboards. `rules::bits` has the diagram of the bits.
//!
//! They use no closures or iterators: those would be compiled without the caller's CPU features.

use super::lanes::Lanes;
use crate::rules::bits::{BOARD, BOTTOM};

/// Rows 1, 3 and 5, counted from the bottom.
pub const ODD_ROWS: u64 = BOTTOM * 0b01_0101;
/// Rows 2, 4 and 6, counted from the bottom.
pub const EVEN_ROWS: u64 = BOTTOM * 0b10_1010;
/// The spare bit above each column.
const ROOF: u64 = BOTTOM << 6;

#[inline(always)]
pub fn playable<L: Lanes>(occupied: L) -> L {
    (occupied + L::splat(BOTTOM)) & L::splat(BOARD)
}

/// The empty squares that would complete a four of `discs`.
#[inline(always)]
pub fn threats<L: Lanes>(discs: L, occupied: L) -> L {
    #[inline(always)]
    fn along<L: Lanes>(discs: L, step: u32) -> L {
        let (before, after) = (discs << step, discs >> step);
        (before & discs << (2 * step) & (discs << (3 * step) | after))
            | (after & discs >> (2 * step) & (discs >> (3 * step) | before))
    }
    let vertical = discs << 1 & discs << 2 & discs << 3;
    (vertical | along(discs, 8) | along(discs, 7) | along(discs, 9)) & (L::splat(BOARD) ^ occupied)
}

/// The moves after which an opponent with these threats cannot win at once.
#[inline(always)]
pub fn safe_moves<L: Lanes>(occupied: L, their_threats: L) -> L {
    let open = playable(occupied);
    let forced = open & their_threats;
    let at_most_one = without_lowest(forced).is_zero();
    (forced | (open & forced.is_zero())) & at_most_one & !(their_threats >> 1)
}

#[inline(always)]
pub fn without_lowest<L: Lanes>(squares: L) -> L {
    // The top bit keeps the subtraction from wrapping.
    squares & ((squares | L::splat(1 << 63)) - L::splat(1))
}

/// In each column, the squares below the lowest of `squares`; all of a column that has none.
#[inline(always)]
pub fn below<L: Lanes>(squares: L) -> L {
    let capped = squares | L::splat(ROOF);
    (capped - L::splat(BOTTOM)) & !capped
}

/// The lowest bit of each line that lies within `squares`, in the direction `step`.
#[inline(always)]
pub fn line_starts<L: Lanes>(squares: L, step: u32) -> L {
    let pairs = squares & squares >> step;
    pairs & pairs >> (2 * step)
}

/// How many lines lie within `squares`.
#[inline(always)]
pub fn count_lines<L: Lanes>(squares: L) -> L {
    // Vertical lines start in the lower three rows, and falling ones in the upper three.
    (line_starts(squares, 1) | line_starts(squares, 7)).count_ones()
        + line_starts(squares, 8).count_ones()
        + line_starts(squares, 9).count_ones()
}

/// How many lines, verticals aside, hold two or more of `discs` and otherwise only `empty`.
#[inline(always)]
pub fn count_half_lines<L: Lanes>(discs: L, empty: L) -> L {
    #[inline(always)]
    fn along<L: Lanes>(discs: L, empty: L, step: u32) -> L {
        let (both, either) = (discs & discs >> step, discs | discs >> step);
        let two = both | both >> (2 * step) | (either & either >> (2 * step));
        (line_starts(discs | empty, step) & two).count_ones()
    }
    along(discs, empty, 8) + along(discs, empty, 7) + along(discs, empty, 9)
}

/// One number for a position and its mirror image. Each column's byte holds the discs of the
/// player who moved last, under a 1 that marks its height.
#[inline(always)]
pub fn key<L: Lanes>(last_mover: L, occupied: L) -> L {
    let key = last_mover | (occupied + L::splat(BOTTOM));
    key.min(key.swap_bytes() >> 8)
}
