//! What outlives a run. `docs/files.md` has the formats.

mod folder;
mod gallery;
mod history;
mod journal;
mod practice;
mod schema;
mod settings;
#[cfg(test)]
mod tests;
mod versioned;

use std::io;
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;

pub use folder::{Slot, Store};
pub use gallery::{keep_pattern, read_gallery};
pub use history::{dated, read_history};
pub use practice::read_practice;
pub use settings::{KeySetting, Mistake, Settings};

const FOLDER: &str = "connect4";

pub fn state_folder() -> Option<PathBuf> {
    let places = etcetera::base_strategy::choose_native_strategy().ok()?;
    Some(places.state_dir().unwrap_or_else(|| places.data_dir()).join(FOLDER))
}

/// Where the files that people edit are.
pub fn config_folder() -> Option<PathBuf> {
    Some(etcetera::choose_base_strategy().ok()?.config_dir().join(FOLDER))
}

#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct FileError {
    path: PathBuf,
    cause: io::Error,
}

/// Names the file in an error.
fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError { path: path.into(), cause }
}

/// `None` if there is no such file.
fn open_if_there(path: &Path) -> io::Result<Option<std::fs::File>> {
    use io::ErrorKind::{NotADirectory, NotFound};

    // Opening a pipe would wait for ever.
    match path.metadata() {
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Ok(found) if !found.is_file() => Err(io::Error::other("it is not an ordinary file")),
        _ => std::fs::File::open(path).map(Some),
    }
}
