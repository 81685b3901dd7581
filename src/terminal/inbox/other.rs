//! Without Unix, a thread reads the terminal through crossterm. Nobody joins it: it may block for
//! ever.

use std::sync::mpsc::Receiver;
use std::time::Duration;
use std::{io, thread};

use super::{Message, Outbox};

#[derive(Clone)]
pub struct Bell;

impl Bell {
    /// The channel wakes its receiver by itself.
    pub fn ring(&self) {}
}

pub struct Waiter;

impl Waiter {
    pub fn new() -> io::Result<(Self, Bell)> {
        Ok((Self, Bell))
    }

    pub fn attach_terminal(&mut self, outbox: &Outbox) -> io::Result<()> {
        let queue = outbox.queue.clone();
        let listen = move || {
            while let Ok(event) = crossterm::event::read() {
                queue.send(Message::Event(event)).ok()?;
            }
            queue.send(Message::End).ok()
        };
        thread::Builder::new().name("input".into()).spawn(listen).map(drop)
    }

    pub fn wait(
        &mut self,
        queue: &Receiver<Message>,
        _: &Outbox,
        timeout: Option<Duration>,
    ) -> Option<Message> {
        timeout.map_or_else(|| queue.recv().ok(), |timeout| queue.recv_timeout(timeout).ok())
    }
}
