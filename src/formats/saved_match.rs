//! A match: its terms, its score and its game.

use std::collections::{BTreeMap, BTreeSet};

use connect4::rules::Disc;
use serde::{Deserialize, Serialize};

use super::saved_round::SavedRound;
use super::{Damaged, damaged, word};
use crate::model::{Choice, LocalChoices, Match, Preferences, Round, Setting, Tally, Terms};

/// Settings by name, as the options write them. One that is left out has its default.
pub type Written = BTreeMap<String, String>;

#[derive(Serialize, Deserialize)]
pub struct SavedMatch {
    pub terms: Written,
    pub score: Score,
    /// `None`, which only a migration writes, is an empty board. Serde would also take a missing
    /// field for that, were it not told how to read this one.
    #[serde(deserialize_with = "Option::deserialize")]
    pub game: Option<SavedRound>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTerms(Written);

#[derive(Default, Serialize, Deserialize)]
pub struct Score {
    pub wins: [u32; 2],
    pub draws: u32,
    /// `1` for Red's win, `2` for Yellow's, and `=` for a draw.
    pub results: String,
}

/// What is chosen for this keyboard.
#[derive(Default, Serialize, Deserialize)]
pub struct SavedChoices {
    pub preferences: Written,
    pub settings_seen: Written,
    pub settings_seen_in_party: Option<Written>,
    #[serde(default)]
    pub suggestions_made: BTreeSet<String>,
    #[serde(default)]
    pub levels: Written,
}

impl SavedChoices {
    pub fn of(local: &LocalChoices) -> Self {
        let by_name = |seen: &BTreeMap<Setting, String>| {
            seen.iter().map(|(setting, text)| (setting.to_string(), text.clone())).collect()
        };
        Self {
            preferences: written(local.preferences.choices(), Preferences::default().choices()),
            settings_seen: by_name(&local.settings_seen),
            settings_seen_in_party: local.settings_seen_in_party.as_ref().map(by_name),
            suggestions_made: local.suggestions_made.clone(),
            levels: local
                .levels
                .iter()
                .map(|(name, level)| (name.clone(), level.to_string()))
                .collect(),
        }
    }

    pub fn into_model(self) -> Result<LocalChoices, Damaged> {
        let by_setting = |seen: Written| -> Result<_, Damaged> {
            seen.into_iter().map(|(name, text)| Ok((word(&name, "setting")?, text))).collect()
        };
        let mut levels = BTreeMap::new();
        for (name, level) in self.levels {
            levels.insert(name, word(&level, "level")?);
        }
        let mut preferences = Preferences::default();
        preferences.choose(&choices(&self.preferences)?);
        Ok(LocalChoices {
            preferences,
            settings_seen: by_setting(self.settings_seen)?,
            settings_seen_in_party: self.settings_seen_in_party.map(by_setting).transpose()?,
            suggestions_made: self.suggestions_made,
            levels,
        })
    }
}

impl SavedTerms {
    pub fn of(terms: &Terms) -> Self {
        Self(written(terms.choices(), Terms::default().choices()))
    }

    pub fn into_model(self) -> Result<Terms, Damaged> {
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

    pub fn into_model(self) -> Result<Match, Damaged> {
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

impl Score {
    pub fn of(tally: &Tally) -> Self {
        let sign = |winner: &Option<Disc>| match winner {
            Some(Disc::Red) => '1',
            Some(Disc::Yellow) => '2',
            None => '=',
        };
        let results = tally.results.iter().map(sign).collect();
        Self { wins: tally.wins.into_array(), draws: tally.draws, results }
    }

    pub fn into_model(self) -> Tally {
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

fn choices(written: &Written) -> Result<Vec<Choice>, Damaged> {
    let choice = |(name, text): (&String, &String)| {
        word::<Setting>(name, "setting")?.parse(text).map_err(damaged)
    };
    written.iter().map(choice).collect()
}
