//! The state folder. Each running copy locks a slot of its own, and saves its matches there.

use std::fs::{self, File};
use std::path::Path;
use std::time::Duration;

use super::history::Backlog;
use super::problem::{Obstacle, at};
use super::schema::{saved_match, work};
use super::slot::{Blocked, LOCAL_MATCH, Slot};
use super::{FileError, Problem, Snapshot, history, practice, versioned};
use crate::model::{Event, Practice, Work};

/// Every event that it is given is in the history, or else in `unrecorded` and saved with the match.
pub struct Store {
    slot: Slot,
    /// The system releases it however the process ends.
    lock: Option<File>,
    /// The version of a match that is still to be copied and rewritten.
    old_version: Option<u64>,
    /// The match could be neither used nor set aside, so it must not be overwritten.
    is_blocked: bool,
    unrecorded: Backlog,
}

pub struct Opened {
    pub store: Store,
    pub saved: Option<Snapshot>,
    pub problems: Vec<Problem>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Opened, FileError> {
        let (slot, lock) = Slot::claim(folder, LOCAL_MATCH, 1).map_err(at(folder))?;
        let mut problems = Vec::from_iter(history::journal(folder).inspect());
        let mut saved = None;
        let mut store = Self {
            slot,
            lock,
            old_version: None,
            is_blocked: false,
            unrecorded: Backlog::default(),
        };
        match store.slot.load_match(&mut problems) {
            Ok(None) => {}
            Ok(Some(loaded)) => {
                saved = Some(loaded.snapshot);
                store.unrecorded.events = loaded.unrecorded;
                if loaded.version < saved_match::FORMAT.version() {
                    store.old_version = Some(loaded.version);
                }
            }
            Err(Blocked) => store.is_blocked = true,
        }
        if store.slot.number > 1 {
            problems.push(Problem::AnotherCopyRuns);
        }
        for slot in store.slot.later_ones() {
            collect_if_abandoned(&slot, &mut problems);
        }
        Ok(Opened { store, saved, problems })
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    /// Whether a save is due even though nothing has changed.
    pub fn is_behind(&self) -> bool {
        self.old_version.is_some() || !self.unrecorded.events.is_empty()
    }

    pub fn unrecorded(&self) -> &[Event] {
        &self.unrecorded.events
    }

    /// Appends these, after any that failed before. What fails now waits for the next call.
    pub fn record(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), FileError> {
        self.unrecorded.events.extend(events);
        if self.unrecorded.events.is_empty() {
            return Ok(());
        }
        self.ensure_folder()?;
        self.unrecorded.record(&self.slot.folder)
    }

    pub fn save(&mut self, snapshot: &Snapshot) -> Result<(), FileError> {
        self.ensure_folder()?;
        let path = self.slot.match_path();
        if self.is_blocked {
            return Err(at(&path)(Obstacle::InTheWay.into()));
        }
        if let Some(old) = self.old_version {
            versioned::keep_copy(&path, old).map_err(at(&path))?;
        }
        let saved = saved_match::Saved::of(snapshot, &self.unrecorded.events);
        saved_match::FORMAT.write(&path, saved).map_err(at(&path))?;
        self.old_version = None;
        Ok(())
    }

    pub fn save_work(&mut self, work: &Work) -> Result<(), FileError> {
        self.ensure_folder()?;
        let path = self.slot.work_path();
        work::FORMAT.write(&path, work::Saved::of(work)).map_err(at(&path))
    }

    pub fn save_practice(&mut self, lines: &[Practice]) -> Result<(), FileError> {
        self.ensure_folder()?;
        practice::append(&self.slot.folder, lines)
    }

    /// Makes the folder again if it was deleted during play.
    fn ensure_folder(&mut self) -> Result<(), FileError> {
        if !self.slot.lock_path().exists() {
            let folder = self.slot.folder.clone();
            let (slot, lock) =
                Slot::claim(&folder, LOCAL_MATCH, self.slot.number).map_err(at(&folder))?;
            self.slot = slot;
            self.lock = lock;
        }
        Ok(())
    }
}

/// No start would resume a later slot while an earlier one is free, so its games go to the history.
fn collect_if_abandoned(slot: &Slot, problems: &mut Vec<Problem>) {
    let Ok(Some(_lock)) = slot.lock() else { return };
    let Ok(Some(loaded)) = slot.load_match(problems) else { return };
    let mut events = loaded.unrecorded;
    let mut unfinished = 0;
    for abandoned in loaded.snapshot.matches.all() {
        if abandoned.round().is_under_way() {
            events.push(history::dated(Event::Game(abandoned.record())));
            unfinished += 1;
        }
    }
    if let Some(party) = loaded.snapshot.matches.party()
        && let Some(record) = party.record()
    {
        events.push(history::dated(Event::Party(record)));
    }
    // If the history fails, they stay where they are for another day.
    if !events.is_empty() && history::append(&slot.folder, &events, Duration::ZERO).is_err() {
        return;
    }
    let _ = fs::remove_file(slot.match_path());
    if unfinished > 0 {
        problems.push(Problem::OtherCopysGames(unfinished));
    }
}
