//! All that the search wants to know about a position's seven children, computed side by side.

use super::lanes::Lanes;
use super::ordering::{self, Candidate};
use super::pairing;
use super::patterns::{self, count_lines};
use super::position::Position;
use crate::rules::COLUMNS;
use crate::rules::bits::{self, BOARD};

/// Fills in the children of a position, for a search that aims at a target score.
pub type Expand = fn(&Position, i32, &mut Children);

/// Every way to expand that this CPU can run, the fastest first. All give the same results.
pub fn expanders() -> impl Iterator<Item = Expand> {
    #[cfg(target_arch = "x86_64")]
    let vector = [super::x86::avx512(), super::x86::avx2()];
    #[cfg(not(target_arch = "x86_64"))]
    let vector: [Option<Expand>; 0] = [];
    vector.into_iter().flatten().chain([portable as Expand])
}

pub fn portable(position: &Position, target: i32, children: &mut Children) {
    for square in position.safe_squares() {
        children.fill::<u64>(position, target, lane_of(square));
    }
}

pub fn lane_of(square: u64) -> usize {
    square.trailing_zeros() as usize / 8 % 8
}

/// One lane a column. A lane without a safe move has the rank 0, and nothing else of use.
#[derive(Default)]
#[repr(align(64))]
pub struct Children {
    threats: [u64; 8],
    replies: [u64; 8],
    pub keys: [u64; 8],
    /// Higher is more promising. The low three bits are the lane.
    pub ranks: [u64; 8],
}

/// From this rank on, a move is known to reach the target.
pub const PROVEN: u64 = 1 << 30;
/// From this rank on, a move leaves the opponent no safe reply.
pub const UNSTOPPABLE: u64 = 1 << 31;

const COLUMN_MASKS: [u64; 8] = {
    let mut masks = [0; 8];
    let mut index = 0;
    while index < COLUMNS {
        masks[index] = bits::column(index);
        index += 1;
    }
    masks
};

impl Children {
    #[inline(always)]
    pub fn position(&self, parent: &Position, lane: usize) -> Position {
        Position {
            mine: parent.mine ^ parent.occupied,
            occupied: parent.occupied | (parent.safe_moves & COLUMN_MASKS[lane]),
            their_threats: self.threats[lane],
            safe_moves: self.replies[lane],
            discs: parent.discs + 1,
        }
    }

    #[inline(always)]
    pub fn best_rank(&self) -> u64 {
        self.ranks.iter().fold(0, |best, &rank| Ord::max(best, rank))
    }

    /// The most promising lane that still has a rank.
    #[inline(always)]
    pub fn best(&self) -> Option<usize> {
        let rank = self.best_rank();
        (rank != 0).then_some(rank as usize % 8)
    }

    /// Fills as many lanes as `L` has, from `lane` on.
    #[inline(always)]
    pub fn fill<L: Lanes>(&mut self, parent: &Position, target: i32, lane: usize) {
        let square = L::splat(parent.safe_moves) & L::load(&COLUMN_MASKS[lane..]);
        let mine = L::splat(parent.mine) | square;
        let occupied = L::splat(parent.occupied) | square;
        let threats = patterns::threats(mine, occupied);
        let replies = patterns::safe_moves(occupied, threats);
        patterns::key(mine, occupied).store(&mut self.keys[lane..]);
        threats.store(&mut self.threats[lane..]);
        replies.store(&mut self.replies[lane..]);

        let pairing = if parent.discs % 2 == 0 {
            pairing::first_player(mine, occupied, threats, target)
        } else {
            pairing::second_player(mine, occupied, threats, target)
        };
        let their_lines = count_lines(L::splat(BOARD) ^ mine);
        let mut proven = pairing.reaches_target;
        if target <= 0 {
            proven = proven | their_lines.is_zero();
        }

        let (centrality, holes) = (L::load(&[0, 2, 3, 4, 3, 2, 0, 0][lane..]), pairing.holes);
        let candidate =
            Candidate { square, centrality, mine, occupied, threats, replies, holes, their_lines };
        let rank = ordering::promise(parent, &candidate, target) << 3
            | L::load(&[0, 1, 2, 3, 4, 5, 6, 7][lane..])
            | (proven & L::splat(PROVEN))
            | (replies.is_zero() & L::splat(UNSTOPPABLE));
        (rank & !square.is_zero()).store(&mut self.ranks[lane..]);
    }
}
