use connect4::rules::{COLUMNS, Disc, Game, Move, ROWS};

use super::round::with_other_starter;

/// A classic position that may be a puzzle.
#[derive(Clone, Debug, PartialEq)]
pub struct Situation {
    pub game: Game,
    /// The player's mistake, if it is from a game of theirs.
    pub played: Option<Move>,
    /// How many of the first discs came as a board, so that their order is made up.
    pub made_up: usize,
}

/// The same for all move orders, for either colour and for the mirror image.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint(u128);

impl Situation {
    pub fn mirrored(&self) -> Self {
        let mirrored = |step: Move| Move::drop(opposite(step.column()));
        let mut game = self.game.truncated(0);
        for &step in self.game.moves() {
            game.play(mirrored(step)).expect("the rules treat left and right alike");
        }
        Self { game, played: self.played.map(mirrored), made_up: self.made_up }
    }

    /// With the colours exchanged, if that gives this one the move.
    pub fn with_mover(&self, mover: Disc) -> Self {
        let mut situation = self.clone();
        if self.game.turn() != mover {
            situation.game = with_other_starter(&self.game);
        }
        situation
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let board = self.game.board();
        // Two bits a square: 1 for the waiting player's disc, and 2 for the mover's.
        let mut straight = 0;
        let mut mirrored = 0;
        for square in board.occupied().iter() {
            let digit: u128 = if board.get(square) == Some(self.game.turn()) { 2 } else { 1 };
            straight |= digit << (2 * (ROWS * square.column() + square.height()));
            mirrored |= digit << (2 * (ROWS * opposite(square.column()) + square.height()));
        }
        Fingerprint(straight.min(mirrored))
    }
}

fn opposite(column: usize) -> usize {
    COLUMNS - 1 - column
}
