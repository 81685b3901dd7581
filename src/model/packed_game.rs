use connect4::notation::{Dialect, format_moves, parse_moves};
use connect4::rules::{Disc, Game, Rules};

/// A game as it is stored. A history may hold millions, so each is replayed only when it is wanted.
#[derive(Clone, Debug, PartialEq)]
pub struct PackedGame {
    pub rules: Rules,
    pub first: Disc,
    /// As a move list.
    pub moves: Box<str>,
}

impl PackedGame {
    pub fn of(game: &Game) -> Self {
        Self { rules: game.rules(), first: game.first(), moves: format_moves(game).into() }
    }

    /// `None` if the moves are damaged.
    pub fn replayed(&self) -> Option<Game> {
        parse_moves(&self.moves, Dialect::from(self.first).rules(self.rules)).ok()
    }
}
