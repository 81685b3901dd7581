//! The full-screen front end: the terminal's modes, its input, its output, and the loop.

mod abilities;
mod codes;
#[cfg(any(test, not(unix)))]
pub mod console;
pub mod controls;
pub mod decoder;
mod event_loop;
pub mod painter;
pub mod screen;
mod sequence;
mod width;

pub use event_loop::run;
