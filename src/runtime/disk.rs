//! The thread that reads and writes the files, so that drawing never waits for the disk.

use std::sync::mpsc::Receiver;

use super::Files;
use super::inbox::Outbox;
use super::lane::Lane;
use super::remote_disk::RemoteDisk;
use crate::app::{Action, DiskReply, DiskRequest};
use crate::link::Wish;
use crate::model::{Event, History, Pattern, Practice, Progress, Work};
use crate::store::{self, Contents, FileError, Problem, Snapshot};

/// Each file fails by itself. What could not be written is tried again with each later request.
struct Disk {
    files: Files,
    replies: Outbox,
    /// They wait here only if there is no store at all.
    events: Vec<Event>,
    snapshot: Option<Box<Snapshot>>,
    is_snapshot_saved: bool,
    work: Option<Work>,
    has_read_work: bool,
    practice: Vec<Practice>,
    remote: RemoteDisk,
    /// The problems that the players have been told of, and that still hold.
    told: Vec<Problem>,
}

/// At its end it returns the problems that still hold: the players saw each once, perhaps long ago.
pub fn lane(files: Files, replies: Outbox) -> Lane<DiskRequest, Vec<Problem>> {
    let disk = Disk {
        files,
        replies,
        events: Vec::new(),
        snapshot: None,
        is_snapshot_saved: true,
        work: None,
        has_read_work: false,
        practice: Vec::new(),
        remote: RemoteDisk::default(),
        told: Vec::new(),
    };
    Lane::new("disk", move |queue| disk.run(&queue))
}

impl Disk {
    fn run(mut self, queue: &Receiver<DiskRequest>) -> Vec<Problem> {
        while let Ok(first) = queue.recv() {
            // Of the saves that have piled up, only the last needs writing.
            self.serve(std::iter::once(first).chain(queue.try_iter()));
        }
        self.write()
    }

    fn serve(&mut self, requests: impl Iterator<Item = DiskRequest>) {
        let mut wants_history = false;
        let mut wants_progress = false;
        for request in requests {
            match request {
                DiskRequest::Save(snapshot) => {
                    self.snapshot = Some(snapshot);
                    self.is_snapshot_saved = false;
                }
                DiskRequest::Record(event) => self.events.push(store::dated(*event)),
                DiskRequest::SaveWork(work) => self.work = Some(work),
                DiskRequest::Practise(line) => self.practice.push(*line),
                DiskRequest::KeepPattern(pattern) => self.keep_pattern(pattern),
                DiskRequest::LoadPatterns => self.load_patterns(),
                DiskRequest::LoadRemote(wish) => self.load_remote(&wish),
                DiskRequest::SaveRemote(save) => self.remote.take(*save),
                DiskRequest::LoadHistory => wants_history = true,
                DiskRequest::LoadProgress => wants_progress = true,
            }
        }
        let problems = self.write();
        self.warn_of(problems);
        if wants_history {
            self.reply(DiskReply::History(self.load_history()));
        }
        if wants_progress {
            self.load_progress();
        }
    }

    /// Each problem is told once, for as long as it lasts.
    fn warn_of(&mut self, mut problems: Vec<Problem>) {
        self.told.retain(|told| problems.contains(told));
        // Once the match cannot be saved, that says it all.
        if matches!(problems.first(), Some(Problem::CannotWrite(Contents::Match, _))) {
            problems.truncate(1);
        }
        for problem in problems {
            if !self.told.contains(&problem) {
                self.reply(DiskReply::Problem(problem.clone()));
                self.told.push(problem);
            }
        }
    }

    fn write(&mut self) -> Vec<Problem> {
        // The other player waits for it.
        let remote_problem = self.remote.write(&self.replies);
        let mut problems = self.write_store();
        problems.extend(remote_problem);
        problems
    }

    /// The history goes first: a replaced game must be there, or else wait in the match, before the
    /// match forgets it.
    fn write_store(&mut self) -> Vec<Problem> {
        let Some(store) = &mut self.files.store else { return Vec::new() };
        let mut problems = Vec::new();

        let waiting = store.unrecorded().len();
        let recorded = store.record(self.events.drain(..));
        if store.unrecorded().len() != waiting {
            self.is_snapshot_saved = false;
        }
        if let Some(snapshot) = &self.snapshot
            && !self.is_snapshot_saved
        {
            match store.save(snapshot) {
                Ok(()) => self.is_snapshot_saved = true,
                Err(error) => problems.push(Problem::CannotWrite(Contents::Match, error)),
            }
        }
        match recorded {
            Ok(()) => {}
            Err(error) if problems.is_empty() => problems.push(Problem::ResultWaits(error)),
            Err(error) => problems.push(Problem::CannotWrite(Contents::History, error)),
        }

        if let Some(work) = &self.work {
            match store.save_work(work) {
                Ok(()) => self.work = None,
                Err(error) => problems.push(Problem::CannotWrite(Contents::PatternInWork, error)),
            }
        }
        if !self.practice.is_empty() {
            match store.save_practice(&self.practice) {
                Ok(()) => self.practice.clear(),
                Err(error) => problems.push(Problem::CannotWrite(Contents::Progress, error)),
            }
        }
        problems
    }

    fn keep_pattern(&self, pattern: Pattern) {
        let kept = match &self.files.config_folder {
            Some(folder) => store::keep_pattern(folder, &pattern),
            None => Err(FileError::NoHome),
        };
        self.reply(match kept {
            Ok(()) => DiskReply::PatternKept(pattern.name),
            Err(error) => DiskReply::Problem(Problem::CannotWrite(Contents::Gallery, error)),
        });
    }

    fn load_remote(&mut self, wish: &Wish) {
        let mut problems = Vec::from_iter(self.remote.write(&self.replies));
        let memory = self.remote.open(wish, &mut problems);
        for problem in problems {
            self.reply(DiskReply::Problem(problem));
        }
        self.reply(DiskReply::Remote(wish.side(), memory.map(Box::new)));
    }

    fn load_patterns(&mut self) {
        let loaded = match &self.files.store {
            Some(store) if !self.has_read_work => store.slot().load_work(),
            _ => Ok(None),
        };
        self.has_read_work = true;
        let own = self.files.config_folder.as_deref().map(store::read_gallery).unwrap_or_default();
        self.reply(DiskReply::Patterns(loaded.clone().unwrap_or(None), own));
        if let Err(problem) = loaded {
            self.reply(DiskReply::Problem(problem));
        }
    }

    fn load_history(&self) -> History {
        let Some(store) = &self.files.store else { return History::of(self.events.clone()) };
        let unrecorded = [store.unrecorded(), self.remote.unrecorded()].concat();
        match store::read_history(&store.slot().folder, &unrecorded) {
            Ok(history) => history,
            Err(error) => {
                self.reply(DiskReply::Problem(Problem::CannotRead(Contents::History, error)));
                History::of(unrecorded)
            }
        }
    }

    fn load_progress(&self) {
        let (mut lines, problem) = match &self.files.store {
            Some(store) => store::read_practice(&store.slot().folder),
            None => (Vec::new(), None),
        };
        lines.extend_from_slice(&self.practice);
        self.reply(DiskReply::Progress(Progress::of(lines), jiff::ZonedDateTime::now().date()));
        if let Some(problem) = problem {
            self.reply(DiskReply::Problem(problem));
        }
    }

    fn reply(&self, reply: DiskReply) {
        self.replies.send(Action::Disk(reply));
    }
}
