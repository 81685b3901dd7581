//! The state folder. Each running copy locks a slot of its own, and saves its match there.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::versioned::{self, Versioned};
use super::{History, Match, Record, history};

const MAX_SLOTS: usize = 100;
const MAX_MATCH_BYTES: u64 = 1 << 20;

pub struct Store {
    folder: PathBuf,
    slot: usize,
    /// The system releases it however the process ends.
    _lock: File,
}

pub struct Opened {
    pub store: Store,
    pub saved: Option<Match>,
    /// What the players should know about the files.
    pub messages: Vec<String>,
}

impl Store {
    pub fn open(folder: &Path) -> io::Result<Opened> {
        fs::create_dir_all(folder)?;
        let (slot, lock) = (1..=MAX_SLOTS)
            .find_map(|slot| {
                lock(folder, slot).transpose().map(|lock| lock.map(|lock| (slot, lock)))
            })
            .ok_or_else(|| io::Error::other("too many copies are running"))??;
        let store = Self { folder: folder.into(), slot, _lock: lock };

        let mut messages = Vec::from_iter(history::inspect(&store.history_file())?);
        let saved = store.load(slot, &mut messages)?;
        if slot > 1 {
            messages.push("Another copy is running, so this one keeps a match of its own.".into());
        }
        store.collect_abandoned(&mut messages)?;
        Ok(Opened { store, saved, messages })
    }

    pub fn save(&self, state: &Match) -> io::Result<()> {
        // The lock makes the name ours, and a fixed name leaves no litter after a crash.
        let draft = slot_file(&self.folder, self.slot, "draft");
        let mut file = File::create(&draft)?;
        file.write_all((serde_json::to_string_pretty(&Versioned::new(state))? + "\n").as_bytes())?;
        file.sync_data()?;
        fs::rename(draft, slot_file(&self.folder, self.slot, "json"))
    }

    pub fn append(&self, record: &Record) -> io::Result<()> {
        history::append(&self.history_file(), record)
    }

    pub fn history(&self) -> io::Result<History> {
        history::read(&self.history_file())
    }

    fn history_file(&self) -> PathBuf {
        self.folder.join("history.jsonl")
    }

    fn load(&self, slot: usize, messages: &mut Vec<String>) -> io::Result<Option<Match>> {
        let path = slot_file(&self.folder, slot, "json");
        let mut bytes = Vec::new();
        match File::open(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            file => file?.take(MAX_MATCH_BYTES).read_to_end(&mut bytes)?,
        };
        versioned::parse(&bytes).map(Some).or_else(|why| {
            messages.push(versioned::set_aside(&path, &why)?);
            Ok(None)
        })
    }

    /// No start would resume a later slot while this one is free, so its game goes to the history.
    fn collect_abandoned(&self, messages: &mut Vec<String>) -> io::Result<()> {
        let was_used = |&slot: &usize| slot_file(&self.folder, slot, "lock").exists();
        for slot in (self.slot + 1..=MAX_SLOTS).take_while(was_used) {
            let Some(_lock) = lock(&self.folder, slot)? else { continue };
            let Some(abandoned) = self.load(slot, messages)? else { continue };
            if abandoned.round.is_under_way() {
                // With a full disk it stays where it is, for another day.
                if self.append(&abandoned.record()).is_err() {
                    continue;
                }
                messages.push("A second copy's unfinished game is now in the history.".into());
            }
            fs::remove_file(slot_file(&self.folder, slot, "json"))?;
        }
        Ok(())
    }
}

fn slot_file(folder: &Path, slot: usize, extension: &str) -> PathBuf {
    folder.join(if slot == 1 {
        format!("match.{extension}")
    } else {
        format!("match-{slot}.{extension}")
    })
}

/// `None` if another copy holds the slot.
fn lock(folder: &Path, slot: usize) -> io::Result<Option<File>> {
    let file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(slot_file(folder, slot, "lock"))?;
    match file.try_lock() {
        Ok(()) => Ok(Some(file)),
        Err(TryLockError::WouldBlock) => Ok(None),
        Err(TryLockError::Error(error)) => Err(error),
    }
}
