//! The UCI data set: `x`, `o` and `b`, column by column from the bottom, and then perhaps a label.

use crate::notation::characters::words;
use crate::notation::entry::Found;
use crate::notation::leftover::account_for;
use crate::notation::row::Row;
use crate::notation::{Dialect, Symbols, block};

pub fn read(line: &str, dialect: Dialect) -> Option<Found> {
    let cells: Vec<_> = words(line).map_while(cell).collect();
    if cells.len() != dialect.rules.squares().len() || words(line).count() > cells.len() + 1 {
        return None;
    }
    if let Err(problem) = account_for("", words(line).nth(cells.len()).unwrap_or(""), dialect) {
        return Some(Err(problem));
    }
    let mut rows = Vec::new();
    for height in (0..dialect.rules.rows()).rev() {
        let columns = cells.chunks(dialect.rules.rows());
        rows.push(Row::of_cells(columns.map(|column| column[height]).collect()));
    }
    Some(block::judge_line(rows, dialect.symbols(Symbols::default())))
}

fn cell(word: &str) -> Option<char> {
    match word {
        "x" => Some('R'),
        "o" => Some('Y'),
        "b" => Some('.'),
        _ => None,
    }
}
