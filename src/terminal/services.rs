//! Performs the app's effects, for the full-screen game and the plain one alike.

use std::io;

use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use crossterm::clipboard::CopyToClipboard;

use super::disk::{Disk, Request};
use super::inbox::Inbox;
use super::worker::Worker;
use super::{Message, export};
use crate::app::{Action, Effect, Export, ExportResult};
use crate::store::Store;

pub struct Services {
    pub(super) inbox: Inbox,
    pub wants_to_quit: bool,

    start: Instant,
    worker: Worker,
    disk: Disk,
    exports: Vec<JoinHandle<()>>,
}

impl Services {
    pub fn start(store: Option<Store>) -> io::Result<Self> {
        let inbox = Inbox::new()?;
        Ok(Self {
            worker: Worker::new(inbox.outbox.clone()),
            disk: Disk::new(store, inbox.outbox.clone()),
            inbox,
            wants_to_quit: false,
            start: Instant::now(),
            exports: Vec::new(),
        })
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Blocks until a message comes, or until the deadline if there is one.
    pub fn wait(&mut self, deadline: Option<Duration>) -> Message {
        let timeout = deadline.map(|deadline| deadline.saturating_sub(self.now()));
        self.inbox.next(timeout).unwrap_or(Message::Action(Action::Tick))
    }

    pub fn waiting(&mut self) -> Option<Message> {
        self.inbox.next(Some(Duration::ZERO))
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
    fn export(&mut self, request: Export) {
        let (outbox, copy) = (self.inbox.outbox.clone(), request.clone());
        let write = move || outbox.send(Action::Exported(copy.clone(), export::write(&copy)));
        match thread::Builder::new().spawn(write) {
            Ok(thread) => self.exports.push(thread),
            Err(error) => self
                .inbox
                .outbox
                .send(Action::Exported(request, ExportResult::Failed(error.to_string()))),
        }
    }

    /// Waits until every file is written. Returns the warnings that nobody has seen yet.
    pub fn finish(self) -> Vec<String> {
        drop(self.worker);
        self.exports.into_iter().for_each(|thread| _ = thread.join());
        let last = self.disk.finish();
        let unseen = self.inbox.leftovers().filter_map(|message| match message {
            Message::Action(Action::Warn(text)) => Some(text),
            Message::Action(Action::Exported(export, result)) => result.warning(&export),
            _ => None,
        });
        let mut warnings: Vec<_> = unseen.chain(last).collect();
        warnings.dedup();
        warnings
    }
}
