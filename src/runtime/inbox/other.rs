//! Without Unix there are no signals, and input comes from a thread like everything else.

use std::io;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use super::{Message, Outbox};

#[derive(Clone)]
pub struct Waker;

impl Waker {
    /// The channel wakes its receiver by itself.
    pub fn ring(&self) {}
}

pub struct Waiter;

impl Waiter {
    pub fn new() -> io::Result<(Self, Waker)> {
        Ok((Self, Waker))
    }

    pub fn catch_signals(&mut self, _: bool) -> io::Result<()> {
        Ok(())
    }

    pub fn signals(&mut self) -> Vec<Message> {
        Vec::new()
    }

    pub fn wait(
        &mut self,
        queue: &Receiver<Message>,
        _: &Outbox,
        timeout: Option<Duration>,
    ) -> Option<Message> {
        match timeout {
            Some(timeout) => queue.recv_timeout(timeout).ok(),
            None => queue.recv().ok(),
        }
    }
}
