use connect4::rules::{Disc, Game};
use serde::{Deserialize, Serialize};

use super::{Ending, Name, Preferences, Record, Round, format};
use crate::level::Level;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Tally {
    /// Red's, then Yellow's.
    pub wins: [u32; 2],
    pub draws: u32,
}

impl Tally {
    pub fn with(mut self, winner: Option<Disc>) -> Self {
        let count = winner.map_or(&mut self.draws, |winner| &mut self.wins[winner.index()]);
        *count = count.saturating_add(1);
        self
    }

    pub fn games(self) -> u64 {
        [self.wins[0], self.wins[1], self.draws].map(u64::from).iter().sum()
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Computer {
    pub level: Level,
    #[serde(with = "format::Colour")]
    pub plays: Disc,
    /// Games against the computer leave the two people's score alone.
    pub earlier: Tally,
}

/// Everything that a start resumes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Match {
    pub preferences: Preferences,
    /// What the settings file said last time, to tell when it has been edited.
    pub settings_seen: Preferences,
    /// The results before the current round.
    pub earlier: Tally,
    pub computer: Option<Computer>,
    #[serde(rename = "game")]
    pub round: Round,
}

impl Match {
    pub fn new(id: u64) -> Self {
        Self {
            preferences: Preferences::default(),
            settings_seen: Preferences::default(),
            earlier: Tally::default(),
            computer: None,
            round: Round::new(id, Game::new(Disc::Red), None),
        }
    }

    pub fn computer_on(&self, player: Disc) -> Option<Level> {
        self.computer.filter(|computer| computer.plays == player).map(|computer| computer.level)
    }

    /// The computer goes by its colour.
    pub fn names(&self) -> [&str; 2] {
        Disc::ALL.map(|player| {
            let own = self.preferences.name(player).filter(|_| self.computer_on(player).is_none());
            own.map_or(player.name(), Name::as_str)
        })
    }

    /// The score, with the current round's result while it has one.
    pub fn tally(&self) -> Tally {
        let earlier = self.computer.map_or(self.earlier, |computer| computer.earlier);
        let ending = self.round.ending().filter(|_| self.round.scored);
        ending.map_or(earlier, |ending| earlier.with(ending.winner()))
    }

    pub fn set_earlier(&mut self, tally: Tally) {
        *self.computer.as_mut().map_or(&mut self.earlier, |computer| &mut computer.earlier) = tally;
    }

    /// Keeps the current round's result, and starts a round from this game.
    pub fn start_round(&mut self, id: u64, game: Game) {
        self.set_earlier(self.tally());
        self.round = Round::new(id, game, self.round.time_control());
    }

    /// The current round as a line of the history. The store adds the date.
    pub fn record(&self) -> Record {
        let name = |player: Disc| match self.computer_on(player) {
            Some(level) => Name::of_computer(level),
            None => self.preferences.name(player).cloned().unwrap_or(player.into()),
        };
        Record {
            id: self.round.id,
            date: None,
            red: name(Disc::Red),
            yellow: name(Disc::Yellow),
            game: self.round.game().clone(),
            out_of_time: matches!(self.round.ending(), Some(Ending::Time { .. })),
            hints: self.round.hints,
            scored: self.round.scored,
        }
    }
}
