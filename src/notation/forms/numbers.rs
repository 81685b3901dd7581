//! Boards of numbers: 0 is empty, 1 is Red, and 2 or -1 is Yellow. They may be floats, as numpy
//! prints them, and a line may hold one row, all rows, or all cells in one list.

use crate::notation::Foreign;
use crate::notation::characters::{BRACKETS, words};
use crate::notation::row::{FEWEST_CELLS, Row};
use crate::rules::Rules;

/// Stands for -1, so that a board with both kinds of Yellow can be refused.
pub const MINUS_ONE: char = '−';
/// No game has more moves in three columns, so a longer row of 0, 1 and 2 is no move list.
const MOST_MOVES: usize = 3 * *Rules::ROWS.end();

/// The rows on this line, as the characters `0`, `1`, `2` and [`MINUS_ONE`].
pub fn rows(line: &str) -> Option<Vec<Row>> {
    // Around the brackets stands code, such as `array(` and `, dtype=int8)`.
    let inside = &line[line.find('[').unwrap_or(0)..];
    let inside = &inside[..inside.rfind(']').unwrap_or(inside.len())];
    let mut rows = Vec::new();
    for part in inside.split(|c| c == '/' || BRACKETS.contains(&c)) {
        if words(part).all(is_run_together) {
            rows.extend(words(part).map(|word| word.chars().collect::<Vec<_>>()));
        } else {
            rows.push(words(part).map(cell).collect::<Option<_>>()?);
        }
    }
    if rows.is_empty() || rows.iter().any(|row| row.len() < FEWEST_CELLS) {
        return None;
    }
    Some(rows.into_iter().map(|cells| Row { is_numeric: true, ..Row::of_cells(cells) }).collect())
}

/// Whether the word is a whole row, such as `0012000`.
fn is_run_together(word: &str) -> bool {
    word.len() >= FEWEST_CELLS && word.bytes().all(|byte| matches!(byte, b'0'..=b'2'))
}

fn cell(word: &str) -> Option<char> {
    // "01" and "+1" are no way to write a cell.
    let whole_part = word.trim_start_matches('-').split('.').next()?;
    if whole_part.len() != 1 {
        return None;
    }
    match word.parse::<f32>().ok()? {
        0.0 => Some('0'),
        1.0 => Some('1'),
        2.0 => Some('2'),
        -1.0 => Some(MINUS_ONE),
        _ => None,
    }
}

/// What one row of numbers that is far too long, and does not fold into a board, seems to be.
pub fn flat(rows: &[Row]) -> Option<Foreign> {
    match rows {
        [row] if row.cells.len() > MOST_MOVES => Some(Foreign::FlatCells(row.cells.len())),
        _ => None,
    }
}

/// Whether the line opens a list of numbers that goes on in the next.
pub fn opens_list(line: &str) -> bool {
    line.rsplit_once('[').is_some_and(|(_, rest)| rest.chars().all(is_list_character))
}

/// Whether the line goes on with such a list.
pub fn continues_list(line: &str) -> bool {
    match line.split_once(']') {
        Some((numbers, _)) => numbers.chars().all(is_list_character),
        None => line.chars().all(is_list_character) && line.contains(|c: char| c.is_ascii_digit()),
    }
}

fn is_list_character(character: char) -> bool {
    character.is_ascii_digit() || matches!(character, '-' | '.' | ',' | ' ' | '\t')
}
