//! How promising a move looks, by the features that `weights` lists.

use super::geometry::Geometry;
use super::lanes::{Boards, Lanes};
use super::patterns::{below, count, half_lines, lines, playable};
use super::position::Position;
use super::weights::FEATURES;

/// What a move leads to, from the side of the player who made it.
pub struct Candidate<B> {
    pub square: B,
    pub threats: B,
    pub replies: B,
    pub holes: [B; 3],
}

/// A positive number below 2^30, whatever the weights.
#[inline(always)]
pub fn promise<G: Geometry, L: Lanes, B: Boards<Word = G::Word, Counts = L>>(
    g: G,
    parent: &Position<G>,
    Candidate { square, threats, replies, holes }: Candidate<B>,
    w: &[i32; FEATURES],
) -> L {
    let shape = g.shape();
    let (mine, occupied) = (B::splat(parent.mine) | square, B::splat(parent.occupied) | square);
    // When the board fills up, the player who drops the last disc gets the rows of the top's parity.
    let fills = (shape.squares - parent.discs) % 2 == 1;
    let my_rows = B::splat(if fills { shape.top_parity } else { shape.top_parity ^ shape.board });
    let open = playable(g, occupied);
    let empty = B::splat(shape.board) ^ occupied;
    let theirs = B::splat(parent.mine ^ parent.occupied);
    let reachable = threats & below(g, (B::splat(parent.their_threats) & !square) << 1);
    let later = reachable & !open;

    L::splat(1 << 29)
        .plus(threats.count_ones().times(w[0]))
        .plus(later.count_ones().times(w[1]))
        .plus((later & my_rows).count_ones().times(w[2]))
        .plus((later & open << 1).count_ones().times(w[3]))
        .plus((reachable & reachable >> 1).count_ones().times(w[4]))
        .plus(within(square, shape.inner, 2 * w[5]))
        .plus(within(square, shape.central, w[5]))
        .plus(within(square, shape.middle, w[5] + w[6]))
        .plus(replies.count_ones().times(w[7]))
        .plus(count(half_lines(g, mine, empty)).times(w[8]))
        .plus(count(half_lines(g, theirs, empty)).times(w[9]))
        .plus(within(square, shape.top, w[10]))
        .plus(within(square, shape.bottom, w[11]))
        .plus(count(lines(g, theirs | (empty & !my_rows))).times(w[12]))
        .plus(count(holes).times(w[13]))
        .plus(count(lines(g, theirs | empty)).times(w[14]))
        .plus((threats & open).count_ones().times(w[15]))
        .plus(count(half_lines(g, mine, empty & my_rows)).times(w[16]))
}

/// The weight if the square is one of `squares`, else 0.
#[inline(always)]
fn within<B: Boards>(square: B, squares: B::Word, weight: i32) -> B::Counts {
    !(square & B::splat(squares)).is_zero() & B::Counts::splat(weight as u64)
}
