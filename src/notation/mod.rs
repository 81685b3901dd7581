//! Boards and move lists, from and to text, in the forms that `docs/notation.md` lists.
//!
//! ```
//! use connect4::notation::{self, Dialect};
//!
//! let game = notation::read_game("4, 4, 5, 3".as_bytes(), Dialect::default())?;
//! assert_eq!(notation::moves_line(&game), "Moves: 4453");
//!
//! let picture = notation::format_board(game.board());
//! assert_eq!(notation::read_game(picture.as_bytes(), Dialect::default())?.board(), game.board());
//! # Ok::<(), notation::ReadError>(())
//! ```

mod block;
mod dialect;
mod lines;
mod moves;
mod piece;
mod print;
mod problem;
mod reader;
mod row;

pub use dialect::{Dialect, Symbols, SymbolsError};
pub use lines::{Lines, MAX_LINE_BYTES};
pub use moves::{MovesError, parse_moves};
pub use print::{format_board, format_moves, moves_line};
pub use problem::{Advice, Problem, ReadError};
pub use reader::{Entry, Reader, read_game};
