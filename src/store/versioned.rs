//! Format versions, the migrations between them, and what happens to a file that cannot be used.

use std::fs;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::problem::{Problem, Unusable};
use crate::support::atomic;

/// Turns a document, or a line of a journal, into that of the next version.
pub type Migration = fn(Value) -> serde_json::Result<Value>;

/// One file's format. Its version is one more than it has migrations, the oldest of them first.
pub struct Format(pub &'static [Migration]);

#[derive(Serialize, Deserialize)]
struct Header {
    version: u64,
}

#[derive(Serialize)]
struct Document<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// Without the byte order mark that some editors add.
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

    pub fn upgrade(&self, mut value: Value, from: u64) -> serde_json::Result<Value> {
        for migrate in &self.0[from as usize - 1..] {
            value = migrate(value)?;
        }
        Ok(value)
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
        atomic::replace(path, |file| self.fill(file, content))
    }

    /// Only its owner may read it. On Windows the folder sees to that.
    pub fn write_private(&self, path: &Path, content: impl Serialize) -> io::Result<()> {
        #[cfg(unix)]
        let permissions = Some(std::os::unix::fs::PermissionsExt::from_mode(0o600));
        #[cfg(not(unix))]
        let permissions = None;
        atomic::replace_with(permissions, path, |file| self.fill(file, content))
    }

    fn fill(&self, file: &mut dyn Write, content: impl Serialize) -> io::Result<()> {
        serde_json::to_writer_pretty(&mut *file, &Document { version: self.version(), content })?;
        writeln!(file)
    }
}

/// Copies a file that is about to be migrated to `NAME.v1`. A copy is whole or absent, so after a
/// kill the same one is found again, and none is ever overwritten.
pub fn keep_copy(path: &Path, version: u64) -> io::Result<()> {
    let Some(mut original) = super::open_if_there(path)? else { return Ok(()) };
    let mut copy = beside(path, &format!("v{version}"));
    let mut number = 1;
    while copy.try_exists()? {
        if have_same_bytes(path, &copy).unwrap_or(false) {
            return Ok(());
        }
        number += 1;
        copy = beside(path, &format!("v{version}-{number}"));
    }
    atomic::replace(&copy, |file| io::copy(&mut original, file).map(drop))?;
    // It is as private as the original, on a filesystem that has permissions.
    let _ = fs::set_permissions(copy, original.metadata()?.permissions());
    Ok(())
}

/// Renames the file to a name that is not taken, if it can.
pub fn set_aside(path: &Path, why: Unusable) -> Problem {
    let label = match why {
        Unusable::Newer(_) => "newer",
        Unusable::Damaged(_) => "damaged",
        Unusable::Unreadable(_) => "unreadable",
    };
    Problem::Unusable { path: path.into(), why, set_aside: rename_with(path, label).ok() }
}

fn rename_with(path: &Path, label: &str) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let aside = beside(path, &format!("{label}-{number}"));
        if !aside.try_exists()? {
            fs::rename(path, &aside)?;
            return Ok(aside);
        }
        number += 1;
    }
}

fn beside(path: &Path, suffix: &str) -> PathBuf {
    path.with_file_name(format!("{}.{suffix}", path.file_name().unwrap_or_default().display()))
}

/// A history may be too large to hold in memory.
fn have_same_bytes(one: &Path, other: &Path) -> io::Result<bool> {
    let mut others = io::BufReader::new(fs::File::open(other)?).bytes();
    for byte in io::BufReader::new(fs::File::open(one)?).bytes() {
        if Some(byte?) != others.next().transpose()? {
            return Ok(false);
        }
    }
    Ok(others.next().is_none())
}
