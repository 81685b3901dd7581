//! One module a tab. Each owns its state and its commands.

pub mod checkerboard;
pub mod game;
pub mod puzzles;
pub mod review;
