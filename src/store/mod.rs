//! What outlives a run: one database, and the two files that people edit. `docs/files.md` has the
//! rules, and `schema.sql` the tables.

mod change;
mod database;
mod export;
mod gallery;
mod lines;
mod locks;
mod migrations;
mod problem;
mod queue;
mod settings;
mod tables;
#[cfg(test)]
mod tests;

use std::fs::{DirBuilder, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use change::Change;
pub use export::{write_games, write_parties, write_practice};
pub use gallery::{GalleryMistake, OwnGallery, keep_pattern, read_gallery};
pub use lines::Lines;
pub use migrations::OLD_FOLDER;
pub use problem::{FileError, Problem};
pub use queue::Store;
pub use settings::{KeySetting, Mistake, SETTINGS_FILE, SettingError, SettingLine, Settings};
pub use tables::{Added, Claim, Renaming};

const FOLDER: &str = "connect4";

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

/// For its owner alone.
fn make_folder(folder: &Path) -> io::Result<()> {
    let mut builder = DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(true).create(folder)
}

/// `NAME-1`, `NAME-2` or a later one: the first that nothing has.
fn numbered(path: &Path) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let candidate = with_suffix(path, &format!("-{number}"));
        if !candidate.try_exists()? {
            return Ok(candidate);
        }
        number += 1;
    }
}

fn with_suffix(path: &Path, suffix: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.push(suffix);
    name.into()
}
