//! The follower answers every disc with one on top of it. When the opponent fills a column, the
//! follower has a spare move, and the two strategies differ in where it goes.
//!
//! Either way the opponent gets a square only if the follower has the one below, unless that is
//! taken already (Allis's vertical). So they make no vertical line, and no line that lies directly
//! on one that is still open to the follower (his before).
//!
//! A column is called odd or even by the number of its empty squares.

use super::{Follower, Plan, scores_enough};
use crate::solver::geometry::Geometry;
use crate::solver::lanes::Boards;
use crate::solver::patterns::{
    below, line_squares, line_starts, none, playable, roofs_over, slopes, whole_columns,
};

/// For a follower who leaves an even number of squares. There is always an odd column for a spare
/// move, so the even ones go as in claimeven.
#[inline(always)]
pub fn even<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    Follower { discs, occupied, threats }: Follower<B>,
    target: i32,
) -> Plan<B> {
    let top_parity = B::splat(g.shape().top_parity);
    let in_odd_columns = whole_columns(g, playable(g, occupied) & top_parity) & !occupied;
    let claimed = top_parity & !(occupied | in_odd_columns);
    let theirs = below(g, threats & claimed) & !(discs | claimed | threats << 1);
    let holes = not_undercut(g, theirs, discs | claimed | in_odd_columns);
    Plan { reaches_target: none(holes) & scores_enough(g, discs, claimed, target), holes }
}

/// For a follower who leaves an odd number of squares, and needs only a draw. The follower can keep
/// all spare moves out of any one odd column, and so gets every second square in it.
#[inline(always)]
pub fn odd<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    Follower { discs, occupied, threats }: Follower<B>,
) -> Plan<B> {
    let board = B::splat(g.shape().board);
    let top_parity = B::splat(g.shape().top_parity);
    let empty = board ^ occupied;
    let holes = not_undercut(g, board & !(discs | threats << 1), discs | empty);

    let odd_columns = roofs_over(g, playable(g, occupied) & top_parity);
    let plugs = odd_columns & columns_that_cut(g, holes, empty & !top_parity);
    Plan { reaches_target: none(holes) | !plugs.is_zero(), holes }
}

/// The lines within `theirs` that do not lie directly on a line within `ours`.
#[inline(always)]
fn not_undercut<G: Geometry, B: Boards<Word = G::Word>>(g: G, theirs: B, ours: B) -> [B; 3] {
    #[inline(always)]
    fn along<B: Boards>(theirs: B, ours: B, step: u32, connect: u32) -> B {
        line_starts(theirs, step, connect) & !(line_starts(ours, step, connect) << 1)
    }
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    [
        along(theirs, ours, falling, connect),
        along(theirs, ours, level, connect),
        along(theirs, ours, rising, connect),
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
    let passed_elsewhere = roofs_over(g, in_lines & !squares);

    // All lines cross the columns from where the rightmost starts to where the leftmost ends.
    let starts = roofs_over(g, falling_starts | level_starts | rising_starts);
    let of_leftmost = line_squares(starts ^ starts.without_lowest(), level, connect);
    let mut crossed = of_leftmost.only_where((starts & !of_leftmost).is_zero());
    for distance in 1..connect {
        crossed = crossed & !(starts >> (distance * level));
    }
    crossed & !passed_elsewhere
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::variant::Rules;
    use crate::solver::geometry::{AnySize, Layout};
    use crate::solver::wide_table::WideTable;
    use crate::solver::word::{Pair, Word};

    /// Late games seldom have holes far apart, so minimax alone would not find a fault here.
    #[test]
    fn the_columns_that_cut_are_those_found_square_by_square() {
        let mut rng = fastrand::Rng::with_seed(1);
        for _ in 0..2000 {
            let (columns, rows, connect) = (10, 8, rng.usize(Rules::CONNECT));
            let layout = Layout::<Pair>::new(Rules::new(columns, rows, connect).unwrap());
            let g = AnySize::<Pair, WideTable, false>::new(&layout);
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
