//! The history file.

use std::path::Path;
use std::time::Duration;

use super::FileError;
use super::journal::Journal;
use super::schema::history::{FORMAT, Line, Names};
use crate::model::{Event, History, Record};

pub(super) fn journal(folder: &Path) -> Journal {
    let is_entry = |line: &[u8]| event(line, &mut Names::default()).is_some();
    Journal { path: folder.join("history.jsonl"), format: &FORMAT, is_entry }
}

fn event(line: &[u8], names: &mut Names) -> Option<Event> {
    serde_json::from_str::<Line>(str::from_utf8(line).ok()?).ok()?.into_event(names).ok()
}

/// A game gets the local time, unless it has a date.
pub fn dated(mut event: Event) -> Event {
    if let Event::Game(Record { date: date @ None, .. }) = &mut event {
        *date = jiff::ZonedDateTime::now().datetime().round(jiff::Unit::Second).ok();
    }
    event
}

/// It changes no file, and takes no lock. `unrecorded` is what has not reached the file yet.
pub fn read_history(folder: &Path, unrecorded: &[Event]) -> Result<History, FileError> {
    let (mut events, mut names) = (Vec::new(), Names::default());
    let damaged = journal(folder)
        .read(|line| event(line, &mut names).map(|new| events.push(new)).is_some())?;
    events.extend_from_slice(unrecorded);
    Ok(History::of(events, damaged))
}

pub(super) fn append(folder: &Path, events: &[Event], patience: Duration) -> Result<(), FileError> {
    let line = |event| serde_json::to_string(&Line::of(event)).unwrap_or_default() + "\n";
    journal(folder).append(&events.iter().map(line).collect::<String>(), patience)
}
