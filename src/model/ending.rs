use connect4::rules::{Disc, Game, Outcome};

/// A way to lose that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Time,
    Resignation,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Board(Outcome),
    Forfeit { loser: Disc, by: Forfeit },
}

impl Ending {
    /// `is_out_of_time` is said of the player to move.
    pub fn of(game: &Game, resigned: Option<Disc>, is_out_of_time: bool) -> Option<Self> {
        if let Some(outcome) = game.outcome() {
            Some(Self::Board(outcome))
        } else if let Some(loser) = resigned {
            Some(Self::Forfeit { loser, by: Forfeit::Resignation })
        } else if is_out_of_time {
            Some(Self::Forfeit { loser: game.turn(), by: Forfeit::Time })
        } else {
            None
        }
    }

    pub fn winner(self) -> Option<Disc> {
        match self {
            Self::Board(Outcome::Win(winner)) => Some(winner),
            Self::Board(Outcome::Draw) => None,
            Self::Forfeit { loser, .. } => Some(loser.other()),
        }
    }

    pub fn loser(self) -> Option<Disc> {
        self.winner().map(Disc::other)
    }
}
