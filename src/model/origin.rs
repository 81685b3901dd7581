use super::HeadStart;

/// The first moves of a game, which its players did not make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Empty,
    /// This many discs, at least one, came as a board, so their order is made up.
    Board(usize),
    /// This many were dealt as an even opening, which serves two games.
    Dealt {
        discs: usize,
        is_second_use: bool,
    },
    HeadStart(HeadStart),
}

impl Origin {
    /// For a game whose order the reader knows from this many moves on.
    pub fn of_reading(known_from: usize) -> Self {
        if known_from == 0 { Self::Empty } else { Self::Board(known_from) }
    }

    /// Where the players' own moves begin.
    pub fn known_from(self) -> usize {
        self.made_up() + self.dealt()
    }

    /// How many of the first moves stand in an order that was made up.
    pub fn made_up(self) -> usize {
        if let Self::Board(discs) = self { discs } else { 0 }
    }

    /// The discs of an opening, which cannot be taken back.
    pub fn dealt(self) -> usize {
        match self {
            Self::Dealt { discs, .. } | Self::HeadStart(HeadStart { discs, .. }) => discs,
            Self::Empty | Self::Board(_) => 0,
        }
    }

    /// What is left of it in a game that has been cut back to this many moves.
    pub fn within(self, moves: usize) -> Self {
        match self {
            Self::Board(discs) => Self::of_reading(discs.min(moves)),
            Self::Empty | Self::Dealt { .. } | Self::HeadStart(_) => self,
        }
    }
}
