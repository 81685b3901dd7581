//! The edge between the app and the world: the terminal, the threads and the one channel.

mod bindings;
mod controls;
mod decoder;
mod disk;
mod export;
mod inbox;
mod painter;
mod screen;
mod services;
mod session;

#[cfg(test)]
mod tests;
mod worker;

pub use disk::cannot_save;
pub use inbox::Message;
pub use services::Services;
pub use session::run;
