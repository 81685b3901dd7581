//! What can go wrong with the files. `words` has the sentences.

use std::io;
use std::path::{Path, PathBuf};

use jiff::civil::Date;
use rusqlite::ErrorCode;

use crate::formats::Damaged;

/// What the players should know about the files.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    CannotRead(FileError),
    CannotSave(FileError),
    /// At the end of a run.
    NotSaved(FileError),
    CannotBackUp(FileError),
    CannotKeepPattern(FileError),
    /// It is left untouched, so nothing is saved.
    NewerDatabase(PathBuf),
    Repaired {
        /// Where the damaged database is now, unless it was missing.
        set_aside: Option<PathBuf>,
        /// The day of the backup that has taken its place, if there was a sound one.
        backup: Option<Date>,
    },
    /// So many cannot be read. They stay in the database.
    DamagedRows(usize),
    /// A file of release 1, by its name.
    OldFileUnusable(String, Unusable),
    OldLinesDamaged(String, usize),
    OldCopyRuns,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum FileError {
    #[error("{}: {cause}", path.display())]
    At { path: PathBuf, cause: String },
    #[error("there is no home folder")]
    NoHome,
    /// The thread that writes could not start, or has died.
    #[error("{0}")]
    NoWriter(String),
}

/// Names the file in an error.
pub(super) fn at<Cause: ToString>(path: &Path) -> impl Fn(Cause) -> FileError {
    move |cause| FileError::At { path: path.into(), cause: cause.to_string() }
}

/// Why a whole file of JSON cannot be used.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("is from a newer version of connect4 (format {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(#[from] Damaged),
    #[error("cannot be read ({0})")]
    Unreadable(String),
}

impl From<serde_json::Error> for Unusable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.into())
    }
}

/// The causes that are ours, beside the system's.
#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("another program has locked it")]
    Locked,
    #[error("it is read-only")]
    ReadOnly,
    #[error("it is not UTF-8. Save the file as UTF-8")]
    NotUtf8,
    #[error("it is larger than the limit of {megabytes} MB")]
    TooLarge { megabytes: u64 },
}

impl From<Obstacle> for io::Error {
    fn from(obstacle: Obstacle) -> Self {
        Self::other(obstacle)
    }
}

pub(super) type Result<T, E = DatabaseError> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub(super) enum DatabaseError {
    #[error(transparent)]
    Sql(#[from] rusqlite::Error),
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("it is from a newer version of connect4")]
    Newer,
    #[error("it is missing or empty, though it has a backup")]
    Missing,
    #[error("another copy has this match")]
    Held,
    #[error("a row is damaged ({0})")]
    DamagedRow(#[from] Damaged),
}

impl From<serde_json::Error> for DatabaseError {
    fn from(error: serde_json::Error) -> Self {
        Self::DamagedRow(error.into())
    }
}

impl DatabaseError {
    /// Whether the file as a whole is of no more use.
    pub fn is_damage(&self) -> bool {
        let code = self.sqlite().map(|error| error.code);
        matches!(self, Self::Missing)
            || matches!(code, Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase))
    }

    pub fn is_about_one_row(&self) -> bool {
        use rusqlite::Error::*;

        matches!(
            self,
            Self::DamagedRow(_)
                | Self::Sql(
                    FromSqlConversionFailure(..)
                        | InvalidColumnType(..)
                        | IntegralValueOutOfRange(..)
                        | Utf8Error(..)
                )
        )
    }

    pub fn is_failed_sync(&self) -> bool {
        use rusqlite::ffi::{SQLITE_IOERR_DIR_FSYNC, SQLITE_IOERR_FSYNC};

        let code = self.sqlite().map(|error| error.extended_code.get());
        matches!(code, Some(SQLITE_IOERR_FSYNC | SQLITE_IOERR_DIR_FSYNC))
    }

    fn sqlite(&self) -> Option<&rusqlite::ffi::Error> {
        if let Self::Sql(error) = self { error.sqlite_error() } else { None }
    }
}
