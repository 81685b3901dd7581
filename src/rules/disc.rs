use std::fmt;

/// A disc's colour, and so also a player.
///
/// ```
/// use connect4::rules::Disc;
///
/// assert_eq!(Disc::from_char('R').map(Disc::other), Some(Disc::Yellow));
/// assert_eq!(Disc::from_char('r'), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Disc {
    /// Written `R`. Moves first unless the caller says otherwise.
    Red,
    /// Written `Y`.
    Yellow,
}

impl Disc {
    /// Both colours, Red first.
    pub const ALL: [Self; 2] = [Self::Red, Self::Yellow];

    /// The opponent.
    #[must_use]
    pub const fn other(self) -> Self {
        match self {
            Self::Red => Self::Yellow,
            Self::Yellow => Self::Red,
        }
    }

    /// The place of this colour in [`Disc::ALL`].
    pub const fn index(self) -> usize {
        self as usize
    }

    /// `Red` or `Yellow`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Red => "Red",
            Self::Yellow => "Yellow",
        }
    }

    /// `R` or `Y`.
    pub const fn to_char(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Yellow => 'Y',
        }
    }

    /// The disc written `R` or `Y`. Lower case is not a disc.
    pub const fn from_char(letter: char) -> Option<Self> {
        match letter {
            'R' => Some(Self::Red),
            'Y' => Some(Self::Yellow),
            _ => None,
        }
    }
}

impl fmt::Display for Disc {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
