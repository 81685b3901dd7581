//! The follower answers every disc with one on top of it. When the opponent fills a column, the
//! follower has a spare move, and the two strategies differ in where it goes.
//!
//! Either way, the opponent gets a square that is not yet playable only after the follower has taken
//! the one below (Allis's rule *vertical*). As they cannot win at once, they make no vertical line.
//! Nor do they make a line that lies directly on one that is open to the follower (his *before*).
//!
//! A column is called odd or even by the number of its empty squares. Each strategy gives all ones
//! where it is sure to succeed.

use super::{Follower, scores_enough};
use crate::solver::geometry::Geometry;
use crate::solver::lanes::Boards;
use crate::solver::patterns::{
    below, line_squares, line_starts, none, playable, roofs_over, slopes, whole_columns,
};

/// For a follower who leaves an even number of squares. Odd columns then come in pairs, so when the
/// opponent fills one, the spare move goes in another. The even columns go as in *claimeven*.
#[inline(always)]
pub fn even<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    follower: Follower<B>,
    target: i32,
) -> B::Counts {
    let top_parity = B::splat(g.shape().top_parity);
    let odd_columns = whole_columns(g, playable(g, follower.occupied) & top_parity);
    let claimed = top_parity & !(follower.occupied | odd_columns);
    none(holes(g, follower, claimed)) & scores_enough(g, follower.discs, claimed, target)
}

/// For a follower who leaves an odd number of squares, and needs only a draw. The follower can keep
/// all spare moves out of any one odd column, and so gets every second square in it. That draws if
/// those squares stop every line that is left.
#[inline(always)]
pub fn odd<G: Geometry, B: Boards<Word = G::Word>>(g: G, follower: Follower<B>) -> B::Counts {
    let shape = g.shape();
    let holes = holes(g, follower, B::splat(G::Word::default()));
    let odd_roofs = roofs_over(g, playable(g, follower.occupied) & B::splat(shape.top_parity));
    let ours_if_kept = B::splat(shape.board ^ shape.top_parity) & !follower.occupied;
    let saving_roofs = odd_roofs & columns_that_cut(g, holes, ours_if_kept);
    none(holes) | !saving_roofs.is_zero()
}

/// The starts of the lines that are left to the opponent, if the `claimed` squares are sure to be ours.
#[inline(always)]
fn holes<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    Follower { discs, occupied, threats }: Follower<B>,
    claimed: B,
) -> [B; 3] {
    #[inline(always)]
    fn along<B: Boards>(theirs: B, ours: B, step: u32, connect: u32) -> B {
        line_starts(theirs, step, connect) & !(line_starts(ours, step, connect) << 1)
    }
    // To get one of these, they must first let us have the threat.
    let on_threats = threats << 1;
    let open_to_them = below(g, threats & claimed) & !(discs | claimed | on_threats);
    let open_to_us = discs | (B::splat(g.shape().board) ^ occupied);
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    [
        along(open_to_them, open_to_us, falling, connect),
        along(open_to_them, open_to_us, level, connect),
        along(open_to_them, open_to_us, rising, connect),
    ]
}

/// The roofs of the columns in which every one of these lines has one of `squares`.
#[inline(always)]
fn columns_that_cut<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    [falling_starts, level_starts, rising_starts]: [B; 3],
    squares: B,
) -> B {
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    let in_lines = line_squares(falling_starts, falling, connect)
        | line_squares(level_starts, level, connect)
        | line_squares(rising_starts, rising, connect);
    // In these columns, some line has another square.
    let missed = roofs_over(g, in_lines & !squares);
    let starts = roofs_over(g, falling_starts | level_starts | rising_starts);
    columns_crossed_by_all(g, starts) & !missed
}

/// For lines that start in these columns, and go right. A column is given by its roof.
#[inline(always)]
fn columns_crossed_by_all<G: Geometry, B: Boards<Word = G::Word>>(g: G, starts: B) -> B {
    let one_column = g.shape().stride;
    let leftmost = starts ^ starts.without_lowest();
    let leftmost_span = line_squares(leftmost, one_column, g.connect());
    let all_overlap = (starts & !leftmost_span).is_zero();
    let mut crossed = leftmost_span.only_where(all_overlap);
    // No line crosses the columns to the left of its start.
    for distance in 1..g.connect() {
        crossed = crossed & !(starts >> (distance * one_column));
    }
    crossed
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Rules;
    use crate::solver::geometry::{ANY_LENGTH, AnySize, Layout};
    use crate::solver::wide_table::WideTable;
    use crate::solver::word::{Pair, Word};

    /// Late games seldom have holes far apart, so minimax alone would not find a fault here.
    #[test]
    fn the_columns_that_cut_are_those_found_square_by_square() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (columns, rows, connect) = (10, 8, rng.usize(Rules::CONNECT));
            let layout = Layout::<Pair>::new(Rules::new(columns, rows, connect).unwrap());
            let g = AnySize::<Pair, WideTable, ANY_LENGTH>::new(&layout);
            let squares = Pair::from_bits(rng.u128(..) | rng.u128(..)) & g.shape().board;

            let mut starts = [Pair::default(); 3];
            let mut expected = g.shape().roof;
            for _ in 0..rng.usize(1..=3) {
                let slope = rng.usize(..3);
                let left = rng.usize(..=columns - connect);
                let low = rng.usize(..=rows - connect);
                let mut cut_in = Pair::default();
                for along in 0..connect {
                    let height = [low + connect - 1 - along, low, low + along][slope];
                    let square = g.shape().square(left + along, height);
                    if along == 0 {
                        starts[slope] = starts[slope] | square;
                    }
                    if !(square & squares).is_empty() {
                        cut_in = cut_in | g.shape().square(left + along, rows);
                    }
                }
                expected = expected & cut_in;
            }
            assert_eq!(columns_that_cut(g, starts, squares), expected);
        }
    }
}
