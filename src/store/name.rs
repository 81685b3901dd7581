use std::str::FromStr;

use connect4::rules::Disc;
use serde::{Deserialize, Serialize};
use unicode_width::UnicodeWidthStr;

use crate::level::Level;
use crate::support::text;

const MAX_WIDTH: usize = 24;
const MAX_BYTES: usize = 128;

/// A player's name: short, visible, and safe to print.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("a name must be visible")]
    Invisible,
    #[error("a name can be at most {MAX_WIDTH} columns wide and {MAX_BYTES} bytes long")]
    TooLong,
    #[error("a name cannot hold the control character {}", .0.escape_default())]
    Control(char),
}

impl From<Disc> for Name {
    fn from(player: Disc) -> Self {
        Self(player.name().into())
    }
}

impl Name {
    pub fn of_computer(level: Level) -> Self {
        Self(format!("Computer ({level})"))
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl FromStr for Name {
    type Err = NameError;

    fn from_str(text: &str) -> Result<Self, NameError> {
        let name = text.trim();
        if let Some(control) = text.chars().find(|&c| text::is_control(c)) {
            Err(NameError::Control(control))
        } else if name.len() > MAX_BYTES || name.width() > MAX_WIDTH {
            Err(NameError::TooLong)
        } else if !text::leaves_a_mark(name) {
            Err(NameError::Invisible)
        } else {
            Ok(Self(name.into()))
        }
    }
}

impl TryFrom<String> for Name {
    type Error = NameError;

    fn try_from(text: String) -> Result<Self, NameError> {
        text.parse()
    }
}
