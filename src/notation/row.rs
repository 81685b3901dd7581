//! Splits the text of one row into cells.

use std::borrow::Cow;

use super::{Dialect, Symbols};

/// A cell with nothing in it.
pub const BLANK: char = ' ';
/// Stands for a cell of several characters.
const LONG: char = char::REPLACEMENT_CHARACTER;
/// The weaker ones may also pad or indent cells that a stronger one separates.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
pub const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

#[inline]
pub fn is_punctuation(character: char) -> bool {
    !character.is_ascii_alphanumeric()
        && (is_padding(character) || BRACKETS.contains(&character) || character == '/')
}

/// Whether a character may stand between or around the cells of a row.
pub fn is_padding(character: char) -> bool {
    character.is_whitespace() || SEPARATORS.contains(&character) || QUOTES.contains(&character)
}

/// Undoes what word processors, chat programs and input methods do to plain text.
pub fn normalize(text: &str) -> Cow<'_, str> {
    if text.bytes().all(|byte| byte.is_ascii() && byte != 0x1a) {
        return text.into();
    }
    let mut plain = String::new();
    for character in text.chars() {
        match character {
            '\x1a'
            | '\u{ad}'
            | '\u{200b}'..='\u{200f}'
            | '\u{2060}'
            | '\u{fe0e}'
            | '\u{fe0f}'
            | '\u{feff}' => {}
            '…' => plain.push_str("..."),
            '‘' | '’' | '‚' | '“' | '”' | '„' => plain.push('"'),
            '│' | '┃' | '║' | '¦' => plain.push('|'),
            '！'..='～' => {
                plain.extend(char::from_u32(character as u32 - '！' as u32 + '!' as u32))
            }
            _ => plain.push(character),
        }
    }
    plain.into()
}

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
    pub long_cell: Option<String>,
    pub frame: Frame,
    /// Words stood to its right.
    pub has_remark: bool,
    /// The cells are those of [`numbers`](super::forms::numbers).
    pub is_numeric: bool,
}

impl Row {
    pub fn split(text: &str, dialect: Dialect) -> Self {
        let (symbols, columns) = (dialect.symbols, dialect.rules.columns());
        let separates =
            |separator: &char| text.matches(*separator).count() + 1 >= dialect.shortest_row();
        let Some(separator) = SEPARATORS.into_iter().find(separates) else {
            return Self::run_together(text, dialect);
        };
        let mut fields: Vec<_> =
            text.split(separator).map(|field| field.trim_matches(is_padding)).collect();
        // Words to the right of the board are a spreadsheet's column of remarks.
        let is_remark = |field: &str| {
            field.chars().filter(|&c| c.is_alphabetic() && !symbols.resembles(c)).count() > 1
        };
        let remarks = fields.iter_mut().skip(columns).filter(|field| is_remark(field));
        let has_remark = remarks.map(std::mem::take).count() > 0;

        let mut filled = fields.iter().filter(|field| !field.is_empty());
        if filled.next().is_some_and(|field| field.chars().count() > 2) && filled.next().is_none() {
            return Self::run_together(text, dialect);
        }
        if fields.len() > columns && is_row_number(fields[0], symbols) {
            if separator == '|' { fields[0] = "" } else { _ = fields.remove(0) }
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
        let start = row.cells.iter().take_while(|&&cell| cell == BLANK).count();
        let written = row.cells[start..].iter().take_while(|&&cell| cell != BLANK).count();
        let is_alone = row.cells[start + written..].iter().all(|&cell| cell == BLANK);
        if written == columns && is_alone && row.cells.contains(&symbols.empty()) {
            row.cells = row.cells[start..][..written].to_vec();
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
            row.cells.push(match (characters.next(), characters.next()) {
                (Some(only), None) => only,
                _ if matches!(field, "" | "null" | "None") => BLANK,
                _ => {
                    row.long_cell.get_or_insert_with(|| field.chars().take(20).collect());
                    LONG
                }
            });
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
        let (symbols, columns) = (dialect.symbols, dialect.rules.columns());
        let length = self.cells.len();
        let mut written: Vec<_> =
            self.cells.iter().copied().filter(|&cell| cell != BLANK).collect();
        let known = written.iter().filter(|&&cell| symbols.resembles(cell)).count();
        if known == written.len() {
            return length > 1;
        }
        let empties = written.iter().filter(|&&cell| cell == symbols.empty()).count();
        if (length >= dialect.shortest_row() && known * 2 > written.len())
            || (length == columns && empties >= 2)
        {
            return true;
        }
        // Another alphabet has at most three characters too. Digits with no 0 are a move list.
        let is_moves = written.iter().all(|cell| matches!(cell, '1'..='9' | 'a'..='g'));
        written.sort_unstable();
        written.dedup();
        let is_other_digits = written.iter().any(|cell| matches!(cell, '3'..='9'));
        length == columns
            && written.len() <= 3
            && self.long_cell.is_none()
            && !is_moves
            && !is_other_digits
    }
}

fn is_row_number(label: &str, symbols: Symbols) -> bool {
    let mut characters = label.trim_end_matches(':').chars();
    matches!((characters.next(), characters.next()), (Some(digit @ '0'..='8'), None) if !symbols.contains(digit))
}
