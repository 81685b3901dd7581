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
//!
//! A text may name [other rules](crate::rules::Rules), and [`read_one`] tells all that the reader knows.
//!
//! ```
//! use connect4::notation::{self, Dialect};
//!
//! let text = "Moves: 44p4 (7 columns, 6 rows, PopOut)";
//! let read = notation::read_one(text.as_bytes(), Dialect::default())?;
//! assert!(read.game.rules().pop_out() && read.known_from == 0);
//! assert_eq!(notation::moves_line(&read.game), text);
//! # Ok::<(), notation::ReadError>(())
//! ```

mod block;
mod characters;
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
mod word_kind;

pub use dialect::{Dialect, Symbols, SymbolsError};
pub use entry::{Entry, Note, Reading};
pub use forms::list::{MADE_UP_ORDER, made_up_line};
pub use lines::Lines;
pub use moves::{MovesError, parse_moves};
pub use print::{format_board, format_moves, moves_line};
pub use problem::{Advice, Foreign, MAX_LINE_BYTES, MAX_MOVES, Part, Problem, ReadError};
pub use reader::Reader;
pub use single::{read_game, read_one};
