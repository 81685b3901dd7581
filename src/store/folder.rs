//! The state folder. Each running copy locks a slot of its own, and saves its match there.

use std::fs::{self, DirBuilder, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::time::Duration;

use serde::de::DeserializeOwned;

use super::schema::{saved_match, work};
use super::versioned::{self, Format, Unusable};
use super::{FileError, at, history, open_if_there, practice};
use crate::model::{Event, Match, Practice, Work};

const MAX_SLOTS: usize = 100;
const MAX_DOCUMENT_BYTES: u64 = 64 << 20;
/// Another copy holds the history for a few milliseconds at a time.
const LOCK_PATIENCE: Duration = Duration::from_millis(150);

pub struct Store {
    slot: Slot,
    /// The system releases it however the process ends.
    lock: Option<File>,
    /// The version of a match that is still to be copied and rewritten.
    old_version: Option<u64>,
    /// The match could be neither used nor set aside, so it must not be overwritten.
    is_blocked: bool,
    /// What the history would not take. It is kept in the match, and tried again with each save.
    unrecorded: Vec<Event>,
    history_failed: bool,
}

/// Where one copy's files are.
#[derive(Clone)]
pub struct Slot {
    pub folder: PathBuf,
    number: usize,
}

pub struct Opened {
    pub store: Store,
    pub saved: Option<Match>,
    /// What the players should know about the files.
    pub messages: Vec<String>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Opened, FileError> {
        let (slot, lock) = claim(folder, 1).map_err(at(folder))?;
        let mut messages = Vec::from_iter(history::journal(folder).inspect());
        let found = slot.load_match(&mut messages);
        let is_blocked = found.is_err();
        let (saved, unrecorded, old_version) = match found.unwrap_or(None) {
            Some((saved, unrecorded, version)) => (
                Some(saved),
                unrecorded,
                Some(version).filter(|&old| old < saved_match::FORMAT.version()),
            ),
            None => (None, Vec::new(), None),
        };
        if slot.number > 1 {
            messages.push("Another copy is running, so this one keeps a match of its own.".into());
        }
        let store = Self { slot, lock, old_version, is_blocked, unrecorded, history_failed: false };
        store.collect_abandoned(&mut messages);
        Ok(Opened { store, saved, messages })
    }

    pub fn slot(&self) -> &Slot {
        &self.slot
    }

    /// Whether a save is due even though nothing has changed.
    pub fn is_behind(&self) -> bool {
        self.old_version.is_some() || !self.unrecorded.is_empty()
    }

    pub fn unrecorded(&self) -> &[Event] {
        &self.unrecorded
    }

    /// Appends these, after any that failed before. What fails now waits for the next call.
    pub fn record(&mut self, events: impl IntoIterator<Item = Event>) -> Result<(), FileError> {
        self.unrecorded.extend(events);
        if self.unrecorded.is_empty() {
            return Ok(());
        }
        self.ensure_folder()?;
        // Waiting again at every move would hold up the saving of the match.
        let patience = if self.history_failed { Duration::ZERO } else { LOCK_PATIENCE };
        let appended = history::append(&self.slot.folder, &self.unrecorded, patience);
        self.history_failed = appended.is_err();
        appended.map(|()| self.unrecorded.clear())
    }

    pub fn save(&mut self, state: &Match) -> Result<(), FileError> {
        self.ensure_folder()?;
        let path = self.slot.file("match", "json");
        if self.is_blocked {
            return Err(at(&path)(io::Error::other("it is in the way, and cannot be set aside")));
        }
        self.old_version
            .map(|old| versioned::keep_copy(&path, old))
            .transpose()
            .map_err(at(&path))?;
        saved_match::FORMAT
            .write(&path, saved_match::Saved::of(state, &self.unrecorded))
            .map_err(at(&path))?;
        self.old_version = None;
        Ok(())
    }

    pub fn save_work(&mut self, work: &Work) -> Result<(), FileError> {
        self.ensure_folder()?;
        let path = self.slot.file("pattern", "json");
        work::FORMAT.write(&path, work::Saved::of(work)).map_err(at(&path))
    }

    pub fn save_practice(&mut self, lines: &[Practice]) -> Result<(), FileError> {
        self.ensure_folder()?;
        practice::append(&self.slot.folder, lines, LOCK_PATIENCE)
    }

    /// Makes the folder again if it was deleted during play.
    fn ensure_folder(&mut self) -> Result<(), FileError> {
        if !self.slot.file("match", "lock").exists() {
            let folder = self.slot.folder.clone();
            (self.slot, self.lock) = claim(&folder, self.slot.number).map_err(at(&folder))?;
        }
        Ok(())
    }

    /// No start would resume a later slot while this one is free, so its game goes to the history.
    fn collect_abandoned(&self, messages: &mut Vec<String>) {
        let later =
            (self.slot.number + 1..=MAX_SLOTS).map(|number| Slot { number, ..self.slot.clone() });
        for slot in later.take_while(|slot| slot.file("match", "lock").exists()) {
            let Ok(Some(_lock)) = slot.lock() else { continue };
            let Ok(Some((abandoned, mut events, _))) = slot.load_match(messages) else { continue };
            let is_under_way = abandoned.round.is_under_way();
            events.extend(
                is_under_way.then(|| history::dated(Event::Game(abandoned.round.record()))),
            );
            // If the history fails, it stays where it is for another day.
            if events.is_empty() || history::append(&slot.folder, &events, Duration::ZERO).is_ok() {
                let _ = fs::remove_file(slot.file("match", "json"));
                messages.extend(
                    is_under_way
                        .then(|| "A second copy's unfinished game is now in the history.".into()),
                );
            }
        }
    }
}

/// A file that could be neither used nor set aside.
struct Blocked;

impl Slot {
    /// The first copy's files. Reading them needs no lock.
    pub fn first(folder: &Path) -> Self {
        Self { folder: folder.into(), number: 1 }
    }

    fn file(&self, stem: &str, extension: &str) -> PathBuf {
        let number = if self.number == 1 { String::new() } else { format!("-{}", self.number) };
        self.folder.join(format!("{stem}{number}.{extension}"))
    }

    /// `None` if another copy holds the slot.
    fn lock(&self) -> io::Result<Option<File>> {
        let file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(self.file("match", "lock"))?;
        // On a filesystem without locks, saving unguarded is better than not saving.
        Ok((!matches!(file.try_lock(), Err(TryLockError::WouldBlock))).then_some(file))
    }

    fn load_match(
        &self,
        messages: &mut Vec<String>,
    ) -> Result<Option<(Match, Vec<Event>, u64)>, Blocked> {
        let path = self.file("match", "json");
        let found = read(&path, &saved_match::FORMAT, saved_match::Saved::into_model);
        let found = found.or_else(|why| set_aside(&path, &why, messages).map(|()| None))?;
        Ok(found.map(|((state, events), version)| (state, events, version)))
    }

    /// The results that wait in the match for the history. It changes no file.
    pub fn unrecorded(&self) -> Vec<Event> {
        let found =
            read(&self.file("match", "json"), &saved_match::FORMAT, saved_match::Saved::into_model);
        found.ok().flatten().map(|((_, events), _)| events).unwrap_or_default()
    }

    pub fn load_work(&self, messages: &mut Vec<String>) -> Option<Work> {
        let path = self.file("pattern", "json");
        let found = read(&path, &work::FORMAT, work::Saved::into_model);
        found.inspect_err(|why| _ = set_aside(&path, why, messages)).ok()?.map(|(work, _)| work)
    }
}

fn read<S: DeserializeOwned, T>(
    path: &Path,
    format: &Format,
    convert: fn(S) -> Result<T, String>,
) -> Result<Option<(T, u64)>, Unusable> {
    let Some(file) = open_if_there(path).map_err(Unusable::Unreadable)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(MAX_DOCUMENT_BYTES).read_to_end(&mut bytes).map_err(Unusable::Unreadable)?;
    let (saved, version) = format.read(&bytes)?;
    Ok(Some((convert(saved).map_err(Unusable::Damaged)?, version)))
}

fn set_aside(path: &Path, why: &Unusable, messages: &mut Vec<String>) -> Result<(), Blocked> {
    let moved = versioned::set_aside(path, why);
    let outcome = moved.as_ref().map(drop).map_err(|_| Blocked);
    messages.push(moved.unwrap_or_else(|_| format!("{} {why}", path.display())));
    outcome
}

/// Makes the folder, and locks the first free slot from this number on.
fn claim(folder: &Path, from: usize) -> io::Result<(Slot, Option<File>)> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)?;
    for slot in (from..=MAX_SLOTS).map(|number| Slot { folder: folder.into(), number }) {
        // In a folder that cannot be written, the match can still be resumed.
        if let Some(lock) = slot.lock().transpose() {
            return Ok((slot, lock.ok()));
        }
    }
    Err(io::Error::other("too many copies are running"))
}
