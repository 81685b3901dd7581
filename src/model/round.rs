use connect4::rules::variant::{Game, Move, MoveError};
use connect4::rules::{Disc, Outcome};

use super::{Clock, Level, Record, Seat, TimeControl};

/// A way to lose that the board does not show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Forfeit {
    Time,
    Resignation,
}

/// How a round ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Board(Outcome),
    Forfeit { loser: Disc, by: Forfeit },
}

impl Ending {
    /// `is_flagged` says that the player to move has run out of time.
    pub fn of(game: &Game, resigned: Option<Disc>, is_flagged: bool) -> Option<Self> {
        (game.outcome().map(Self::Board))
            .or(resigned.map(|loser| Self::Forfeit { loser, by: Forfeit::Resignation }))
            .or(is_flagged.then_some(Self::Forfeit { loser: game.turn(), by: Forfeit::Time }))
    }

    pub fn winner(self) -> Option<Disc> {
        match self {
            Self::Board(Outcome::Win(winner)) => Some(winner),
            Self::Board(Outcome::Draw) => None,
            Self::Forfeit { loser, .. } => Some(loser.other()),
        }
    }
}

/// The first moves of a game, which its players did not make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Empty,
    /// This many discs came as a board, so their order is made up.
    Board(usize),
    /// This many were dealt as an even opening, which serves two games.
    Dealt { discs: usize, is_second_use: bool },
}

impl Origin {
    /// Where the players' own moves begin.
    pub fn known_from(self) -> usize {
        match self {
            Self::Empty => 0,
            Self::Board(discs) | Self::Dealt { discs, .. } => discs,
        }
    }

    /// How many of the first moves stand in an order that was made up.
    pub fn unknown(self) -> usize {
        if let Self::Board(discs) = self { discs } else { 0 }
    }

    pub fn of_reading(known_from: usize) -> Self {
        if known_from == 0 { Self::Empty } else { Self::Board(known_from) }
    }
}

/// One game of a match, with what surrounds it: its players, undone moves, hints and the clock.
#[derive(Clone, Debug, PartialEq)]
pub struct Round {
    /// Ties together the history's lines about this game.
    pub id: u64,
    pub seats: [Seat; 2],
    pub game: Game,
    pub origin: Origin,
    /// The next move to redo is the last.
    pub undone: Vec<Move>,
    pub resigned: Option<Disc>,
    pub hints: [u32; 2],
    /// The mover has paid for this turn's help.
    pub is_hinted: bool,
    /// False for a game that was loaded already finished: these players did not earn its result.
    pub scored: bool,
    /// A result has been undone, so the game can no longer pass to other players.
    pub was_decided: bool,
    pub clock: Option<Clock>,
}

impl Round {
    pub fn new(id: u64, seats: [Seat; 2], game: Game, origin: Origin) -> Self {
        Self {
            id,
            seats,
            scored: game.outcome().is_none(),
            game,
            origin,
            undone: Vec::new(),
            resigned: None,
            hints: [0; 2],
            is_hinted: false,
            was_decided: false,
            clock: None,
        }
    }

    /// On screen the computer goes by its colour.
    pub fn names(&self) -> [&str; 2] {
        Disc::ALL.map(|player| match &self.seats[player.index()] {
            Seat::Person(name) => name.as_str(),
            Seat::Computer(_) => player.name(),
        })
    }

    pub fn computer_on(&self, player: Disc) -> Option<Level> {
        self.seats[player.index()].level()
    }

    pub fn computer_to_move(&self) -> Option<Level> {
        self.computer_on(self.mover()?)
    }

    pub fn ending(&self) -> Option<Ending> {
        let mover = self.game.turn();
        let is_flagged = self.clock.as_ref().is_some_and(|clock| clock.left(mover).is_zero());
        Ending::of(&self.game, self.resigned, is_flagged)
    }

    pub fn mover(&self) -> Option<Disc> {
        self.game.next_player().filter(|_| self.ending().is_none())
    }

    pub fn is_under_way(&self) -> bool {
        self.ending().is_none() && self.game.moves().len() > self.dealt()
    }

    /// The discs of an even opening, which cannot be taken back.
    pub fn dealt(&self) -> usize {
        if let Origin::Dealt { discs, .. } = self.origin { discs } else { 0 }
    }

    pub fn set_clocks(&mut self, controls: Option<[TimeControl; 2]>) {
        if controls != self.clock.as_ref().map(|clock| clock.controls) {
            self.clock = controls.map(|controls| Clock::new(controls, self.game.moves().len()));
        }
    }

    pub fn play(&mut self, step: Move) -> Result<(), MoveError> {
        let (mover, earlier) = (self.mover().ok_or(MoveError::GameOver)?, self.game.moves().len());
        self.game.play(step)?;
        if let Some(clock) = &mut self.clock {
            clock.press(mover, earlier);
        }
        if let Origin::Board(discs) = self.origin {
            self.origin = Origin::of_reading(discs.min(earlier));
        }
        self.undone.clear();
        (self.scored, self.is_hinted) = (true, false);
        Ok(())
    }

    /// Takes back a resignation or a loss on time, or else the last move. Returns whether it could.
    pub fn undo(&mut self) -> bool {
        self.was_decided |= self.ending().is_some() && self.scored;
        match self.ending() {
            // The time that was spent before resigning stays spent.
            Some(Ending::Forfeit { by: Forfeit::Resignation, .. }) => {
                return self.resigned.take().is_some();
            }
            Some(Ending::Forfeit { by: Forfeit::Time, .. }) => {}
            _ if self.game.moves().len() <= self.dealt() => return false,
            _ => self.undone.extend(self.game.undo()),
        }
        self.wind();
        true
    }

    pub fn redo(&mut self) -> Option<Move> {
        self.mover()?;
        let step = self.undone.pop()?;
        self.game.play(step).ok()?;
        self.wind();
        Some(step)
    }

    /// Counts this turn's help for the mover, once. Returns false if the limit leaves none.
    pub fn take_hint(&mut self, limits: [Option<u8>; 2]) -> bool {
        let Some(mover) = self.mover() else { return true };
        // While the computer thinks, it is the person who looks.
        let asker = if self.computer_on(mover).is_some() { mover.other() } else { mover }.index();
        if !self.is_hinted && limits[asker].is_none_or(|limit| self.hints[asker] < limit.into()) {
            self.hints[asker] = self.hints[asker].saturating_add(1);
            self.is_hinted = true;
        }
        self.is_hinted
    }

    /// The round as a line of the history. The store adds the date.
    pub fn record(&self) -> Record {
        Record {
            id: self.id,
            date: None,
            players: self.seats.each_ref().map(Seat::name),
            game: self.game.clone(),
            origin: self.origin,
            ending: self.ending(),
            hints: self.hints,
            scored: self.scored,
        }
    }

    fn wind(&mut self) {
        self.is_hinted = false;
        if let Some(clock) = &mut self.clock {
            clock.wind_to(self.game.moves().len());
        }
    }
}
