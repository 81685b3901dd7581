//! The history: a version line, then one JSON line for each game. It is only ever appended to.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use connect4::rules::{Disc, Game};
use jiff::civil::DateTime;
use serde::{Deserialize, Serialize};

use super::versioned::{self, Header, Versioned};
use super::{Ending, Name, Tally, format};

const MAX_HEADER_BYTES: u64 = 4096;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    /// A later line with the same id replaces this one, as after an undone result.
    pub id: u64,
    /// Local time.
    pub date: Option<DateTime>,
    pub red: Name,
    pub yellow: Name,
    #[serde(flatten, with = "format::game")]
    pub game: Game,
    /// The player to move ran out of time.
    pub out_of_time: bool,
    pub hints: [u32; 2],
    pub scored: bool,
}

impl Record {
    pub fn names(&self) -> [&str; 2] {
        [self.red.as_str(), self.yellow.as_str()]
    }

    pub fn ending(&self) -> Option<Ending> {
        Ending::of(&self.game, self.out_of_time)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct History {
    /// The newest first.
    pub records: Vec<Record>,
    /// Lines that could not be read. They stay in the file.
    pub damaged_lines: usize,
}

impl History {
    /// With these later records, oldest first, and with only the latest record of each game.
    pub fn followed_by(mut self, later: &[Record]) -> Self {
        self.records.splice(..0, later.iter().rev().cloned());
        let mut seen = HashSet::new();
        self.records.retain(|record| seen.insert(record.id));
        self
    }

    /// The results between two names in either colour, with the first name's wins first.
    pub fn head_to_head(&self, [one, other]: [&str; 2]) -> Tally {
        self.records.iter().filter(|record| record.scored).fold(
            Tally::default(),
            |tally, record| match (record.names(), record.ending()) {
                (names, Some(ending)) if names == [one, other] => tally.with(ending.winner()),
                (names, Some(ending)) if names == [other, one] => {
                    tally.with(ending.winner().map(Disc::other))
                }
                _ => tally,
            },
        )
    }
}

fn open(path: &Path) -> io::Result<Option<BufReader<File>>> {
    match File::open(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        file => Ok(Some(BufReader::new(file?))),
    }
}

/// Sets the file aside if its first line is not ours, and then says so. Reads no further.
pub fn inspect(path: &Path) -> io::Result<Option<String>> {
    let Some(file) = open(path)? else { return Ok(None) };
    let mut header = Vec::new();
    file.take(MAX_HEADER_BYTES).read_until(b'\n', &mut header)?;
    match versioned::parse::<Header>(&header) {
        Err(why) if !header.is_empty() => versioned::set_aside(path, &why).map(Some),
        _ => Ok(None),
    }
}

pub fn append(path: &Path, record: &Record) -> io::Result<()> {
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    file.lock()?;
    let length = file.metadata()?.len();
    let mut text = String::new();
    if length == 0 {
        text = serde_json::to_string(&Versioned::new(Header {}))? + "\n";
    } else {
        // A line torn by a crash must not take the new one with it.
        let mut last = [0];
        file.seek(SeekFrom::End(-1))?;
        file.read_exact(&mut last)?;
        text.extend((last != *b"\n").then_some('\n'));
    }
    let date = record
        .date
        .or_else(|| jiff::ZonedDateTime::now().datetime().round(jiff::Unit::Second).ok());
    text += &serde_json::to_string(&Record { date, ..record.clone() })?;
    text.push('\n');
    file.write_all(text.as_bytes()).inspect_err(|_| _ = file.set_len(length))?;
    file.sync_data()
}

pub fn read(path: &Path) -> io::Result<History> {
    let mut history = History::default();
    for line in open(path)?.into_iter().flat_map(|file| file.split(b'\n').skip(1)) {
        let line = line?;
        match serde_json::from_slice(&line) {
            Ok(record) => history.records.push(record),
            Err(_) => history.damaged_lines += usize::from(!line.trim_ascii().is_empty()),
        }
    }
    history.records.reverse();
    Ok(history.followed_by(&[]))
}
