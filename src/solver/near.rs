//! Questions that only a few more moves can decide. Half of all nodes are of this kind, and for
//! them the table, the bounds and the ranking cost more than they save.

use super::cpu::Cpu;
use super::geometry::Geometry;
use super::lanes::{Boards, Lanes};
use super::patterns::{safe_moves, threats};
use super::word::Word;

/// The most moves, both players' counted, for which this search is the quicker one.
pub const MAX_PLIES: i32 = 7;

/// How many more moves can bear on whether the score reaches `target`. It is odd if the mover must
/// win within them, and even if the mover must only outlast them.
#[inline(always)]
pub fn plies_that_matter(empty: i32, target: i32) -> i32 {
    if target > 0 { (empty - 2 * target + 1) | 1 } else { (empty + 2 * target) & !1 }
}

/// A position in which the mover has no winning move.
#[derive(Clone, Copy)]
pub struct Turn<W> {
    pub mine: W,
    pub occupied: W,
    pub safe_moves: W,
}

impl<W: Word> Turn<W> {
    #[inline(always)]
    fn after(self, square: W, replies: W) -> Self {
        let mine = self.mine ^ self.occupied;
        Self { mine, occupied: self.occupied | square, safe_moves: replies }
    }

    /// The safe replies to the move in each lane.
    #[cfg_attr(optimised, inline(always))]
    fn replies<G: Geometry<Word = W>, B: Boards<Word = W>>(self, g: G, square: B) -> B {
        let occupied = B::splat(self.occupied) | square;
        safe_moves(g, occupied, threats(g, B::splat(self.mine) | square, occupied))
    }
}

pub struct ShallowSearch<G> {
    pub geometry: G,
    pub nodes: u64,
}

impl<G: Geometry> ShallowSearch<G> {
    /// Whether the mover wins within an odd number of `plies`, or outlasts an even number. They are
    /// at least 3, and no more than the empty squares.
    #[inline(always)]
    pub fn succeeds<C: Cpu>(&mut self, cpu: C, turn: Turn<G::Word>, plies: i32) -> bool {
        let g = self.geometry;
        self.nodes += 1;
        if plies == 4 {
            return outlasts_four::<G, C::Lanes>(g, turn);
        }
        let mut replies = <G::Word as Word>::Row::default();
        if leaves_no_reply::<G, C::Lanes>(g, turn, &mut replies) {
            return true;
        }
        if plies == 3 {
            return false;
        }

        let mut forcing = G::Word::default();
        for (lane, square) in turn.safe_moves.squares().enumerate() {
            let has_one_reply = G::Word::load(&replies, lane).without_lowest().is_zero();
            forcing = forcing | square.only_where(has_one_reply);
        }
        let mut untried = turn.safe_moves;
        while !untried.is_empty() {
            let square = preferring(preferring(untried, forcing), g.shape().central).take_lowest();
            untried = untried ^ square;
            let lower_moves = turn.safe_moves & Word::from_bits(square.to_bits() - 1);
            let next =
                turn.after(square, Boards::load(&replies, lower_moves.count_ones() as usize));
            if !cpu.succeeds(self, next, plies - 1) {
                return true;
            }
        }
        false
    }
}

/// Nine times in ten the first move that is tried will do, so they are played one at a time.
#[cfg_attr(optimised, inline(always))]
fn outlasts_four<G: Geometry, L: Lanes>(g: G, turn: Turn<G::Word>) -> bool {
    let mut untried = turn.safe_moves;
    while !untried.is_empty() {
        let square = preferring(untried, g.shape().central).take_lowest();
        untried = untried ^ square;
        let next = turn.after(square, turn.replies(g, square));
        if !leaves_no_reply::<G, L>(g, next, &mut Default::default()) {
            return true;
        }
    }
    false
}

/// Whether some move does. `replies` gets those to each safe move, from the lowest.
#[cfg_attr(optimised, inline(always))]
fn leaves_no_reply<G: Geometry, L: Lanes>(
    g: G,
    turn: Turn<G::Word>,
    replies: &mut <G::Word as Word>::Row,
) -> bool {
    let mut unstoppable = L::splat(0);
    let mut rest = turn.safe_moves;
    let mut lane = 0;
    while !rest.is_empty() {
        let square = <G::Word as Word>::In::<L>::deal(&mut rest);
        let own_replies = turn.replies(g, square);
        unstoppable = unstoppable | (own_replies.is_zero() & !square.is_zero());
        own_replies.store(replies, lane);
        lane += L::COUNT;
    }
    unstoppable.any()
}

/// Those of the moves that are wished for, or all of them if none is.
#[inline(always)]
fn preferring<W: Word>(moves: W, wished: W) -> W {
    let both = moves & wished;
    both | moves.only_where(both.is_zero())
}
