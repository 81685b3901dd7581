use std::cmp::Ordering;

use connect4::rules::{ByColour, Disc};

use crate::coach::PuzzleFilter;
use crate::model::Name;

/// Two people take turns at puzzles, Red first, each at their own level.
pub struct Duel {
    pub players: ByColour<Name>,
    /// The levels stay as they were at the start.
    pub levels: ByColour<u8>,
    pub results: ByColour<Vec<bool>>,
    /// How many puzzles have been put away.
    pub finished: usize,
}

impl Duel {
    pub const EACH: usize = 5;

    pub(super) fn new(players: ByColour<Name>, levels: ByColour<u8>) -> Self {
        Self { players, levels, results: ByColour::default(), finished: 0 }
    }

    /// Whose puzzle is in view.
    pub fn turn(&self) -> Disc {
        if self.finished.is_multiple_of(2) { Disc::Red } else { Disc::Yellow }
    }

    pub fn is_over(&self) -> bool {
        self.finished == 2 * Self::EACH
    }

    pub fn points(&self, player: Disc) -> usize {
        self.results[player].iter().filter(|&&solved| solved).count()
    }

    pub fn leader(&self) -> Option<Disc> {
        match self.points(Disc::Red).cmp(&self.points(Disc::Yellow)) {
            Ordering::Greater => Some(Disc::Red),
            Ordering::Equal => None,
            Ordering::Less => Some(Disc::Yellow),
        }
    }

    pub(super) fn filter(&self, player: Disc) -> PuzzleFilter {
        PuzzleFilter::near(None, self.levels[player], Some(player))
    }

    pub(super) fn record(&mut self, solved: bool) {
        let player = self.turn();
        self.results[player].push(solved);
    }
}
