//! How promising a move looks. The weights change only the speed of the search, never a score.

use super::lanes::Lanes;
use super::patterns::{EVEN_ROWS, ODD_ROWS, below, count_half_lines, count_lines, playable};
use super::position::{Position, SQUARES};
use crate::rules::bits::{self, BOARD, BOTTOM};

/// The board after a move, from the side of the player who made it.
pub struct Candidate<L> {
    pub square: L,
    /// 0 for an edge column, up to 4 for the middle one.
    pub centrality: L,
    pub mine: L,
    pub occupied: L,
    pub threats: L,
    pub replies: L,
    pub holes: L,
    pub their_lines: L,
}

const FEATURES: usize = 17;

/// For each feature: its weight, and what is added to that for the second player, for a player who
/// needs a win, and for every eight discs beyond twenty. The opposite cases subtract as much.
/// Tuned to search the fewest nodes on random positions (see docs/solver.md).
const TUNED: [[i32; 4]; FEATURES] = [
    [279, 56, 74, 25],  // threats
    [302, 10, 57, -29], // threats for later, not above one of theirs
    [177, 78, -41, 24], // those on my rows
    [490, 45, 51, 38],  // those one square above the playable one
    [437, 2, 23, -56],  // threats on top of each other
    [31, 2, -14, 11],   // centrality
    [257, 19, -48, 13], // the middle column
    [-112, -4, 9, 19],  // their safe replies
    [142, 0, 16, -29],  // my half-made lines
    [-55, -27, 62, 19], // their half-made lines
    [168, 51, 0, 76],   // the top row
    [37, 15, 51, -15],  // the bottom row
    [-34, -6, 0, -4],   // their lines on their rows
    [-90, -7, -6, -36], // their lines that pairing fails to stop
    [-34, -19, 18, 4],  // their lines
    [485, 63, 48, 3],   // threats that force a reply
    [77, -22, 24, -36], // my half-made lines on my rows
];

/// By the number of discs, and by whether the mover needs a win.
static WEIGHTS: [[[i32; FEATURES]; 2]; SQUARES as usize] = {
    let mut weights = [[[0; FEATURES]; 2]; SQUARES as usize];
    let mut index = 0;
    while index < weights.len() * 2 * FEATURES {
        let (discs, attacks, feature) =
            (index / FEATURES / 2, index / FEATURES % 2, index % FEATURES);
        let [base, second, attack, late] = TUNED[feature];
        let phase = match discs as i32 {
            ..8 => -12,
            33.. => 12,
            discs => discs - 20,
        };
        weights[discs][attacks][feature] = base
            + second * (discs as i32 % 2 * 2 - 1)
            + attack * (attacks as i32 * 2 - 1)
            + late * phase / 8;
        index += 1;
    }
    weights
};

/// A positive number below 2^25.
#[inline(always)]
pub fn promise<L: Lanes>(parent: &Position, candidate: &Candidate<L>, target: i32) -> L {
    let &Candidate { square, centrality, mine, occupied, threats, replies, holes, their_lines } =
        candidate;
    // When the board fills up, the first player gets the odd rows and the second the even ones.
    let my_rows = L::splat(if parent.discs % 2 == 0 { ODD_ROWS } else { EVEN_ROWS });
    let open = playable(occupied);
    let empty = L::splat(BOARD) ^ occupied;
    let theirs = mine ^ occupied;
    let reachable = threats & below((L::splat(parent.their_threats) & !square) << 1);
    let later = reachable & !open;
    let w = &WEIGHTS[parent.discs as usize][usize::from(target > 0)];

    L::splat(1 << 24)
        .plus(threats.count_ones().times(w[0]))
        .plus(later.count_ones().times(w[1]))
        .plus((later & my_rows).count_ones().times(w[2]))
        .plus((later & open << 1).count_ones().times(w[3]))
        .plus((reachable & reachable >> 1).count_ones().times(w[4]))
        .plus(centrality.times(w[5]))
        .plus(within(square, bits::column(3)).times(w[6]))
        .plus(replies.count_ones().times(w[7]))
        .plus(count_half_lines(mine, empty).times(w[8]))
        .plus(count_half_lines(theirs, empty).times(w[9]))
        .plus(within(square, BOTTOM << 5).times(w[10]))
        .plus(within(square, BOTTOM).times(w[11]))
        .plus(count_lines(theirs | (empty & !my_rows)).times(w[12]))
        .plus(holes.times(w[13]))
        .plus(their_lines.times(w[14]))
        .plus((threats & open).count_ones().times(w[15]))
        .plus(count_half_lines(mine, empty & my_rows).times(w[16]))
}

/// 1 if the square is one of `squares`, else 0.
#[inline(always)]
fn within<L: Lanes>(square: L, squares: u64) -> L {
    !(square & L::splat(squares)).is_zero() & L::splat(1)
}
