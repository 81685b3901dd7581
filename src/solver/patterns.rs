//! Formulas on bitboards. `geometry` says where the squares are.
//!
//! They use no closures: those would be compiled without the caller's CPU features.

use super::geometry::Geometry;
use super::lanes::Boards;

/// The steps of the lines that are not vertical: falling, level and rising.
#[inline(always)]
pub fn slopes<G: Geometry>(g: G) -> [u32; 3] {
    let stride = g.shape().stride;
    [stride - 1, stride, stride + 1]
}

#[inline(always)]
pub fn playable<G: Geometry, B: Boards<Word = G::Word>>(g: G, occupied: B) -> B {
    (occupied + B::splat(g.shape().bottom)) & B::splat(g.shape().board)
}

/// The empty squares that would complete a line of `discs`.
#[inline(always)]
pub fn threats<G: Geometry, B: Boards<Word = G::Word>>(g: G, discs: B, occupied: B) -> B {
    (upright_completions(g, discs) | completions(g, discs)) & (B::splat(g.shape().board) ^ occupied)
}

#[inline(always)]
pub fn upright_completions<G: Geometry, B: Boards<Word = G::Word>>(g: G, discs: B) -> B {
    line_starts(discs, 1, g.connect() - 1) << (g.connect() - 1)
}

/// The bits, on the board or off it, that would complete a level or slanting line of `discs`.
#[inline(always)]
pub fn completions<G: Geometry, B: Boards<Word = G::Word>>(g: G, discs: B) -> B {
    #[inline(always)]
    fn along<B: Boards>(discs: B, step: u32, connect: u32) -> B {
        let (before, after) = (discs << step, discs >> step);
        if connect == 4 {
            return (before & discs << (2 * step) & (discs << (3 * step) | after))
                | (after & discs >> (2 * step) & (discs >> (3 * step) | before));
        }
        // The other discs of the line lie all ahead of the square, or some or all of them behind.
        let mut found = line_starts(discs, step, connect - 1) >> step;
        let mut behind = before;
        for count in 1..connect - 1 {
            found = found | (behind & line_starts(discs, step, connect - 1 - count) >> step);
            behind = behind & discs << ((count + 1) * step);
        }
        found | behind
    }
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    along(discs, falling, connect) | along(discs, level, connect) | along(discs, rising, connect)
}

/// The moves after which an opponent with these threats cannot win at once.
#[inline(always)]
pub fn safe_moves<G: Geometry, B: Boards<Word = G::Word>>(
    g: G,
    occupied: B,
    their_threats: B,
) -> B {
    let open = playable(g, occupied);
    let forced = open & their_threats;
    let at_most_one = forced.without_lowest().is_zero();
    (forced | open.only_where(forced.is_zero())).only_where(at_most_one) & !(their_threats >> 1)
}

/// In each column, the squares below the lowest of `squares`; all of a column that has none.
#[inline(always)]
pub fn below<G: Geometry, B: Boards<Word = G::Word>>(g: G, squares: B) -> B {
    let capped = squares | B::splat(g.shape().roof);
    (capped - B::splat(g.shape().bottom)) & !capped
}

/// The lowest bit of each line of this length that lies within `squares`, in the direction `step`.
#[inline(always)]
pub fn line_starts<B: Boards>(squares: B, step: u32, length: u32) -> B {
    let pairs = squares & squares >> step;
    match length {
        1 => squares,
        2 => pairs,
        3 | 4 => pairs & pairs >> ((length - 2) * step),
        _ => pairs & pairs >> (2 * step) & pairs >> ((length - 2) * step),
    }
}

/// The squares of the lines that start at `starts`: the reverse of [`line_starts`].
#[inline(always)]
pub fn line_squares<B: Boards>(starts: B, step: u32, length: u32) -> B {
    let mut squares = starts;
    for distance in 1..length {
        squares = squares | starts << (distance * step);
    }
    squares
}

/// The roof of each column that has one of `squares`.
#[inline(always)]
pub fn roofs_over<G: Geometry, B: Boards<Word = G::Word>>(g: G, squares: B) -> B {
    (squares + B::splat(g.shape().board)) & B::splat(g.shape().roof)
}

/// All of each column that has one of `squares`.
#[inline(always)]
pub fn whole_columns<G: Geometry, B: Boards<Word = G::Word>>(g: G, squares: B) -> B {
    let roofs = roofs_over(g, squares);
    roofs - (roofs >> g.shape().rows)
}

/// Where the lines within `squares` start. Vertical lines start low and falling ones high, so that
/// they can share a board at little loss to a count.
#[inline(always)]
pub fn lines<G: Geometry, B: Boards<Word = G::Word>>(g: G, squares: B) -> [B; 3] {
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    [
        line_starts(squares, 1, connect) | line_starts(squares, falling, connect),
        line_starts(squares, level, connect),
        line_starts(squares, rising, connect),
    ]
}

#[inline(always)]
pub fn count<B: Boards>([first, second, third]: [B; 3]) -> B::Counts {
    // Adding the three boards bit by bit first saves one of the costly counts.
    let twos = (first & second) | ((first ^ second) & third);
    (first ^ second ^ third).count_ones() + (twos.count_ones() << 1)
}

#[inline(always)]
pub fn none<B: Boards>([first, second, third]: [B; 3]) -> B::Counts {
    (first | second | third).is_zero()
}

/// The lines, verticals aside, that hold two or more of `discs` and otherwise only `empty`.
#[inline(always)]
pub fn half_lines<G: Geometry, B: Boards<Word = G::Word>>(g: G, discs: B, empty: B) -> [B; 3] {
    #[inline(always)]
    fn along<B: Boards>(discs: B, empty: B, step: u32, connect: u32) -> B {
        let mut two = discs & discs >> step;
        let mut one = discs | discs >> step;
        if connect == 4 {
            two = two | two >> (2 * step) | (one & one >> (2 * step));
        } else {
            for distance in 2..connect {
                let next = discs >> (distance * step);
                two = two | (one & next);
                one = one | next;
            }
        }
        line_starts(discs | empty, step, connect) & two
    }
    let ([falling, level, rising], connect) = (slopes(g), g.connect());
    [
        along(discs, empty, falling, connect),
        along(discs, empty, level, connect),
        along(discs, empty, rising, connect),
    ]
}
