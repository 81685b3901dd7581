//! The UCI data set: `x`, `o` and `b`, column by column from the bottom, and then perhaps a label.

use super::{Found, words};
use crate::notation::row::Row;
use crate::notation::{Dialect, Symbols, block};

pub fn read(line: &str, dialect: Dialect) -> Option<Found> {
    let (columns, rows) = (dialect.rules.columns(), dialect.rules.rows());
    let cell = |word: &str| match word {
        "x" => Some('R'),
        "o" => Some('Y'),
        "b" => Some('.'),
        _ => None,
    };
    let cells: Vec<_> = words(line).map_while(cell).collect();
    if cells.len() != columns * rows || words(line).count() > cells.len() + 1 {
        return None;
    }
    let row = |height| Row::of_cells(cells.iter().skip(height).step_by(rows).copied().collect());
    Some(block::judge_line((0..rows).rev().map(row).collect(), dialect.symbols(Symbols::default())))
}
