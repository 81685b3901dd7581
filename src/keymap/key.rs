use std::fmt;
use std::str::FromStr;

use super::KeyError;
use crate::support::text::leaves_a_mark;

const LAST_FUNCTION_KEY: u8 = 12;

/// A key, whatever terminal it came from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Key {
    Char(char),
    Control(char),
    Function(u8),
    Enter,
    Esc,
    Tab,
    BackTab,
    Backspace,
    Delete,
    Left,
    Right,
    Up,
    Down,
    Home,
    End,
    PageUp,
    PageDown,
}

/// The first name of a key is the one that is shown.
const NAMED: [(&str, Key); 20] = [
    ("Space", Key::Char(' ')),
    ("Enter", Key::Enter),
    ("Return", Key::Enter),
    ("Esc", Key::Esc),
    ("Escape", Key::Esc),
    ("Tab", Key::Tab),
    ("Shift-Tab", Key::BackTab),
    ("Backspace", Key::Backspace),
    ("Delete", Key::Delete),
    ("Del", Key::Delete),
    ("Left", Key::Left),
    ("Right", Key::Right),
    ("Up", Key::Up),
    ("Down", Key::Down),
    ("Home", Key::Home),
    ("End", Key::End),
    ("PgUp", Key::PageUp),
    ("PageUp", Key::PageUp),
    ("PgDn", Key::PageDown),
    ("PageDown", Key::PageDown),
];

impl Key {
    /// Caps Lock should not turn the keys off.
    pub fn lower_case(self) -> Self {
        match self {
            Self::Char(character) => {
                Self::Char(character.to_lowercase().next().unwrap_or(character))
            }
            other => other,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) = NAMED.iter().find(|(_, key)| key == self) {
            return f.write_str(name);
        }
        match self {
            Self::Control(letter) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            Self::Function(number) => write!(f, "F{number}"),
            Self::Char(character) => write!(f, "{character}"),
            other => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = KeyError;

    fn from_str(text: &str) -> Result<Self, KeyError> {
        if let Ok(character) = text.parse::<char>()
            && (character == ' ' || leaves_a_mark(text))
        {
            return Ok(Self::Char(character).lower_case());
        }
        let word = bare_word(text);
        if let Some(Ok(letter @ 'a'..='z')) = word.strip_prefix("ctrl").map(str::parse) {
            return match letter {
                'c' | 'z' | 'l' => Err(KeyError::Reserved(text.into())),
                'h' | 'i' | 'j' | 'm' => Err(KeyError::SentAsAnother(text.into())),
                _ => Ok(Self::Control(letter)),
            };
        }
        if let Some(Ok(number @ 1..=LAST_FUNCTION_KEY)) = word.strip_prefix('f').map(str::parse) {
            return Ok(Self::Function(number));
        }
        match NAMED.iter().find(|(name, _)| bare_word(name) == word) {
            Some(&(_, key)) => Ok(key),
            None => Err(KeyError::NoKey(text.into())),
        }
    }
}

/// In lower case, and without whatever joins its parts.
fn bare_word(name: &str) -> String {
    name.to_lowercase().replace(['-', '+', '_', ' '], "")
}
