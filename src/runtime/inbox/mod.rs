//! The one queue that the loop blocks on: input, signals, and replies from the other threads.

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use crate::app::Action;

// Each platform and each front end sends only some of these.
#[allow(dead_code)]
pub enum Message {
    /// Raw input.
    Bytes(Vec<u8>),
    Line(Result<String, connect4::notation::ReadError>),
    /// From the solver or the disk.
    Action(Action),
    Resize,
    Suspend,
    Continue,
    /// A signal that asks the program to end.
    Signal(u8),
    /// The input is gone.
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
        self.post(Message::Action(action));
    }

    pub fn post(&self, message: Message) {
        // Nobody listens once the program is ending.
        let _ = self.queue.send(message);
        self.bell.ring();
    }
}

impl Inbox {
    pub fn new() -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        let (waiter, bell) = system::Waiter::new()?;
        Ok(Self { queue, waiter, outbox: Outbox { queue: sender, bell } })
    }

    /// From now on the signals that end a program arrive here, and if asked those of job control.
    pub fn catch_signals(&mut self, with_job_control: bool) -> io::Result<()> {
        self.waiter.catch_signals(with_job_control)
    }

    /// From now on this file's bytes arrive here.
    #[cfg(unix)]
    pub fn watch(&mut self, input: std::fs::File) {
        self.waiter.input = Some(input);
    }

    /// The signals that have arrived, with no input read.
    pub fn signals(&mut self) -> Vec<Message> {
        self.waiter.signals()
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
