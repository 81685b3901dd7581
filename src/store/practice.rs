//! The puzzles' file.

use std::path::Path;
use std::time::Duration;

use super::FileError;
use super::journal::Journal;
use super::schema::practice::{FORMAT, parse, written};
use crate::model::Practice;

pub(super) fn journal(folder: &Path) -> Journal {
    let is_entry = |line: &[u8]| parse(line).is_some();
    Journal { path: folder.join("puzzles.jsonl"), format: &FORMAT, is_entry }
}

/// The lines that can be read, and what the players should know about the rest.
pub fn read_practice(folder: &Path) -> (Vec<Practice>, Option<String>) {
    let (journal, mut lines) = (journal(folder), Vec::new());
    let set_aside = journal.inspect();
    let warning = match journal.read(|line| parse(line).map(|new| lines.push(new)).is_some()) {
        Ok(0) => None,
        Ok(damaged) => Some(format!(
            "Damaged lines in the puzzles' file: {damaged}. They are skipped, and left in it."
        )),
        Err(error) => Some(format!("The progress in puzzles cannot be read: {error}")),
    };
    (lines, set_aside.or(warning))
}

/// Renamings alone make no file.
pub(super) fn append(
    folder: &Path,
    lines: &[Practice],
    patience: Duration,
) -> Result<(), FileError> {
    let journal = journal(folder);
    if !journal.path.exists() && lines.iter().all(|line| matches!(line, Practice::Rename { .. })) {
        return Ok(());
    }
    journal.append(&lines.iter().map(written).collect::<String>(), patience)
}
