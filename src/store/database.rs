//! The database as a file: opening it, its backup, and its repair. Each transaction opens it anew, so
//! it may be deleted or replaced between any two.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use jiff::civil::Date;
use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, OpenFlags};

use super::problem::{DatabaseError, Obstacle, Result};
use super::{Problem, locks, make_folder, numbered, with_suffix};
use crate::support::atomic;

const FILE: &str = "connect4.db";
const BACKUP: &str = "connect4.db.backup";
const SCHEMA: &str = include_str!("schema.sql");
const VERSION: i64 = 1;
/// Another copy holds the database for a few milliseconds at a time.
const PATIENCE: Duration = Duration::from_secs(2);
/// After a failure. To wait in full at every move would hold up a remote match.
const SHORT_PATIENCE: Duration = Duration::from_millis(50);

pub struct Database {
    pub folder: PathBuf,
    /// False on a filesystem that cannot, such as some network homes.
    syncs: bool,
    /// How long to wait for another copy.
    patience: Duration,
    pub has_failed: bool,
}

impl Database {
    pub fn new(folder: &Path) -> Self {
        Self { folder: folder.into(), syncs: true, patience: PATIENCE, has_failed: false }
    }

    /// Thousands of transactions cannot each wait for the disk, or for a lock that a test holds.
    #[cfg(test)]
    pub fn hurry(&mut self) {
        self.syncs = false;
        self.patience = Duration::ZERO;
    }

    pub fn path(&self) -> PathBuf {
        self.folder.join(FILE)
    }

    /// `None` if there is none yet.
    pub fn open(&self) -> Result<Option<Connection>> {
        if has_content(&self.path())? {
            self.connect(&self.path()).map(Some)
        } else if has_content(&self.folder.join(BACKUP))? {
            Err(DatabaseError::Missing)
        } else {
            Ok(None)
        }
    }

    pub fn open_or_create(&self) -> Result<Connection> {
        if let Some(connection) = self.open()? {
            return Ok(connection);
        }
        make_folder(&self.folder)?;
        create_private(&self.path())?;
        self.connect(&self.path())
    }

    /// A copy in memory, for trying out what cannot be written.
    pub fn scratch_copy(&self) -> Result<Connection> {
        match self.open()? {
            Some(stored) => copy_into_memory(&stored),
            None => Ok(Connection::open_in_memory()?),
        }
    }

    fn connect(&self, path: &Path) -> Result<Connection> {
        let flags = OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX;
        let connection = Connection::open_with_flags(path, flags)?;
        connection.busy_timeout(if self.has_failed {
            self.patience.min(SHORT_PATIENCE)
        } else {
            self.patience
        })?;
        if !self.syncs {
            connection.pragma_update(None, "synchronous", "OFF")?;
        }
        Ok(connection)
    }

    /// Removes the error's cause, if that can be done. Returns whether to try again.
    pub fn recover_from(&mut self, error: &DatabaseError, problems: &mut Vec<Problem>) -> bool {
        if error.is_failed_sync() && self.syncs {
            // Where even an empty file cannot be synced, the fault is not that of our data.
            let empty_file = locks::for_upkeep(&self.folder, "sync");
            self.syncs = !empty_file.is_ok_and(|lock| lock.0.sync_all().is_err());
            return !self.syncs;
        }
        error.is_damage() && self.repair(problems).is_ok()
    }

    /// Sets the database aside, and puts the backup in its place. A kill between the two leaves it
    /// missing, which leads here again.
    fn repair(&self, problems: &mut Vec<Problem>) -> Result<()> {
        let _lock = locks::for_upkeep(&self.folder, "backup")?;
        let path = self.path();
        let backup = self.folder.join(BACKUP);
        let mut set_aside = None;
        if has_content(&path)? {
            // Another copy may have been here first.
            if self.is_sound(&path)? {
                return Ok(());
            }
            set_aside = Some(move_aside(&path)?);
        }
        let mut restored = None;
        if has_content(&backup)? && self.is_sound(&backup)? {
            restored = day_of(&backup);
            self.copy(&backup, &path)?;
        } else if has_content(&backup)? {
            move_aside(&backup)?;
        }
        problems.push(Problem::Repaired { set_aside, backup: restored });
        Ok(())
    }

    fn is_sound(&self, path: &Path) -> Result<bool> {
        let check = || -> Result<String> {
            Ok(self.connect(path)?.query_row("PRAGMA integrity_check(1)", [], |row| row.get(0))?)
        };
        match check() {
            Ok(verdict) => Ok(verdict == "ok"),
            Err(error) if error.is_damage() => Ok(false),
            Err(error) => Err(error),
        }
    }

    /// Unless that has been done today.
    pub fn renew_backup(&self) -> Result<()> {
        let _lock = locks::for_upkeep(&self.folder, "backup")?;
        let backup = self.folder.join(BACKUP);
        if day_of(&backup) == local_day(SystemTime::now()) {
            return Ok(());
        }
        self.copy(&self.path(), &backup)
    }

    /// In one step. It reads every row, so it fails on damage instead of passing that on.
    fn copy(&self, from: &Path, to: &Path) -> Result<()> {
        let draft = with_suffix(to, ".draft");
        let write = || -> Result<()> {
            create_private(&draft)?.set_len(0)?;
            let name = draft.as_os_str().as_encoded_bytes();
            self.connect(from)?.execute("VACUUM INTO CAST(?1 AS TEXT)", [name])?;
            // It would be taken for the new file's own.
            let _ = fs::remove_file(journal_of(to));
            Ok(fs::rename(&draft, to)?)
        };
        let written = write();
        match written {
            Ok(()) => atomic::sync_folder(to),
            Err(_) => _ = fs::remove_file(&draft),
        }
        written
    }
}

/// Whether it has its tables. Only within a transaction does the answer last.
pub fn has_schema(connection: &Connection) -> Result<bool> {
    match connection.pragma_query_value(None, "user_version", |row| row.get(0))? {
        0 => Ok(false),
        VERSION => Ok(true),
        _ => Err(DatabaseError::Newer),
    }
}

pub fn create_schema(connection: &Connection) -> Result<()> {
    Ok(connection.execute_batch(SCHEMA)?)
}

pub fn copy_into_memory(stored: &Connection) -> Result<Connection> {
    const ALL_PAGES: i32 = -1;

    let mut copy = Connection::open_in_memory()?;
    if Backup::new(stored, &mut copy)?.step(ALL_PAGES)? != StepResult::Done {
        return Err(io::Error::from(Obstacle::Locked).into());
    }
    Ok(copy)
}

fn has_content(path: &Path) -> io::Result<bool> {
    match path.metadata() {
        // Opening a pipe would wait for ever.
        Ok(found) if !found.is_file() => Err(Obstacle::NotAFile.into()),
        Ok(found) => Ok(found.len() > 0),
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => {
            Ok(false)
        }
        Err(error) => Err(error),
    }
}

/// It holds the keys of remote matches. SQLite gives the journal the same permissions, and on
/// Windows the folder sees to them.
fn create_private(path: &Path) -> io::Result<File> {
    let mut options = File::options();
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
    options.write(true).create(true).truncate(false).open(path)
}

/// Returns where it is now.
fn move_aside(path: &Path) -> io::Result<PathBuf> {
    let aside = numbered(&with_suffix(path, ".damaged"))?;
    fs::rename(path, &aside)?;
    let _ = fs::rename(journal_of(path), journal_of(&aside));
    Ok(aside)
}

fn journal_of(path: &Path) -> PathBuf {
    with_suffix(path, "-journal")
}

/// When it was last written.
fn day_of(path: &Path) -> Option<Date> {
    local_day(path.metadata().ok()?.modified().ok()?)
}

fn local_day(time: SystemTime) -> Option<Date> {
    jiff::ZonedDateTime::try_from(time).ok().map(|local| local.date())
}
