//! The thread that writes the match and the history, so that drawing never waits for the disk.

use std::io;
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::inbox::Outbox;
use crate::app::Action;
use crate::store::{History, Match, Record, Store};

pub enum Request {
    Save(Box<Match>),
    Record(Box<Record>),
    LoadHistory,
}

/// The thread starts with the first request, which keeps it out of the way of the first frame.
pub struct Disk {
    writer: Option<Writer>,
    thread: Option<(Sender<Request>, JoinHandle<Option<String>>)>,
}

struct Writer {
    store: Option<Store>,
    replies: Outbox,
    /// What could not be written is tried again with each later request.
    records: Vec<Record>,
    state: Option<Box<Match>>,
    has_warned: bool,
}

pub fn cannot_save(error: impl std::fmt::Display) -> String {
    format!("The game cannot be saved, but play goes on: {error}")
}

impl Disk {
    pub fn new(store: Option<Store>, replies: Outbox) -> Self {
        let writer = Writer { store, replies, records: Vec::new(), state: None, has_warned: false };
        Self { writer: Some(writer), thread: None }
    }

    pub fn send(&mut self, request: Request) {
        if let Some(writer) = self.writer.take() {
            let (replies, (requests, queue)) = (writer.replies.clone(), mpsc::channel());
            match thread::Builder::new().name("disk".into()).spawn(move || writer.run(&queue)) {
                Ok(thread) => self.thread = Some((requests, thread)),
                Err(error) => replies.send(Action::Warn(cannot_save(error))),
            }
        }
        if let Some((requests, _)) = &self.thread {
            // If the thread has died, `finish` says so.
            let _ = requests.send(request);
        }
    }

    /// Waits until all is written. Returns a warning if something could not be.
    pub fn finish(self) -> Option<String> {
        let (requests, thread) = self.thread?;
        drop(requests);
        thread.join().unwrap_or_else(|_| Some(cannot_save("an internal error")))
    }
}

impl Writer {
    fn run(mut self, queue: &Receiver<Request>) -> Option<String> {
        while let Ok(first) = queue.recv() {
            self.serve([first].into_iter().chain(queue.try_iter()));
        }
        // The players saw one warning, perhaps long ago. If it still holds, they should know.
        self.write().err().map(cannot_save)
    }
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
            self.replies.send(Action::Warn(cannot_save(error)));
        }
        if wants_history {
            let read = self.store.as_ref().map_or(Ok(History::default()), Store::history);
            let history = read.unwrap_or_else(|error| {
                self.replies.send(Action::Warn(format!("The history cannot be read: {error}")));
                History::default()
            });
            self.replies.send(Action::HistoryLoaded(history.followed_by(&self.records)));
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
}
