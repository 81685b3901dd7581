//! Decides what one line of a text is.

use super::Symbols;
use super::moves::{self, Likeness};
use super::row::{self, BRACKETS, Row};
use crate::rules::{COLUMNS, ROWS};

pub enum Piece {
    Blank,
    /// A rule or a frame's edge, a code fence, or the brackets of an array.
    Frame,
    /// A title or any other words.
    Words,
    /// One cell of an array that is printed one element a line.
    Cell(String),
    Rows(Vec<Row>),
    Moves(Likeness),
}

pub fn classify(line: &str, symbols: Symbols) -> Piece {
    let text = without_remarks(line, symbols);
    if text.trim().is_empty() && text.matches('\t').count() < 6 {
        return if line.trim().is_empty() { Piece::Blank } else { Piece::Frame };
    }
    if let Some(cell) = lone_cell(text) {
        return Piece::Cell(cell.into());
    }
    let rows = rows_in(text, symbols);
    if !rows.is_empty() && rows.iter().all(|row| row.is_sound(symbols) || row.is_blank()) {
        return Piece::Rows(rows);
    }
    match moves::likeness(line) {
        Some(Likeness::Labelled) => Piece::Moves(Likeness::Labelled),
        _ if text.chars().all(|c| is_frame(c) && !symbols.resembles(c)) => Piece::Frame,
        _ if rows.len() == 1 && rows[0].cells.len() > 8 && text.chars().all(is_frame) => {
            Piece::Frame
        }
        _ if !rows.is_empty() => Piece::Rows(rows),
        likeness => likeness.map_or(Piece::Words, Piece::Moves),
    }
}

fn is_frame(character: char) -> bool {
    row::is_punctuation(character)
        || matches!(
            character,
            '-' | '=' | '_' | '+' | '~' | '*' | '#' | ':' | '\\' | '–' | '—' | '‾' | '─'..='╿'
        )
}

/// Without the marks of a quoted message in front, and without a comment behind.
fn without_remarks(line: &str, symbols: Symbols) -> &str {
    let mut text = line;
    while let Some(rest) = text.trim_start().strip_prefix('>').filter(|_| !symbols.contains('>')) {
        text = rest;
    }
    let comment = text.find(" //").or_else(|| text.find(" # ").filter(|_| !symbols.contains('#')));
    // A `#` between cells is a damaged cell, so a comment needs a word.
    let has_word = |&start: &usize| {
        text.as_bytes()[start..].windows(3).any(|word| word.iter().all(u8::is_ascii_alphabetic))
            || text[start..].starts_with(" //")
    };
    &text[..comment.filter(has_word).unwrap_or(text.len())]
}

fn lone_cell(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches(',');
    let quoted =
        ['"', '\''].into_iter().find_map(|quote| text.strip_prefix(quote)?.strip_suffix(quote));
    quoted.filter(|cell| cell.chars().count() <= 1).or(Some(text).filter(|&text| text == "null"))
}

fn rows_in(text: &str, symbols: Symbols) -> Vec<Row> {
    if let Some(row) = bracketed_cells(text) {
        return Vec::from_iter(Some(row).filter(|row| row.is_meant_as_row(symbols)));
    }
    let parts = text.split(|c| c == '/' || BRACKETS.contains(&c));
    let mut rows: Vec<_> = parts.flat_map(|part| split_part(part, symbols)).collect();
    rows.retain(|row| !row.cells.is_empty());
    // Words around the rows are a label or code. Anything between rows is a damaged row.
    let is_board = rows.len() == ROWS && rows.iter().any(|row| row.is_sound(symbols));
    let is_row =
        |row: &Row| row.is_meant_as_row(symbols) || (is_board && row.cells.len() == COLUMNS);
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    rows
}

/// A part is one row, or a list of rows whose cells run together.
fn split_part(part: &str, symbols: Symbols) -> Vec<Row> {
    let labelled = part
        .rsplit_once([':', '='])
        .filter(|(label, _)| label.chars().any(|c| c.is_alphanumeric() && !symbols.resembles(c)));
    let part = labelled.map_or(part, |(_, value)| value);
    let words = || part.split(row::is_padding).filter(|word| !word.is_empty());
    if words().count() > 1 && words().all(|word| word.chars().count() >= 5) {
        words().map(|word| Row::split(word, symbols)).collect()
    } else {
        vec![Row::split(part, symbols)]
    }
}

/// A row such as `[ ][R][Y][ ][ ][ ][ ]`.
fn bracketed_cells(text: &str) -> Option<Row> {
    let inner = text.trim().strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    let cells =
        inner.split([']', ')']).map(|cell| cell.trim_start().trim_start_matches(['[', '(']));
    Some(Row::of_fields(cells)).filter(|row| row.cells.len() >= 5 && row.long_cell.is_none())
}
