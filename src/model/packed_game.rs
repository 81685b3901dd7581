use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Rules};

/// Marks a pop, in a byte whose other bits are the column.
const POP: u8 = 0x80;

/// A legal game in a third of a [`Game`]'s memory, since a history may hold millions.
#[derive(Clone, Debug, PartialEq)]
pub struct PackedGame {
    rules: Rules,
    first: Disc,
    moves: Box<[u8]>,
}

impl PackedGame {
    pub fn of(game: &Game) -> Self {
        let packed = |step: &Move| step.column() as u8 | if step.is_pop() { POP } else { 0 };
        let moves = game.moves().iter().map(packed).collect();
        Self { rules: game.rules(), first: game.first(), moves }
    }

    pub fn rules(&self) -> Rules {
        self.rules
    }

    pub fn first(&self) -> Disc {
        self.first
    }

    pub fn replayed(&self) -> Game {
        let mut game = Game::new(self.rules, self.first);
        for &byte in &self.moves {
            let column = usize::from(byte & !POP);
            let step = if byte & POP == 0 { Move::drop(column) } else { Move::pop(column) };
            game.play(step).expect("the moves are those of a legal game");
        }
        game
    }
}
