//! The thread that reads and writes the files, so that drawing never waits for the disk.

use std::path::PathBuf;
use std::sync::mpsc::{Receiver, Sender};

use super::inbox::Outbox;
use super::worker::Worker;
use crate::app::{Action, DiskReply, DiskRequest};
use crate::model::{Pattern, Progress};
use crate::remote::Input;
use crate::store::{self, FileError, Problem, Store};

pub struct Disk {
    pub store: Store,
    pub config_folder: Option<PathBuf>,
}

/// Requests that are served together.
pub struct Batch {
    pub requests: Vec<DiskRequest>,
    /// It is dropped once they have been.
    pub receipt: Option<Sender<()>>,
}

/// At its end it returns the problems that still hold: the players saw each once, perhaps long ago.
pub fn worker(mut disk: Disk, replies: Outbox) -> Worker<Batch, Vec<Problem>> {
    Worker::new("disk", move |queue: Receiver<Batch>| {
        while let Ok(Batch { mut requests, receipt }) = queue.recv() {
            let mut receipts = vec![receipt];
            // The saves that have piled up share one transaction.
            for later in queue.try_iter() {
                requests.extend(later.requests);
                receipts.push(later.receipt);
            }
            disk.serve(requests, &mut |reply| replies.send(reply));
        }
        disk.store.close()
    })
}

impl Disk {
    pub fn serve(&mut self, requests: Vec<DiskRequest>, reply: &mut impl FnMut(Action)) {
        let mut others = Vec::new();
        let mut awaited_save = None;
        for request in requests {
            match request {
                DiskRequest::Save { changes, link_awaits } => {
                    self.store.queue(changes);
                    awaited_save = link_awaits.or(awaited_save);
                }
                other => others.push(other),
            }
        }
        self.store.flush();
        // The link is answered even if the save has failed: the players are told, and can still play.
        if let Some(number) = awaited_save {
            reply(Action::Link(Input::Saved(number)));
        }
        let mut problems = Vec::new();
        let answers: Vec<_> =
            others.into_iter().filter_map(|it| self.answer(it, &mut problems)).collect();
        // The answers go by today's names, so the app must have those first.
        for renaming in self.store.new_renamings() {
            reply(Action::Disk(DiskReply::Renamed(renaming)));
        }
        for answer in answers {
            reply(Action::Disk(answer));
        }
        for problem in self.store.take_problems().into_iter().chain(problems) {
            reply(Action::Disk(DiskReply::Problem(problem)));
        }
    }

    /// What cannot be read is answered as if it were not there.
    fn answer(&mut self, request: DiskRequest, problems: &mut Vec<Problem>) -> Option<DiskReply> {
        let store = &mut self.store;
        Some(match request {
            DiskRequest::Save { .. } => return None,
            DiskRequest::Resume(session_id) => {
                DiskReply::Resumed(Box::new(or_default(store.resume(session_id), problems)))
            }
            DiskRequest::ClaimMatch(players) => {
                DiskReply::Match(Box::new(or_default(store.claim_match(&players), problems)))
            }
            DiskRequest::ClaimRemote(setup) => {
                let claim = or_default(store.claim_remote(&setup), problems);
                DiskReply::Remote(setup, Box::new(claim), or_default(store.last_listen(), problems))
            }
            DiskRequest::LoadWaiting => DiskReply::Waiting(or_default(store.waiting(), problems)),
            DiskRequest::LoadHistory => DiskReply::History(or_default(store.history(), problems)),
            DiskRequest::LoadFindings => {
                DiskReply::Findings(or_default(store.findings(), problems))
            }
            DiskRequest::LoadFlags => DiskReply::Flags(or_default(store.flags(), problems)),
            DiskRequest::LoadProgress => {
                let progress = Progress::of(or_default(store.practice(), problems));
                DiskReply::Progress(progress, jiff::ZonedDateTime::now().date())
            }
            DiskRequest::LoadPatterns => {
                let gallery = self.config_folder.as_deref().map(store::read_gallery);
                DiskReply::Patterns(or_default(store.work(), problems), gallery.unwrap_or_default())
            }
            DiskRequest::KeepPattern(pattern) => self.keep_pattern(pattern),
        })
    }

    fn keep_pattern(&self, pattern: Pattern) -> DiskReply {
        let kept = match &self.config_folder {
            Some(folder) => store::keep_pattern(folder, &pattern),
            None => Err(FileError::NoHome),
        };
        match kept {
            Ok(()) => DiskReply::PatternKept(pattern.name),
            Err(error) => DiskReply::Problem(Problem::CannotKeepPattern(error)),
        }
    }
}

pub fn or_default<T: Default>(read: Result<T, FileError>, problems: &mut Vec<Problem>) -> T {
    read.unwrap_or_else(|error| {
        let problem = Problem::CannotRead(error);
        if !problems.contains(&problem) {
            problems.push(problem);
        }
        T::default()
    })
}
