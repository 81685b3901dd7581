//! The rules of Connect Four: every move, win and draw is decided here.
//!
//! Columns count from 0, and messages from 1.
//!
//! ```
//! use connect4::rules::{Column, Disc, Game, Outcome};
//!
//! let mut game = Game::new(Disc::Red);
//! for index in [3, 4, 3, 4, 3, 4, 3] {
//!     game.play(Column::new(index).unwrap())?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Red)));
//! # Ok::<(), connect4::rules::MoveError>(())
//! ```
//!
//! [`Rules`] give other sizes, three to six in a row, and PopOut.
//!
//! ```
//! use connect4::rules::{Disc, Game, Move, Outcome, Rules};
//!
//! let mut game = Game::with_rules(Rules::new(5, 4, 3)?.with_pop_out(true), Disc::Red);
//! for step in [Move::drop(0), Move::drop(0), Move::pop(0), Move::drop(1), Move::drop(4)] {
//!     game.play(step)?;
//! }
//! game.play(Move::drop(2))?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Yellow)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod by_colour;
mod disc;
mod game;
mod grid;
mod moves;
mod order;
mod repetitions;
mod ruleset;
mod squares;
mod validity;

pub use board::Board;
pub use by_colour::ByColour;
pub use disc::Disc;
pub use game::{Game, Outcome};
pub use grid::{
    Grid, can_drop, is_draw, is_valid_board, is_valid_square, is_won, next_player, open_columns,
};
pub use moves::{Column, Move, MoveError};
pub use ruleset::{Rules, RulesError};
pub use squares::{Square, Squares};
pub use validity::Invalid;

/// The height of the classic board.
pub const ROWS: usize = Rules::CLASSIC.rows();
/// The width of the classic board.
pub const COLUMNS: usize = Rules::CLASSIC.columns();
/// The character of an empty square in a written board.
pub const EMPTY: char = '.';
