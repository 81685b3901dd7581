//! The follower pairs up the empty squares, and answers one square of a pair with the other:
//!
//! - in each column, from the top down, a square with the one below it (Allis's *claimeven*);
//! - the playable squares that this leaves over with each other (his *baseinverse*).

use super::{Follower, Guarantee, early_rows, scores_enough};
use crate::solver::geometry::Geometry;
use crate::solver::lanes::Boards;
use crate::solver::patterns::{below, line_starts, none, playable, slopes, whole_columns};

/// For a follower who leaves an even number of squares.
#[inline(always)]
pub fn even<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    Follower { discs, occupied, threats }: Follower<B>,
    target: i32,
) -> Guarantee<B> {
    let claimed = B::splat(g.shape().top_parity) & !(occupied | playable(g, occupied));
    let holes = unanswered_lines(g, discs, claimed, threats);
    Guarantee { reaches_target: none(holes) & scores_enough(g, discs, claimed, target), holes }
}

/// For a follower who leaves an odd number of squares. The strategy needs a threat with an odd
/// number of squares above it (Allis's odd threat): in its column the pairs shift by one, and the
/// game ends there.
#[inline(always)]
pub fn odd<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    Follower { discs, occupied, threats }: Follower<B>,
    target: i32,
) -> Guarantee<B> {
    let shape = g.shape();
    let later = B::splat(shape.board) & !(occupied | playable(g, occupied));
    let candidates = threats & later & B::splat(early_rows(g, target) & !shape.top_parity);
    let threat = candidates ^ candidates.without_lowest();
    let claimed = later & (B::splat(shape.top_parity) ^ whole_columns(g, threat));
    let holes = unanswered_lines(g, discs, claimed, threats);
    Guarantee { reaches_target: none(holes) & !threat.is_zero(), holes }
}

/// The lines left to the opponent, except those above a threat or a parallel line of ours: ours
/// would be complete first. Vertical lines count as falling ones.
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
