use std::collections::VecDeque;
use std::io::Read;

use super::block::{self, PlacedRow};
use super::moves::Likeness;
use super::piece::{self, Piece};
use super::row::{self, Row};
use super::{Dialect, Lines, Problem, ReadError, parse_moves};
use crate::rules::{COLUMNS, Game, ROWS};

/// One board or move list of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line of the fault if there is one, else the line on which it starts. Counts from 1.
    pub line: usize,
    /// The game. For a board, it has one of the move orders that produce it.
    pub game: Result<Game, Problem>,
}

/// The one game in a text, from a board or from a move list.
pub fn read_game(input: impl Read, dialect: Dialect) -> Result<Game, ReadError> {
    let mut reader = Reader::new(input, dialect);
    let Entry { line, game } = reader.next().ok_or(ReadError::Nothing)??;
    let game = game.map_err(|problem| ReadError::Refused { line, problem })?;
    match reader.next().transpose()? {
        Some(second) => Err(ReadError::Several { line: second.line }),
        None => Ok(game),
    }
}

/// Every board and move list in a text, in constant memory. It ends after a [`ReadError`].
///
/// ```
/// use connect4::notation::{Dialect, Reader};
///
/// let entries: Vec<_> = Reader::new("Friday\n4453\n4450".as_bytes(), Dialect::default())
///     .map(|entry| entry.map(|entry| (entry.line, entry.game.is_ok())))
///     .collect::<Result<_, _>>()?;
/// assert_eq!(entries, [(2, true), (3, false)]);
/// # Ok::<(), connect4::notation::ReadError>(())
/// ```
pub struct Reader<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    line: usize,
    /// Cells that stood one a line, and the line of the first.
    cells: (Vec<String>, usize),
    /// A board is judged only when its block ends, because a seventh row would change the answer.
    block: Vec<PlacedRow>,
    after_gap: bool,
    /// A move list, unless a board follows.
    heading: Option<Entry>,
    ready: VecDeque<Result<Entry, ReadError>>,
}

impl<'a> Reader<'a> {
    /// Reads nothing until the first entry is asked for.
    pub fn new(input: impl Read + 'a, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(input),
            dialect,
            line: 0,
            cells: (Vec::new(), 0),
            block: Vec::new(),
            after_gap: false,
            heading: None,
            ready: VecDeque::new(),
        }
    }

    fn take_line(&mut self, text: &str) {
        self.line += 1;
        let text = row::normalize(text);
        let piece = piece::classify(&text, self.dialect.symbols);
        if !matches!(piece, Piece::Cell(_) | Piece::Blank) {
            self.end_cells();
        }
        match piece {
            Piece::Blank => self.take_gap(),
            Piece::Frame => {}
            Piece::Words => self.take_words(&text),
            Piece::Cell(cell) => {
                if self.cells.0.is_empty() {
                    self.cells.1 = self.line;
                }
                // Enough to say that the row is too long, without holding any number of cells.
                if self.cells.0.len() < 2 * ROWS * COLUMNS {
                    self.cells.0.push(cell);
                }
            }
            Piece::Rows(rows) if rows.len() > ROWS / 2 => {
                self.heading = None;
                self.end_block();
                rows.into_iter().for_each(|row| self.take_row(row, self.line));
                self.end_block();
            }
            Piece::Rows(rows) => rows.into_iter().for_each(|row| self.take_row(row, self.line)),
            Piece::Moves(likeness) => self.take_moves(&text, likeness),
        }
    }

    /// Words end a board, unless they stand where a row is due and have the shape of one.
    fn take_words(&mut self, text: &str) {
        let is_row_due = (1..ROWS).contains(&self.block.len()) && !self.after_gap;
        let row = Row::split(text, self.dialect.symbols);
        let is_evenly_spaced = matches!(text.split_whitespace().count(), 1 | COLUMNS);
        if is_row_due && is_evenly_spaced && row.cells.len() == COLUMNS && row.long_cell.is_none() {
            self.take_row(row, self.line);
        } else {
            self.end_block();
        }
    }

    fn take_gap(&mut self) {
        self.after_gap = true;
        let is_whole = |placed: &PlacedRow| placed.row.cells.len() >= COLUMNS;
        if self.block.len() >= ROWS && (self.block.len() > ROWS || self.block.iter().all(is_whole))
        {
            self.end_block();
        }
    }

    fn take_row(&mut self, row: Row, line: usize) {
        self.heading = None;
        // Where empty squares are written out, a row of blank cells is just a blank line.
        let empty = self.dialect.symbols.empty();
        if row.is_blank() && self.block.iter().any(|placed| placed.row.cells.contains(&empty)) {
            return self.take_gap();
        }
        if row.cells.contains(&empty) && self.block.iter().all(|placed| placed.row.is_blank()) {
            self.block.clear();
        }

        self.block.push(PlacedRow { row, line, after_gap: std::mem::take(&mut self.after_gap) });
        let last_gap = self.block.iter().rposition(|placed| placed.after_gap);
        match (self.block.len(), last_gap) {
            // The rows before the gap were not the top of this board after all.
            (length, Some(gap @ 1..ROWS)) if length == ROWS + 1 => self.judge(gap),
            (length, _) if length == 2 * ROWS => self.judge(ROWS),
            _ => {}
        }
    }

    fn take_moves(&mut self, text: &str, likeness: Likeness) {
        let game = parse_moves(text, self.dialect.first).map_err(Problem::Moves);
        let entry = Entry { line: self.line, game };
        match likeness {
            Likeness::UnlessByABoard if !self.block.is_empty() => {}
            Likeness::UnlessByABoard => {
                self.end_block();
                self.heading = Some(entry);
            }
            Likeness::Labelled | Likeness::Digits => {
                // A board and its own moves, as the game prints them, are one entry.
                let own = entry.game.as_ref().ok().filter(|_| likeness == Likeness::Labelled);
                if own.is_some_and(|game| block::shows(&self.block, game, self.dialect)) {
                    self.block.clear();
                }
                self.end_block();
                self.ready.push_back(Ok(entry));
            }
        }
    }

    fn end_cells(&mut self) {
        let (cells, line) = std::mem::take(&mut self.cells);
        if !cells.is_empty() {
            self.take_row(Row::of_fields(cells.iter().map(String::as_str)), line);
        }
    }

    fn end_block(&mut self) {
        self.ready.extend(self.heading.take().map(Ok));
        self.judge(self.block.len());
    }

    fn judge(&mut self, rows: usize) {
        let rows: Vec<_> = self.block.drain(..rows).collect();
        let is_margin = rows.len() < ROWS && rows.iter().all(|placed| placed.row.is_blank());
        if !is_margin {
            self.ready.push_back(Ok(block::judge(rows, self.dialect)));
        }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(text)) => self.take_line(&text),
                end => {
                    self.end_cells();
                    if end.is_some() && self.block.len() < ROWS {
                        self.block.clear();
                    }
                    self.end_block();
                    self.ready.extend(end.and_then(Result::err).map(Err));
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
