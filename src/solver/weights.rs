//! What each feature of a move counts for when the search picks the one to try first.

use crate::rules::Rules;

/// The weights of move ordering. They change the speed of a search, and never a score.
///
/// Each feature has a weight, and what is added to that for the player who would fill the board,
/// for a player who needs a win, and for every eight discs as the board fills. The opposite cases
/// subtract as much. `examples/tune.rs` finds them.
///
/// ```
/// use connect4::rules::Rules;
/// use connect4::solver::{Options, Weights};
///
/// let mut weights = Weights::tuned_for(Rules::CLASSIC);
/// weights.terms_mut()[0][0] += 50;
/// let options = Options::default().weights(weights);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Weights([[i16; 4]; FEATURES]);

pub const FEATURES: usize = 17;

const CLASSIC: Weights = Weights([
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
]);

/// For the other boards with an even number of rows.
const EVEN_HEIGHT: Weights = Weights([
    [284, -24, 56, 31],
    [366, 6, 104, 29],
    [247, 86, -25, 37],
    [505, 11, 105, 46],
    [521, 6, 77, -37],
    [45, -22, -16, 15],
    [210, 43, -56, -89],
    [-238, 8, 52, -16],
    [222, -13, 19, -49],
    [-64, 23, 75, -2],
    [187, 64, 11, 90],
    [27, -14, 54, -14],
    [-27, 23, 19, 6],
    [-196, -16, -22, -117],
    [-58, -26, 57, -3],
    [508, 103, 79, 10],
    [115, -33, -8, -44],
]);

const ODD_HEIGHT: Weights = Weights([
    [312, 5, -78, 60],
    [504, 28, 83, -79],
    [217, 41, -154, 56],
    [747, 0, 30, 150],
    [478, 76, 29, -26],
    [31, -8, -44, -3],
    [201, 38, -19, -14],
    [-281, 21, 46, 43],
    [272, 1, 43, -25],
    [-104, -19, 115, -3],
    [340, 95, 118, 106],
    [-53, 31, 124, 68],
    [-74, 24, 34, 1],
    [-115, -13, -24, -121],
    [-83, -2, 52, 9],
    [410, 34, 75, -43],
    [23, 11, -25, -28],
]);

impl Weights {
    /// The weights that a solver uses unless it is given others.
    pub fn tuned_for(rules: Rules) -> Self {
        match rules {
            Rules::CLASSIC => CLASSIC,
            _ if rules.rows().is_multiple_of(2) => EVEN_HEIGHT,
            _ => ODD_HEIGHT,
        }
    }

    /// The four terms of each feature.
    pub fn terms_mut(&mut self) -> &mut [[i16; 4]] {
        &mut self.0
    }

    pub(super) fn schedule(&self, squares: usize) -> StageWeights {
        /// With so many empty squares, the term for a filling board adds nothing.
        const MIDDLE_EMPTY: i32 = 22;
        const MAX_PHASE: i32 = 12;
        const DISCS_PER_TERM: i32 = 8;

        let sign = |holds: bool| if holds { 1 } else { -1 };
        let at = |empty: i32, attacks: bool| {
            let fills = empty % 2 == 1;
            let phase = (MIDDLE_EMPTY - empty).clamp(-MAX_PHASE, MAX_PHASE);
            self.0.map(|terms| {
                let [base, last, attack, late] = terms.map(i32::from);
                base + last * sign(fills) + attack * sign(attacks) + late * phase / DISCS_PER_TERM
            })
        };
        StageWeights(
            (0..=squares as i32).map(|empty| [at(empty, false), at(empty, true)]).collect(),
        )
    }
}

/// The weights worked out for each stage of a game.
#[derive(Debug)]
pub struct StageWeights(Box<[[[i32; FEATURES]; 2]]>);

impl StageWeights {
    #[inline(always)]
    pub fn at(&self, empty: i32, needs_win: bool) -> &[i32; FEATURES] {
        &self.0[empty as usize][usize::from(needs_win)]
    }
}
