use std::fmt;
use std::str::FromStr;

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

    /// The arrow on an arrow key, and what stands for it in ASCII.
    pub fn arrow(self) -> Option<[&'static str; 2]> {
        let place =
            [Self::Left, Self::Right, Self::Up, Self::Down].iter().position(|&key| key == self)?;
        Some([["←", "<"], ["→", ">"], ["↑", "^"], ["↓", "v"]][place])
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (NAMED.iter().find(|(_, key)| key == self), self) {
            (Some((name, _)), _) => f.write_str(name),
            (_, Self::Control(letter)) => write!(f, "Ctrl-{}", letter.to_ascii_uppercase()),
            (_, Self::Function(number)) => write!(f, "F{number}"),
            (_, Self::Char(character)) => write!(f, "{character}"),
            (None, other) => write!(f, "{other:?}"),
        }
    }
}

impl FromStr for Key {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let plain = |name: &str| name.to_lowercase().replace(['-', '+', '_', ' '], "");
        let (word, characters) = (plain(text), text.chars().collect::<Vec<_>>());
        let named = NAMED.iter().find(|(name, _)| plain(name) == word).map(|&(_, key)| key);
        let function = word.strip_prefix('f').and_then(|number| number.parse().ok());
        match (&characters[..], word.strip_prefix("ctrl").map(str::as_bytes), function) {
            (&[only], ..) if only == ' ' || crate::support::text::leaves_a_mark(text) => Ok(Self::Char(only).lower_case()),
            (_, Some(b"c" | b"z" | b"l"), _) => Err(format!("{text} always quits, suspends or repaints")),
            (_, Some(b"h" | b"i" | b"j" | b"m"), _) => Err(format!("terminals send {text} as another key")),
            (_, Some(&[letter @ b'a'..=b'z']), _) => Ok(Self::Control(letter.into())),
            (_, _, Some(number @ 1..=12)) => Ok(Self::Function(number)),
            _ => named.ok_or(format!(
                "{text:?} is no key. Write one character, or a name such as enter, space, left, f2 or ctrl-x"
            )),
        }
    }
}
