//! The edge between the app and the world: the terminal, the threads and the one channel.

mod bindings;
mod controls;
mod decoder;
mod disk;
mod export;
mod painter;
mod screen;
mod services;
mod session;
mod sources;
#[cfg(test)]
mod tests;
mod worker;

pub use disk::cannot_save;
pub use services::Services;
pub use session::run;

use crate::app::Action;

/// Everything that can wake the loop.
// Each platform sends only some of these.
#[allow(dead_code)]
pub enum Message {
    /// Raw input, on Unix.
    Bytes(Vec<u8>),
    /// Input that the system has decoded, elsewhere.
    Event(crossterm::event::Event),
    /// From the solver or the disk.
    Action(Action),
    Resize,
    Suspend,
    Continue,
    /// A signal that asks the program to end.
    Signal(u8),
    /// The input has ended.
    End,
}
