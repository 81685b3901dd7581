//! Decides what one line of a text is.

use super::forms::numbered::Numbered;
use super::forms::{self, Found, list, numbers};
use super::row::{self, BRACKETS, Frame, Row};
use super::{Dialect, Foreign, Symbols, moves};
use crate::rules::variant::Rules;

pub enum Piece {
    Blank,
    /// A rule or a frame's edge, a code fence, or the brackets of an array.
    Frame,
    /// A title or any other words.
    Words,
    /// One cell of an array that is printed one element a line.
    Cell(String),
    Rows(Vec<Row>),
    /// Rows of numbers. One alone may be a move list instead.
    Numbers(Vec<Row>),
    Numbered(Numbered),
    /// A game that says what it is.
    Whole(Found),
    /// A move list with no label.
    List(Found),
    Foreign(Foreign),
}

pub fn classify(line: &str, dialect: Dialect) -> Piece {
    if let Some(piece) = plainest(line, dialect) {
        return piece;
    }
    let symbols = dialect.symbols;
    let text = without_remarks(line, symbols);
    if text.trim().is_empty() && text.matches('\t').count() + 1 < dialect.rules.columns() {
        return if line.trim().is_empty() { Piece::Blank } else { Piece::Frame };
    }
    if let Some(cell) = lone_cell(text) {
        return Piece::Cell(cell.into());
    }
    // A board in a string literal has its line breaks written out.
    let unfolded = text.contains("\\n").then(|| text.replace("\\n", "/"));
    let text = unfolded.as_deref().unwrap_or(text);
    let rows = rows_in(text, dialect);
    if !rows.is_empty() && rows.iter().all(|row| row.is_sound(dialect) || row.is_blank()) {
        return Piece::Rows(rows);
    }
    let is_rule = text.chars().all(|c| is_frame(c) && !symbols.resembles(c))
        || (rows.len() == 1
            && rows[0].cells.len() > dialect.rules.columns() + 1
            && text.chars().all(is_frame));
    let list = || list::read_bare(text, dialect).map(Piece::List);
    (forms::whole(line, dialect).map(Piece::Whole))
        .or_else(|| is_rule.then_some(Piece::Frame))
        .or_else(|| numbers::rows(text, dialect).map(Piece::Numbers))
        .or_else(|| Numbered::read(text).map(Piece::Numbered))
        // Scores such as `4 -1 -1 0` have the look of a damaged row.
        .or_else(|| list().filter(|list| matches!(list, Piece::List(Ok(_)))))
        .or_else(|| (!rows.is_empty()).then_some(Piece::Rows(rows)))
        .or_else(list)
        .unwrap_or(Piece::Words)
}

/// How many columns the line numbers or letters, if it may be a board's headings.
pub fn headings(line: &str, rules: Rules) -> Option<usize> {
    let text: String = moves::characters(line).map(|c| c.to_ascii_lowercase()).collect();
    let count = if text == "12345678910" { 10 } else { text.len() };
    let counts = ["1234567890", "12345678910", "0123456789", "abcdefghij"];
    let is_spaced = line.trim().len() > text.len();
    let is_wide_enough = count == rules.columns() || (is_spaced && count >= 4);
    (is_wide_enough && counts.iter().any(|all| all.starts_with(&text))).then_some(count)
}

/// A short cut for the lines of which large files consist: a bare row, or bare moves.
fn plainest(line: &str, dialect: Dialect) -> Option<Piece> {
    let all = |is_allowed: fn(&u8) -> bool| line.as_bytes().iter().all(is_allowed);
    if dialect.symbols != Symbols::default() || line.len() < dialect.rules.columns() {
        None
    } else if line.len() == dialect.rules.columns() && all(|byte| b"RY.".contains(byte)) {
        Some(Piece::Rows(vec![Row::of_cells(line.chars().collect())]))
    } else if all(|byte| matches!(byte, b'1'..=b'9')) && !all(|byte| *byte < b'3') {
        list::read_bare(line, dialect).filter(Result::is_ok).map(Piece::List)
    } else {
        None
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

fn rows_in(text: &str, dialect: Dialect) -> Vec<Row> {
    let rules = dialect.rules;
    if let Some(row) = bracketed_cells(text, dialect) {
        return Vec::from_iter(Some(row).filter(|row| row.is_meant_as_row(dialect)));
    }
    let parts = text.split(|c| c == '/' || BRACKETS.contains(&c));
    let mut rows: Vec<_> = parts.flat_map(|part| split_part(part, dialect)).collect();
    rows.retain(|row| !row.cells.is_empty());
    if text.trim_start().starts_with(BRACKETS) {
        rows.iter_mut()
            .filter(|row| row.frame == Frame::Sheet)
            .for_each(|row| row.frame = Frame::None);
    }
    // Words around the rows are a label or code. Anything between rows is a damaged row.
    let is_board = rows.len() == rules.rows() && rows.iter().any(|row| row.is_sound(dialect));
    let is_row = |row: &Row| {
        row.is_meant_as_row(dialect) || (is_board && row.cells.len() == rules.columns())
    };
    rows.truncate(rows.iter().rposition(is_row).map_or(0, |last| last + 1));
    rows.drain(..rows.iter().position(is_row).unwrap_or(0));
    rows
}

/// A part is one row, or a list of rows whose cells run together.
fn split_part(part: &str, dialect: Dialect) -> Vec<Row> {
    let symbols = dialect.symbols;
    let labelled = part
        .rsplit_once([':', '='])
        .filter(|(label, _)| label.chars().any(|c| c.is_alphanumeric() && !symbols.resembles(c)));
    let part = labelled.map_or(part, |(_, value)| value);
    let words = || part.split(row::is_padding).filter(|word| !word.is_empty());
    if words().count() > 1 && words().all(|word| word.chars().count() >= dialect.shortest_row()) {
        words().map(|word| Row::split(word, dialect)).collect()
    } else {
        vec![Row::split(part, dialect)]
    }
}

/// A row such as `[ ][R][Y][ ][ ][ ][ ]`.
fn bracketed_cells(text: &str, dialect: Dialect) -> Option<Row> {
    let inner = text.trim().strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    let cells =
        inner.split([']', ')']).map(|cell| cell.trim_start().trim_start_matches(['[', '(']));
    Some(Row::of_fields(cells))
        .filter(|row| row.cells.len() >= dialect.shortest_row() && row.long_cell.is_none())
}
