use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use connect4::notation::{Lines, MAX_LINE_BYTES};
use connect4::rules::Disc;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumString, VariantArray, VariantNames};

use super::Name;

#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    Display,
    EnumString,
    VariantArray,
    VariantNames,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum ThemeName {
    #[default]
    Dark,
    Light,
    #[serde(alias = "colourblind", alias = "colour-blind", alias = "color-blind")]
    #[strum(
        to_string = "colorblind",
        serialize = "colourblind",
        serialize = "colour-blind",
        serialize = "color-blind"
    )]
    Colorblind,
}

/// What can be chosen both in the settings and in the game.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Preferences {
    pub red: Option<Name>,
    pub yellow: Option<Name>,
    pub theme: Option<ThemeName>,
}

impl Preferences {
    pub fn name(&self, player: Disc) -> Option<&Name> {
        [&self.red, &self.yellow][player.index()].as_ref()
    }

    pub fn set_name(&mut self, player: Disc, name: Option<Name>) {
        *if player == Disc::Red { &mut self.red } else { &mut self.yellow } = name;
    }

    /// Takes over each setting that was edited since it was last seen: the latest choice wins.
    pub fn follow_edits(&mut self, seen: &Self, current: &Self) {
        for player in
            Disc::ALL.into_iter().filter(|&player| seen.name(player) != current.name(player))
        {
            self.set_name(player, current.name(player).cloned());
        }
        if seen.theme != current.theme {
            self.theme = current.theme;
        }
    }
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    red: Option<Name>,
    yellow: Option<Name>,
    theme: Option<ThemeName>,
    pub animation: bool,
    pub mouse: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self { red: None, yellow: None, theme: None, animation: true, mouse: true }
    }
}

#[derive(Debug, thiserror::Error)]
#[error("The settings are ignored: {cause} (in {})", path.display())]
pub struct SettingsError {
    path: PathBuf,
    cause: String,
}

impl Settings {
    /// The defaults, if there is no file.
    pub fn read(path: &Path) -> Result<Self, SettingsError> {
        use io::ErrorKind::{NotADirectory, NotFound};

        let settings = match File::open(path) {
            Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(Self::default()),
            file => file.map_err(|error| error.to_string()).and_then(Self::parse),
        };
        settings.map_err(|cause| SettingsError { path: path.into(), cause })
    }

    fn parse(input: impl Read) -> Result<Self, String> {
        let mut text = String::new();
        for line in Lines::new(input) {
            // Settings copied from a page or a chat bring code fences and no-break spaces along.
            let line = line.map_err(|error| error.to_string())?.replace('\u{a0}', " ");
            if !line.starts_with("```") {
                text += line.trim_end_matches('\x1a');
            }
            text.push('\n');
            if text.len() > MAX_LINE_BYTES {
                return Err(format!(
                    "the file is larger than the limit of {} KB",
                    MAX_LINE_BYTES / 1024
                ));
            }
        }
        toml::from_str(&text).map_err(|error| {
            let before = error.span().and_then(|span| text.get(..span.start)).unwrap_or("");
            format!("line {}: {}", before.matches('\n').count() + 1, error.message())
        })
    }

    pub fn preferences(&self) -> Preferences {
        Preferences { red: self.red.clone(), yellow: self.yellow.clone(), theme: self.theme }
    }
}
