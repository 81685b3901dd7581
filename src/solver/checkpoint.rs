//! The book builder's progress on disk: a magic word, then 12 bytes for each table entry.

use std::io;
use std::path::Path;

use super::bounds::Bounds;
use super::table::{Entry, MAX_WORK};
use crate::support::atomic;

const MAGIC: &[u8] = b"C4C1";

/// The saved entries; none if there is no file.
pub fn read(path: &Path) -> io::Result<Vec<Entry>> {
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

fn decode(&[key @ .., a, b, c, d]: &[u8; 12]) -> Option<Entry> {
    let data = u32::from_le_bytes([a, b, c, d]);
    let (bounds, work) = (Bounds::unpack(data), data >> Bounds::BITS);
    let is_key = key[7] == 0 && key[..7].iter().all(|column| (1..128).contains(column));
    (is_key && work <= MAX_WORK && bounds.lower <= bounds.upper).then_some(Entry {
        key: u64::from_le_bytes(key),
        bounds,
        work,
    })
}

pub fn write(path: &Path, mut entries: impl Iterator<Item = Entry>) -> io::Result<()> {
    atomic::replace(path, |file| {
        file.write_all(MAGIC)?;
        entries.try_for_each(|Entry { key, bounds, work }| {
            file.write_all(&key.to_le_bytes())?;
            file.write_all(&(work << Bounds::BITS | bounds.pack()).to_le_bytes())
        })
    })
}
