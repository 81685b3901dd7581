//! Opens the files at the start. After that, only the disk's thread touches them.

use std::path::PathBuf;

use crate::store::{self, Contents, FileError, Opened, Problem, Settings, Snapshot, Store};

pub struct Files {
    /// `None` if nothing is to be kept, or nothing can be.
    pub(super) store: Option<Store>,
    pub(super) config_folder: Option<PathBuf>,
}

/// What the files hold for the first screen.
#[derive(Default)]
pub struct Found {
    pub settings: Settings,
    pub saved: Option<Snapshot>,
    /// The files need a save even if nothing changes.
    pub is_behind: bool,
    pub problems: Vec<Problem>,
}

impl Files {
    /// The settings alone: no match is resumed or saved.
    pub fn open_settings() -> (Self, Found) {
        let config_folder = store::config_folder();
        let settings = config_folder.as_deref().map(Settings::read).unwrap_or_default();
        (Self { store: None, config_folder }, Found { settings, ..Found::default() })
    }

    /// The match and the history too.
    pub fn with_store(mut self, mut found: Found) -> (Self, Found) {
        match open_store() {
            Ok(Opened { store, saved, problems }) => {
                found.is_behind = store.is_behind();
                found.saved = saved;
                found.problems = problems;
                self.store = Some(store);
            }
            Err(error) => found.problems.push(Problem::CannotWrite(Contents::Match, error)),
        }
        (self, found)
    }
}

fn open_store() -> Result<Opened, FileError> {
    Store::open(&store::state_folder().ok_or(FileError::NoHome)?)
}
