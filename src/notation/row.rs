//! Splits the text of one row into cells.

use super::characters::{BLANK, SEPARATORS, is_padding};
use super::{Dialect, Symbols};
use crate::rules::Rules;

/// Stands for a cell of several characters.
const LONG: char = '\u{fffc}';
/// So much of such a cell is kept, for the message.
const QUOTED_CHARACTERS: usize = 20;
/// The width of the narrowest board.
pub const FEWEST_CELLS: usize = *Rules::COLUMNS.start();
/// Red, yellow and empty.
const SYMBOLS_IN_AN_ALPHABET: usize = 3;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Frame {
    #[default]
    None,
    /// Bars stood at both ends.
    Bars,
    /// A whole row with blank ends, or a short one in a frame: only the other rows can tell.
    Unclear,
    /// The cells are separated as a spreadsheet does it, so blank ones may be its margins.
    Sheet,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<char>,
    /// What it was made of, where it may yet turn out to be no row.
    pub text: String,
    /// The start of the first cell that had several characters. Each such cell is [`LONG`].
    pub long_cell: Option<String>,
    pub frame: Frame,
    /// Words stood to its right.
    pub has_remark: bool,
    /// The cells are those of [`numbers`](super::forms::numbers).
    pub is_numeric: bool,
}

impl Row {
    pub fn split(text: &str, dialect: Dialect) -> Self {
        let symbols = dialect.symbols;
        let columns = dialect.rules.columns();
        let Some(separator) = separator_in(text, dialect) else {
            return Self::run_together(text, dialect);
        };
        let mut fields: Vec<_> =
            text.split(separator).map(|field| field.trim_matches(is_padding)).collect();
        // Words to the right of the board are a spreadsheet's column of remarks.
        let mut has_remark = false;
        for field in fields.iter_mut().skip(columns) {
            if is_remark(field, symbols) {
                *field = "";
                has_remark = true;
            }
        }
        if is_row_in_one_field(&fields) {
            return Self::run_together(text, dialect);
        }
        if fields.len() > columns && is_row_number(fields[0], symbols) {
            if separator == '|' {
                // The bar after the number is the frame's, which leaves a blank field outside it.
                fields[0] = "";
            } else {
                fields.remove(0);
            }
        }

        let mut row = Self { has_remark, ..Self::of_fields(fields) };
        if separator != '|' {
            row.frame = Frame::Sheet;
        } else if let [BLANK, .., BLANK] = row.cells[..] {
            row.frame = Frame::Unclear;
            if row.cells.len() != columns {
                row.remove_frame();
            }
        }
        // Where empty squares are written out, the blank fields around a whole row are margins.
        if row.cells.contains(&symbols.empty()) {
            row.trim_margins(columns);
        }
        row
    }

    pub fn of_cells(cells: Vec<char>) -> Self {
        Self { cells, ..Self::default() }
    }

    pub fn of_fields<'a>(fields: impl IntoIterator<Item = &'a str>) -> Self {
        let mut row = Self::default();
        for field in fields {
            let field = field.trim_matches(is_padding);
            let mut characters = field.chars();
            let cell = match (characters.next(), characters.next()) {
                (Some(only), None) => only,
                _ if matches!(field, "" | "null" | "None") => BLANK,
                _ => {
                    if row.long_cell.is_none() {
                        row.long_cell = Some(field.chars().take(QUOTED_CHARACTERS).collect());
                    }
                    LONG
                }
            };
            row.cells.push(cell);
        }
        row
    }

    fn run_together(text: &str, Dialect { symbols, rules, .. }: Dialect) -> Self {
        let mut cells: Vec<_> = text.chars().filter(|&c| !is_padding(c)).collect();
        if cells.len() > rules.columns()
            && let Some((label, rest)) = text.trim_start_matches(is_padding).split_once(is_padding)
            && is_row_number(label, symbols)
        {
            cells = rest.chars().filter(|&c| !is_padding(c)).collect();
        }
        Self::of_cells(cells)
    }

    pub fn remove_frame(&mut self) {
        self.cells = self.cells[1..self.cells.len() - 1].to_vec();
        self.frame = Frame::Bars;
    }

    /// Removes the blanks at both ends, if that leaves exactly `columns` cells and no blank.
    pub fn trim_margins(&mut self, columns: usize) {
        let start = self.cells.iter().take_while(|&&cell| cell == BLANK).count();
        let written = self.cells[start..].iter().take_while(|&&cell| cell != BLANK).count();
        let end = start + written;
        if written == columns && self.cells[end..].iter().all(|&cell| cell == BLANK) {
            self.cells.truncate(end);
            self.cells.drain(..start);
        }
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    /// Whether the row is whole, with nothing wrong.
    pub fn is_sound(&self, Dialect { symbols, rules, .. }: Dialect) -> bool {
        self.cells.len() == rules.columns()
            && self.cells.iter().all(|&cell| symbols.translate(cell).is_some())
    }

    /// Whether this is meant as a row, however damaged, rather than as words.
    pub fn is_meant_as_row(&self, dialect: Dialect) -> bool {
        let symbols = dialect.symbols;
        let length = self.cells.len();
        let is_whole = length == dialect.rules.columns();
        let written: Vec<_> = self.cells.iter().copied().filter(|&cell| cell != BLANK).collect();
        let known = written.iter().filter(|&&cell| symbols.resembles(cell)).count();
        if known == written.len() {
            return length > 1;
        }
        let empties = written.iter().filter(|&&cell| cell == symbols.empty()).count();
        let is_mostly_known = length >= dialect.shortest_row() && known * 2 > written.len();
        if is_mostly_known || (is_whole && empties >= 2) {
            return true;
        }
        is_whole && self.long_cell.is_none() && is_another_alphabet(written)
    }
}

/// Makes rows of a list that has a cell for every square.
pub fn fold(rows: &mut Vec<Row>, rules: Rules) {
    if let [all] = &rows[..]
        && all.cells.len() == rules.squares().len()
    {
        let row = |cells: &[char]| Row {
            is_numeric: all.is_numeric,
            long_cell: if cells.contains(&LONG) { all.long_cell.clone() } else { None },
            ..Row::of_cells(cells.into())
        };
        *rows = all.cells.chunks(rules.columns()).map(row).collect();
    }
}

/// The strongest separator that cuts the text into enough fields for a row.
fn separator_in(text: &str, dialect: Dialect) -> Option<char> {
    SEPARATORS
        .into_iter()
        .find(|&separator| text.matches(separator).count() + 1 >= dialect.shortest_row())
}

fn is_remark(field: &str, symbols: Symbols) -> bool {
    field.chars().filter(|&c| c.is_alphabetic() && !symbols.resembles(c)).count() > 1
}

/// As in `..RY...,,,,,,`, which a spreadsheet saves when each row was typed into one cell.
fn is_row_in_one_field(fields: &[&str]) -> bool {
    let mut filled = fields.iter().filter(|field| !field.is_empty());
    match (filled.next(), filled.next()) {
        (Some(only), None) => only.chars().count() > 2,
        _ => false,
    }
}

fn is_row_number(label: &str, symbols: Symbols) -> bool {
    match label.trim_end_matches(':').parse::<char>() {
        Ok(digit @ '0'..='8') => !symbols.contains(digit),
        _ => false,
    }
}

/// Whether these cells, none of them blank, may be squares in other characters.
fn is_another_alphabet(mut cells: Vec<char>) -> bool {
    // Digits with no 0 are a move list, and a board of numbers has none above 2.
    let is_moves = cells.iter().all(|cell| matches!(cell, '1'..='9' | 'a'..='g'));
    if is_moves || cells.iter().any(|cell| matches!(cell, '3'..='9')) {
        return false;
    }
    cells.sort_unstable();
    cells.dedup();
    cells.len() <= SYMBOLS_IN_AN_ALPHABET
}
