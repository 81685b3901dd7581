//! The file of a remote match. It holds the key for returning, so only its owner may read it.

use std::fs::File;
use std::path::Path;
use std::time::SystemTime;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::history::Backlog;
use super::problem::{Obstacle, Unusable, at};
use super::schema::history::{events_of, values_of};
use super::slot::{self, Slot};
use super::versioned::{self, Format};
use super::{FileError, Problem};
use crate::model::remote::Side;

const FORMAT: Format = Format(&[]);

#[derive(Serialize, Deserialize)]
struct Saved<Link> {
    link: Link,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unrecorded: Vec<Value>,
}

/// The match is saved before its result is recorded, so the history never has a game that the match
/// may yet forget.
pub struct RemoteFile {
    slot: Slot,
    _lock: Option<File>,
    /// The file could be neither used nor set aside, so it must not be overwritten.
    is_blocked: bool,
    pub unrecorded: Backlog,
}

impl RemoteFile {
    /// Locks each of this side's files that no other copy has, and at least one.
    pub fn claim_free(folder: &Path, side: Side) -> Result<Vec<Self>, FileError> {
        let stem = match side {
            Side::Host => "hosted",
            Side::Guest => "joined",
        };
        let (first, lock) = Slot::claim(folder, stem, 1).map_err(at(folder))?;
        let mut files = vec![Self::new(first.clone(), lock)];
        for slot in first.later_ones() {
            if let Ok(lock @ Some(_)) = slot.lock() {
                files.push(Self::new(slot, lock));
            }
        }
        Ok(files)
    }

    fn new(slot: Slot, lock: Option<File>) -> Self {
        Self { slot, _lock: lock, is_blocked: false, unrecorded: Backlog::default() }
    }

    pub fn last_saved(&self) -> Option<SystemTime> {
        self.slot.match_path().metadata().ok()?.modified().ok()
    }

    /// A file that cannot be used is set aside.
    pub fn load<Link: DeserializeOwned>(&mut self) -> Result<Option<Link>, Problem> {
        self.read().map_err(|why| {
            let problem = versioned::set_aside(&self.slot.match_path(), why);
            self.is_blocked = problem.blocks_file();
            problem
        })
    }

    fn read<Link: DeserializeOwned>(&mut self) -> Result<Option<Link>, Unusable> {
        let found = slot::read::<Saved<Link>>(&self.slot.match_path(), &FORMAT)?;
        let Some((saved, _)) = found else { return Ok(None) };
        self.unrecorded.events = events_of(&saved.unrecorded)?;
        Ok(Some(saved.link))
    }

    pub fn save(&self, link: &impl Serialize) -> Result<(), FileError> {
        let path = self.slot.match_path();
        if self.is_blocked {
            return Err(at(&path)(Obstacle::InTheWay.into()));
        }
        // It may have been deleted during play.
        slot::make_folder(&self.slot.folder).map_err(at(&self.slot.folder))?;
        let saved = Saved { link, unrecorded: values_of(&self.unrecorded.events) };
        FORMAT.write_private(&path, saved).map_err(at(&path))
    }

    /// What fails now waits for the next call.
    pub fn record(&mut self) -> Result<(), FileError> {
        self.unrecorded.record(&self.slot.folder)
    }
}
