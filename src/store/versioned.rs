//! Format versions, the migrations between them, and what happens to a file that cannot be used.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::support::atomic;

/// Turns a document, or a line of a journal, into that of the next version.
pub type Migration = fn(Value) -> serde_json::Result<Value>;

/// One file's format. Its version is one more than it has migrations, the oldest of them first.
pub struct Format(pub &'static [Migration]);

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
}

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("is from a newer version of connect4 (format {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(String),
    #[error("cannot be read ({0})")]
    Unreadable(io::Error),
}

impl From<serde_json::Error> for Unusable {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

pub fn without_mark(bytes: &[u8]) -> &[u8] {
    bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes)
}

impl Format {
    pub fn version(&self) -> u64 {
        self.0.len() as u64 + 1
    }

    /// The version that a document or a header states, if this release knows it.
    pub fn version_in(&self, bytes: &[u8]) -> Result<u64, Unusable> {
        match serde_json::from_slice::<Header>(without_mark(bytes))?.version {
            0 => Err(Unusable::Damaged("there is no format 0".into())),
            version if version > self.version() => Err(Unusable::Newer(version)),
            version => Ok(version),
        }
    }

    pub fn upgrade(&self, value: Value, from: u64) -> serde_json::Result<Value> {
        self.0.iter().skip(from as usize - 1).try_fold(value, |value, migrate| migrate(value))
    }

    /// The document as of today's version, and the version that it had.
    pub fn read<T: DeserializeOwned>(&self, bytes: &[u8]) -> Result<(T, u64), Unusable> {
        let version = self.version_in(bytes)?;
        let value = self.upgrade(serde_json::from_slice(without_mark(bytes))?, version)?;
        Ok((serde_json::from_value(value)?, version))
    }

    pub fn header(&self) -> String {
        format!("{{\"version\":{}}}\n", self.version())
    }

    pub fn write(&self, path: &Path, content: impl Serialize) -> io::Result<()> {
        #[derive(Serialize)]
        struct Document<T> {
            version: u64,
            #[serde(flatten)]
            content: T,
        }
        atomic::replace(path, |file| {
            serde_json::to_writer_pretty(
                &mut *file,
                &Document { version: self.version(), content },
            )?;
            writeln!(file)
        })
    }
}

/// Copies a file that is about to be migrated to `NAME.v1`. A copy is whole or absent, so after a
/// kill the same one is found again, and none is ever overwritten.
pub fn keep_copy(path: &Path, version: u64) -> io::Result<()> {
    let Some(bytes) = super::open_if_there(path)?.map(|_| fs::read(path)).transpose()? else {
        return Ok(());
    };
    for number in 1.. {
        let suffix = if number == 1 { String::new() } else { format!("-{number}") };
        let copy = beside(path, &format!("v{version}{suffix}"));
        if !copy.try_exists()? {
            atomic::replace(&copy, |file| file.write_all(&bytes))?;
            // It is as private as the original.
            return File::open(path)?
                .metadata()
                .map(|old| _ = fs::set_permissions(copy, old.permissions()));
        } else if fs::read(&copy).is_ok_and(|kept| kept == bytes) {
            break;
        }
    }
    Ok(())
}

/// Renames the file to a name that is not taken, and returns a message that says so.
pub fn set_aside(path: &Path, why: &Unusable) -> io::Result<String> {
    let label = match why {
        Unusable::Newer(_) => "newer",
        Unusable::Damaged(_) => "damaged",
        Unusable::Unreadable(_) => "unreadable",
    };
    let mut number = 1;
    while beside(path, &format!("{label}-{number}")).try_exists()? {
        number += 1;
    }
    let aside = beside(path, &format!("{label}-{number}"));
    fs::rename(path, &aside)?;
    let name = path.file_name().unwrap_or_default().display();
    Ok(format!("{name} {why}. It is set aside as {}", aside.display()))
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(format!("{}.{suffix}", path.file_name().unwrap_or_default().display()))
}
