use std::fmt;

use super::{Level, Name};

/// Whom a result is credited to. No name makes a person the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Player {
    Person(Name),
    Computer(Level),
}

/// Equal for the same player, however their name is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Identity<'a> {
    Person(&'a str),
    Computer(Level),
}

impl Player {
    pub fn identity(&self) -> Identity<'_> {
        match self {
            Self::Person(name) => Identity::Person(name.identity()),
            Self::Computer(level) => Identity::Computer(*level),
        }
    }

    pub fn is(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }

    /// What the standings call them. No two players have the same.
    pub fn label(&self) -> &str {
        match self {
            Self::Person(name) => name.label(),
            Self::Computer(level) => level.player_name(),
        }
    }

    pub fn person(&self) -> Option<&Name> {
        match self {
            Self::Person(name) => Some(name),
            Self::Computer(_) => None,
        }
    }

    pub fn is_person(&self, name: &Name) -> bool {
        self.person().is_some_and(|own| own.is(name))
    }

    /// The computer is asked for by the name that it has in the standings.
    pub(super) fn is_called(&self, name: &Name) -> bool {
        match self {
            Self::Person(own) => own.is(name),
            Self::Computer(level) => level.player_name().eq_ignore_ascii_case(name.as_str()),
        }
    }

    pub fn is_computer(&self) -> bool {
        matches!(self, Self::Computer(_))
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.label())
    }
}
