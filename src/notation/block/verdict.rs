//! Puts rows of the right size to the rules, and finds advice for a board that they refuse.

use std::cmp::Reverse;

use super::{Fault, PlacedRow};
use crate::notation::characters::BLANK;
use crate::notation::{Advice, Dialect, Problem, Symbols};
use crate::rules::{EMPTY, Game, Invalid};

/// Stands for a cell that `--symbols` does not name, so that a stray `R` does not pass for a disc.
const UNNAMED: char = '?';
/// Suggested for a colour of which the board has no disc.
const SPARE_DISCS: [char; 2] = ['O', 'X'];

pub fn check_rules(rows: &[PlacedRow], dialect: Dialect) -> Result<Game, Fault> {
    let grid = grid_of(rows, |cell| dialect.symbols.translate(cell).unwrap_or(UNNAMED));
    let mut invalid = match Game::from_rows(dialect.rules, &grid, dialect.first) {
        Ok(game) => return Ok(game),
        Err(invalid) => invalid,
    };
    // The message quotes the cell as it was written.
    if let Invalid::BadSquare { row, column, found } = &mut invalid {
        *found = rows[*row].row.cells[*column];
    }
    let advice = advice(invalid, rows, grid, dialect);
    let row = invalid.place().map_or(0, |(row, _)| row);
    Err(Fault { row, problem: Problem::Invalid { invalid, advice } })
}

fn grid_of(rows: &[PlacedRow], square_for: impl Fn(char) -> char) -> Vec<Vec<char>> {
    rows.iter().map(|placed| placed.row.cells.iter().copied().map(&square_for).collect()).collect()
}

/// `grid` is `rows` as the rules saw them.
fn advice(
    invalid: Invalid,
    rows: &[PlacedRow],
    mut grid: Vec<Vec<char>>,
    dialect: Dialect,
) -> Option<Advice> {
    match invalid {
        Invalid::BadSquare { found, .. }
            if dialect.symbols == Symbols::default() && dialect.symbols.resembles(found) =>
        {
            Some(Advice::LetterCase)
        }
        Invalid::BadSquare { .. } => Some(alphabet(rows).map_or(Advice::Symbols, Advice::Alphabet)),
        Invalid::Floating { .. } => {
            let is_stack = |column: &[char]| {
                column.is_sorted_by_key(|&it| it == EMPTY)
                    || column.is_sorted_by_key(|&it| it != EMPTY)
            };
            let is_by_columns =
                rows[0].line == rows[1].line && grid.concat().chunks(grid.len()).all(is_stack);
            grid.reverse();
            if !floats(&grid, EMPTY) {
                Some(Advice::UpsideDown)
            } else {
                is_by_columns.then_some(Advice::ByColumns)
            }
        }
        Invalid::Counts { .. } | Invalid::NoMoveOrder | Invalid::PlayedAfterWin { .. } => {
            let other = dialect.first.other();
            let is_valid = Game::from_rows(dialect.rules, &grid, other).is_ok();
            is_valid.then_some(Advice::First(other))
        }
        Invalid::PopOut | Invalid::Size | Invalid::Undecided => None,
    }
}

/// Whether any other character stands above an `empty`.
fn floats(grid: &[Vec<char>], empty: char) -> bool {
    for pair in grid.windows(2) {
        for (&above, &below) in pair[0].iter().zip(&pair[1]) {
            if above != empty && below == empty {
                return true;
            }
        }
    }
    false
}

/// The board's own characters, if there are at most three and one of them behaves as empty. The
/// disc that there is more of comes first.
fn alphabet(rows: &[PlacedRow]) -> Option<Symbols> {
    let grid = grid_of(rows, |cell| if cell == BLANK { EMPTY } else { cell });
    let mut symbols = commonest_first(&grid.concat());
    let empty = match symbols.iter().position(|&cell| !floats(&grid, cell)) {
        Some(index) => symbols.remove(index),
        None => EMPTY,
    };
    for spare in SPARE_DISCS {
        if symbols.len() < 2 && spare != empty && !symbols.contains(&spare) {
            symbols.push(spare);
        }
    }
    symbols.push(empty);
    String::from_iter(symbols).parse().ok()
}

/// Each character once. An X wins a tie, since by custom it moves first.
fn commonest_first(cells: &[char]) -> Vec<char> {
    let mut distinct = cells.to_vec();
    distinct.sort_unstable();
    distinct.dedup();
    distinct.sort_by_key(|&character| {
        let count = cells.iter().filter(|&&cell| cell == character).count();
        Reverse((count, character.eq_ignore_ascii_case(&'x')))
    });
    distinct
}
