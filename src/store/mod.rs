//! What outlives a run. `docs/files.md` has the formats.

mod folder;
mod gallery;
mod history;
mod journal;
mod practice;
mod problem;
mod remote;
mod schema;
mod settings;
mod slot;
#[cfg(test)]
mod tests;
mod versioned;

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use folder::{Opened, Store};
pub use gallery::{GalleryMistake, OwnGallery, keep_pattern, read_gallery};
pub use history::{dated, read_history};
pub use practice::read_practice;
pub use problem::{Contents, FileError, Problem};
pub use remote::RemoteFile;
pub use settings::{KeySetting, Mistake, SETTINGS_FILE, SettingError, SettingLine, Settings};
pub use slot::Slot;

/// The forms that the remote protocol shares with `match.json`.
pub mod forms {
    pub use super::problem::Unusable;
    pub use super::schema::saved_match::{SavedMatch, SavedTerms};
    pub use super::schema::saved_round::{numbered_move, signed_number};
    pub use super::schema::{Colour, damaged, game, rules_field};
}

use crate::model::{Matches, Preferences, Setting};

const FOLDER: &str = "connect4";

/// Everything that a start resumes.
#[derive(Clone, Debug, PartialEq)]
pub struct Snapshot {
    pub matches: Matches,
    pub preferences: Preferences,
    /// What the settings file said last time, to tell when it has been edited.
    pub settings_seen: BTreeMap<Setting, String>,
}

impl Snapshot {
    pub fn new() -> Self {
        Self {
            matches: Matches::new(),
            preferences: Preferences::default(),
            settings_seen: BTreeMap::new(),
        }
    }
}

pub fn state_folder() -> Option<PathBuf> {
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(places.state_dir().unwrap_or_else(|| places.data_dir()).join(FOLDER))
}

/// Where the files that people edit are.
pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(FOLDER))
}

/// `None` if there is no such file.
fn open_if_there(path: &Path) -> io::Result<Option<File>> {
    match path.metadata() {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(None)
        }
        // Opening a pipe would wait for ever.
        Ok(found) if !found.is_file() => Err(problem::Obstacle::NotAFile.into()),
        _ => File::open(path).map(Some),
    }
}

/// A file that is only ever locked, and never written.
fn open_lock_file(path: &Path) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).open(path)
}
