//! A PopOut board, and what can be seen on it without a search.
//!
//! A level or slanting line has one square in each column, so a pop moves only one of its discs.
//! That is why the squares that complete a line also tell which pops make one, for all at once.

use crate::rules::{Board, Disc, Move};
use crate::solver::geometry::Geometry;
use crate::solver::patterns::{self, playable};
use crate::solver::word::Word;

#[derive(Clone, Copy, Default)]
pub struct Side<W> {
    pub discs: W,
    /// The squares, empty or not, at which a disc would complete a line that is not upright.
    pub completions: W,
}

impl<W: Word> Side<W> {
    #[cfg_attr(optimised, inline(always))]
    fn new<G: Geometry<Word = W>>(g: G, discs: W) -> Self {
        Self { discs, completions: patterns::completions(g, discs) & g.shape().board }
    }

    /// With the upright lines.
    #[cfg_attr(optimised, inline(always))]
    pub fn threats<G: Geometry<Word = W>>(self, g: G) -> W {
        self.completions | patterns::upright_completions(g, self.discs)
    }

    /// The bottom square of each column in which a pop would give this side a line.
    #[cfg_attr(optimised, inline(always))]
    fn lines_by_pop<G: Geometry<Word = W>>(self, g: G) -> W {
        let shape = g.shape();
        let falling_into_line = self.completions & self.discs >> 1;
        patterns::roofs_over(g, falling_into_line) >> shape.rows
    }
}

/// A move as its square: where a drop lands, or the disc that is popped.
#[derive(Clone, Copy, Default)]
pub struct Step<W> {
    pub square: W,
    pub is_pop: bool,
}

impl<W: Word> Step<W> {
    pub fn to_move<G: Geometry<Word = W>>(self, g: G) -> Move {
        let (column, _) = g.shape().place(self.square);
        if self.is_pop { Move::pop(column) } else { Move::drop(column) }
    }
}

/// A board without a line, from the side of the player to move.
#[derive(Clone, Copy, Default)]
pub struct Position<W> {
    pub mine: Side<W>,
    pub theirs: Side<W>,
}

impl<W: Word> Position<W> {
    pub fn of<G: Geometry<Word = W>>(g: G, board: &Board, mover: Disc) -> Self {
        let side = |player| {
            let mut discs = W::default();
            for square in board.discs(player).iter() {
                discs = discs | g.shape().square(square.column(), square.height());
            }
            Side::new(g, discs)
        };
        Self { mine: side(mover), theirs: side(mover.other()) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn occupied(&self) -> W {
        self.mine.discs | self.theirs.discs
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn drops<G: Geometry<Word = W>>(&self, g: G) -> W {
        playable(g, self.occupied())
    }

    /// Those that give the opponent no line.
    #[cfg_attr(optimised, inline(always))]
    pub fn pops<G: Geometry<Word = W>>(&self, g: G) -> W {
        self.mine.discs & g.shape().bottom & !self.theirs.lines_by_pop(g)
    }

    /// A pop that gives both players a line wins.
    #[cfg_attr(optimised, inline(always))]
    pub fn win<G: Geometry<Word = W>>(&self, g: G) -> Option<Step<W>> {
        let mut drops = self.mine.threats(g) & self.drops(g);
        let mut pops = self.mine.lines_by_pop(g) & self.mine.discs;
        if !drops.is_empty() {
            Some(Step { square: drops.take_lowest(), is_pop: false })
        } else if !pops.is_empty() {
            Some(Step { square: pops.take_lowest(), is_pop: true })
        } else {
            None
        }
    }

    /// Those after which the opponent cannot win at once. No drop stops a winning pop.
    #[cfg_attr(optimised, inline(always))]
    pub fn safe_drops<G: Geometry<Word = W>>(&self, g: G) -> W {
        let their_pops = self.theirs.lines_by_pop(g) & self.theirs.discs;
        let their_threats = self.theirs.threats(g) & g.shape().board & !self.occupied();
        patterns::safe_moves(g, self.occupied(), their_threats).only_where(their_pops.is_zero())
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn after_drop<G: Geometry<Word = W>>(&self, g: G, square: W) -> Self {
        Self { mine: self.theirs, theirs: Side::new(g, self.mine.discs | square) }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn after_pop<G: Geometry<Word = W>>(&self, g: G, foot: W) -> Self {
        let column = (foot << g.shape().rows) - foot;
        let fallen = |discs: W| (discs & !column) | ((discs & column) >> 1 & column);
        Self {
            mine: Side::new(g, fallen(self.theirs.discs)),
            theirs: Side::new(g, fallen(self.mine.discs)),
        }
    }

    /// With which move from now the opponent wins, if the mover has no safe one. On a full board
    /// that may be the mover's own pop.
    #[cfg_attr(optimised, inline(always))]
    pub fn loses_with<G: Geometry<Word = W>>(&self, g: G) -> Option<u32> {
        if !self.safe_drops(g).is_empty() {
            return None;
        }
        for foot in self.pops(g).squares() {
            self.after_pop(g, foot).win(g)?;
        }
        if !(self.drops(g) | self.pops(g)).is_empty() {
            Some(2)
        } else if (self.mine.discs & g.shape().bottom).is_empty() {
            None
        } else {
            Some(1)
        }
    }

    /// The mover's discs, under a 1 that marks each column's height.
    #[cfg_attr(optimised, inline(always))]
    pub fn key<G: Geometry<Word = W>>(&self, g: G) -> W {
        self.mine.discs | (self.occupied() + g.shape().bottom)
    }
}
