//! Performs the app's effects, for the full-screen game and the plain one alike. It knows nothing
//! of terminals.

mod disk;
pub mod export;
mod inbox;
mod worker;

use std::io;
use std::path::PathBuf;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

pub use disk::cannot_save;
pub use inbox::{Inbox, Message};
#[cfg(test)]
pub use worker::perform;

use crate::app::{Action, App, Effect, Export, ExportResult, Signal};
use crate::store::{self, Slot, Store};
use disk::{Disk, Request};
use worker::Worker;

pub struct Runtime {
    pub inbox: Inbox,
    pub wants_to_quit: bool,
    /// What waits for the front end to send it.
    pub signals: Vec<Signal>,
    start: Instant,
    worker: Worker,
    disk: Disk,
    /// Taken when the pattern in work is read, which happens once.
    slot: Option<Slot>,
    config_folder: Option<PathBuf>,
    exports: Vec<JoinHandle<()>>,
}

impl Runtime {
    pub fn start(store: Option<Store>, config_folder: Option<PathBuf>) -> io::Result<Self> {
        let inbox = Inbox::new()?;
        Ok(Self {
            slot: store.as_ref().map(|store| store.slot().clone()),
            worker: Worker::new(inbox.outbox.clone()),
            disk: Disk::new(store, inbox.outbox.clone()),
            inbox,
            wants_to_quit: false,
            signals: Vec::new(),
            start: Instant::now(),
            config_folder,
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

    pub fn dispatch(&mut self, app: &mut App, action: Action) {
        let effects = app.update(action, self.now());
        self.perform(app, effects);
    }

    pub fn perform(&mut self, app: &mut App, effects: Vec<Effect>) {
        // These files are small, and the next key may depend on them.
        let mut replies = Vec::new();
        for effect in effects {
            match effect {
                Effect::Save(state) => self.disk.send(Request::Save(state)),
                Effect::Record(event) => self.disk.send(Request::Record(event)),
                Effect::LoadHistory => self.disk.send(Request::LoadHistory),
                Effect::LoadProgress => self.disk.send(Request::LoadProgress),
                Effect::Practise(line) => self.disk.send(Request::Practise(line)),
                Effect::SaveWork(work) => self.disk.send(Request::SaveWork(work)),
                Effect::LoadPatterns => {
                    let mut warnings = Vec::new();
                    let work = self.slot.take().and_then(|slot| slot.load_work(&mut warnings));
                    let own = self.config_folder.as_deref().map(store::read_gallery);
                    replies.push(Action::PatternsLoaded(work, own.unwrap_or_default()));
                    replies.extend(warnings.into_iter().map(Action::Warn));
                }
                Effect::KeepPattern(pattern) => {
                    replies.push(
                        match self
                            .config_folder
                            .as_deref()
                            .map(|folder| store::keep_pattern(folder, &pattern))
                        {
                            Some(Ok(())) => {
                                Action::Tell(format!("{} is in your gallery.", pattern.name))
                            }
                            Some(Err(error)) => {
                                Action::Warn(format!("The pattern cannot be kept: {error}"))
                            }
                            None => Action::Warn(
                                "The pattern cannot be kept: there is no home folder.".into(),
                            ),
                        },
                    );
                }
                Effect::Export(request) => self.export(request),
                Effect::Solve(tag, job) => self.worker.start(tag, job),
                Effect::CancelSolving => self.worker.cancel(),
                Effect::Signal(signal) => self.signals.push(signal),
                Effect::Quit => self.wants_to_quit = true,
            }
        }
        replies.into_iter().for_each(|reply| self.dispatch(app, reply));
    }

    /// On a thread of its own, since a large board would hold up the saving of moves.
    fn export(&mut self, request: Export) {
        let (outbox, copy, earlier) =
            (self.inbox.outbox.clone(), request.clone(), self.exports.pop());
        let write = move || {
            // Two writers must not meet at one file.
            earlier.into_iter().for_each(|thread| _ = thread.join());
            outbox.send(Action::Exported(copy.clone(), export::write(&copy)));
        };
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
        let mut warnings = self.disk.finish();
        for message in self.inbox.leftovers() {
            let unseen = match message {
                Message::Action(Action::Warn(text)) => Some(text),
                Message::Action(Action::Exported(export, result)) => result.warning(&export),
                _ => None,
            };
            warnings.extend(unseen.filter(|text| !warnings.contains(text)));
        }
        warnings
    }
}
