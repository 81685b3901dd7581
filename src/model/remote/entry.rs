//! The two sides of a remote match, and the lines of its log.

use std::ops::{Index, IndexMut};
use std::time::Duration;

use crate::model::{Act, GameId, Refusal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Host,
    Guest,
}

impl Side {
    pub fn other(self) -> Self {
        match self {
            Self::Host => Self::Guest,
            Self::Guest => Self::Host,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct BySide<T> {
    pub host: T,
    pub guest: T,
}

impl<T> Index<Side> for BySide<T> {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        match side {
            Side::Host => &self.host,
            Side::Guest => &self.guest,
        }
    }
}

impl<T> IndexMut<Side> for BySide<T> {
    fn index_mut(&mut self, side: Side) -> &mut T {
        match side {
            Side::Host => &mut self.host,
            Side::Guest => &mut self.guest,
        }
    }
}

/// A point in a match. None comes twice, even when a move is taken back.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turn {
    pub game: GameId,
    pub moves: usize,
    /// Counted for each side, so that two changes that cross cannot be taken for each other.
    pub changes: BySide<u32>,
}

/// One line of the match's log.
#[derive(Clone, Debug, PartialEq)]
pub struct LogEntry {
    pub side: Side,
    pub turn: Turn,
    /// What the running clock showed.
    pub left: Option<Duration>,
    /// Never a local one.
    pub act: Act,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RemoteRefusal {
    /// It was meant for a turn that has ended.
    Late,
    /// The other player is not connected.
    Away,
    OpeningIsDue,
    /// The asker's last offer has had no answer yet.
    OfferIsOpen,
    AlreadyDeclined,
    TooManyThisTurn,
    TooManyThisGame,
    NoSuchOffer,
    ChangesNothing,
    /// The computer, own keys and a party.
    NeedsOneKeyboard,
    /// The terms would give one player the other's name.
    TakesOthersName,
    GameTooLong {
        max_moves: usize,
    },
}

impl From<RemoteRefusal> for Refusal {
    fn from(refusal: RemoteRefusal) -> Self {
        Self::Remote(refusal)
    }
}
