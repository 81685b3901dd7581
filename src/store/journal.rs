//! A file of JSON lines under a version line, which is only ever appended to.

use std::fs::{File, TryLockError};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use serde_json::Value;

use super::versioned::{self, Format, Unusable};
use super::{FileError, at, open_if_there};
use crate::support::atomic;

/// How much of the start is searched for a version, or for a line of ours.
const MAX_START_BYTES: u64 = 64 * 1024;

pub struct Journal {
    pub path: PathBuf,
    pub format: &'static Format,
    pub is_entry: fn(&[u8]) -> bool,
}

impl Journal {
    /// `None` if the file is empty or absent. Entries with no header count as version 1.
    fn version(&self) -> Result<Option<u64>, Unusable> {
        let Some(file) = open_if_there(&self.path).map_err(Unusable::Unreadable)? else {
            return Ok(None);
        };
        let mut junk = None;
        for line in BufReader::new(file.take(MAX_START_BYTES)).split(b'\n') {
            let line = line.map_err(Unusable::Unreadable)?;
            match self.format.version_in(&line) {
                Err(Unusable::Damaged(_)) if (self.is_entry)(versioned::without_mark(&line)) => {
                    return Ok(Some(1));
                }
                Err(Unusable::Damaged(_))
                    if versioned::without_mark(&line).trim_ascii().is_empty() => {}
                Err(damaged @ Unusable::Damaged(_)) => junk = junk.or(Some(damaged)),
                version => return version.map(Some),
            }
        }
        junk.map_or(Ok(None), Err)
    }

    /// Sets the file aside if it is not ours to append to, and says what the players should know.
    pub fn inspect(&self) -> Option<String> {
        match self.version().err()? {
            Unusable::Unreadable(error) => {
                Some(format!("The file cannot be read: {}", at(&self.path)(error)))
            }
            why => Some(
                versioned::set_aside(&self.path, &why)
                    .unwrap_or_else(|_| self.fault(why).to_string()),
            ),
        }
    }

    fn fault(&self, why: Unusable) -> FileError {
        at(&self.path)(match why {
            Unusable::Unreadable(error) => error,
            why => io::Error::other(format!("it {why}")),
        })
    }

    /// Gives each line to `take`, and counts those that it refuses.
    pub fn read(&self, mut take: impl FnMut(&[u8]) -> bool) -> Result<usize, FileError> {
        let mut damaged = 0;
        if self.version().map_err(|why| self.fault(why))?.is_some() {
            let is_header = |line: &[u8]| self.format.version_in(line).is_ok();
            let each = |line: &[u8]| {
                damaged += usize::from(!take(line) && !is_header(line));
                Ok(())
            };
            for_each_line(&self.path, each).map_err(at(&self.path))?;
        }
        Ok(damaged)
    }

    /// Waits no longer than `patience` for another process to let go of the file.
    pub fn append(&self, lines: &str, patience: Duration) -> Result<(), FileError> {
        // A migration replaces the file, so a lock on that alone would not keep two copies apart.
        let guard = self.path.with_extension("lock");
        let guard = File::options().write(true).create(true).truncate(false).open(guard);
        guard.iter().try_for_each(|guard| lock(guard, patience)).map_err(at(&self.path))?;
        let version = self.version().map_err(|why| self.fault(why))?;
        let append = || {
            let mut file = self.open_locked(patience)?;
            if let Some(old) = version.filter(|&version| version < self.format.version()) {
                // Windows would not let the locked file be read by its name.
                if cfg!(windows) {
                    file.unlock()?;
                }
                self.migrate(old)?;
                file = self.open_locked(patience)?;
            }
            let header = if version.is_none() { self.format.header() } else { String::new() };
            write_at_end(&mut file, header + lines)?;
            if version.is_none() {
                atomic::sync_folder(&self.path);
            }
            Ok(())
        };
        append().map_err(at(&self.path))
    }

    /// Not in append mode, in which Windows forbids cutting a failed write off again.
    fn open_locked(&self, patience: Duration) -> io::Result<File> {
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(&self.path)?;
        lock(&file, patience).map(|()| file)
    }

    /// A line that needs no change, or that is damaged, stays byte for byte.
    fn migrate(&self, from: u64) -> io::Result<()> {
        versioned::keep_copy(&self.path, from)?;
        atomic::replace(&self.path, |out| {
            out.write_all(self.format.header().as_bytes())?;
            for_each_line(&self.path, |line| {
                let old = serde_json::from_slice::<Value>(line).ok();
                match old.clone().and_then(|old| self.format.upgrade(old, from).ok()) {
                    Some(header) if header.get("version").is_some() => Ok(()),
                    Some(new) if Some(&new) != old.as_ref() => writeln!(out, "{new}"),
                    _ => out.write_all(&[line, b"\n"].concat()),
                }
            })
        })
    }
}

/// Blank lines are left out.
fn for_each_line(path: &Path, mut each: impl FnMut(&[u8]) -> io::Result<()>) -> io::Result<()> {
    let (mut file, mut line) = (BufReader::with_capacity(1 << 16, File::open(path)?), Vec::new());
    while file.read_until(b'\n', &mut line)? > 0 {
        Some(versioned::without_mark(&line).trim_ascii())
            .filter(|text| !text.is_empty())
            .map(&mut each)
            .transpose()?;
        line.clear();
    }
    Ok(())
}

fn write_at_end(file: &mut File, mut text: String) -> io::Result<()> {
    let length = file.seek(SeekFrom::End(0))?;
    if length > 0 {
        // A line torn by a crash must not take the new one with it.
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        text.insert_str(0, if last == *b"\n" { "" } else { "\n" });
    }
    file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(length))?;
    file.sync_data()
}

fn lock(file: &File, patience: Duration) -> io::Result<()> {
    let start = Instant::now();
    // On a filesystem without locks, writing unguarded is better than not writing.
    while matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        if start.elapsed() >= patience {
            return Err(io::Error::other("another program has locked it"));
        }
        std::thread::sleep(Duration::from_millis(5));
    }
    Ok(())
}
