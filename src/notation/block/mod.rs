//! Turns the rows that stand together into a game, or into the reason why they give none.

mod tidy;
mod verdict;

use super::entry::{Entry, Reading};
use super::forms::numbers::MINUS_ONE;
use super::row::Row;
use super::{Dialect, Foreign, Problem, Symbols};
use crate::notation::characters::BLANK;
use crate::rules::{COLUMNS, Game, ROWS, Rules};

pub struct PlacedRow {
    pub row: Row,
    pub line: usize,
    /// A blank line stood above it.
    pub after_gap: bool,
    /// The line, if by itself it would be a move list.
    pub as_moves: Option<String>,
}

impl PlacedRow {
    pub fn new(row: Row, line: usize) -> Self {
        Self { row, line, after_gap: false, as_moves: None }
    }
}

struct Fault {
    /// The index of the row that shows the problem, or 0 if all do.
    row: usize,
    problem: Problem,
}

/// `rows` must not be empty. `in_sheet` says that a spreadsheet's title stood above them.
pub fn judge(mut rows: Vec<PlacedRow>, in_sheet: bool, dialect: Dialect) -> Entry {
    let note = tidy::tidy(&mut rows, in_sheet, dialect.rules);
    match game_of(&mut rows, dialect) {
        Ok(game) => {
            let reading = Reading { notes: Vec::from_iter(note), ..Reading::of_board(game) };
            Entry { line: rows[0].line, reading: Ok(reading) }
        }
        Err(Fault { row, problem }) => Entry { line: rows[row].line, reading: Err(problem) },
    }
}

/// A board that stands on one line.
pub fn judge_line(rows: Vec<Row>, dialect: Dialect) -> Result<Reading, Problem> {
    let rows = rows.into_iter().map(|row| PlacedRow::new(row, 1)).collect();
    judge(rows, false, dialect).reading
}

/// Whether the rows are a picture of the game's board.
pub fn shows(rows: &[PlacedRow], game: &Game, dialect: Dialect) -> bool {
    if rows.len() != game.rules().rows() {
        return false;
    }
    rows.iter().zip(game.board().to_rows()).all(|(placed, squares)| {
        let cells = placed.row.cells.iter().map(|&cell| dialect.symbols.translate(cell));
        cells.eq(squares.into_iter().map(Some))
    })
}

fn game_of(rows: &mut [PlacedRow], dialect: Dialect) -> Result<Game, Fault> {
    translate_numbers(rows, dialect.symbols)?;
    check_cells(rows)?;
    check_shape(rows, dialect)?;
    verdict::check_rules(rows, dialect)
}

fn translate_numbers(rows: &mut [PlacedRow], symbols: Symbols) -> Result<(), Fault> {
    let row_with = |cell| {
        rows.iter().position(|placed| placed.row.is_numeric && placed.row.cells.contains(&cell))
    };
    if row_with('2').is_some()
        && let Some(row) = row_with(MINUS_ONE)
    {
        return Err(Fault { row, problem: Problem::Foreign(Foreign::MixedNumbers) });
    }
    // Digits that `--symbols` names keep that meaning.
    if "012".chars().any(|digit| symbols.contains(digit)) {
        return Ok(());
    }
    let [red, yellow] = symbols.discs();
    for placed in rows.iter_mut().filter(|placed| placed.row.is_numeric) {
        for cell in &mut placed.row.cells {
            *cell = match *cell {
                '0' => symbols.empty(),
                '1' => red,
                _ => yellow,
            };
        }
    }
    Ok(())
}

fn check_cells(rows: &[PlacedRow]) -> Result<(), Fault> {
    for (row, placed) in rows.iter().enumerate() {
        if let Some(text) = &placed.row.long_cell {
            return Err(Fault { row, problem: Problem::LongCell(text.clone()) });
        }
    }
    Ok(())
}

fn check_shape(rows: &[PlacedRow], Dialect { rules, symbols, .. }: Dialect) -> Result<(), Fault> {
    let height = rows.len();
    let width = even_width(rows);
    let is_classic = has_classic_size(rules);
    if is_classic && width == Some(ROWS) && height == COLUMNS {
        return Err(Fault { row: 0, problem: Problem::OnItsSide });
    }
    if height != rules.rows() {
        // Rows of another alphabet may have passed for rules or titles.
        check_characters(rows, symbols)?;
    }
    let problem = match width {
        Some(columns) if columns == rules.columns() && height == rules.rows() => return Ok(()),
        Some(COLUMNS) if is_classic => Problem::RowCount(height),
        Some(columns) if height > 1 || !is_classic => {
            Problem::Size { columns, rows: height, rules }
        }
        _ => return check_row_lengths(rows, rules),
    };
    Err(Fault { row: 0, problem })
}

fn check_characters(rows: &[PlacedRow], symbols: Symbols) -> Result<(), Fault> {
    for (row, placed) in rows.iter().enumerate() {
        for &cell in &placed.row.cells {
            if cell != BLANK && !symbols.resembles(cell) {
                return Err(Fault { row, problem: Problem::UnknownCharacter(cell) });
            }
        }
    }
    Ok(())
}

fn check_row_lengths(rows: &[PlacedRow], rules: Rules) -> Result<(), Fault> {
    for (row, placed) in rows.iter().enumerate() {
        let cells = placed.row.cells.len();
        if cells != rules.columns() {
            return Err(Fault { row, problem: Problem::RowLength { cells, rules } });
        }
    }
    Ok(())
}

/// The length of the rows, if all have the same.
fn even_width(rows: &[PlacedRow]) -> Option<usize> {
    let width = rows[0].row.cells.len();
    rows.iter().all(|placed| placed.row.cells.len() == width).then_some(width)
}

fn has_classic_size(rules: Rules) -> bool {
    rules.columns() == COLUMNS && rules.rows() == ROWS
}
