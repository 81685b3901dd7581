//! The thread that writes the state folder, so that drawing never waits for the disk.

use std::sync::mpsc::{self, Receiver, Sender};
use std::thread::{self, JoinHandle};

use super::inbox::Outbox;
use crate::app::Action;
use crate::model::{Event, History, Match, Practice, Progress, Work};
use crate::store::{self, Store};

pub enum Request {
    Save(Box<Match>),
    Record(Box<Event>),
    SaveWork(Work),
    Practise(Box<Practice>),
    LoadHistory,
    LoadProgress,
}

/// The thread starts with the first request, which keeps it out of the way of the first frame.
pub struct Disk {
    writer: Option<Writer>,
    thread: Option<(Sender<Request>, JoinHandle<Vec<String>>)>,
}

/// Each file fails by itself. What could not be written is tried again with each later request.
struct Writer {
    store: Option<Store>,
    replies: Outbox,
    /// They wait here only if there is no store at all.
    events: Vec<Event>,
    state: Option<Box<Match>>,
    is_state_saved: bool,
    work: Option<Work>,
    practice: Vec<Practice>,
    /// The failures that the players have been told of, and that still hold.
    told: Vec<String>,
}

pub fn cannot_save(error: impl std::fmt::Display) -> String {
    format!("The game cannot be saved, but play goes on: {error}")
}

impl Disk {
    pub fn new(store: Option<Store>, replies: Outbox) -> Self {
        let writer = Writer {
            store,
            replies,
            events: Vec::new(),
            state: None,
            is_state_saved: true,
            work: None,
            practice: Vec::new(),
            told: Vec::new(),
        };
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

    /// Waits until all is written. Returns a warning for each file that could not be.
    pub fn finish(self) -> Vec<String> {
        let Some((requests, thread)) = self.thread else { return Vec::new() };
        drop(requests);
        thread.join().unwrap_or_else(|_| vec![cannot_save("an internal error")])
    }
}

impl Writer {
    fn run(mut self, queue: &Receiver<Request>) -> Vec<String> {
        while let Ok(first) = queue.recv() {
            self.serve([first].into_iter().chain(queue.try_iter()));
        }
        // The players saw one warning, perhaps long ago. If it still holds, they should know.
        self.write()
    }

    fn serve(&mut self, requests: impl Iterator<Item = Request>) {
        let (mut wants_history, mut wants_progress) = (false, false);
        for request in requests {
            match request {
                Request::Save(state) => (self.state, self.is_state_saved) = (Some(state), false),
                Request::Record(event) => self.events.push(store::dated(*event)),
                Request::SaveWork(work) => self.work = Some(work),
                Request::Practise(line) => self.practice.push(*line),
                Request::LoadHistory => wants_history = true,
                Request::LoadProgress => wants_progress = true,
            }
        }
        let failures = self.write();
        // Once the match cannot be saved, that says it all.
        let is_new = |failure: &&String| !self.told.contains(failure);
        failures
            .first()
            .filter(is_new)
            .into_iter()
            .for_each(|new| self.replies.send(Action::Warn(new.clone())));
        self.told = failures;
        if wants_history {
            self.replies.send(Action::HistoryLoaded(self.history()));
        }
        if wants_progress {
            let folder = self.store.as_ref().map(|store| &*store.slot().folder);
            let (mut lines, warning) = folder.map(store::read_practice).unwrap_or_default();
            lines.extend_from_slice(&self.practice);
            self.replies.send(Action::ProgressLoaded(Progress::of(lines)));
            warning.into_iter().for_each(|text| self.replies.send(Action::Warn(text)));
        }
    }

    fn history(&self) -> History {
        let Some(store) = &self.store else { return History::of(self.events.clone(), 0) };
        store::read_history(&store.slot().folder, store.unrecorded()).unwrap_or_else(|error| {
            self.replies.send(Action::Warn(format!("The history cannot be read: {error}")));
            History::of(store.unrecorded().into(), 0)
        })
    }

    /// The history goes first: a replaced game must be there, or else wait in the match, before the
    /// match forgets it.
    fn write(&mut self) -> Vec<String> {
        let Some(store) = &mut self.store else { return Vec::new() };
        let waiting = store.unrecorded().len();
        let recorded = store.record(self.events.drain(..));
        self.is_state_saved &= store.unrecorded().len() == waiting;
        let saved = self
            .state
            .iter()
            .filter(|_| !self.is_state_saved)
            .try_for_each(|state| store.save(state));
        let kept = self.work.iter().try_for_each(|work| store.save_work(work));
        let practised = match self.practice.is_empty() {
            true => Ok(()),
            false => store.save_practice(&self.practice).map(|()| self.practice.clear()),
        };
        self.is_state_saved = saved.is_ok();
        self.work.take_if(|_| kept.is_ok());
        let fate =
            if saved.is_ok() { " The result waits in the saved match until it can." } else { "" };
        let failures = [
            saved.err().map(cannot_save),
            recorded.err().map(|error| format!("The history cannot be written: {error}.{fate}")),
            kept.err().map(|error| format!("The pattern cannot be saved: {error}")),
            practised
                .err()
                .map(|error| format!("The progress in puzzles cannot be saved: {error}")),
        ];
        failures.into_iter().flatten().collect()
    }
}
