//! `match.json`.

use std::collections::BTreeMap;

use connect4::rules::Disc;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::history::{events_of, values_of};
use super::party::{SavedAllowance, SavedPairing, SavedParty};
use super::saved_round::SavedRound;
use super::{damaged, is_default, match_v1, match_v2};
use crate::model::{
    Choice, Event, Gathering, Match, Matches, Preferences, Round, Setting, Tally, Terms,
};
use crate::store::problem::Unusable;
use crate::store::versioned::Format;
use crate::store::{Snapshot, dated};

pub const FORMAT: Format = Format(&[match_v1::migrate, match_v2::migrate]);

/// Settings by name, as the options write them. One that is left out has its default.
pub(super) type Written = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    #[serde(flatten)]
    pub(super) current: SavedMatch,
    pub(super) waiting: Vec<SavedMatch>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) party: Option<SavedGathering>,
    pub(super) preferences: Written,
    pub(super) settings_seen: Written,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) unrecorded: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedMatch {
    pub(super) terms: Written,
    pub(super) score: Score,
    /// `None`, which only a migration writes, is an empty board. Serde would also take a missing
    /// field for that, were it not told how to read this one.
    #[serde(deserialize_with = "Option::deserialize")]
    pub(super) game: Option<SavedRound>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTerms(Written);

#[derive(Serialize, Deserialize)]
pub(super) struct SavedGathering {
    #[serde(flatten)]
    party: SavedParty,
    handicaps: Vec<SavedAllowance>,
    usual: SavedAllowance,
    pairing: Option<SavedPairing>,
    meeting: SavedMatch,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
    /// `1` for Red's win, `2` for Yellow's, and `=` for a draw.
    pub results: String,
}

impl Saved {
    pub fn of(snapshot: &Snapshot, unrecorded: &[Event]) -> Self {
        let seen = snapshot.settings_seen.iter();
        Self {
            current: SavedMatch::of(snapshot.matches.outside_party()),
            party: snapshot.matches.party().map(SavedGathering::of),
            waiting: snapshot.matches.waiting().iter().map(SavedMatch::of).collect(),
            preferences: written(snapshot.preferences.choices(), Preferences::default().choices()),
            settings_seen: seen
                .map(|(setting, text)| (setting.to_string(), text.clone()))
                .collect(),
            unrecorded: values_of(unrecorded),
        }
    }

    /// With the events that the history has still to get.
    pub fn into_model(self) -> Result<(Snapshot, Vec<Event>), Unusable> {
        let waiting: Result<_, _> = self.waiting.into_iter().map(SavedMatch::into_model).collect();
        let party = self.party.map(SavedGathering::into_model).transpose()?;
        let (matches, report) = Matches::restore(self.current.into_model()?, waiting?, party);

        let mut preferences = Preferences::default();
        preferences.choose(&choices(&self.preferences)?);

        let mut settings_seen = BTreeMap::new();
        for (name, text) in self.settings_seen {
            settings_seen.insert(setting(&name)?, text);
        }

        let mut unrecorded = events_of(&self.unrecorded)?;
        unrecorded.extend(report.events.into_iter().map(dated));
        Ok((Snapshot { matches, preferences, settings_seen }, unrecorded))
    }
}

impl SavedTerms {
    pub fn of(terms: &Terms) -> Self {
        Self(written(terms.choices(), Terms::default().choices()))
    }

    pub fn into_model(self) -> Result<Terms, Unusable> {
        Terms::default().with(&choices(&self.0)?).map_err(damaged)
    }
}

impl SavedMatch {
    pub fn of(state: &Match) -> Self {
        Self {
            terms: SavedTerms::of(state.terms()).0,
            score: Score::of(state.earlier()),
            game: Some(SavedRound::of(state.round())),
        }
    }

    pub fn into_model(self) -> Result<Match, Unusable> {
        let terms = SavedTerms(self.terms).into_model()?;
        let round = match self.game {
            Some(round) => round.into_model()?,
            None => {
                let first = terms.starter.of_first_game();
                Round::empty(terms.rules, first)
            }
        };
        Ok(Match::restore(terms, self.score.into_model(), round))
    }
}

impl SavedGathering {
    fn of(gathering: &Gathering) -> Self {
        let (own, usual) = gathering.allowances();
        Self {
            party: SavedParty::of(gathering.logged()),
            handicaps: own.iter().map(SavedAllowance::of).collect(),
            usual: SavedAllowance::of(usual),
            pairing: gathering.pairing().map(SavedPairing::from),
            meeting: SavedMatch::of(gathering.meeting()),
        }
    }

    fn into_model(self) -> Result<Gathering, Unusable> {
        let wrong = || damaged("the party does not fit together");
        let party = self.party.into_model().ok_or_else(wrong)?;
        let own: Option<_> = self.handicaps.into_iter().map(SavedAllowance::into_model).collect();
        let usual = self.usual.into_model().ok_or_else(wrong)?;
        let pairing = self.pairing.map(SavedPairing::into);
        let meeting = self.meeting.into_model()?;
        Gathering::restore(party, own.ok_or_else(wrong)?, usual, pairing, meeting).ok_or_else(wrong)
    }
}

impl Score {
    fn of(tally: &Tally) -> Self {
        let sign = |winner: &Option<Disc>| match winner {
            Some(Disc::Red) => '1',
            Some(Disc::Yellow) => '2',
            None => '=',
        };
        let results = tally.results.iter().map(sign).collect();
        Self { wins: tally.wins.into_array(), draws: tally.draws, results }
    }

    fn into_model(self) -> Tally {
        let winner = |sign: char| match sign {
            '1' => Some(Disc::Red),
            '2' => Some(Disc::Yellow),
            _ => None,
        };
        let results = self.results.chars().map(winner).collect();
        Tally { wins: self.wins.into(), draws: self.draws, results }
    }
}

fn written(mut choices: Vec<Choice>, defaults: Vec<Choice>) -> Written {
    choices.retain(|choice| !defaults.contains(choice));
    choices.iter().map(|choice| (choice.setting().to_string(), choice.to_string())).collect()
}

fn choices(written: &Written) -> Result<Vec<Choice>, Unusable> {
    written.iter().map(|(name, text)| setting(name)?.parse(text).map_err(damaged)).collect()
}

fn setting(name: &str) -> Result<Setting, Unusable> {
    name.parse().map_err(|_| damaged(format_args!("{name:?} is no setting")))
}
