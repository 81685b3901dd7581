//! Connect Four: exact rules, a forgiving reader for boards and move lists, a perfect solver, and
//! checkerboard patterns.
//!
//! ```
//! use connect4::notation::parse_moves;
//! use connect4::rules::Disc;
//! use connect4::solver::{Cancel, Solver};
//!
//! let game = parse_moves("4455", Disc::Red)?;
//! let score = Solver::default().score(&game, &Cancel::new())?;
//! assert_eq!(score.to_string(), "Red wins in 2 moves");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![warn(missing_docs)]

// The unit tests borrow helpers from `tests/support`, which call the crate by its name.
#[cfg(test)]
extern crate self as connect4;

pub mod checkerboard;
pub mod notation;
pub mod rules;
pub mod solver;

mod support {
    pub mod atomic;
    pub mod text;
}
