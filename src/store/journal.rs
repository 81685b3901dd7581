//! A file of JSON lines under a version line, which is only ever appended to.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::Value;

use super::problem::{Obstacle, Unusable, at};
use super::versioned::{self, Format};
use super::{Contents, FileError, Problem, open_if_there, open_lock_file};
use crate::support::atomic;

/// How much of the start is searched for a version, or for a line of ours.
const MAX_START_BYTES: u64 = 64 * 1024;
/// Another copy holds the history for a few milliseconds at a time.
pub const LOCK_PATIENCE: Duration = Duration::from_millis(150);
const LOCK_RETRY: Duration = Duration::from_millis(5);

pub struct Journal<Entry> {
    pub path: PathBuf,
    pub contents: Contents,
    pub format: &'static Format,
    /// Reads a line of version 1, to know a file that has lost its header.
    pub parse_oldest: fn(&[u8]) -> Option<Entry>,
}

impl<Entry> Journal<Entry> {
    /// `None` if the file is empty or absent. Entries with no header count as version 1.
    fn version(&self) -> Result<Option<u64>, Unusable> {
        let Some(file) = open_if_there(&self.path)? else { return Ok(None) };
        let mut first_damage = None;
        for line in filled_lines(file.take(MAX_START_BYTES)) {
            let line = line?;
            match self.format.version_in(&line) {
                Ok(version) => return Ok(Some(version)),
                Err(Unusable::Damaged(_)) if (self.parse_oldest)(&line).is_some() => {
                    return Ok(Some(1));
                }
                Err(damage @ Unusable::Damaged(_)) => first_damage = first_damage.or(Some(damage)),
                Err(other) => return Err(other),
            }
        }
        match first_damage {
            Some(damage) => Err(damage),
            None => Ok(None),
        }
    }

    /// Sets the file aside if it is not ours to append to.
    pub fn inspect(&self) -> Option<Problem> {
        match self.version().err()? {
            why @ Unusable::Unreadable(_) => {
                Some(Problem::CannotRead(self.contents, self.fault(why)))
            }
            why => Some(versioned::set_aside(&self.path, why)),
        }
    }

    fn fault(&self, why: Unusable) -> FileError {
        match why {
            Unusable::Unreadable(cause) => FileError::At { path: self.path.clone(), cause },
            why => at(&self.path)(Obstacle::Unusable(why).into()),
        }
    }

    /// `take` gets each line and the file's version, and says whether it could use the line.
    /// Returns the number of damaged lines.
    pub fn read(&self, mut take: impl FnMut(&[u8], u64) -> bool) -> Result<usize, FileError> {
        let Some(version) = self.version().map_err(|why| self.fault(why))? else { return Ok(0) };
        let mut damaged_lines = 0;
        for line in filled_lines(File::open(&self.path).map_err(at(&self.path))?) {
            let line = line.map_err(at(&self.path))?;
            let is_used = take(&line, version);
            if !is_used && self.format.version_in(&line).is_err() {
                damaged_lines += 1;
            }
        }
        Ok(damaged_lines)
    }

    /// Waits no longer than `patience` for another process to let go of the file.
    pub fn append(&self, lines: &str, patience: Duration) -> Result<(), FileError> {
        // A migration replaces the file, so a lock on that alone would not keep two copies apart.
        let guard = open_lock_file(&self.path.with_extension("lock"));
        if let Ok(guard) = &guard {
            lock(guard, patience).map_err(at(&self.path))?;
        }
        let version = self.version().map_err(|why| self.fault(why))?;
        self.append_to_version(version, lines, patience).map_err(at(&self.path))
    }

    fn append_to_version(
        &self,
        version: Option<u64>,
        lines: &str,
        patience: Duration,
    ) -> io::Result<()> {
        let mut file = self.open_locked(patience)?;
        let Some(version) = version else {
            write_at_end(&mut file, self.format.header() + lines)?;
            atomic::sync_folder(&self.path);
            return Ok(());
        };
        if version < self.format.version() {
            // Windows lets a file that is open be neither read by its name nor replaced.
            drop(file);
            self.migrate(version)?;
            file = self.open_locked(patience)?;
        }
        write_at_end(&mut file, lines.into())
    }

    /// Not in append mode, in which Windows forbids cutting a failed write off again.
    fn open_locked(&self, patience: Duration) -> io::Result<File> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        lock(&file, patience)?;
        Ok(file)
    }

    fn migrate(&self, from: u64) -> io::Result<()> {
        versioned::keep_copy(&self.path, from)?;
        atomic::replace(&self.path, |out| {
            out.write_all(self.format.header().as_bytes())?;
            for line in filled_lines(File::open(&self.path)?) {
                let line = line?;
                if self.format.version_in(&line).is_err() {
                    out.write_all(&self.upgraded(line, from))?;
                    writeln!(out)?;
                }
            }
            Ok(())
        })
    }

    /// A line that needs no change, or that is damaged, stays byte for byte.
    fn upgraded(&self, line: Vec<u8>, from: u64) -> Vec<u8> {
        let Ok(old) = serde_json::from_slice::<Value>(&line) else { return line };
        match self.format.upgrade(old.clone(), from) {
            Ok(new) if new != old => new.to_string().into(),
            Ok(_) | Err(_) => line,
        }
    }
}

/// The lines that are not blank, trimmed.
fn filled_lines(file: impl Read) -> impl Iterator<Item = io::Result<Vec<u8>>> {
    let trimmed = |line: Vec<u8>| versioned::without_mark(&line).trim_ascii().to_vec();
    let lines = BufReader::new(file).split(b'\n').map(move |line| line.map(trimmed));
    lines.filter(|line| !line.as_ref().is_ok_and(Vec::is_empty))
}

fn write_at_end(file: &mut File, mut text: String) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    if length > 0 {
        // A line torn by a crash must not take the new one with it.
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        if last != *b"\n" {
            text.insert(0, '\n');
        }
    }
    if let Err(error) = file.write_all(text.as_bytes()) {
        let _ = file.set_len(length);
        return Err(error);
    }
    file.sync_data()
}

pub fn lock(file: &File, patience: Duration) -> io::Result<()> {
    let start = Instant::now();
    // On a filesystem without locks, writing unguarded is better than not writing.
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        if start.elapsed() >= patience {
            return Err(Obstacle::Locked.into());
        }
        std::thread::sleep(LOCK_RETRY);
    }
    Ok(())
}
