//! The rules of Connect Four: every move, win and draw is decided here.
//!
//! Rows and columns count from 0, and row 0 is the top. Messages count from 1.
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

pub(crate) mod bits;
mod board;
mod by_colour;
mod disc;
mod game;
mod grid;
mod line;
mod order;
mod square;
mod validity;
pub mod variant;

pub use board::Board;
pub use by_colour::ByColour;
pub use disc::Disc;
pub use game::{Game, MoveError, Outcome};
pub use grid::{
    Grid, can_drop, is_draw, is_valid_board, is_valid_square, is_won, next_player, open_columns,
};
pub use line::Line;
pub use square::{Column, Square};
pub use validity::Invalid;

/// The height of the board.
pub const ROWS: usize = 6;
/// The width of the board.
pub const COLUMNS: usize = 7;
/// The character of an empty square in a [`Grid`].
pub const EMPTY: char = '.';

/// A square of a written board. On screen rows count from the bottom, so a message says which way.
fn place_in_words(row: usize, column: usize) -> String {
    format!("row {} from the top, column {}", row + 1, column + 1)
}
