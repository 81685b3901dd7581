//! The thread that writes the match and the history, so that drawing never waits for the disk.

use std::io;
use std::sync::mpsc::{self, Sender};
use std::thread::{self, JoinHandle};

use super::Message;
use crate::app::Action;
use crate::store::{History, Match, Record, Store};

pub enum Request {
    Save(Box<Match>),
    Record(Box<Record>),
    LoadHistory,
}

pub struct Disk {
    requests: Sender<Request>,
    thread: JoinHandle<Option<String>>,
}

struct Writer {
    store: Option<Store>,
    replies: Sender<Message>,
    /// What could not be written is tried again with each later request.
    records: Vec<Record>,
    state: Option<Box<Match>>,
    has_warned: bool,
}

pub fn cannot_save(error: impl std::fmt::Display) -> String {
    format!("The game cannot be saved, but play goes on: {error}")
}

impl Disk {
    pub fn start(store: Option<Store>, replies: Sender<Message>) -> io::Result<Self> {
        let (requests, queue) = mpsc::channel();
        let mut writer =
            Writer { store, replies, records: Vec::new(), state: None, has_warned: false };
        let thread = thread::Builder::new().name("disk".into()).spawn(move || {
            while let Ok(first) = queue.recv() {
                writer.serve([first].into_iter().chain(queue.try_iter()));
            }
            writer.write().err().filter(|_| !writer.has_warned).map(cannot_save)
        })?;
        Ok(Self { requests, thread })
    }

    pub fn send(&self, request: Request) {
        // If the thread has died, `finish` says so.
        let _ = self.requests.send(request);
    }

    /// Waits until all is written. Returns a warning that has not been given yet.
    pub fn finish(self) -> Option<String> {
        drop(self.requests);
        self.thread.join().unwrap_or_else(|_| Some(cannot_save("an internal error")))
    }
}

impl Writer {
    fn serve(&mut self, requests: impl Iterator<Item = Request>) {
        let mut wants_history = false;
        for request in requests {
            match request {
                Request::Save(state) => self.state = Some(state),
                Request::Record(record) => self.records.push(*record),
                Request::LoadHistory => wants_history = true,
            }
        }
        if let Err(error) = self.write()
            && !std::mem::replace(&mut self.has_warned, true)
        {
            self.reply(Action::Warn(cannot_save(error)));
        }
        if wants_history {
            let read = self.store.as_ref().map_or(Ok(History::default()), Store::history);
            let history = read.unwrap_or_else(|error| {
                self.reply(Action::Warn(format!("The history cannot be read: {error}")));
                History::default()
            });
            self.reply(Action::HistoryLoaded(history.followed_by(&self.records)));
        }
    }

    /// The history goes first: a replaced game must be there before the match forgets it.
    fn write(&mut self) -> io::Result<()> {
        let Some(store) = &self.store else { return Ok(()) };
        while let Some(record) = self.records.first() {
            store.append(record)?;
            self.records.remove(0);
        }
        self.state.iter().try_for_each(|state| store.save(state))?;
        self.state = None;
        Ok(())
    }

    fn reply(&self, action: Action) {
        let _ = self.replies.send(Message::Action(action));
    }
}
