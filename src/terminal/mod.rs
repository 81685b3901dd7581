//! The full-screen front end: the terminal's modes, its input, its output, and the loop.

mod abilities;
mod codes;
#[cfg(any(test, not(unix)))]
mod console;
mod controls;
mod decoder;
mod painter;
mod screen;
mod sequence;
mod session;
#[cfg(test)]
mod tests;
mod width;

pub use session::run;
