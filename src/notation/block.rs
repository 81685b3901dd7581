//! Turns the rows that stand together into a game, or into the reason why they give none.

use super::row::{BLANK, Frame, Row};
use super::{Advice, Dialect, Entry, Problem};
use crate::rules::{COLUMNS, EMPTY, Game, Grid, Invalid, ROWS, Square};

pub struct PlacedRow {
    pub row: Row,
    pub line: usize,
    pub after_gap: bool,
}

/// `rows` must not be empty.
pub fn judge(mut rows: Vec<PlacedRow>, dialect: Dialect) -> Entry {
    tidy(&mut rows);
    match check_shape(&rows, dialect).and_then(|()| check_rules(&rows, dialect)) {
        Ok(game) => Entry { line: rows[0].line, game: Ok(game) },
        Err((row, problem)) => Entry { line: rows[row].line, game: Err(problem) },
    }
}

/// Removes the frames and a spreadsheet's empty margins, where that can be done in only one way.
fn tidy(rows: &mut Vec<PlacedRow>) {
    while rows.len() > ROWS && rows.pop_if(|last| last.row.is_blank()).is_some() {}
    while rows.len() > ROWS && rows[0].row.is_blank() {
        rows.remove(0);
    }
    if rows.iter().any(|placed| placed.row.frame == Frame::Bars) {
        let unclear = rows.iter_mut().filter(|placed| placed.row.frame == Frame::Unclear);
        unclear.for_each(|placed| placed.row.remove_frame());
    }

    let width = rows[0].row.cells.len();
    if width > COLUMNS && rows.iter().all(|placed| placed.row.cells.len() == width) {
        let is_used = |&column: &usize| rows.iter().any(|placed| placed.row.cells[column] != BLANK);
        let first = (0..width).find(is_used).unwrap_or(0);
        let last = (0..width).rfind(is_used).unwrap_or(0);
        let start = (last + 1).saturating_sub(COLUMNS);
        if start == first.min(width - COLUMNS) {
            for placed in rows {
                placed.row.cells = placed.row.cells[start..][..COLUMNS].to_vec();
            }
        }
    }
}

/// A problem, and the index of the row that shows it.
type Fault = (usize, Problem);

fn check_shape(rows: &[PlacedRow], dialect: Dialect) -> Result<(), Fault> {
    let find = |fault: &dyn Fn(&Row) -> Option<Problem>| {
        let found =
            rows.iter().enumerate().find_map(|(index, placed)| Some((index, fault(&placed.row)?)));
        found.map_or(Ok(()), Err)
    };
    find(&|row| row.long_cell.clone().map(Problem::LongCell))?;
    if rows.len() == COLUMNS && rows.iter().all(|placed| placed.row.cells.len() == ROWS) {
        return Err((0, Problem::OnItsSide));
    }
    if rows.len() != ROWS {
        // Rows of another alphabet may have passed for rules or titles.
        let is_unknown = |&&cell: &&char| cell != BLANK && !dialect.symbols.resembles(cell);
        find(&|row| row.cells.iter().find(is_unknown).copied().map(Problem::UnknownCharacter))?;
    }
    find(&|row| (row.cells.len() != COLUMNS).then_some(Problem::RowLength(row.cells.len())))?;
    if rows.len() == ROWS { Ok(()) } else { Err((0, Problem::RowCount(rows.len()))) }
}

fn check_rules(rows: &[PlacedRow], Dialect { first, symbols }: Dialect) -> Result<Game, Fault> {
    let fault = |invalid: Invalid, advice| {
        (invalid.square().map_or(0, Square::row), Problem::Invalid { invalid, advice })
    };
    let mut grid = [[EMPTY; COLUMNS]; ROWS];
    for square in Square::all() {
        let found = rows[square.row()].row.cells[square.column().index()];
        grid[square.row()][square.column().index()] =
            symbols.translate(found).ok_or_else(|| {
                let advice =
                    if symbols.resembles(found) { Advice::LetterCase } else { Advice::Symbols };
                fault(Invalid::BadSquare { square, found }, Some(advice))
            })?;
    }
    Game::from_grid(&grid, first).map_err(|invalid| {
        let advice = match invalid {
            Invalid::Floating { .. } => {
                let flipped: Grid = std::array::from_fn(|row| grid[ROWS - 1 - row]);
                let floats =
                    matches!(Game::from_grid(&flipped, first), Err(Invalid::Floating { .. }));
                (!floats).then_some(Advice::UpsideDown)
            }
            _ => Game::from_grid(&grid, first.other()).ok().map(|game| Advice::First(game.first())),
        };
        fault(invalid, advice)
    })
}

/// Whether the rows are a picture of the game's board.
pub fn shows(rows: &[PlacedRow], game: &Game, dialect: Dialect) -> bool {
    let same = |(placed, squares): (&PlacedRow, [char; COLUMNS])| {
        placed.row.cells.iter().map(|&cell| dialect.symbols.translate(cell)).eq(squares.map(Some))
    };
    rows.len() == ROWS && rows.iter().zip(game.board().to_grid()).all(same)
}
