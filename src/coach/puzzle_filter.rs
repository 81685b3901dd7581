//! Which puzzles someone asks for.

use connect4::rules::Disc;

use super::Puzzle;
use crate::model::{Idea, LEVELS};

/// The puzzles that will do; `None` stands for any.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PuzzleFilter {
    pub idea: Option<Idea>,
    pub level: Option<u8>,
    pub mover: Option<Disc>,
}

impl PuzzleFilter {
    /// At the level nearest to this one at which the idea occurs.
    pub fn near(idea: Option<Idea>, level: u8, mover: Option<Disc>) -> Self {
        let levels = idea.map_or(LEVELS, Idea::levels);
        Self { idea, level: Some(level.clamp(*levels.start(), *levels.end())), mover }
    }

    pub fn is_met_by(self, puzzle: &Puzzle) -> bool {
        self.allows(puzzle.idea, puzzle.level)
            && self.mover.is_none_or(|mover| mover == puzzle.situation.game.turn())
    }

    pub(super) fn allows(self, idea: Idea, level: u8) -> bool {
        self.idea.is_none_or(|wished| wished == idea)
            && self.level.is_none_or(|wished| wished == level)
    }
}
