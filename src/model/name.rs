use std::fmt;
use std::str::FromStr;
use std::sync::{Arc, LazyLock};

use connect4::rules::{ByColour, Disc};
use strum::VariantArray;
use unicode_normalization::UnicodeNormalization;
use unicode_width::UnicodeWidthStr;

use super::Level;
use crate::support::text;

const MAX_WIDTH: usize = 24;
const MAX_BYTES: usize = 128;
/// One slip of the keys is likely in every so many letters.
const LETTERS_A_SLIP: usize = 3;

/// A person's name: short, visible, and safe to print. It is also who the person is.
///
/// `==` compares the spelling, and [`Name::is`] the person.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name(Arc<Spelling>);

#[derive(Debug, PartialEq, Eq)]
struct Spelling {
    text: String,
    identity: String,
    /// Only for a name that reads like the computer's.
    marked_as_person: Option<String>,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum NameError {
    #[error("a name must be visible")]
    Invisible,
    #[error("a name can be at most {MAX_WIDTH} columns wide and {MAX_BYTES} bytes long")]
    TooLong,
    #[error("a name cannot hold the control character {}", .0.escape_default())]
    Control(char),
}

impl Name {
    fn new(text: &str) -> Self {
        // Through capitals, so that ß meets ss, and each Greek sigma the other.
        let decomposed: String = text.nfd().collect();
        let identity: String = decomposed.to_uppercase().to_lowercase().nfc().collect();
        let is_computers = |level: &Level| level.player_name().eq_ignore_ascii_case(&identity);
        let marked_as_person =
            Level::VARIANTS.iter().any(is_computers).then(|| format!("{text} (person)"));
        Self(Arc::new(Spelling { text: text.into(), identity, marked_as_person }))
    }

    pub fn as_str(&self) -> &str {
        &self.0.text
    }

    /// The name as it stands among the computer's levels, none of which it can be taken for.
    pub fn label(&self) -> &str {
        self.0.marked_as_person.as_deref().unwrap_or(self.as_str())
    }

    /// The same for every way of capitalising the name, and of composing its accents.
    pub fn identity(&self) -> &str {
        &self.0.identity
    }

    pub fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// Whether one might be a misspelling of the other, or its short form.
    pub fn resembles(&self, other: &Self) -> bool {
        let one = self.identity();
        let other = other.identity();
        let likely_slips = (one.chars().count() / LETTERS_A_SLIP).max(1);
        one.starts_with(other)
            || other.starts_with(one)
            || strsim::damerau_levenshtein(one, other) <= likely_slips
    }

    /// Whether somebody chose it. A seat that has no name goes by its colour's.
    pub fn is_chosen(&self) -> bool {
        Disc::ALL.iter().all(|colour| colour.name() != self.as_str())
    }
}

impl From<Disc> for Name {
    fn from(colour: Disc) -> Self {
        // Every frame asks for these.
        static NAMES: LazyLock<ByColour<Name>> =
            LazyLock::new(|| ByColour::from_fn(|colour| Name::new(colour.name())));
        NAMES[colour].clone()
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
            Ok(Self::new(name))
        }
    }
}
