//! The book builder's progress on disk: a magic word, then 12 bytes for each table entry.

use std::io;
use std::path::Path;

use super::bounds::Bounds;
use super::table::{MAX_WORK, TableEntry};
use crate::rules::{COLUMNS, ROWS};
use crate::support::atomic;

const MAGIC: &[u8] = b"C4C1";

/// The key in eight bytes, and then the work and the bounds in four.
type Record = [u8; 12];

/// The saved entries; none if there is no file.
pub fn read(path: &Path) -> io::Result<Vec<TableEntry>> {
    let bytes = match std::fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        bytes => bytes?,
    };
    let entries = match bytes.strip_prefix(MAGIC).map(<[u8]>::as_chunks) {
        Some((records, [])) => records.iter().map(decode).collect(),
        _ => None,
    };
    entries.ok_or_else(|| io::Error::other(format!("{path:?} is not a whole checkpoint")))
}

fn decode(&[key @ .., a, b, c, d]: &Record) -> Option<TableEntry> {
    let data = u32::from_le_bytes([a, b, c, d]);
    let bounds = Bounds::unpack(data);
    let work = data >> Bounds::BITS;
    if !is_key(key) || work > MAX_WORK || bounds.lower > bounds.upper {
        return None;
    }
    Some(TableEntry { key: u64::from_le_bytes(key), bounds, work })
}

/// A key has a byte for each column, which holds the discs under a leading 1.
fn is_key(bytes: [u8; 8]) -> bool {
    let is_column = |&byte: &u8| byte != 0 && byte.ilog2() as usize <= ROWS;
    bytes[..COLUMNS].iter().all(is_column) && bytes[COLUMNS] == 0
}

pub fn write(path: &Path, entries: impl Iterator<Item = TableEntry>) -> io::Result<()> {
    atomic::replace(path, |file| {
        file.write_all(MAGIC)?;
        for TableEntry { key, bounds, work } in entries {
            file.write_all(&key.to_le_bytes())?;
            file.write_all(&(work << Bounds::BITS | bounds.pack()).to_le_bytes())?;
        }
        Ok(())
    })
}
