//! The one queue that the loop blocks on: input, signals, and replies from the other threads.

#[cfg(unix)]
mod line_editor;
#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(not(unix), path = "other.rs")]
mod system;

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use connect4::notation::{Lines, ReadError};

use crate::app::Action;
use crate::remote::Input;
use crate::remote::sockets::Replies;

// Each platform and each front end sends only some of these.
#[allow(dead_code)]
pub enum Message {
    /// Raw input.
    Bytes(Vec<u8>),
    Line(Result<String, ReadError>),
    /// From the solver, the disk or the network.
    Action(Action),
    Resize,
    Suspend,
    Continue,
    /// A signal that asks the program to end.
    Signal(u8),
    /// The input is gone.
    End,
}

/// A thread waits until it is dropped.
type Receipt = Sender<()>;

pub struct Inbox {
    queue: Receiver<Message>,
    waiter: system::Waiter,
    /// Kept until the queue is empty, so that no peer can crowd out the keyboard.
    receipts: Receiver<Receipt>,
    pub outbox: Outbox,
}

/// How another thread reaches the loop.
#[derive(Clone)]
pub struct Outbox {
    queue: Sender<Message>,
    receipts: Sender<Receipt>,
    waker: system::Waker,
}

/// Asks for the next line of stdin.
pub struct LineReader(Sender<()>);

impl LineReader {
    pub fn ask(&self) -> Result<(), mpsc::SendError<()>> {
        self.0.send(())
    }
}

impl Outbox {
    pub fn send(&self, action: Action) {
        self.post(Message::Action(action));
    }

    pub fn post(&self, message: Message) {
        // Nobody listens once the program is ending.
        let _ = self.queue.send(message);
        self.waker.ring();
    }
}

impl Replies for Outbox {
    fn reply(&self, input: Input) {
        self.send(Action::Link(input));
    }

    fn hand_over(&self, input: Input) {
        let (receipt, dropped) = mpsc::channel();
        let _ = self.receipts.send(receipt);
        self.reply(input);
        let _ = dropped.recv();
    }
}

impl Inbox {
    pub fn new() -> io::Result<Self> {
        let (sender, queue) = mpsc::channel();
        let (waiter, waker) = system::Waiter::new()?;
        let (receipt_sender, receipts) = mpsc::channel();
        let outbox = Outbox { queue: sender, receipts: receipt_sender, waker };
        Ok(Self { queue, waiter, receipts, outbox })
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

    /// From now on a line of stdin arrives here each time that one is asked for.
    pub fn read_lines(&self) -> io::Result<LineReader> {
        let (requests, queue) = mpsc::channel();
        let outbox = self.outbox.clone();
        // Nobody joins the thread: it may block for ever.
        thread::Builder::new().name("input".into()).spawn(move || {
            let mut lines = Lines::new(io::stdin());
            for () in queue {
                outbox.post(lines.next().map_or(Message::End, Message::Line));
            }
        })?;
        Ok(LineReader(requests))
    }

    /// The same at a terminal, where the line can be edited. All output must then go to the writer.
    /// A console of Windows edits lines by itself.
    pub fn edit_lines(&self) -> Option<(LineReader, Box<dyn io::Write>)> {
        #[cfg(unix)]
        return line_editor::start(self.outbox.clone());
        #[cfg(not(unix))]
        None
    }

    /// The signals that have arrived, with no input read.
    pub fn signals(&mut self) -> Vec<Message> {
        self.waiter.signals()
    }

    /// The next message. It may give up early, and then the caller just asks again.
    pub fn next(&mut self, timeout: Option<Duration>) -> Option<Message> {
        if let Ok(message) = self.queue.try_recv() {
            return Some(message);
        }
        // Collected first, or a thread that is released could add to them without end.
        drop(self.receipts.try_iter().collect::<Vec<_>>());
        self.waiter.wait(&self.queue, &self.outbox, timeout)
    }

    /// What the other threads have sent.
    pub fn leftovers(&self) -> impl Iterator<Item = Message> {
        self.queue.try_iter()
    }
}
