//! How promising a PopOut move looks. The weights change the speed of a search, and never a result.

use super::position::{Position, Step};
use crate::solver::geometry::Geometry;
use crate::solver::lanes::Boards;
use crate::solver::patterns::{count, half_lines};

/// For what a move leads to, from the side of the player who makes it.
pub struct Weights {
    own_threats: i32,
    their_threats: i32,
    own_half_lines: i32,
    their_half_lines: i32,
    /// The safe ones.
    their_drops: i32,
    their_pops: i32,
    /// Own discs that would complete a line one or two squares lower.
    lines_by_falling: i32,
    /// For each step towards the middle.
    centrality: i32,
    height: i32,
    pop: i32,
}

pub const ATTACKING: Weights = Weights {
    own_threats: 137,
    their_threats: 105,
    own_half_lines: 91,
    their_half_lines: -104,
    their_drops: -163,
    their_pops: -65,
    lines_by_falling: 105,
    centrality: 65,
    height: -74,
    pop: -242,
};

pub const DEFENDING: Weights = Weights {
    own_threats: 38,
    their_threats: -86,
    own_half_lines: 45,
    their_half_lines: -48,
    their_drops: -215,
    their_pops: -61,
    lines_by_falling: -37,
    centrality: 98,
    height: -67,
    pop: -250,
};

#[cfg_attr(optimised, inline(always))]
pub fn promise<G: Geometry>(
    g: G,
    step: Step<G::Word>,
    after: &Position<G::Word>,
    weights: &Weights,
) -> i32 {
    let shape = g.shape();
    let own = after.theirs;
    let their = after.mine;
    let empty = shape.board ^ after.occupied();
    let (column, height) = shape.place(step.square);
    let size = |squares: G::Word| squares.count_ones() as i32;

    weights.own_threats * size(own.threats(g) & empty)
        + weights.their_threats * size(their.threats(g) & empty)
        + weights.own_half_lines * count(half_lines(g, own.discs, empty)) as i32
        + weights.their_half_lines * count(half_lines(g, their.discs, empty)) as i32
        + weights.their_drops * size(after.safe_drops(g))
        + weights.their_pops * size(after.pops(g))
        + weights.lines_by_falling * size(own.completions & (own.discs >> 1 | own.discs >> 2))
        + weights.centrality * column.min(shape.columns - 1 - column) as i32
        + weights.height * height as i32
        + weights.pop * i32::from(step.is_pop)
}
