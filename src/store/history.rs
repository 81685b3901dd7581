//! The history file.

use std::path::Path;
use std::time::Duration;

use super::journal::{Journal, LOCK_PATIENCE};
use super::schema::history::{FORMAT, Names, parse, written};
use super::{Contents, FileError};
use crate::model::{Chronicle, Event, History, PartyRecord, Record};

/// The lines that the history has still to get.
#[derive(Default)]
pub struct Backlog {
    pub events: Vec<Event>,
    has_failed: bool,
}

impl Backlog {
    /// What fails now waits for the next call.
    pub(super) fn record(&mut self, folder: &Path) -> Result<(), FileError> {
        // Waiting again at every move would hold up the saving of the match.
        let patience = if self.has_failed { Duration::ZERO } else { LOCK_PATIENCE };
        let appended = append(folder, &self.events, patience);
        self.has_failed = appended.is_err();
        appended?;
        self.events.clear();
        Ok(())
    }
}

pub(super) fn journal(folder: &Path) -> Journal<Event> {
    Journal {
        path: folder.join("history.jsonl"),
        contents: Contents::History,
        format: &FORMAT,
        parse_oldest: |line| parse(line, 1, &mut Names::default()),
    }
}

/// A game or a party gets the local time, unless it has a date.
pub fn dated(mut event: Event) -> Event {
    if let Event::Game(Record { date, .. }) | Event::Party(PartyRecord { date, .. }) = &mut event
        && date.is_none()
    {
        *date = jiff::ZonedDateTime::now().datetime().round(jiff::Unit::Second).ok();
    }
    event
}

/// It changes no file, and takes no lock. `unrecorded` is what has not reached the file yet.
pub fn read_history(folder: &Path, unrecorded: &[Event]) -> Result<History, FileError> {
    let mut names = Names::default();
    let mut chronicle = Chronicle::default();
    let damaged_lines = journal(folder).read(|line, version| {
        let Some(event) = parse(line, version, &mut names) else { return false };
        chronicle.add(event);
        true
    })?;
    for event in unrecorded {
        chronicle.add(event.clone());
    }
    Ok(chronicle.into_history(damaged_lines))
}

pub(super) fn append(folder: &Path, events: &[Event], patience: Duration) -> Result<(), FileError> {
    journal(folder).append(&events.iter().map(written).collect::<String>(), patience)
}
