//! The files that each running copy has for itself.

use std::fs::{DirBuilder, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;

use super::problem::{Obstacle, Unusable};
use super::schema::{saved_match, work};
use super::versioned::{self, Format};
use super::{Problem, Snapshot, open_if_there, open_lock_file};
use crate::model::{Event, Work};

pub(super) const LOCAL_MATCH: &str = "match";
const MAX_SLOTS: usize = 100;
const MAX_DOCUMENT_BYTES: u64 = 64 << 20;

/// Where one copy's files are. Only the copy that holds its lock may change them.
#[derive(Clone)]
pub struct Slot {
    pub folder: PathBuf,
    /// What the match's file and its lock are called.
    stem: &'static str,
    /// From 1.
    pub(super) number: usize,
}

/// What a match file holds.
pub(super) struct Loaded {
    pub snapshot: Snapshot,
    pub unrecorded: Vec<Event>,
    pub version: u64,
}

/// A file that could be neither used nor set aside.
pub(super) struct Blocked;

impl Slot {
    /// The first copy's files. Reading them needs no lock.
    pub fn first(folder: &Path) -> Self {
        Self { folder: folder.into(), stem: LOCAL_MATCH, number: 1 }
    }

    /// Makes the folder, and locks the first free slot from this number on.
    pub(super) fn claim(
        folder: &Path,
        stem: &'static str,
        from: usize,
    ) -> io::Result<(Self, Option<File>)> {
        make_folder(folder)?;
        for number in from..=MAX_SLOTS {
            let slot = Self { folder: folder.into(), stem, number };
            match slot.lock() {
                Ok(None) => continue,
                Ok(Some(lock)) => return Ok((slot, Some(lock))),
                // In a folder that cannot be written, the match can still be resumed.
                Err(_) => return Ok((slot, None)),
            }
        }
        Err(Obstacle::TooManyCopies.into())
    }

    /// The slots after this one that some copy has used.
    pub(super) fn later_ones(&self) -> impl Iterator<Item = Self> {
        let later = (self.number + 1..=MAX_SLOTS).map(|number| Self { number, ..self.clone() });
        later.take_while(|slot| slot.lock_path().exists())
    }

    pub(super) fn match_path(&self) -> PathBuf {
        self.path(self.stem, "json")
    }

    pub(super) fn lock_path(&self) -> PathBuf {
        self.path(self.stem, "lock")
    }

    pub(super) fn work_path(&self) -> PathBuf {
        self.path("pattern", "json")
    }

    fn path(&self, stem: &str, extension: &str) -> PathBuf {
        match self.number {
            1 => self.folder.join(format!("{stem}.{extension}")),
            number => self.folder.join(format!("{stem}-{number}.{extension}")),
        }
    }

    /// `None` if another copy holds the slot.
    pub(super) fn lock(&self) -> io::Result<Option<File>> {
        let file = open_lock_file(&self.lock_path())?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Ok(None),
            // On a filesystem without locks, saving unguarded is better than not saving.
            Ok(()) | Err(TryLockError::Error(_)) => Ok(Some(file)),
        }
    }

    /// A file that cannot be used is set aside.
    pub(super) fn load_match(
        &self,
        problems: &mut Vec<Problem>,
    ) -> Result<Option<Loaded>, Blocked> {
        let why = match self.read_match() {
            Ok(found) => return Ok(found),
            Err(why) => why,
        };
        let problem = versioned::set_aside(&self.match_path(), why);
        let is_in_the_way = problem.blocks_file();
        problems.push(problem);
        if is_in_the_way { Err(Blocked) } else { Ok(None) }
    }

    /// The results that wait in the match for the history. It changes no file.
    pub fn unrecorded(&self) -> Vec<Event> {
        match self.read_match() {
            Ok(Some(loaded)) => loaded.unrecorded,
            Ok(None) | Err(_) => Vec::new(),
        }
    }

    /// A file that cannot be used is set aside.
    pub fn load_work(&self) -> Result<Option<Work>, Problem> {
        self.read_work().map_err(|why| versioned::set_aside(&self.work_path(), why))
    }

    fn read_match(&self) -> Result<Option<Loaded>, Unusable> {
        let found = read::<saved_match::Saved>(&self.match_path(), &saved_match::FORMAT)?;
        let Some((saved, version)) = found else { return Ok(None) };
        let (snapshot, unrecorded) = saved.into_model()?;
        Ok(Some(Loaded { snapshot, unrecorded, version }))
    }

    fn read_work(&self) -> Result<Option<Work>, Unusable> {
        let found = read::<work::Saved>(&self.work_path(), &work::FORMAT)?;
        let Some((saved, _)) = found else { return Ok(None) };
        Ok(Some(saved.into_model()?))
    }
}

pub(super) fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// The document as of today's version, and the version that it had.
pub(super) fn read<T: DeserializeOwned>(
    path: &Path,
    format: &Format,
) -> Result<Option<(T, u64)>, Unusable> {
    let Some(file) = open_if_there(path)? else { return Ok(None) };
    let mut bytes = Vec::new();
    file.take(MAX_DOCUMENT_BYTES).read_to_end(&mut bytes)?;
    format.read(&bytes).map(Some)
}
