//! All that the search wants to know about a position's safe moves, computed side by side.
//!
//! The moves are dealt into the first lanes, so that a position with few of them costs less.
//!
//! The large steps of every search are inlined only in an optimised build. In any other, every
//! inlined variable keeps a place of its own on the stack, which a deep search then overflows.

use super::geometry::Geometry;
use super::lanes::{Boards, Lanes, MAX_LANES};
use super::ordering::{self, Candidate};
use super::patterns;
use super::position::Position;
use super::strategies::{self, Follower};
use super::weights::FEATURES;
use super::word::Word;

#[derive(Clone, Default)]
#[repr(C, align(64))]
pub struct Children<W: Word> {
    squares: W::Row,
    threats: W::Row,
    replies: W::Row,
    holes: [W::Row; 3],
    /// Higher is more promising, and 0 is no move. The low four bits are the lane.
    pub ranks: [u64; MAX_LANES],
    pub keys: [W; MAX_LANES],
    pub count: usize,
}

/// What the best move achieves without a search.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outlook {
    Open,
    ReachesTarget,
    LeavesNoSafeReply,
}

impl<W: Word> Children<W> {
    #[cfg_attr(optimised, inline(always))]
    pub fn position<G: Geometry<Word = W>>(
        &self,
        g: G,
        parent: &Position<G>,
        lane: usize,
    ) -> Position<G> {
        let square = W::load(&self.squares, lane);
        Position {
            mine: parent.mine ^ parent.occupied,
            occupied: parent.occupied | square,
            their_threats: W::load(&self.threats, lane),
            safe_moves: W::load(&self.replies, lane),
            mirror: g.mirror_after(parent, square),
            discs: parent.discs + 1,
        }
    }

    /// The most promising lane that still has a rank.
    #[inline(always)]
    pub fn best<G: Geometry>(&self) -> Option<usize> {
        let rank = self.ranks[..G::MAX_MOVES].iter().fold(0, |best, &rank| rank.max(best));
        (rank != 0).then_some(rank as usize % MAX_LANES)
    }

    /// Plays every safe move.
    #[cfg_attr(optimised, inline(always))]
    pub fn fill<G: Geometry<Word = W>, L: Lanes>(
        &mut self,
        g: G,
        parent: &Position<G>,
        target: i32,
    ) -> Outlook {
        let empty_after = g.shape().squares - parent.discs - 1;
        let mut unstoppable = L::splat(0);
        let mut proven = L::splat(0);
        let mut rest = parent.safe_moves;
        let mut lane = 0;
        while !rest.is_empty() {
            let square = W::In::<L>::deal(&mut rest);
            let is_move = !square.is_zero();
            let mine = W::In::<L>::splat(parent.mine) | square;
            let occupied = W::In::<L>::splat(parent.occupied) | square;
            let threats = patterns::threats(g, mine, occupied);
            let replies = patterns::safe_moves(g, occupied, threats);
            unstoppable = unstoppable | (replies.is_zero() & is_move);

            let follower = Follower { discs: mine, occupied, threats };
            let plan = strategies::combined(g, follower, empty_after, target);
            proven = proven | (plan.reaches_target & is_move);
            square.store(&mut self.squares, lane);
            threats.store(&mut self.threats, lane);
            replies.store(&mut self.replies, lane);
            plan.holes[0].store(&mut self.holes[0], lane);
            plan.holes[1].store(&mut self.holes[1], lane);
            plan.holes[2].store(&mut self.holes[2], lane);
            lane += L::COUNT;
        }
        self.count = parent.safe_moves.count_ones() as usize;
        match (unstoppable.any(), proven.any()) {
            (true, _) => Outlook::LeavesNoSafeReply,
            (false, true) => Outlook::ReachesTarget,
            (false, false) => Outlook::Open,
        }
    }

    /// Ranks the moves that [`Self::fill`] played.
    #[cfg_attr(optimised, inline(always))]
    pub fn rank<G: Geometry<Word = W>, L: Lanes>(
        &mut self,
        g: G,
        parent: &Position<G>,
        weights: &[i32; FEATURES],
    ) {
        self.ranks[..G::MAX_MOVES].fill(0);
        let mut lane = 0;
        while lane < self.count {
            let square = W::In::<L>::load(&self.squares, lane);
            let [first, second, third] = &self.holes;
            let candidate = Candidate {
                square,
                threats: Boards::load(&self.threats, lane),
                replies: Boards::load(&self.replies, lane),
                holes: [
                    Boards::load(first, lane),
                    Boards::load(second, lane),
                    Boards::load(third, lane),
                ],
            };
            let lanes = L::of([0, 1, 2, 3]) + L::splat(lane as u64);
            let rank =
                ordering::promise(g, parent, candidate, weights) << MAX_LANES.ilog2() | lanes;
            (rank & !square.is_zero()).store(&mut self.ranks, lane);
            lane += L::COUNT;
        }
    }
}
