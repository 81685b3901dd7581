use connect4::rules::{ByColour, Disc};

/// It bounds the score that a message carries. The history has every result.
const MAX_RESULTS: usize = 120;
/// So many of the oldest go at once, so that the rest seldom change places on screen.
const FORGOTTEN_AT_ONCE: usize = 20;

/// The score of two players, by the colours that they have now.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Tally {
    pub wins: ByColour<u32>,
    pub draws: u32,
    /// The latest winners, oldest first, with `None` for a draw.
    pub results: Vec<Option<Disc>>,
}

impl Tally {
    pub fn games(&self) -> u64 {
        u64::from(self.wins.red) + u64::from(self.wins.yellow) + u64::from(self.draws)
    }

    /// Who has this many wins, or more.
    pub fn first_to(&self, target: u32) -> Option<Disc> {
        Disc::ALL.into_iter().find(|&colour| self.wins[colour] >= target)
    }

    pub fn add(&mut self, winner: Option<Disc>) {
        match winner {
            Some(winner) => self.wins[winner] = self.wins[winner].saturating_add(1),
            None => self.draws = self.draws.saturating_add(1),
        }
        if self.results.len() >= MAX_RESULTS {
            self.results.drain(..FORGOTTEN_AT_ONCE);
        }
        self.results.push(winner);
    }

    /// Adds an older score of the same two players.
    pub fn absorb(&mut self, older: &Self) {
        for colour in Disc::ALL {
            self.wins[colour] = self.wins[colour].saturating_add(older.wins[colour]);
        }
        self.draws = self.draws.saturating_add(older.draws);
        self.results = [&older.results[..], &self.results].concat();
        self.results.drain(..self.results.len().saturating_sub(MAX_RESULTS));
    }

    pub fn swap_colours(&mut self) {
        self.wins = self.wins.swapped();
        for winner in self.results.iter_mut().flatten() {
            *winner = winner.other();
        }
    }
}
