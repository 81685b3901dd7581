//! Performs the app's effects, for the full-screen game and the plain one alike. Each goes to a
//! thread, and each reply comes back through the inbox. It knows nothing of terminals.

mod disk;
pub mod export;
mod inbox;
mod solver;
mod worker;

use std::collections::VecDeque;
use std::io;
use std::sync::Arc;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

pub use disk::{Disk, or_default};
pub use inbox::{Inbox, LineReader, Message};

use crate::app::{
    Action, App, DiskReply, DiskRequest, Effect, Export, ExportError, JobFailure, Notice,
    RemoteRequest, Signal, Tab,
};
use crate::remote::sockets::Network;
use crate::store::{FileError, Problem, Store};
use disk::Batch;
use solver::SolverThread;
use worker::Worker;

const PARTING_PATIENCE: Duration = Duration::from_secs(2);

pub struct Runtime {
    pub inbox: Inbox,
    pub wants_to_quit: bool,
    /// What waits for the front end to send it.
    pub signals: Vec<Signal>,
    start: Instant,
    solver: SolverThread,
    disk: Worker<Batch, Vec<Problem>>,
    /// They are handed over when the loop next waits, so that the disk takes no time from a frame.
    for_disk: Vec<DiskRequest>,
    /// Apart from the disk's, since a large pattern would hold up the saving of moves.
    exports: Worker<Export, ()>,
    network: Network,
    /// What arrived while the app waited for the store.
    deferred: VecDeque<Message>,
}

impl Runtime {
    pub fn start(inbox: Inbox, disk: Disk) -> Self {
        Self {
            solver: SolverThread::new(inbox.outbox.clone()),
            disk: disk::worker(disk, inbox.outbox.clone()),
            exports: export::worker(inbox.outbox.clone()),
            network: Network::new(Arc::new(inbox.outbox.clone())),
            inbox,
            wants_to_quit: false,
            signals: Vec::new(),
            for_disk: Vec::new(),
            deferred: VecDeque::new(),
            start: Instant::now(),
        }
    }

    pub fn now(&self) -> Duration {
        self.start.elapsed()
    }

    /// Blocks until a message comes, or until the deadline if there is one.
    pub fn wait(&mut self, deadline: Option<Duration>) -> Message {
        self.ask_disk(None);
        let timeout = deadline.map(|deadline| deadline.saturating_sub(self.now()));
        self.next(timeout).unwrap_or(Message::Action(Action::Tick))
    }

    pub fn waiting(&mut self) -> Option<Message> {
        self.next(Some(Duration::ZERO))
    }

    fn next(&mut self, timeout: Option<Duration>) -> Option<Message> {
        self.deferred.pop_front().or_else(|| self.inbox.next(timeout))
    }

    /// For a front end that cannot go on while the app waits for a stored match.
    pub fn await_store(&mut self, app: &mut App) {
        while app.awaits_store() {
            self.ask_disk(None);
            match self.inbox.next(None) {
                Some(Message::Action(action)) => self.dispatch(app, action),
                Some(other) => self.deferred.push_back(other),
                None => {}
            }
        }
    }

    pub fn dispatch(&mut self, app: &mut App, action: Action) {
        if app.tab() == Tab::Puzzles {
            app.set_today(jiff::ZonedDateTime::now().date());
        }
        self.perform(app.update(action, self.now()));
    }

    pub fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Disk(request) => self.for_disk.push(request),
                Effect::Export(export) => {
                    if let Err((export, error)) = self.exports.send(export) {
                        let failure = Err(ExportError::Failed(error.to_string()));
                        self.reply(Action::Disk(DiskReply::Exported(Box::new(export), failure)));
                    }
                }
                Effect::Solve(tag, job) => {
                    if let Err(error) = self.solver.start(tag, job) {
                        self.reply(Action::JobFailed(tag, JobFailure::Error(error.to_string())));
                    }
                }
                Effect::CancelSolving => self.solver.cancel(),
                Effect::Network(order) => self.network.carry_out(order),
                Effect::Signal(signal) => self.signals.push(signal),
                Effect::Quit => self.wants_to_quit = true,
            }
        }
    }

    /// For a program that is about to be stopped. In the middle of a write it would lock out every
    /// other copy.
    pub fn await_writes(&mut self) {
        let (receipt, dropped) = mpsc::channel();
        self.ask_disk(Some(receipt));
        let _ = dropped.recv_timeout(PARTING_PATIENCE);
    }

    /// With no thread, an empty store serves the requests, so that nothing waits for ever.
    fn ask_disk(&mut self, receipt: Option<Sender<()>>) {
        if self.for_disk.is_empty() && receipt.is_none() {
            return;
        }
        let requests = std::mem::take(&mut self.for_disk);
        let Err((batch, error)) = self.disk.send(Batch { requests, receipt }) else { return };
        let mut stand_in = Disk { store: Store::in_memory(), config_folder: None };
        stand_in.serve(batch.requests, &mut |reply| self.reply(reply));
        self.reply(Action::Disk(DiskReply::Problem(no_writer(&error))));
    }

    fn reply(&self, action: Action) {
        self.inbox.outbox.send(action);
    }

    /// Gives a remote match's last move a moment to arrive, and then says goodbye.
    pub fn part(&mut self, app: &mut App) {
        let deadline = self.now() + PARTING_PATIENCE;
        let mut others = Vec::new();
        while app.shared().play.link().is_some_and(|link| !link.is_settled())
            && self.now() < deadline
        {
            match self.wait(Some(deadline)) {
                Message::Action(action @ Action::Link(_)) => self.dispatch(app, action),
                Message::Action(reply @ Action::Disk(_)) => others.push(reply),
                _ => {}
            }
        }
        for reply in others {
            self.reply(reply);
        }
        self.dispatch(app, Action::Request(RemoteRequest::HangUp.into()));
    }

    /// Waits until every file is written. Returns the warnings that nobody has seen yet, and those
    /// that still hold.
    pub fn finish(mut self) -> Vec<Notice> {
        self.ask_disk(None);
        self.solver.cancel();
        self.network.finish();
        // An export that fails says so in the inbox.
        let _ = self.exports.finish();
        let problems = self.disk.finish().unwrap_or_else(|error| vec![no_writer(&error)]);
        let mut warnings: Vec<_> = problems.into_iter().map(Notice::File).collect();
        for message in self.inbox.leftovers() {
            let Message::Action(Action::Disk(reply)) = message else { continue };
            let unseen = match reply {
                DiskReply::Problem(problem) => Notice::File(problem),
                DiskReply::Exported(export, Err(error)) => Notice::NotExported(export.path, error),
                _ => continue,
            };
            if !warnings.contains(&unseen) {
                warnings.push(unseen);
            }
        }
        warnings
    }
}

fn no_writer(error: &io::Error) -> Problem {
    Problem::CannotSave(FileError::NoWriter(error.to_string()))
}
