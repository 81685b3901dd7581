//! What the analysis of a finished game has found, as the store keeps it.

use connect4::rules::ByColour;
use rustc_hash::FxHashMap;

use super::{GameId, PackedRecord};

/// The ending as scripts get it. It follows from two things alone: whether the loser had a safe
/// move at their last turn, and how many squares the winner could then win on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::Display, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum Finish {
    Unblocked,
    PlayedUnder,
    DoubleThreat,
    StackedThreat,
    Zugzwang,
    Pop,
    Draw,
    Unfinished,
    /// The last discs came as a board, in no known order.
    Unknown,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Findings {
    pub finish: Finish,
    /// The turns with a four to make, or one to block.
    pub chances: ByColour<u32>,
    pub misses: ByColour<u32>,
}

/// They hold only while the game has these moves.
pub type FindingsKey = (GameId, Box<str>);
pub type AllFindings = FxHashMap<FindingsKey, Findings>;

impl PackedRecord {
    pub fn findings_key(&self) -> FindingsKey {
        (self.id, self.game.moves.clone())
    }
}
