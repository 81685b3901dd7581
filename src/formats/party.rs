//! A party: its guests and its log, and while it is on, who sits at the board.

use serde::{Deserialize, Serialize};

use super::{Damaged, damaged, is_default, word};
use crate::model::party::{Guest, Meeting, Pairing, Party, PartyEvent};
use crate::model::{Allowance, Match, PartyInPlay, Player};

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedParty {
    format: String,
    guests: Vec<SavedPlayer>,
    log: SavedLog,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct SavedLog(Vec<SavedPartyEvent>);

/// What only a party that is on has.
#[derive(Serialize, Deserialize)]
pub struct SavedSeating {
    /// By guest.
    handicaps: Vec<SavedAllowance>,
    usual: SavedAllowance,
    pairing: Option<SavedPairing>,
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
enum SavedPartyEvent {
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
struct SavedPairing {
    /// The starter first.
    met: [Guest; 2],
    #[serde(default, skip_serializing_if = "is_default")]
    play_off: usize,
}

#[derive(Serialize, Deserialize)]
struct SavedAllowance {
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
        Self {
            format: party.format().to_string(),
            guests: party.guests().iter().map(player).collect(),
            log: SavedLog::of(party),
        }
    }

    pub fn into_model(self) -> Result<Party, Damaged> {
        let mut guests = Vec::new();
        for player in self.guests {
            guests.push(match player {
                SavedPlayer::Person(name) => Player::Person(name.parse().map_err(damaged)?),
                SavedPlayer::Computer { computer } => Player::Computer(word(&computer, "level")?),
            });
        }
        self.log.into_party(&self.format, guests)
    }
}

impl SavedLog {
    pub fn of(party: &Party) -> Self {
        let entry = |entry: &PartyEvent| match *entry {
            PartyEvent::Is(guest, presence) => {
                SavedPartyEvent::Is { guest, is: presence.to_string() }
            }
            PartyEvent::Met(Meeting { pairing, winner }) => {
                SavedPartyEvent::Met { pairing: pairing.into(), winner }
            }
            PartyEvent::PlayOff(ref tied) => SavedPartyEvent::PlayOff { tied: tied.clone() },
        };
        Self(party.log().iter().map(entry).collect())
    }

    pub fn into_party(self, format: &str, guests: Vec<Player>) -> Result<Party, Damaged> {
        let mut log = Vec::new();
        for entry in self.0 {
            log.push(match entry {
                SavedPartyEvent::Is { guest, is } => PartyEvent::Is(guest, word(&is, "presence")?),
                SavedPartyEvent::Met { pairing, winner } => {
                    PartyEvent::Met(Meeting { pairing: pairing.into(), winner })
                }
                SavedPartyEvent::PlayOff { tied } => PartyEvent::PlayOff(tied),
            });
        }
        Party::restore(word(format, "kind of party")?, guests, log).map_err(damaged)
    }
}

impl SavedSeating {
    pub fn of(in_play: &PartyInPlay) -> Self {
        let (own, usual) = in_play.allowances();
        Self {
            handicaps: own.iter().map(SavedAllowance::of).collect(),
            usual: SavedAllowance::of(usual),
            pairing: in_play.pairing().map(SavedPairing::from),
        }
    }

    pub fn into_model(self, party: Party, meeting: Match) -> Result<PartyInPlay, Damaged> {
        let own: Result<_, _> =
            self.handicaps.into_iter().map(SavedAllowance::into_model).collect();
        let pairing = self.pairing.map(SavedPairing::into);
        PartyInPlay::restore(party, own?, self.usual.into_model()?, pairing, meeting)
            .ok_or_else(|| damaged("the party does not fit together"))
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
    fn of(allowance: &Allowance) -> Self {
        let clock = allowance.clock.map(|control| control.to_string());
        Self { warn: allowance.is_warned, hints: allowance.hint_limit, clock }
    }

    fn into_model(self) -> Result<Allowance, Damaged> {
        let clock = self.clock.map(|text| text.parse()).transpose().map_err(damaged)?;
        Ok(Allowance { is_warned: self.warn, hint_limit: self.hints, clock })
    }
}
