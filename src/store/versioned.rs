//! The format version, and what happens to a file that cannot be used.

use std::fs;
use std::io;
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

const VERSION: u64 = 1;

#[derive(Serialize, Deserialize)]
pub struct Versioned<T> {
    version: u64,
    #[serde(flatten)]
    content: T,
}

/// A version and nothing else.
#[derive(Serialize, Deserialize)]
pub struct Header {}

impl<T> Versioned<T> {
    pub fn new(content: T) -> Self {
        Self { version: VERSION, content }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Unusable {
    #[error("is from a newer version of connect4 (format {0})")]
    Newer(u64),
    #[error("is damaged ({0})")]
    Damaged(String),
}

pub fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unusable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    let damaged = |error: serde_json::Error| Unusable::Damaged(error.to_string());
    match serde_json::from_slice::<Versioned<Header>>(bytes).map_err(damaged)?.version {
        VERSION => Ok(serde_json::from_slice::<Versioned<T>>(bytes).map_err(damaged)?.content),
        0 => Err(Unusable::Damaged("there is no format 0".into())),
        newer => Err(Unusable::Newer(newer)),
    }
}

/// Renames the file to a name that is not taken, and returns a message that says so.
pub fn set_aside(path: &Path, why: &Unusable) -> io::Result<String> {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let label = if matches!(why, Unusable::Newer(_)) { "newer" } else { "damaged" };
    let mut number = 1;
    let aside = loop {
        let aside = path.with_file_name(format!("{name}.{label}-{number}"));
        if !aside.try_exists()? {
            break aside;
        }
        number += 1;
    };
    fs::rename(path, &aside)?;
    Ok(format!("{name} {why}. It is set aside as {}", aside.display()))
}
