//! What is chosen for this keyboard and screen, whoever plays.

use std::collections::{BTreeMap, BTreeSet};

use strum::{Display, EnumString, VariantArray};

use super::{Choice, Level, Setting, Terms};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Display, EnumString, VariantArray)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    Colorblind,
    #[strum(to_string = "colorblind-light")]
    ColorblindLight,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Preferences {
    pub theme: ThemeName,
    pub bell: bool,
    /// The computer's level follows the results.
    pub auto_level: bool,
}

/// What a start takes over from the last run, apart from the match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LocalChoices {
    pub preferences: Preferences,
    /// What the settings file said last time, to tell when it has been edited.
    pub settings_seen: BTreeMap<Setting, String>,
    /// The same for a party. The two who wait for its end have yet to follow those edits.
    pub settings_seen_in_party: Option<BTreeMap<Setting, String>>,
    /// Where the level follows the results: each person's, by their name's identity.
    pub levels: BTreeMap<String, Level>,
    /// Each is made only once.
    pub suggestions_made: BTreeSet<String>,
}

impl LocalChoices {
    /// That of the person who would play the computer under these terms.
    pub fn own_level(&self, terms: &Terms) -> Level {
        self.levels.get(terms.computers_opponent().identity()).copied().unwrap_or(Level::Easy)
    }
}

impl Preferences {
    /// Takes those of the choices that are preferences. The others are for the terms.
    pub fn choose(&mut self, choices: &[Choice]) {
        for choice in choices {
            if let Choice::Theme(theme) = *choice {
                self.theme = theme;
            } else if let Choice::Bell(is_on) = *choice {
                self.bell = is_on;
            } else if choice.setting() == Setting::Vs {
                self.auto_level = *choice == Choice::AutoLevel;
            }
        }
    }

    pub fn choices(self) -> Vec<Choice> {
        let mut choices = vec![Choice::Bell(self.bell), Choice::Theme(self.theme)];
        if self.auto_level {
            choices.push(Choice::AutoLevel);
        }
        choices
    }
}
