//! Performs the app's effects, for the full-screen game and the plain one alike. Each goes to a
//! thread, and each reply comes back through the inbox. It knows nothing of terminals.

mod disk;
pub mod export;
mod files;
mod inbox;
mod lane;
mod network;
mod remote_disk;
mod solver;

use std::io;
use std::time::{Duration, Instant};

pub use files::{Files, Found};
pub use inbox::{Inbox, LineReader, Message};

use crate::app::{Action, App, DiskReply, DiskRequest, Effect, Export, ExportError, JobFailure};
use crate::app::{Notice, PatternNotice, RemoteRequest, Signal};
use crate::link::Input;
use crate::store::{Contents, FileError, OwnGallery, Problem};
use lane::Lane;
use network::Network;
use solver::SolverThread;

const PARTING_PATIENCE: Duration = Duration::from_secs(2);

pub struct Runtime {
    pub inbox: Inbox,
    pub wants_to_quit: bool,
    /// What waits for the front end to send it.
    pub signals: Vec<Signal>,
    start: Instant,
    solver: SolverThread,
    disk: Lane<DiskRequest, Vec<Problem>>,
    /// Apart from the disk's, since a large pattern would hold up the saving of moves.
    exports: Lane<Export, ()>,
    network: Network,
}

impl Runtime {
    pub fn start(files: Files) -> io::Result<Self> {
        let inbox = Inbox::new()?;
        Ok(Self {
            solver: SolverThread::new(inbox.outbox.clone()),
            disk: disk::lane(files, inbox.outbox.clone()),
            exports: export::lane(inbox.outbox.clone()),
            network: Network::new(inbox.outbox.clone()),
            inbox,
            wants_to_quit: false,
            signals: Vec::new(),
            start: Instant::now(),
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
        self.perform(app.update(action, self.now()));
    }

    pub fn perform(&mut self, effects: Vec<Effect>) {
        for effect in effects {
            match effect {
                Effect::Disk(request) => self.ask_disk(request),
                Effect::Export(export) => {
                    if let Err(error) = self.exports.send(export.clone()) {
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

    fn ask_disk(&mut self, request: DiskRequest) {
        let stand_in = reply_without_disk(&request);
        let Err(error) = self.disk.send(request) else { return };
        if let Some(reply) = stand_in {
            self.reply(reply);
        }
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
    pub fn finish(self) -> Vec<Notice> {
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
                DiskReply::Exported(export, Err(error)) => {
                    PatternNotice::NotSaved { path: export.path, error }.into()
                }
                _ => continue,
            };
            if !warnings.contains(&unseen) {
                warnings.push(unseen);
            }
        }
        warnings
    }
}

/// For the requests that hold up the keys, or a remote match, until they are answered.
fn reply_without_disk(request: &DiskRequest) -> Option<Action> {
    match request {
        DiskRequest::LoadPatterns => {
            Some(Action::Disk(DiskReply::Patterns(None, OwnGallery::default())))
        }
        DiskRequest::LoadRemote(wish) => Some(Action::Disk(DiskReply::Remote(wish.side(), None))),
        DiskRequest::SaveRemote(save) => Some(Action::Link(Input::Saved(save.number))),
        _ => None,
    }
}

fn no_writer(error: &io::Error) -> Problem {
    Problem::CannotWrite(Contents::Match, FileError::NoWriter(error.to_string()))
}
