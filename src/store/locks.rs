//! Locks between the running copies. The system releases each however its process ends. Where there
//! can be none, as in a read-only folder, going on unguarded is better than not going on.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use super::make_folder;
use super::problem::Obstacle;
use crate::model::SessionId;

const FOLDER: &str = "locks";
const RETRY: Duration = Duration::from_millis(5);
/// Longer than the migration of a very long history takes.
const UPKEEP_PATIENCE: Duration = Duration::from_secs(60);

pub struct Lock(pub File);

impl Drop for Lock {
    /// Closing is not enough while a child process has a copy of the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}

/// The sessions that this copy may change.
pub struct Locks {
    /// `None` if nothing is stored.
    folder: Option<PathBuf>,
    held: Vec<(SessionId, Lock)>,
}

impl Locks {
    pub fn new(state_folder: Option<&Path>) -> Self {
        Self { folder: state_folder.map(|folder| folder.join(FOLDER)), held: Vec::new() }
    }

    /// False if another copy holds it.
    pub fn take(&mut self, session_id: SessionId) -> bool {
        let Some(path) = self.path(session_id) else { return true };
        // The folder may have been deleted during play.
        if self.held.iter().any(|(held, _)| *held == session_id) && path.exists() {
            return true;
        }
        let Ok(file) = open(&path) else { return true };
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return false;
        }
        self.held.push((session_id, Lock(file)));
        true
    }

    /// The same, without holding it afterwards.
    pub fn is_free(&mut self, session_id: SessionId) -> bool {
        let held_before = self.held.len();
        let is_free = self.take(session_id);
        self.held.truncate(held_before);
        is_free
    }

    pub fn keep_only(&mut self, session_id: Option<SessionId>) {
        self.held.retain(|(held, _)| Some(*held) == session_id);
    }

    /// For a session that has ended. Its id never returns, so nobody can be about to lock the file.
    pub fn remove(&mut self, session_id: SessionId) {
        self.held.retain(|(held, _)| *held != session_id);
        if let Some(path) = self.path(session_id) {
            let _ = fs::remove_file(path);
        }
    }

    fn path(&self, session_id: SessionId) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(session_id.0.to_string()))
    }
}

/// For work on the folder that only one copy may do at a time. `task` names the lock.
pub fn for_upkeep(state_folder: &Path, task: &str) -> io::Result<Lock> {
    wait_for(&state_folder.join(FOLDER).join(task), UPKEEP_PATIENCE)
}

pub fn wait_for(path: &Path, patience: Duration) -> io::Result<Lock> {
    let file = open(path)?;
    let start = Instant::now();
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        if start.elapsed() >= patience {
            return Err(Obstacle::Locked.into());
        }
        std::thread::sleep(RETRY);
    }
    Ok(Lock(file))
}

/// A file that is only ever locked, and never written.
fn open(path: &Path) -> io::Result<File> {
    if let Some(folder) = path.parent() {
        make_folder(folder)?;
    }
    File::options().write(true).create(true).truncate(false).open(path)
}
