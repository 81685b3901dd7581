//! Decides what one line of a text is.

use std::borrow::Cow;

use super::characters::{BRACKETS, is_padding, is_punctuation};
use super::entry::Found;
use super::forms::numbered::Numbered;
use super::forms::{fen, json, list, numbers, squares, uci};
use super::leftover::account_for;
use super::row::{self, FEWEST_CELLS, Frame, Row};
use super::{Dialect, Foreign, Problem, Symbols, block, moves};
use crate::notation::MovesError;
use crate::rules::Rules;

const ONE_TO_TEN: &str = "12345678910";
/// The headings of the widest board, in each way of counting.
const HEADINGS: [&str; 4] = ["1234567890", ONE_TO_TEN, "0123456789", "abcdefghij"];
/// So many letters in a row are a word, not cells.
const SHORTEST_WORD: usize = 3;

/// What a line is, as far as it can tell without its neighbours.
pub enum LineKind {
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

pub fn classify(line: &str, dialect: Dialect) -> LineKind {
    if let Some(kind) = plainest(line, dialect) {
        return kind;
    }
    if let Some(found) = json::read(line, dialect, board).or_else(|| fen::read(line, dialect)) {
        return LineKind::Whole(found);
    }
    let text = without_remarks(line, dialect.symbols);
    // Enough tabs are a spreadsheet's row of empty cells.
    if text.trim().is_empty() && text.matches('\t').count() + 1 < dialect.rules.columns() {
        return if line.trim().is_empty() { LineKind::Blank } else { LineKind::Frame };
    }
    if let Some(cell) = lone_cell(text) {
        return LineKind::Cell(cell.into());
    }
    let text = &*unfolded(text);
    let (rows, dropped) = rows_in(text, dialect);
    let before =
        text.find(|c| BRACKETS.contains(&c) || c == ':' || c == '=').map_or("", |at| &text[..at]);
    let unless_in_doubt = |kind, after: &str| match account_for(before, after, dialect) {
        Ok(()) => kind,
        Err(problem) => LineKind::Whole(Err(problem)),
    };
    if !rows.is_empty() && rows.iter().all(|row| row.is_sound(dialect) || row.is_blank()) {
        return unless_in_doubt(LineKind::Rows(rows), &dropped);
    }
    if let Some(found) = whole_game(line, dialect) {
        return LineKind::Whole(found);
    }
    if is_rule(text, &rows, dialect) {
        return LineKind::Frame;
    }
    if let Some(rows) = numbers::rows(text) {
        let after = text.rsplit_once(']').map_or("", |(_, after)| after);
        return unless_in_doubt(LineKind::Numbers(rows), after);
    }
    if let Some(moves) = Numbered::read(text) {
        return LineKind::Numbered(moves);
    }
    match list::read_bare(text, dialect) {
        // Scores such as `4 -1 -1 0` have the look of a damaged row, so a legal list comes first.
        Some(found @ (Ok(_) | Err(Problem::Leftover { .. }))) => LineKind::List(found),
        _ if !rows.is_empty() => LineKind::Rows(rows),
        Some(Err(problem)) => LineKind::List(Err(problem)),
        None => LineKind::Words,
    }
}

/// A text that is known to be a whole board, in any form that fits on a line.
pub fn board(text: &str, dialect: Dialect) -> Option<Found> {
    let mut rows = match classify(text, dialect) {
        LineKind::Rows(rows) | LineKind::Numbers(rows) => rows,
        LineKind::Whole(found) => return Some(found),
        _ => return None,
    };
    row::fold(&mut rows, dialect.rules);
    if let Some(form) = numbers::flat(&rows) {
        return Some(Err(Problem::Foreign(form)));
    }
    Some(block::judge_line(rows, dialect))
}

/// Whether a byte that was not UTF-8 stands outside the line's words and its comment.
pub fn has_stray_byte(line: &str, symbols: Symbols) -> bool {
    let is_letter = |c: char| c.is_alphabetic() && !symbols.resembles(c);
    let is_spoilt =
        |token: &str| token.contains(char::REPLACEMENT_CHARACTER) && !token.contains(is_letter);
    !line.is_ascii() && without_remarks(line, symbols).split(is_padding).any(is_spoilt)
}

/// The cells of a row of our own pictures: its number, and then a short token for each column.
pub fn picture_row(line: &str, columns: usize) -> Option<(usize, Vec<&str>)> {
    let mut tokens = line.split_whitespace();
    let number =
        tokens.next()?.parse().ok().filter(|number| (1..=*Rules::ROWS.end()).contains(number))?;
    let cells: Vec<_> = tokens.collect();
    let is_cell = |cell: &&str| cell.len() <= 3 && cell.parse::<i32>().is_err();
    (cells.len() == columns && cells.iter().all(is_cell)).then_some((number, cells))
}

/// How many columns the line numbers or letters, if it may be a board's headings.
pub fn headings(line: &str, rules: Rules) -> Option<usize> {
    let text: String = moves::characters(line).map(|c| c.to_ascii_lowercase()).collect();
    if !HEADINGS.iter().any(|all| all.starts_with(&text)) {
        return None;
    }
    let count = if text == ONE_TO_TEN { 10 } else { text.len() };
    let is_spaced = line.trim().len() > text.len();
    let is_wide_enough = count == rules.columns() || (is_spaced && count >= FEWEST_CELLS);
    is_wide_enough.then_some(count)
}

/// A short cut for the lines of which large files consist: a bare row, or bare moves.
fn plainest(line: &str, dialect: Dialect) -> Option<LineKind> {
    let columns = dialect.rules.columns();
    if dialect.symbols != Symbols::default() || line.len() < columns {
        return None;
    }
    if line.len() == columns && line.bytes().all(|byte| b"RY.".contains(&byte)) {
        return Some(LineKind::Rows(vec![Row::of_cells(line.chars().collect())]));
    }
    // Ones and twos alone may be a row of numbers.
    if line.bytes().all(|byte| matches!(byte, b'1'..=b'9'))
        && line.bytes().any(|byte| byte > b'2')
        && let Some(Ok(reading)) = list::read_bare(line, dialect)
    {
        return Some(LineKind::List(Ok(reading)));
    }
    None
}

/// Whether the line only draws. If it holds a symbol, such as `-`, it must be too long for a row.
fn is_rule(text: &str, rows: &[Row], dialect: Dialect) -> bool {
    if !text.chars().all(is_frame) {
        return false;
    }
    let has_symbol = text.chars().any(|c| dialect.symbols.resembles(c));
    let is_too_long = matches!(rows, [row] if row.cells.len() > dialect.rules.columns() + 1);
    !has_symbol || is_too_long
}

fn is_frame(character: char) -> bool {
    is_punctuation(character)
        || matches!(
            character,
            '-' | '=' | '_' | '+' | '~' | '*' | '#' | ':' | '\\' | '–' | '—' | '‾' | '─'..='╿'
        )
}

/// Without the marks of a quoted message in front, and without a comment behind.
fn without_remarks(line: &str, symbols: Symbols) -> &str {
    let mut text = line;
    if !symbols.contains('>') {
        while let Some(rest) = text.trim_start().strip_prefix('>') {
            text = rest;
        }
    }
    if let Some(start) = text.find(" //") {
        return &text[..start];
    }
    // A `#` between cells is a damaged cell, so a comment needs a word.
    if !symbols.contains('#')
        && let Some(start) = text.find(" # ")
        && has_word(&text[start..])
    {
        return &text[..start];
    }
    text
}

/// A board in a string literal has its line breaks written out.
fn unfolded(text: &str) -> Cow<'_, str> {
    if text.contains("\\n") { text.replace("\\n", "/").into() } else { text.into() }
}

fn has_word(text: &str) -> bool {
    text.as_bytes().windows(SHORTEST_WORD).any(|word| word.iter().all(u8::is_ascii_alphabetic))
}

fn lone_cell(text: &str) -> Option<&str> {
    let text = text.trim().trim_end_matches(',');
    if text == "null" {
        return Some(text);
    }
    for quote in ['"', '\''] {
        if let Some(rest) = text.strip_prefix(quote)
            && let Some(cell) = rest.strip_suffix(quote)
            && cell.chars().count() <= 1
        {
            return Some(cell);
        }
    }
    None
}

/// With what stands behind the last of them.
fn rows_in(text: &str, dialect: Dialect) -> (Vec<Row>, String) {
    let rules = dialect.rules;
    if let Some(row) = bracketed_cells(text, dialect) {
        let rows = if row.is_meant_as_row(dialect) { vec![row] } else { Vec::new() };
        return (rows, String::new());
    }
    let parts = text.split(|c| c == '/' || BRACKETS.contains(&c));
    let mut rows = Vec::new();
    for part in parts {
        rows.extend(
            split_part(part, dialect).into_iter().map(|row| Row { text: part.into(), ..row }),
        );
    }
    rows.retain(|row| !row.cells.is_empty());
    // An array has commas as a sheet does, but no margins.
    if text.trim_start().starts_with(BRACKETS) {
        for row in &mut rows {
            if row.frame == Frame::Sheet {
                row.frame = Frame::None;
            }
        }
    }
    // Words around the rows are a label or code. Anything between rows is a damaged row.
    let is_board = rows.len() == rules.rows() && rows.iter().any(|row| row.is_sound(dialect));
    let is_row = |row: &Row| {
        row.is_meant_as_row(dialect) || (is_board && row.cells.len() == rules.columns())
    };
    let Some(last) = rows.iter().rposition(is_row) else { return Default::default() };
    let first = rows.iter().position(is_row).unwrap_or(last);
    let behind = rows.split_off(last + 1).into_iter().map(|row| row.text).collect::<Vec<_>>();
    rows.drain(..first);
    (rows, behind.join(" "))
}

/// A part is one row, or a list of rows whose cells run together.
fn split_part(part: &str, dialect: Dialect) -> Vec<Row> {
    let part = without_label(part, dialect.symbols);
    let words = || part.split(is_padding).filter(|word| !word.is_empty());
    if words().count() > 1 && words().all(|word| word.chars().count() >= dialect.shortest_row()) {
        words().map(|word| Row::split(word, dialect)).collect()
    } else {
        vec![Row::split(part, dialect)]
    }
}

/// What follows `Board:` or `board =`.
fn without_label(part: &str, symbols: Symbols) -> &str {
    if let Some((label, value)) = part.rsplit_once([':', '='])
        && label.chars().any(|c| c.is_alphanumeric() && !symbols.resembles(c))
    {
        return value;
    }
    part
}

/// A row such as `[ ][R][Y][ ][ ][ ][ ]`.
fn bracketed_cells(text: &str, dialect: Dialect) -> Option<Row> {
    let inner = text.trim().strip_prefix(['[', '('])?.strip_suffix([']', ')'])?;
    let cells =
        inner.split([']', ')']).map(|cell| cell.trim_start().trim_start_matches(['[', '(']));
    let row = Row::of_fields(cells);
    if row.cells.len() < dialect.shortest_row() || row.long_cell.is_some() {
        return None;
    }
    Some(row)
}

/// Whether a line that would pass for a title is a note on the rules, or such a field of JSON.
pub fn sets_other_rules(line: &str, dialect: Dialect) -> bool {
    let line = line.trim().trim_end_matches([',', '.']);
    // Rules that no game can have are other rules too.
    if let Ok(object) = serde_json::from_str(&format!("{{{line}}}")) {
        return match json::dialect_of(&object, dialect) {
            Ok(noted) => noted != dialect,
            Err(problem) => matches!(problem, Problem::Moves(MovesError::Rules(_))),
        };
    }
    match moves::apply_note(line.trim_matches(['(', ')']), dialect) {
        Ok(Some(noted)) => noted != dialect,
        Ok(None) => false,
        Err(_) => true,
    }
}

/// The forms that are a whole game on one line, and cannot be part of anything else.
fn whole_game(line: &str, dialect: Dialect) -> Option<Found> {
    list::read_labelled(line, dialect)
        .or_else(|| uci::read(line, dialect))
        .or_else(|| squares::read_line(line, dialect))
}
