//! A party, as a line of the history has it and as the match has the one that is on.

use serde::{Deserialize, Serialize};

use super::is_default;
use crate::model::party::{Entry, Guest, Meeting, Pairing, Party};
use crate::model::{Allowance, Player};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedParty {
    format: String,
    guests: Vec<SavedPlayer>,
    log: Vec<SavedEntry>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum SavedPlayer {
    Person(String),
    Computer { computer: String },
}

/// Guests go by their places in the list, from 0.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum SavedEntry {
    Is {
        guest: Guest,
        is: String,
    },
    Met {
        #[serde(flatten)]
        pairing: SavedPairing,
        #[serde(deserialize_with = "Option::deserialize")]
        winner: Option<Guest>,
    },
    PlayOff {
        tied: Vec<Guest>,
    },
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct SavedPairing {
    /// The starter first.
    met: [Guest; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    play_off: usize,
}

#[derive(Serialize, Deserialize)]
pub struct SavedAllowance {
    #[serde(default, skip_serializing_if = "is_default")]
    warn: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    hints: Option<u8>,
    #[serde(default, skip_serializing_if = "is_default")]
    clock: Option<String>,
}

impl SavedParty {
    pub fn of(party: &Party) -> Self {
        let player = |player: &Player| match player {
            Player::Person(name) => SavedPlayer::Person(name.to_string()),
            Player::Computer(level) => SavedPlayer::Computer { computer: level.to_string() },
        };
        let entry = |entry: &Entry| match *entry {
            Entry::Is(guest, presence) => SavedEntry::Is { guest, is: presence.to_string() },
            Entry::Met(Meeting { pairing, winner }) => {
                SavedEntry::Met { pairing: pairing.into(), winner }
            }
            Entry::PlayOff(ref tied) => SavedEntry::PlayOff { tied: tied.clone() },
        };
        Self {
            format: party.format().to_string(),
            guests: party.guests().iter().map(player).collect(),
            log: party.log().iter().map(entry).collect(),
        }
    }

    /// `None` if it is damaged.
    pub fn into_model(self) -> Option<Party> {
        let mut guests = Vec::new();
        for player in self.guests {
            guests.push(match player {
                SavedPlayer::Person(name) => Player::Person(name.parse().ok()?),
                SavedPlayer::Computer { computer } => Player::Computer(computer.parse().ok()?),
            });
        }
        let mut log = Vec::new();
        for entry in self.log {
            log.push(match entry {
                SavedEntry::Is { guest, is } => Entry::Is(guest, is.parse().ok()?),
                SavedEntry::Met { pairing, winner } => {
                    Entry::Met(Meeting { pairing: pairing.into(), winner })
                }
                SavedEntry::PlayOff { tied } => Entry::PlayOff(tied),
            });
        }
        Party::restore(self.format.parse().ok()?, guests, log).ok()
    }
}

impl From<Pairing> for SavedPairing {
    fn from(Pairing { starter, other, play_off }: Pairing) -> Self {
        Self { met: [starter, other], play_off }
    }
}

impl From<SavedPairing> for Pairing {
    fn from(SavedPairing { met: [starter, other], play_off }: SavedPairing) -> Self {
        Self { starter, other, play_off }
    }
}

impl SavedAllowance {
    pub fn of(allowance: &Allowance) -> Self {
        let clock = allowance.clock.map(|control| control.to_string());
        Self { warn: allowance.is_warned, hints: allowance.hint_limit, clock }
    }

    /// `None` if it is damaged.
    pub fn into_model(self) -> Option<Allowance> {
        let clock = self.clock.map(|text| text.parse()).transpose().ok()?;
        Some(Allowance { is_warned: self.warn, hint_limit: self.hints, clock })
    }
}
