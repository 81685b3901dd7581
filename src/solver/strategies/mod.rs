//! Bounds that need no search, from strategies that only ever answer the opponent.
//!
//! The player who has just moved is the follower. A strategy limits the squares that the opponent
//! can ever hold. If they contain no line, or only lines before which the follower would complete
//! one, the follower cannot lose. The rules are from V. Allis, "A Knowledge-based Approach of
//! Connect-Four" (1988). Rows are counted from the top, which makes them hold for any height.

mod follow_up;
mod pairing;
#[cfg(test)]
mod tests;

use super::geometry::Geometry;
use super::lanes::Boards;
use super::patterns::{line_starts, slopes};

/// A position from the side of the player who has just moved. The opponent cannot win at once.
#[derive(Clone, Copy)]
pub struct Follower<B> {
    pub discs: B,
    pub occupied: B,
    pub threats: B,
}

/// What a strategy guarantees.
pub struct Guarantee<B: Boards> {
    /// All ones where it is sure to score at least the target, and at least a draw.
    pub reaches_target: B::Counts,
    /// Where the opponent's lines start that pairing fails to stop. They help to order the moves.
    pub holes: [B; 3],
}

/// Tries each strategy that suits a follower who leaves so many squares `empty`.
#[inline(always)]
pub fn combined<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    follower: Follower<B>,
    empty: i32,
    target: i32,
) -> Guarantee<B> {
    if empty % 2 == 0 {
        let mut plan = pairing::even(g, follower, target);
        plan.reaches_target = plan.reaches_target | follow_up::even(g, follower, target);
        plan
    } else {
        let mut plan = pairing::odd(g, follower, target);
        if target <= 0 {
            plan.reaches_target = plan.reaches_target | follow_up::odd(g, follower);
        }
        plan
    }
}

/// A line is complete before the squares above it are filled, which is worth a point for every two
/// rows. So a line within these rows scores the target.
#[inline(always)]
fn early_rows<G: Geometry>(g: G, target: i32) -> G::Word {
    g.shape().low_rows[(target - 1).clamp(0, 4) as usize]
}

/// Whether a follower who cannot lose, and gets the `claimed` squares, scores the target. For more
/// than a draw they must complete a line (Allis's *aftereven*).
#[inline(always)]
fn scores_enough<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    discs: B,
    claimed: B,
    target: i32,
) -> B::Counts {
    if target <= 0 {
        return B::Counts::splat(u64::MAX);
    }
    let early = discs | (claimed & B::splat(early_rows(g, target)));
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    let lines = line_starts(early, falling, connect)
        | line_starts(early, level, connect)
        | line_starts(early, rising, connect);
    !lines.is_zero()
}
