//! The puzzles' file.

use std::path::Path;

use super::journal::{Journal, LOCK_PATIENCE};
use super::schema::practice::{FORMAT, parse, written};
use super::{Contents, FileError, Problem};
use crate::model::Practice;

fn journal(folder: &Path) -> Journal<Practice> {
    Journal {
        path: folder.join("puzzles.jsonl"),
        contents: Contents::Progress,
        format: &FORMAT,
        parse_oldest: parse,
    }
}

/// The lines that can be read, and what the players should know about the rest.
pub fn read_practice(folder: &Path) -> (Vec<Practice>, Option<Problem>) {
    let journal = journal(folder);
    if let Some(problem) = journal.inspect() {
        return (Vec::new(), Some(problem));
    }
    let mut lines = Vec::new();
    let read = journal.read(|line, _| {
        let Some(practice) = parse(line) else { return false };
        lines.push(practice);
        true
    });
    match read {
        Ok(0) => (lines, None),
        Ok(damaged) => (lines, Some(Problem::DamagedLines(Contents::Progress, damaged))),
        Err(error) => (Vec::new(), Some(Problem::CannotRead(Contents::Progress, error))),
    }
}

/// Renamings alone make no file.
pub(super) fn append(folder: &Path, lines: &[Practice]) -> Result<(), FileError> {
    let journal = journal(folder);
    if !journal.path.exists() && lines.iter().all(|line| matches!(line, Practice::Rename { .. })) {
        return Ok(());
    }
    journal.append(&lines.iter().map(written).collect::<String>(), LOCK_PATIENCE)
}
