//! Bounds that need no search, from strategies that only ever answer the opponent.
//!
//! The follower, who has just moved, pairs up the empty squares. Whenever the opponent takes one
//! square of a pair, the follower takes the other:
//!
//! - in each column, from the top down, a square with the one below it (Allis's claimeven);
//! - the playable squares that this leaves over with each other (his baseinverse).
//!
//! That fixes the squares that the opponent can ever hold. If they contain no line, or only lines
//! that the follower undercuts, the follower cannot lose. Counting from the top makes this hold
//! for any height.

use super::geometry::Geometry;
use super::lanes::Boards;
use super::patterns::{below, line_starts, none, playable, slopes};

pub struct Pairing<B: Boards> {
    /// All ones where the strategy is sure to score at least the target.
    pub reaches_target: B::Counts,
    /// The opponent's lines that the strategy fails to stop.
    pub holes: [B; 3],
}

/// A line is complete before the squares above it are filled, which is worth a point for every two
/// rows. So a line within these rows scores the target.
#[inline(always)]
fn early_rows<G: Geometry>(g: G, target: i32) -> G::Word {
    g.shape().low_rows[(target - 1).clamp(0, 4) as usize]
}

/// For a follower who leaves an even number of squares.
#[inline(always)]
pub fn even<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    [discs, occupied, threats]: [B; 3],
    target: i32,
) -> Pairing<B> {
    let claimed = B::splat(g.shape().top_parity) & !(occupied | playable(g, occupied));
    let holes = unanswered_lines(g, discs, claimed, threats);

    let mut reaches_target = none(holes);
    if target > 0 {
        let early = discs | (claimed & B::splat(early_rows(g, target)));
        let ([falling, level, rising], connect) = (slopes(g), g.connect());
        let lines = line_starts(early, falling, connect)
            | line_starts(early, level, connect)
            | line_starts(early, rising, connect);
        reaches_target = reaches_target & !lines.is_zero();
    }
    Pairing { reaches_target, holes }
}

/// For a follower who leaves an odd number of squares. The strategy needs a threat with an odd
/// number of squares above it: in its column the pairs shift by one, and the game ends there.
#[inline(always)]
pub fn odd<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    [discs, occupied, threats]: [B; 3],
    target: i32,
) -> Pairing<B> {
    let shape = g.shape();
    let later = B::splat(shape.board) & !(occupied | playable(g, occupied));
    let candidates = threats & later & B::splat(early_rows(g, target) & !shape.top_parity);
    let threat = candidates ^ candidates.without_lowest();
    let roof = (threat + B::splat(shape.board)) & B::splat(shape.roof);
    let column = roof - (roof >> shape.rows);
    let claimed = later & (B::splat(shape.top_parity) ^ column);
    let holes = unanswered_lines(g, discs, claimed, threats);
    Pairing { reaches_target: none(holes) & !threat.is_zero(), holes }
}

/// The lines left to the opponent, except those above a threat or a parallel line of ours: ours
/// would be complete first.
#[inline(always)]
fn unanswered_lines<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    discs: B,
    claimed: B,
    threats: B,
) -> [B; 3] {
    #[inline(always)]
    fn along<G: Geometry, B: Boards<Word = G::Word>>(g: G, ours: B, theirs: B, step: u32) -> B {
        line_starts(theirs, step, g.connect()) & below(g, line_starts(ours, step, g.connect()))
    }
    let ours = discs | claimed;
    let theirs = below(g, threats & claimed) & !ours;
    let [falling, level, rising] = slopes(g);
    [
        line_starts(theirs, 1, g.connect()) | along(g, ours, theirs, falling),
        along(g, ours, theirs, level),
        along(g, ours, theirs, rising),
    ]
}
