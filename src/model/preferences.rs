//! What is chosen for this keyboard and screen, whoever plays.

use std::collections::BTreeMap;

use strum::{Display, EnumString, VariantArray};

use super::{Choice, Setting};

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
}

/// What a start takes over from the last run, apart from the match.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct LocalChoices {
    pub preferences: Preferences,
    /// What the settings file said last time, to tell when it has been edited.
    pub settings_seen: BTreeMap<Setting, String>,
}

impl Preferences {
    /// Takes those of the choices that are preferences. The others are for the terms.
    pub fn choose(&mut self, choices: &[Choice]) {
        for choice in choices {
            if let Choice::Theme(theme) = *choice {
                self.theme = theme;
            } else if let Choice::Bell(is_on) = *choice {
                self.bell = is_on;
            }
        }
    }

    pub fn choices(self) -> Vec<Choice> {
        vec![Choice::Bell(self.bell), Choice::Theme(self.theme)]
    }
}
