//! The rules on any board: other sizes, three to six in a row, and PopOut.
//!
//! On the classic board they agree with the types in [`rules`](super), and games convert both ways.
//!
//! ```
//! use connect4::rules::variant::{Game, Move, Rules};
//! use connect4::rules::{Disc, Outcome};
//!
//! let mut game = Game::new(Rules::new(5, 4, 3)?.with_pop_out(true), Disc::Red);
//! for step in [Move::drop(0), Move::drop(0), Move::pop(0), Move::drop(1), Move::drop(4)] {
//!     game.play(step)?;
//! }
//! game.play(Move::drop(2))?;
//! assert_eq!(game.outcome(), Some(Outcome::Win(Disc::Yellow)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod board;
mod game;
mod moves;
mod ruleset;
mod sightings;
mod squares;
mod validity;

pub use board::Board;
pub use game::Game;
pub use moves::{Move, MoveError};
pub use ruleset::{Rules, RulesError};
pub use squares::{Square, Squares};
pub use validity::Invalid;
