use connect4::rules::{Column, Disc, Game, MoveError, Outcome, Square};
use serde::{Deserialize, Serialize};

use super::{Clock, TimeControl, format};

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Board(Outcome),
    /// The other player ran out of time.
    Time {
        winner: Disc,
    },
}

impl Ending {
    pub fn winner(self) -> Option<Disc> {
        match self {
            Self::Board(Outcome::Win(winner)) | Self::Time { winner } => Some(winner),
            Self::Board(Outcome::Draw) => None,
        }
    }

    /// The ending of a game, given whether the player to move has run out of time.
    pub fn of(game: &Game, out_of_time: bool) -> Option<Self> {
        let flagged = game.next_player().filter(|_| out_of_time);
        game.outcome()
            .map(Self::Board)
            .or(flagged.map(|loser| Self::Time { winner: loser.other() }))
    }

    pub fn announce(self, names: [&str; 2]) -> String {
        match self {
            Self::Board(Outcome::Draw) => "Draw".into(),
            Self::Board(Outcome::Win(winner)) => format!("{} wins", names[winner.index()]),
            Self::Time { winner } => format!("{} wins on time", names[winner.index()]),
        }
    }
}

/// One game of a match, with what surrounds it: undone moves, hints and the clock.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Round {
    /// Ties together the history's lines about this game.
    pub id: u64,
    #[serde(flatten, with = "format::game")]
    game: Game,
    /// The next move to redo is the last.
    #[serde(with = "format::columns")]
    undone: Vec<Column>,
    pub hints: [u32; 2],
    /// False for a game that was loaded already finished: these players did not earn its result.
    pub scored: bool,
    pub clock: Option<Clock>,
}

impl Round {
    pub fn new(id: u64, game: Game, control: Option<TimeControl>) -> Self {
        let clock = control.map(|control| Clock::new(control, game.moves().len()));
        Self {
            id,
            scored: game.outcome().is_none(),
            game,
            undone: Vec::new(),
            hints: [0; 2],
            clock,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn ending(&self) -> Option<Ending> {
        let times = self.clock.as_ref().zip(self.game.next_player());
        Ending::of(&self.game, times.is_some_and(|(clock, mover)| clock.left(mover).is_zero()))
    }

    pub fn mover(&self) -> Option<Disc> {
        self.game.next_player().filter(|_| self.ending().is_none())
    }

    pub fn is_under_way(&self) -> bool {
        self.ending().is_none() && !self.game.moves().is_empty()
    }

    pub fn time_control(&self) -> Option<TimeControl> {
        self.clock.as_ref().map(|clock| clock.control)
    }

    pub fn set_time_control(&mut self, control: Option<TimeControl>) {
        if control != self.time_control() {
            self.clock = control.map(|control| Clock::new(control, self.game.moves().len()));
        }
    }

    pub fn play(&mut self, column: Column) -> Result<Square, MoveError> {
        let mover = self.mover().ok_or(MoveError::GameOver)?;
        let square = self.game.play(column)?;
        if let Some(clock) = &mut self.clock {
            clock.press(mover, self.game.moves().len() - 1);
        }
        self.undone.clear();
        self.scored = true;
        Ok(square)
    }

    /// Takes back a loss on time, or else the last move. Returns whether there was either.
    pub fn undo(&mut self) -> bool {
        if !matches!(self.ending(), Some(Ending::Time { .. })) {
            let Some(column) = self.game.undo() else { return false };
            self.undone.push(column);
        }
        self.wind_clock();
        true
    }

    pub fn redo(&mut self) -> Option<Square> {
        self.mover()?;
        let square = self.game.play(self.undone.pop()?).ok()?;
        self.wind_clock();
        Some(square)
    }

    fn wind_clock(&mut self) {
        if let Some(clock) = &mut self.clock {
            clock.wind_to(self.game.moves().len());
        }
    }
}
