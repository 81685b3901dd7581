use std::cmp::Ordering;

use connect4::rules::Disc;

use crate::coach::Wish;
use crate::model::Name;

/// Two people take turns at puzzles, each at their own level.
pub struct Duel {
    pub players: [Name; 2],
    /// The levels stay as they were at the start.
    pub levels: [u8; 2],
    /// In turn, from the first player's first.
    results: Vec<bool>,
    /// How many puzzles have been put away.
    pub(super) finished: usize,
}

impl Duel {
    pub const EACH: usize = 5;

    pub(super) fn new(players: [Name; 2], levels: [u8; 2]) -> Self {
        Self { players, levels, results: Vec::new(), finished: 0 }
    }

    /// Whose puzzle is in view.
    pub fn side(&self) -> usize {
        self.finished % 2
    }

    pub fn is_over(&self) -> bool {
        self.finished == 2 * Self::EACH
    }

    pub fn results(&self, side: usize) -> impl Iterator<Item = bool> {
        self.results.iter().copied().skip(side).step_by(2)
    }

    pub fn points(&self) -> [usize; 2] {
        [0, 1].map(|side| self.results(side).filter(|&solved| solved).count())
    }

    pub fn leader(&self) -> Option<usize> {
        match self.points()[0].cmp(&self.points()[1]) {
            Ordering::Greater => Some(0),
            Ordering::Equal => None,
            Ordering::Less => Some(1),
        }
    }

    pub(super) fn wish(&self, side: usize) -> Wish {
        Wish::near(None, self.levels[side], Some(Disc::ALL[side]))
    }

    pub(super) fn record(&mut self, solved: bool) {
        self.results.push(solved);
    }
}
