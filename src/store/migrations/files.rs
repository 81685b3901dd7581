//! The state files of release 1: their names and their locks.

use std::fs::{self, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::model::remote::Side;
use crate::store::locks::Lock;
use crate::store::{make_folder, numbered, open_if_there};

/// Where they go once they have been taken in.
pub const OLD_FOLDER: &str = "before-2.0";

/// In the order in which they are read.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    History,
    Puzzles,
    Match,
    Pattern,
    Hosted,
    Joined,
}

pub struct OldFile {
    pub kind: Kind,
    pub name: String,
    /// Such as `-2`, for a file of a second copy.
    slot: String,
    folder: PathBuf,
}

impl OldFile {
    pub fn all_in(folder: &Path) -> Vec<Self> {
        let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
        let names = entries.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut files: Vec<_> = names.filter_map(|name| Self::named(folder, name)).collect();
        // What is taken in last is what a start resumes: the first copy's match, the latest remote one.
        files.sort_by_cached_key(|file| {
            let is_resumed = file.is_first_copys() && file.side().is_none();
            (file.kind, is_resumed, file.path().metadata().and_then(|it| it.modified()).ok())
        });
        files
    }

    fn named(folder: &Path, name: String) -> Option<Self> {
        let (stem, extension) = name.split_once('.')?;
        let (base, slot) = stem.split_at(stem.find('-').unwrap_or(stem.len()));
        let is_slot = slot.is_empty() || slot[1..].parse::<u8>().is_ok();
        let kind = match (base, extension) {
            ("history", "jsonl") if slot.is_empty() => Kind::History,
            ("puzzles", "jsonl") if slot.is_empty() => Kind::Puzzles,
            ("match", "json") if is_slot => Kind::Match,
            ("pattern", "json") if is_slot => Kind::Pattern,
            ("hosted", "json") if is_slot => Kind::Hosted,
            ("joined", "json") if is_slot => Kind::Joined,
            _ => return None,
        };
        Some(Self { kind, slot: slot.into(), name, folder: folder.into() })
    }

    pub fn is_first_copys(&self) -> bool {
        self.slot.is_empty()
    }

    pub fn side(&self) -> Option<Side> {
        match self.kind {
            Kind::Hosted => Some(Side::Host),
            Kind::Joined => Some(Side::Guest),
            Kind::History | Kind::Puzzles | Kind::Match | Kind::Pattern => None,
        }
    }

    /// Keeps release 1 away from it, but not another copy of ours. `None` if release 1 has it.
    pub fn lock(&self) -> Option<Vec<Lock>> {
        let mut locks = Vec::new();
        for path in [self.lock_path(), self.path()] {
            let Ok(Some(file)) = open_if_there(&path) else { continue };
            if matches!(file.try_lock_shared(), Err(TryLockError::WouldBlock)) {
                return None;
            }
            locks.push(Lock(file));
        }
        Some(locks)
    }

    pub fn read(&self) -> io::Result<Vec<u8>> {
        let mut file = open_if_there(&self.path())?.ok_or(io::ErrorKind::NotFound)?;
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// It overwrites nothing.
    pub fn move_away(&self) -> io::Result<()> {
        let folder = self.folder.join(OLD_FOLDER);
        make_folder(&folder)?;
        let mut place = folder.join(&self.name);
        if place.try_exists()? {
            place = numbered(&place)?;
        }
        fs::rename(self.path(), place)?;
        let _ = fs::remove_file(self.lock_path());
        Ok(())
    }

    fn path(&self) -> PathBuf {
        self.folder.join(&self.name)
    }

    fn lock_path(&self) -> PathBuf {
        match self.kind {
            Kind::Pattern => self.folder.join(format!("match{}.lock", self.slot)),
            _ => self.path().with_extension("lock"),
        }
    }
}
