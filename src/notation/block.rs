//! Turns the rows that stand together into a game, or into the reason why they give none.

use super::entry::{Entry, Note, Reading};
use super::forms::numbers::MINUS_ONE;
use super::row::{BLANK, Frame, Row};
use super::{Advice, Dialect, Foreign, Problem, Symbols};
use crate::rules::variant::{self, Game, Rules};
use crate::rules::{self, COLUMNS, EMPTY, Grid, ROWS};

pub struct PlacedRow {
    pub row: Row,
    pub line: usize,
    pub after_gap: bool,
    /// The line, if by itself it would be a move list.
    pub as_moves: Option<String>,
}

impl PlacedRow {
    pub fn new(row: Row, line: usize) -> Self {
        Self { row, line, after_gap: false, as_moves: None }
    }
}

/// `rows` must not be empty. `in_sheet` says that a spreadsheet's title stood above them.
pub fn judge(mut rows: Vec<PlacedRow>, in_sheet: bool, dialect: Dialect) -> Entry {
    let note = tidy(&mut rows, in_sheet, dialect.rules);
    let game = translate_numbers(&mut rows, dialect.symbols)
        .and_then(|()| check_shape(&rows, dialect))
        .and_then(|()| check_rules(&rows, dialect));
    match game.map(Reading::of_board) {
        Ok(reading) => {
            let reading = Reading { notes: Vec::from_iter(note), ..reading };
            Entry { line: rows[0].line, reading: Ok(reading) }
        }
        Err((row, problem)) => Entry { line: rows[row].line, reading: Err(problem) },
    }
}

/// A board that stands on one line.
pub fn judge_line(rows: Vec<Row>, dialect: Dialect) -> Result<Reading, Problem> {
    judge(rows.into_iter().map(|row| PlacedRow::new(row, 1)).collect(), false, dialect).reading
}

/// Removes the frames, and a spreadsheet's empty margins where that can be done in only one way.
/// Blank cells in a frame or an array are squares, however many there are.
fn tidy(rows: &mut Vec<PlacedRow>, mut in_sheet: bool, rules: Rules) -> Option<Note> {
    if rows.iter().any(|placed| placed.row.frame == Frame::Bars) {
        let unclear = rows.iter_mut().filter(|placed| placed.row.frame == Frame::Unclear);
        unclear.for_each(|placed| placed.row.remove_frame());
    }
    // Once one row shows that empty squares are written out, a full row's blanks are margins too.
    let is_dotted = |placed: &PlacedRow| {
        placed.row.cells.len() == rules.columns() && !placed.row.cells.contains(&BLANK)
    };
    if rows.iter().any(is_dotted) {
        for Row { cells, .. } in rows.iter_mut().map(|placed| &mut placed.row) {
            let written = cells.split(|&cell| cell == BLANK).find(|run| !run.is_empty());
            let is_alone =
                |run: &&[char]| cells.iter().filter(|&&cell| cell != BLANK).count() == run.len();
            if let Some(run) = written.filter(|run| run.len() == rules.columns()).filter(is_alone) {
                *cells = run.to_vec();
            }
        }
    }
    // Discs cannot stand above an empty row, so that one is no part of the board.
    let has_discs = rows.iter().any(|placed| !placed.row.is_blank());
    while has_discs
        && rows.len() > rules.rows()
        && rows.pop_if(|last| last.row.is_blank()).is_some()
    {
        in_sheet = true;
    }
    if !rows.iter().all(|placed| placed.row.frame == Frame::Sheet) {
        return None;
    }
    in_sheet |= rows.iter().any(|placed| placed.row.has_remark);
    while in_sheet && rows.len() > rules.rows() && rows[0].row.is_blank() {
        rows.remove(0);
    }

    let (width, columns) = (rows[0].row.cells.len(), rules.columns());
    let is_even = rows.iter().all(|placed| placed.row.cells.len() == width);
    if width <= columns || !is_even || rows.len() != rules.rows() {
        return None;
    }
    let is_used = |&column: &usize| rows.iter().any(|placed| placed.row.cells[column] != BLANK);
    let first = (0..width).find(is_used).unwrap_or(0);
    let last = (0..width).rfind(is_used).unwrap_or(0);
    let start = (last + 1).saturating_sub(columns);
    // With nothing else that speaks of a sheet, it takes discs from edge to edge between two margins.
    let is_framed = last + 1 == first + columns && first > 0 && last + 1 < width;
    if start != first.min(width - columns) || !(in_sheet || is_framed) {
        return None;
    }
    for placed in rows {
        placed.row.cells = placed.row.cells[start..][..columns].to_vec();
    }
    (!in_sheet).then_some(Note::Margins(width))
}

/// A problem, and the index of the row that shows it.
type Fault = (usize, Problem);

/// Digits that `--symbols` names keep that meaning.
fn translate_numbers(rows: &mut [PlacedRow], symbols: Symbols) -> Result<(), Fault> {
    let holds = |cell| {
        rows.iter().position(|placed| placed.row.is_numeric && placed.row.cells.contains(&cell))
    };
    if let Some((_, row)) = holds('2').zip(holds(MINUS_ONE)) {
        return Err((row, Problem::Foreign(Foreign::MixedNumbers)));
    }
    let ([red, yellow], is_named) = (symbols.discs(), "012".chars().any(|c| symbols.contains(c)));
    let numeric = rows.iter_mut().filter(|placed| placed.row.is_numeric && !is_named);
    for cell in numeric.flat_map(|placed| &mut placed.row.cells) {
        *cell = match *cell {
            '0' => symbols.empty(),
            '1' => red,
            _ => yellow,
        };
    }
    Ok(())
}

fn check_shape(rows: &[PlacedRow], Dialect { rules, symbols, .. }: Dialect) -> Result<(), Fault> {
    let find = |fault: &dyn Fn(&Row) -> Option<Problem>| {
        let found =
            rows.iter().enumerate().find_map(|(index, placed)| Some((index, fault(&placed.row)?)));
        found.map_or(Ok(()), Err)
    };
    find(&|row| row.long_cell.clone().map(Problem::LongCell))?;
    let (columns, count) = (rows[0].row.cells.len(), rows.len());
    let is_even = rows.iter().all(|placed| placed.row.cells.len() == columns);
    let is_classic = (rules.columns(), rules.rows()) == (COLUMNS, ROWS);
    if is_classic && is_even && (columns, count) == (ROWS, COLUMNS) {
        return Err((0, Problem::OnItsSide));
    }
    if count != rules.rows() {
        // Rows of another alphabet may have passed for rules or titles.
        let is_unknown = |&&cell: &&char| cell != BLANK && !symbols.resembles(cell);
        find(&|row| row.cells.iter().find(is_unknown).copied().map(Problem::UnknownCharacter))?;
    }
    match (is_classic, is_even) {
        (_, true) if (columns, count) == (rules.columns(), rules.rows()) => Ok(()),
        (true, true) if columns == COLUMNS => Err((0, Problem::RowCount(count))),
        (_, true) if count > 1 || !is_classic => {
            Err((0, Problem::Size { columns, rows: count, rules }))
        }
        _ => find(&|row| {
            Some(row.cells.len()).filter(|&cells| cells != rules.columns()).map(|cells| {
                match is_classic {
                    true => Problem::RowLength(cells),
                    false => Problem::UnevenRow { cells, rules },
                }
            })
        }),
    }
}

fn check_rules(rows: &[PlacedRow], dialect: Dialect) -> Result<Game, Fault> {
    let Dialect { first, symbols, rules, .. } = dialect;
    // A letter that `--symbols` does not name must not pass for a disc.
    let translated = |&cell: &char| symbols.translate(cell).unwrap_or('?');
    let mut grid: Vec<Vec<_>> =
        rows.iter().map(|placed| placed.row.cells.iter().map(translated).collect()).collect();
    let mut invalid = match judge_grid(rules, &grid, first) {
        Ok(game) => return Ok(game),
        Err(invalid) => invalid,
    };
    let advice = match &mut invalid {
        variant::Invalid::BadSquare { row, column, found } => {
            *found = rows[*row].row.cells[*column];
            Some(match alphabet(rows) {
                _ if symbols.resembles(*found) => Advice::LetterCase,
                Some(seen) => Advice::Alphabet(seen),
                None => Advice::Symbols,
            })
        }
        variant::Invalid::Floating { .. } => {
            grid.reverse();
            (!floats(&grid, EMPTY)).then_some(Advice::UpsideDown)
        }
        variant::Invalid::PopOut | variant::Invalid::Undecided => None,
        _ => judge_grid(rules, &grid, first.other()).ok().map(|game| Advice::First(game.first())),
    };
    let problem = match to_classic(invalid).filter(|_| rules == Rules::CLASSIC) {
        Some(invalid) => Problem::Invalid { invalid, advice },
        None => Problem::InvalidVariant { invalid, advice },
    };
    Err((invalid.place().map_or(0, |(row, _)| row), problem))
}

/// The classic rules judge their own board.
fn judge_grid(
    rules: Rules,
    rows: &[Vec<char>],
    first: rules::Disc,
) -> Result<Game, variant::Invalid> {
    if rules != Rules::CLASSIC {
        return Game::from_rows(rules, rows, first);
    }
    let grid: Grid = std::array::from_fn(|row| std::array::from_fn(|column| rows[row][column]));
    rules::Game::from_grid(&grid, first).map(|game| Game::from(&game)).map_err(|invalid| {
        let (row, column) = invalid.square().map_or((0, 0), |at| (at.row(), at.column().index()));
        match invalid {
            rules::Invalid::BadSquare { found, .. } => {
                variant::Invalid::BadSquare { row, column, found }
            }
            rules::Invalid::Floating { .. } => variant::Invalid::Floating { row, column },
            rules::Invalid::Counts { red, yellow, first } => {
                variant::Invalid::Counts { red, yellow, first }
            }
            rules::Invalid::NoMoveOrder => variant::Invalid::NoMoveOrder,
            rules::Invalid::PlayedAfterWin { .. } => {
                variant::Invalid::PlayedAfterWin { row, column }
            }
        }
    })
}

fn to_classic(invalid: variant::Invalid) -> Option<rules::Invalid> {
    let square = || {
        invalid
            .place()
            .and_then(|(row, column)| rules::Square::new(row, rules::Column::new(column)?))
    };
    Some(match invalid {
        variant::Invalid::BadSquare { found, .. } => {
            rules::Invalid::BadSquare { square: square()?, found }
        }
        variant::Invalid::Floating { .. } => rules::Invalid::Floating { square: square()? },
        variant::Invalid::Counts { red, yellow, first } => {
            rules::Invalid::Counts { red, yellow, first }
        }
        variant::Invalid::NoMoveOrder => rules::Invalid::NoMoveOrder,
        variant::Invalid::PlayedAfterWin { .. } => {
            rules::Invalid::PlayedAfterWin { square: square()? }
        }
        _ => return None,
    })
}

fn floats(rows: &[Vec<char>], empty: char) -> bool {
    let hangs = |pair: &[Vec<char>]| {
        pair[0].iter().zip(&pair[1]).any(|(&up, &down)| up != empty && down == empty)
    };
    rows.windows(2).any(hangs)
}

/// The board's own characters, if there are at most three and one of them behaves as empty. The
/// disc that there is more of comes first.
fn alphabet(rows: &[PlacedRow]) -> Option<Symbols> {
    let dotted = |&cell: &char| if cell == BLANK { EMPTY } else { cell };
    let grid: Vec<Vec<_>> =
        rows.iter().map(|placed| placed.row.cells.iter().map(dotted).collect()).collect();
    let count = |cell: char| grid.iter().flatten().filter(|&&found| found == cell).count();
    let mut seen = grid.concat();
    seen.sort_unstable();
    seen.dedup();
    seen.sort_by_key(|&cell| (std::cmp::Reverse(count(cell)), !cell.eq_ignore_ascii_case(&'x')));
    let empty = seen
        .iter()
        .position(|&cell| !floats(&grid, cell))
        .map_or(EMPTY, |index| seen.remove(index));
    let spare = ['O', 'X'].into_iter().filter(|spare| !seen.contains(spare) && *spare != empty);
    let discs = seen.iter().copied().chain(spare).take(seen.len().max(2));
    discs.chain([empty]).collect::<String>().parse().ok()
}

/// Whether the rows are a picture of the game's board.
pub fn shows(rows: &[PlacedRow], game: &Game, dialect: Dialect) -> bool {
    let same = |(placed, squares): (&PlacedRow, Vec<char>)| {
        let cells = placed.row.cells.iter().map(|&cell| dialect.symbols.translate(cell));
        cells.eq(squares.into_iter().map(Some))
    };
    rows.len() == game.rules().rows() && rows.iter().zip(game.board().to_rows()).all(same)
}
