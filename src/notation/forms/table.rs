//! A table with a position on each line, whose header says which columns hold it.

use std::ops::Range;

use super::list;
use crate::notation::Dialect;
use crate::notation::entry::{BoardReader, Found};

pub struct Table {
    delimiter: u8,
    width: usize,
    position: Range<usize>,
    /// Otherwise those columns hold a board.
    holds_moves: bool,
}

impl Table {
    /// It needs a column called `board` or `moves`, or a numbered one for each square.
    pub fn with_header(line: &str, dialect: Dialect) -> Option<Self> {
        let delimiter = b",;\t".iter().copied().find(|byte| line.as_bytes().contains(byte))?;
        let names = fields(&line.to_lowercase(), delimiter);
        let called = |name| names.iter().position(|own| own == name).map(|at| at..at + 1);
        let board = numbered_run(&names, dialect.rules.squares().len()).or(called("board"));
        let holds_moves = board.is_none();
        Some(Self {
            delimiter,
            width: names.len(),
            position: board.or(called("moves"))?,
            holds_moves,
        })
    }

    /// `None` for a line that is not of this table.
    pub fn read(&self, line: &str, dialect: Dialect, read_board: BoardReader) -> Option<Found> {
        let fields = fields(line, self.delimiter);
        if fields.len() != self.width || fields.iter().all(String::is_empty) {
            return None;
        }
        let text = fields[self.position.clone()].join(",");
        if self.holds_moves {
            Some(list::read_moves(&text, dialect))
        } else {
            read_board(&text, dialect)
        }
    }
}

fn fields(line: &str, delimiter: u8) -> Vec<String> {
    let mut builder = csv::ReaderBuilder::new();
    builder
        .has_headers(false)
        .delimiter(delimiter)
        .trim(csv::Trim::All)
        .buffer_capacity(line.len() + 1);
    let record = builder.from_reader(line.as_bytes()).into_records().flatten().next();
    record.iter().flatten().map(String::from).collect()
}

/// Exactly so many names that count up, as `pos_01` to `pos_42` do.
fn numbered_run(names: &[String], length: usize) -> Option<Range<usize>> {
    let split = |name: &str| {
        let stem = name.trim_end_matches(|c: char| c.is_ascii_digit());
        Some((stem.to_owned(), name[stem.len()..].parse::<u16>().ok()?))
    };
    let counts_up = |one: &String, next: &String| {
        let Some((stem, number)) = split(one) else { return false };
        let Some((next_stem, next_number)) = split(next) else { return false };
        stem == next_stem && number.checked_add(1) == Some(next_number)
    };
    let mut start = 0;
    for run in names.chunk_by(counts_up) {
        if run.len() == length {
            return Some(start..start + length);
        }
        start += run.len();
    }
    None
}
