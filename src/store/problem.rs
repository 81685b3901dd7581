//! What can go wrong with the files. `ui::words` has the sentences.

use std::io;
use std::path::{Path, PathBuf};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contents {
    Match,
    History,
    Progress,
    PatternInWork,
    Gallery,
}

/// What the players should know about the files.
#[derive(Clone, Debug, PartialEq)]
pub enum Problem {
    /// `set_aside` is its new name, unless it could not be moved.
    Unusable {
        path: PathBuf,
        why: Unusable,
        set_aside: Option<PathBuf>,
    },
    CannotRead(Contents, FileError),
    CannotWrite(Contents, FileError),
    /// The history has refused a result, which the saved match holds meanwhile.
    ResultWaits(FileError),
    DamagedLines(Contents, usize),
    AnotherCopyRuns,
    /// So many unfinished games of a copy that has ended are now in the history.
    OtherCopysGames(usize),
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
pub(super) fn at(path: &Path) -> impl Fn(io::Error) -> FileError {
    move |cause| FileError::At { path: path.into(), cause: cause.to_string() }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Unusable {
    #[error("is from a newer version of connect4 (format {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("cannot be read ({0})")]
    Unreadable(String),
}

impl From<serde_json::Error> for Unusable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

impl From<io::Error> for Unusable {
    fn from(error: io::Error) -> Self {
        Self::Unreadable(error.to_string())
    }
}

/// The causes that are ours, beside the system's.
#[derive(Debug, thiserror::Error)]
pub(super) enum Obstacle {
    #[error("it is not an ordinary file")]
    NotAFile,
    #[error("it is in the way, and cannot be set aside")]
    InTheWay,
    #[error("another program has locked it")]
    Locked,
    #[error("it is read-only")]
    ReadOnly,
    #[error("its encoding is not known. Save it as UTF-8")]
    UnknownEncoding,
    #[error("too many copies are running")]
    TooManyCopies,
    #[error("it is larger than the limit of {megabytes} MB")]
    TooLarge { megabytes: u64 },
    #[error("it {0}")]
    Unusable(Unusable),
}

impl From<Obstacle> for io::Error {
    fn from(obstacle: Obstacle) -> Self {
        Self::other(obstacle)
    }
}

impl Problem {
    /// The file could be neither used nor set aside, so it must not be overwritten.
    pub(super) fn blocks_file(&self) -> bool {
        matches!(self, Self::Unusable { set_aside: None, .. })
    }
}
