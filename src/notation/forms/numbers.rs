//! Boards of numbers: 0 is empty, 1 is Red, and 2 or -1 is Yellow. They may be floats, as numpy
//! prints them, and a line may hold one row, all rows, or all cells in one list.

use super::words;
use crate::notation::row::{BRACKETS, Row};
use crate::notation::{Dialect, Foreign};

/// Stands for -1, so that a board with both kinds of Yellow can be refused.
pub const MINUS_ONE: char = '−';

/// The rows on this line, as the characters `0`, `1`, `2` and [`MINUS_ONE`].
pub fn rows(line: &str, dialect: Dialect) -> Option<Vec<Row>> {
    // Around the brackets stands code, such as `array(` and `, dtype=int8)`.
    let inside = &line[line.find('[').unwrap_or(0)..];
    let inside = &inside[..inside.rfind(']').unwrap_or(inside.len())];
    let mut rows = Vec::new();
    for part in inside.split(|c| c == '/' || BRACKETS.contains(&c)) {
        let is_run_together =
            |word: &str| word.len() >= 4 && word.bytes().all(|b| matches!(b, b'0'..=b'2'));
        if words(part).all(is_run_together) {
            rows.extend(words(part).map(|word| word.chars().collect::<Vec<_>>()));
        } else {
            rows.push(words(part).map(cell).collect::<Option<_>>()?);
        }
    }
    if let [all] = &rows[..]
        && all.len() == dialect.rules.squares().len()
    {
        rows = all.chunks(dialect.rules.columns()).map(<[char]>::to_vec).collect();
    }
    let is_even = rows.iter().all(|row| row.len() >= 4) && !rows.is_empty();
    let row = |cells| Row { is_numeric: true, ..Row::of_cells(cells) };
    is_even.then(|| rows.into_iter().map(row).collect())
}

fn cell(word: &str) -> Option<char> {
    // "01" and "+1" are no way to write a cell.
    let whole = word.trim_start_matches('-').split('.').next()?;
    match word.parse::<f32>().ok().filter(|_| whole.len() == 1)? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        2.0 => Some('2'),
        -1.0 => Some(MINUS_ONE),
        _ => None,
    }
}

/// What one row of numbers that is far too long seems to be.
pub fn flat(rows: &[Row]) -> Option<Foreign> {
    // No game has so many moves in three columns.
    let [row] = rows else { return None };
    (row.cells.len() > 24).then_some(Foreign::FlatCells(row.cells.len()))
}

/// Whether the line opens a list of numbers that goes on in the next.
pub fn opens_list(line: &str) -> bool {
    line.rsplit_once('[').is_some_and(|(_, rest)| rest.chars().all(is_list_character))
}

/// Whether the line goes on with such a list.
pub fn continues_list(line: &str) -> bool {
    let (numbers, is_closed) =
        line.split_once(']').map_or((line, false), |(start, _)| (start, true));
    numbers.chars().all(is_list_character)
        && (is_closed || numbers.contains(|c: char| c.is_ascii_digit()))
}

fn is_list_character(character: char) -> bool {
    character.is_ascii_digit() || matches!(character, '-' | '.' | ',' | ' ' | '\t')
}
