//! Splits the text of one row into cells.

use std::borrow::Cow;

use super::Symbols;
use crate::rules::COLUMNS;

/// A cell with nothing in it.
pub const BLANK: char = ' ';
/// Stands for a cell of several characters.
const LONG: char = char::REPLACEMENT_CHARACTER;
/// The weaker ones may also pad or indent cells that a stronger one separates.
const SEPARATORS: [char; 4] = ['|', ';', ',', '\t'];
const QUOTES: [char; 3] = ['"', '\'', '`'];
pub const BRACKETS: [char; 6] = ['[', ']', '{', '}', '(', ')'];

pub fn is_punctuation(character: char) -> bool {
    is_padding(character) || BRACKETS.contains(&character) || character == '/'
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
    /// Seven cells with blank ends, or five in a frame: only the other rows can tell.
    Unclear,
}

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub cells: Vec<char>,
    pub long_cell: Option<String>,
    pub frame: Frame,
}

impl Row {
    pub fn split(text: &str, symbols: Symbols) -> Self {
        let separates = |separator: &char| text.matches(*separator).count() >= 4;
        let Some(separator) = SEPARATORS.into_iter().find(separates) else {
            return Self::run_together(text, symbols);
        };
        let mut fields: Vec<_> =
            text.split(separator).map(|field| field.trim_matches(is_padding)).collect();
        // Words to the right of the board are a spreadsheet's column of remarks.
        let is_remark = |field: &str| {
            field.chars().filter(|&c| c.is_alphabetic() && !symbols.resembles(c)).count() > 1
        };
        fields
            .iter_mut()
            .skip(COLUMNS)
            .filter(|field| is_remark(field))
            .for_each(|field| *field = "");

        let mut filled = fields.iter().filter(|field| !field.is_empty());
        if filled.next().is_some_and(|field| field.chars().count() > 2) && filled.next().is_none() {
            return Self::run_together(text, symbols);
        }
        if fields.len() > COLUMNS && is_row_number(fields[0], symbols) {
            if separator == '|' { fields[0] = "" } else { _ = fields.remove(0) }
        }

        let mut row = Self::of_fields(fields);
        if separator == '|'
            && let [BLANK, .., BLANK] = row.cells[..]
        {
            row.frame = Frame::Unclear;
            if row.cells.len() != COLUMNS {
                row.remove_frame();
            }
        }
        // Blank fields around seven written ones are a spreadsheet's margins.
        let start = row.cells.iter().take_while(|&&cell| cell == BLANK).count();
        let written = row.cells[start..].iter().take_while(|&&cell| cell != BLANK).count();
        if written == COLUMNS && row.cells[start + written..].iter().all(|&cell| cell == BLANK) {
            row.cells = row.cells[start..][..written].to_vec();
        }
        row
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

    fn run_together(text: &str, symbols: Symbols) -> Self {
        let mut cells: Vec<_> = text.chars().filter(|&c| !is_padding(c)).collect();
        if cells.len() > COLUMNS
            && let Some((label, rest)) = text.trim_start_matches(is_padding).split_once(is_padding)
            && is_row_number(label, symbols)
        {
            cells = rest.chars().filter(|&c| !is_padding(c)).collect();
        }
        Self { cells, ..Self::default() }
    }

    pub fn remove_frame(&mut self) {
        self.cells = self.cells[1..self.cells.len() - 1].to_vec();
        self.frame = Frame::Bars;
    }

    pub fn is_blank(&self) -> bool {
        self.cells.iter().all(|&cell| cell == BLANK)
    }

    /// Whether the row is seven squares with nothing wrong.
    pub fn is_sound(&self, symbols: Symbols) -> bool {
        self.cells.len() == COLUMNS
            && self.cells.iter().all(|&cell| symbols.translate(cell).is_some())
    }

    /// Whether this is meant as a row, however damaged, rather than as words.
    pub fn is_meant_as_row(&self, symbols: Symbols) -> bool {
        let length = self.cells.len();
        let mut written: Vec<_> =
            self.cells.iter().copied().filter(|&cell| cell != BLANK).collect();
        let known = written.iter().filter(|&&cell| symbols.resembles(cell)).count();
        if known == written.len() {
            return length > 1;
        }
        let empties = written.iter().filter(|&&cell| cell == symbols.empty()).count();
        if (length >= 5 && known * 2 > written.len()) || (length == COLUMNS && empties >= 2) {
            return true;
        }
        // Another alphabet has at most three characters too. Digits with no 0 are a move list.
        let is_moves = written.iter().all(|cell| matches!(cell, '1'..='9' | 'a'..='g'));
        written.sort_unstable();
        written.dedup();
        let is_other_digits = written.iter().any(|cell| matches!(cell, '3'..='9'));
        length == COLUMNS
            && written.len() <= 3
            && self.long_cell.is_none()
            && !is_moves
            && !is_other_digits
    }
}

fn is_row_number(label: &str, symbols: Symbols) -> bool {
    let mut characters = label.trim_end_matches(':').chars();
    matches!((characters.next(), characters.next()), (Some(digit @ '0'..='6'), None) if !symbols.contains(digit))
}
