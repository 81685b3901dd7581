//! Bounds that need no search, from strategies that only ever answer the opponent.
//!
//! The follower, who has just moved, pairs up the empty squares. Whenever the opponent takes one
//! square of a pair, the follower takes the other:
//!
//! - an odd-row square with the even-row square above it (Allis's claimeven);
//! - the playable even-row squares with each other (his baseinverse).
//!
//! That fixes the squares that the opponent can ever hold. If they contain no four, or only fours
//! that the follower undercuts, the follower cannot lose.

use super::lanes::Lanes;
use super::patterns::{EVEN_ROWS, below, line_starts, playable, without_lowest};
use crate::rules::bits::{BOARD, BOTTOM};

pub struct Pairing<L> {
    /// All ones where the strategy is sure to score at least the target.
    pub reaches_target: L,
    /// How many of the opponent's lines the strategy fails to stop.
    pub holes: L,
}

/// For a follower who moves second, so that an even number of squares is left.
#[inline(always)]
pub fn second_player<L: Lanes>(discs: L, occupied: L, threats: L, target: i32) -> Pairing<L> {
    let claimed = L::splat(EVEN_ROWS) & !(occupied | playable(occupied));
    let holes = unanswered_lines(discs, claimed, threats);

    let mut reaches_target = holes.is_zero();
    if target > 0 {
        // A four is complete before the squares above it are filled, which is worth a point for
        // every two rows.
        let rows = match target {
            1 => 0b11_1111,
            2 => 0b00_1111,
            3 => 0b00_0011,
            _ => 0,
        };
        let early = discs | (claimed & L::splat(BOTTOM * rows));
        let fours = line_starts(early, 8) | line_starts(early, 7) | line_starts(early, 9);
        reaches_target = reaches_target & !fours.is_zero();
    }
    Pairing { reaches_target, holes }
}

/// For a follower who moves first. One square is left over, so the strategy needs a threat on an
/// odd row: in its column the pairs shift by one, and the game ends there.
#[inline(always)]
pub fn first_player<L: Lanes>(discs: L, occupied: L, threats: L, target: i32) -> Pairing<L> {
    let later = L::splat(BOARD) & !(occupied | playable(occupied));
    let rows = match target {
        ..=1 => 0b01_0100,
        2 => 0b00_0100,
        _ => 0,
    };
    let candidates = threats & later & L::splat(BOTTOM * rows);
    let threat = candidates ^ without_lowest(candidates);
    let roof = (threat + L::splat(BOARD)) & L::splat(BOTTOM << 6);
    let column = roof - (roof >> 6);
    let claimed = later & (L::splat(EVEN_ROWS) ^ column);
    let holes = unanswered_lines(discs, claimed, threats);
    Pairing { reaches_target: holes.is_zero() & !threat.is_zero(), holes }
}

/// Counts the lines left to the opponent, except those above a threat or a parallel line of ours:
/// ours would be complete first.
#[inline(always)]
fn unanswered_lines<L: Lanes>(discs: L, claimed: L, threats: L) -> L {
    #[inline(always)]
    fn along<L: Lanes>(ours: L, theirs: L, step: u32) -> L {
        line_starts(theirs, step) & below(line_starts(ours, step))
    }
    let ours = discs | claimed;
    let theirs = below(threats & claimed) & !ours;
    // Vertical lines start in the lower three rows, and falling ones in the upper three.
    (line_starts(theirs, 1) | along(ours, theirs, 7)).count_ones()
        + along(ours, theirs, 8).count_ones()
        + along(ours, theirs, 9).count_ones()
}
