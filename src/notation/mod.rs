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
mod classic;
mod dialect;
mod entry;
mod forms;
mod leftover;
mod line_kind;
mod lines;
mod moves;
mod print;
mod problem;
mod reader;
mod row;
mod single;

pub use classic::{Entry, Reader, format_board, format_moves, moves_line, parse_moves, read_game};
pub use dialect::{Dialect, Symbols, SymbolsError};
pub use lines::{Lines, MAX_LINE_BYTES};
pub use moves::MovesError;
pub use problem::{Advice, Foreign, Part, Problem, ReadError};
pub use reader::MAX_MOVES;

/// The same for a game under any [rules](crate::rules::variant), and with all that the reader knows
/// about an entry.
///
/// ```
/// use connect4::notation::{Dialect, variant};
///
/// let text = "Moves: 44p4 (7 columns, 6 rows, PopOut)";
/// let read = variant::read_game(text.as_bytes(), Dialect::default())?;
/// assert!(read.game.rules().pop_out());
/// assert_eq!(variant::moves_line(&read.game), text);
/// # Ok::<(), connect4::notation::ReadError>(())
/// ```
pub mod variant {
    pub use super::entry::{Entry, Note, Reading};
    pub use super::forms::list::{MADE_UP_ORDER, made_up_line};
    pub use super::moves::parse_moves;
    pub use super::print::{format_board, format_moves, moves_line};
    pub use super::reader::Reader;
    pub use super::single::read_game;
}
