//! A table. Once its first line is known, no later line of it is read as anything else.

use std::ops::Range;

use super::list;
use super::numbered::Numbered;
use crate::notation::characters::normalize;
use crate::notation::entry::{BoardReader, Found};
use crate::notation::{Dialect, Foreign, MAX_LINE_BYTES, Problem};

const MOVES_COLUMNS: [&str; 4] = ["moves", "sequence", "position", "pos"];
/// So many lines show that a column counts them.
const LINES_TO_COUNT: usize = 3;

pub struct Table {
    delimiter: u8,
    header: Vec<String>,
    pub kind: ColumnKind,
    /// The lines so far of a row whose quotation mark is still open.
    row: String,
    after_gap: bool,
}

#[derive(PartialEq)]
pub enum ColumnKind {
    Moves(usize),
    Board(Range<usize>),
    /// Its header may yet turn out to be a title.
    Unknown,
    /// It has had its one message.
    Refused,
}

pub enum TableLine {
    /// The table has ended before it.
    Other,
    Skipped,
    /// With the number of earlier lines that belong to the row.
    Row(Found, usize),
}

impl Table {
    /// A header has two names or more. It is understood if one is for the moves or the board, or if
    /// there is a numbered one for each square.
    pub fn with_header(line: &str, dialect: Dialect) -> Option<Self> {
        let mut table = Self::starting_with(&line.to_lowercase(), ColumnKind::Unknown)?;
        let names = &table.header;
        let called = |name: &str| names.iter().position(|own| own == name);
        let board = called("board").map(|at| at..at + 1);
        if let Some(cells) = numbered_run(names, dialect.rules.squares().len()).or(board) {
            table.kind = ColumnKind::Board(cells);
        } else if let Some(column) = MOVES_COLUMNS.into_iter().find_map(called) {
            table.kind = ColumnKind::Moves(column);
        } else if names.iter().filter(|name| name.contains(char::is_alphabetic)).count() < 2 {
            return None;
        }
        Some(table)
    }

    /// With no header: lines of numbers in which one, and not the last, counts the lines.
    pub fn with_counter(line: &str, upcoming: &str) -> Option<Self> {
        if !line.starts_with(|c: char| c.is_ascii_digit()) {
            return None;
        }
        let table = Self::starting_with(line, ColumnKind::Refused)?;
        let mut rows = vec![numbers(&table.header)?];
        for next in upcoming.trim_start().lines().take(LINES_TO_COUNT - 1) {
            rows.push(numbers(&fields(next, table.delimiter)?)?);
        }
        let width = table.header.len();
        let counts = |at: usize| rows.windows(2).all(|pair| pair[1][at] == pair[0][at] + 1);
        let is_even = rows.len() == LINES_TO_COUNT && rows.iter().all(|row| row.len() == width);
        (is_even && width > 2 && (0..width - 1).any(counts)).then_some(table)
    }

    fn starting_with(line: &str, kind: ColumnKind) -> Option<Self> {
        let delimiter = b",;\t".iter().copied().find(|byte| line.as_bytes().contains(byte))?;
        Some(Self {
            delimiter,
            header: fields(line, delimiter)?,
            kind,
            row: String::new(),
            after_gap: false,
        })
    }

    /// `is_board_row` says that the line by itself is a row of a board.
    pub fn take(
        &mut self,
        line: &str,
        is_board_row: impl Fn() -> bool,
        dialect: Dialect,
        read_board: BoardReader,
    ) -> TableLine {
        self.row += line;
        let Some(fields) = fields(&self.row, self.delimiter) else {
            if self.kind == ColumnKind::Unknown {
                return TableLine::Other;
            }
            self.row.push('\n');
            return if self.row.len() > MAX_LINE_BYTES { self.end() } else { TableLine::Skipped };
        };
        let earlier_lines = std::mem::take(&mut self.row).matches('\n').count();
        let is_header = fields.iter().map(|it| it.to_lowercase()).eq(self.header.iter().cloned());
        let after_gap = std::mem::replace(&mut self.after_gap, line.trim().is_empty());
        let fits = fields.len() == self.header.len();
        let has_number = fields.iter().any(|field| field.parse::<f64>().is_ok());
        let cell = |text: &str| normalize(text).into_owned();
        let found = match &self.kind {
            ColumnKind::Unknown if !self.after_gap && (!fits || !has_number || is_board_row()) => {
                return TableLine::Other;
            }
            _ if is_header || fields.iter().all(String::is_empty) => return TableLine::Skipped,
            _ if !fits && after_gap => return TableLine::Other,
            ColumnKind::Refused if !fits => return TableLine::Other,
            ColumnKind::Refused => return TableLine::Skipped,
            ColumnKind::Unknown => {
                self.kind = ColumnKind::Refused;
                Err(Problem::Foreign(Foreign::Table))
            }
            _ if !fits => Err(Problem::TableRow),
            // A stray quotation mark has shifted the cells.
            &ColumnKind::Moves(at)
                if fields[at].is_empty() && line.matches('"').count() % 2 == 1 =>
            {
                Err(Problem::TableRow)
            }
            // Programs for tables take moves for a number, and may write that as a float.
            &ColumnKind::Moves(at) => {
                let text = cell(fields[at].trim_end_matches(".0"));
                match Numbered::read(&text) {
                    Some(moves) => moves.play(dialect),
                    None => list::read_moves(&text, dialect),
                }
            }
            ColumnKind::Board(cells) => {
                read_board(&cell(&fields[cells.clone()].join(",")), dialect)
                    .unwrap_or(Err(Problem::TableRow))
            }
        };
        TableLine::Row(found, earlier_lines)
    }

    /// At the end of the text, a row that is still open is refused.
    pub fn end(&mut self) -> TableLine {
        let lines = std::mem::take(&mut self.row).matches('\n').count();
        if lines == 0 || self.kind == ColumnKind::Refused {
            return TableLine::Skipped;
        }
        self.kind = ColumnKind::Refused;
        TableLine::Row(Err(Problem::TableRow), lines - 1)
    }
}

/// `None` while a quotation mark is open, for then a further line would be part of the same row.
fn fields(row: &str, delimiter: u8) -> Option<Vec<String>> {
    if row.is_empty() {
        return Some(Vec::new());
    }
    let text = format!("{row}\nmore");
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter).trim(csv::Trim::All);
    builder.buffer_capacity(text.len() + 1);
    let mut records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let record = records.next()?;
    records.next()?;
    Some(record.iter().map(String::from).collect())
}

fn numbers(fields: &[String]) -> Option<Vec<i64>> {
    fields.iter().map(|field| field.parse::<i32>().ok().map(i64::from)).collect()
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
