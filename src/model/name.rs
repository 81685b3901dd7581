use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use connect4::rules::Disc;
use unicode_width::UnicodeWidthStr;

use super::Level;
use crate::support::text;

const MAX_WIDTH: usize = 24;
const MAX_BYTES: usize = 128;

/// A player's name: short, visible, and safe to print. It is also who the player is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<Spelling>);

#[derive(Debug, PartialEq, Eq)]
struct Spelling {
    text: String,
    identity: String,
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("a name must be visible")]
    Invisible,
    #[error("a name can be at most {MAX_WIDTH} columns wide and {MAX_BYTES} bytes long")]
    TooLong,
    #[error("a name cannot hold the control character {}", .0.escape_default())]
    Control(char),
}

impl Name {
    fn new(text: String) -> Self {
        // Through capitals, so that ß meets ss, and each Greek sigma the other.
        Self(Arc::new(Spelling { identity: text.to_uppercase().to_lowercase(), text }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The same for every way of capitalising the name.
    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    pub fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// Whether somebody chose it, rather than the game for a colour or for the computer.
    pub fn is_chosen(&self) -> bool {
        let is_colour = Disc::ALL.iter().any(|colour| colour.name() == self.as_str());
        !is_colour && !self.is_computer()
    }

    pub fn is_computer(&self) -> bool {
        let level =
            self.as_str().strip_prefix("Computer (").and_then(|rest| rest.strip_suffix(')'));
        level.is_some_and(|level| level.parse::<Level>().is_ok())
    }
}

impl From<Disc> for Name {
    fn from(player: Disc) -> Self {
        Self::new(player.name().into())
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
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
            Ok(Self::new(name.into()))
        }
    }
}

/// Who plays a colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Seat {
    Person(Name),
    Computer(Level),
}

impl Seat {
    /// The name in the records, where each level of the computer is a player.
    pub fn name(&self) -> Name {
        match self {
            Self::Person(name) => name.clone(),
            Self::Computer(level) => Name::new(format!("Computer ({level})")),
        }
    }

    pub fn level(&self) -> Option<Level> {
        match self {
            Self::Person(_) => None,
            Self::Computer(level) => Some(*level),
        }
    }
}
