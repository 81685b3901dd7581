//! The one queue that the loop blocks on: input, signals, and replies from the other threads.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::app::Action;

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
    /// The terminal is gone.
    End,
}

pub struct Inbox {
    queue: Receiver<Message>,
    waiter: system::Waiter,
    pub outbox: Outbox,
}

/// How another thread reaches the loop.
#[derive(Clone)]
pub struct Outbox {
    queue: Sender<Message>,
    bell: system::Bell,
}

impl Outbox {
    pub fn send(&self, action: Action) {
        // Nobody listens once the program is ending.
        let _ = self.queue.send(Message::Action(action));
        self.bell.ring();
    }
}

impl Inbox {
    pub fn new() -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        let (waiter, bell) = system::Waiter::new()?;
        Ok(Self { queue, waiter, outbox: Outbox { queue: sender, bell } })
    }

    /// From now on the terminal's input and the signals arrive here too.
    pub fn attach_terminal(&mut self) -> io::Result<()> {
        self.waiter.attach_terminal(&self.outbox)
    }

    /// The next message. It may give up early, and then the caller just asks again.
    pub fn next(&mut self, timeout: Option<Duration>) -> Option<Message> {
        self.queue.try_recv().ok().or_else(|| self.waiter.wait(&self.queue, &self.outbox, timeout))
    }

    /// What the other threads have sent.
    pub fn leftovers(&self) -> impl Iterator<Item = Message> {
        self.queue.try_iter()
    }
}
