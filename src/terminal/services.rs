//! Performs the app's effects, for the full-screen game and the plain one alike.

use std::io;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;

use super::disk::{Disk, Request};
use super::worker::Worker;
use super::{Message, export};
use crate::app::{Action, Effect, ExportResult};
use crate::store::Store;

pub struct Services {
    pub sender: Sender<Message>,
    pub wants_to_quit: bool,
    receiver: Receiver<Message>,
    start: Instant,
    worker: Worker,
    disk: Disk,
    exports: Vec<JoinHandle<()>>,
}

impl Services {
    pub fn start(store: Option<Store>) -> io::Result<Self> {
        let (sender, receiver) = mpsc::channel();
        Ok(Self {
            worker: Worker::new(sender.clone()),
            disk: Disk::start(store, sender.clone())?,
            sender,
            receiver,
            wants_to_quit: false,
            start: Instant::now(),
            exports: Vec::new(),
        })
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Blocks until a message comes, or until the deadline if there is one.
    pub fn wait(&self, deadline: Option<Duration>) -> Message {
        let received = match deadline {
            Some(deadline) => self.receiver.recv_timeout(deadline.saturating_sub(self.now())),
            None => self.receiver.recv().map_err(RecvTimeoutError::from),
        };
        received.unwrap_or(Message::Action(Action::Tick))
    }

    pub fn waiting(&self) -> Option<Message> {
        self.receiver.try_recv().ok()
    }

    pub fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Save(state) => self.disk.send(Request::Save(state)),
                Effect::Record(record) => self.disk.send(Request::Record(record)),
                Effect::LoadHistory => self.disk.send(Request::LoadHistory),
                Effect::Solve(tag, job) => self.worker.start(tag, job),
                Effect::CancelSolving => self.worker.cancel(),
                // The moves are shown too, so a terminal that cannot copy loses nothing.
                Effect::Copy(text) => {
                    _ = crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))
                }
                Effect::Export(request) => self.export(request),
                Effect::Quit => self.wants_to_quit = true,
            }
        }
    }

    /// On a thread of its own, since a large board would hold up the saving of moves.
    fn export(&mut self, request: crate::app::Export) {
        let (sender, copy) = (self.sender.clone(), request.clone());
        let report = |sender: &Sender<_>, request, result| {
            _ = sender.send(Message::Action(Action::Exported(request, result)))
        };
        let write = move || {
            let result = export::write(&copy);
            report(&sender, copy, result);
        };
        match thread::Builder::new().spawn(write) {
            Ok(thread) => self.exports.push(thread),
            Err(error) => report(&self.sender, request, ExportResult::Failed(error.to_string())),
        }
    }

    /// Waits until every file is written. Returns the warnings that nobody has seen yet.
    pub fn finish(self) -> Vec<String> {
        drop(self.worker);
        self.exports.into_iter().for_each(|thread| _ = thread.join());
        let last = self.disk.finish();
        let unseen = self.receiver.try_iter().filter_map(|message| match message {
            Message::Action(Action::Warn(text)) => Some(text),
            Message::Action(Action::Exported(export, result)) => result.warning(&export),
            _ => None,
        });
        unseen.chain(last).collect()
    }
}
