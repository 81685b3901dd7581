//! Gathers the lines of a text into entries.

use std::collections::VecDeque;
use std::io::Read;

use super::block::{self, PlacedRow};
use super::entry::{Entry, Note, Reading};
use super::forms::numbered::Numbered;
use super::forms::{Found, foreign, list, numbers};
use super::line_kind::{self, LineKind};
use super::row::{self, Row};
use super::{Dialect, Foreign, Lines, MAX_LINE_BYTES, Problem, ReadError, moves};
use crate::rules::variant::{Game, Rules};

/// Enough to say that a row is too long, without holding any number of cells.
const MAX_PENDING_CELLS: usize = 200;

/// Every board and move list in a text, in constant memory. It ends after a [`ReadError`].
pub struct Reader<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    is_line_by_line: bool,
    /// The number of the line that was read last.
    line: usize,
    pending: Pending,
    /// A board is judged only when its block ends, because one more row would change the answer.
    block: Vec<PlacedRow>,
    /// A blank line has come since the last row.
    after_gap: bool,
    /// The last line was part of a board or of its frame.
    by_board: bool,
    /// The last title stood in a spreadsheet.
    in_sheet: bool,
    heading: Option<Heading>,
    /// For the next board.
    notes: Vec<Note>,
    /// So many of the next entry's moves are said to have come from a board.
    made_up: usize,
    ready: VecDeque<Result<Entry, ReadError>>,
}

/// A line that is an entry, unless a board follows. Then it was a title, or the columns' headings.
struct Heading {
    entry: Entry,
    /// How many columns it numbers, if it may be headings.
    columns: Option<usize>,
}

/// What goes on over several lines, other than a board's rows, and the line on which it starts.
#[derive(Default)]
enum Pending {
    #[default]
    Nothing,
    /// Cells that stand one a line.
    Cells(Vec<String>, usize),
    /// A list of numbers whose bracket is still open.
    List(String, usize),
    Numbered(Numbered, usize),
    /// It has been reported at its first line.
    Foreign(Foreign),
}

impl<'a> Reader<'a> {
    /// Reads nothing until the first entry is asked for.
    pub fn new(input: impl Read + 'a, dialect: Dialect) -> Self {
        Self {
            lines: Lines::new(input),
            dialect,
            is_line_by_line: false,
            line: 0,
            pending: Pending::Nothing,
            block: Vec::new(),
            after_gap: false,
            by_board: false,
            in_sheet: false,
            heading: None,
            notes: Vec::new(),
            made_up: 0,
            ready: VecDeque::new(),
        }
    }

    /// For a client that waits for each answer: every line that is no part of a board is an entry
    /// at once. An empty line is the empty board, and words are a bad move list, not a title.
    #[must_use]
    pub fn line_by_line(self) -> Self {
        Self { is_line_by_line: true, ..self }
    }

    fn take_line(&mut self, text: &str) {
        self.line += 1;
        let text = row::normalize(text);
        if let Pending::List(list, _) = &mut self.pending
            && numbers::continues_list(&text)
            && list.len() < MAX_LINE_BYTES
        {
            list.push(' ');
            list.push_str(&text);
            if text.contains(']') {
                self.end_pending();
            }
        } else if let Some(discs) = list::made_up_discs(&text) {
            self.end_pending();
            self.end_block();
            self.made_up = discs;
        } else if numbers::opens_list(&text) {
            self.end_pending();
            self.pending = Pending::List(text.into(), self.line);
        } else {
            self.take_classified(&text, self.line);
        }
    }

    fn take_classified(&mut self, text: &str, line: usize) {
        let before = if let Pending::Foreign(form) = self.pending { Some(form) } else { None };
        let kind = match foreign::recognise(text, before) {
            Some(form) => LineKind::Foreign(form),
            None => line_kind::classify(text, self.dialect),
        };
        match (&kind, &self.pending) {
            (LineKind::Foreign(form), Pending::Foreign(reported)) if form == reported => return,
            (LineKind::Blank, Pending::Cells(..) | Pending::Foreign(Foreign::Planes)) => return,
            (LineKind::Cell(_), Pending::Cells(..))
            | (LineKind::Numbered(_), Pending::Numbered(..)) => {}
            (LineKind::Blank, Pending::Numbered(..)) => {
                self.end_pending();
                return;
            }
            _ => self.end_pending(),
        }
        let was_by_board = self.by_board || !self.block.is_empty();
        self.by_board = matches!(kind, LineKind::Frame | LineKind::Cell(_) | LineKind::Rows(_));
        match kind {
            LineKind::Blank if self.is_line_by_line && !was_by_board => {
                self.take_entry(Ok(Game::new(self.dialect.rules, self.dialect.first).into()), line);
            }
            LineKind::Blank => self.take_gap(),
            LineKind::Frame => {}
            LineKind::Words => self.take_words(text, line),
            LineKind::Cell(cell) => match &mut self.pending {
                Pending::Cells(cells, _) if cells.len() > MAX_PENDING_CELLS => {}
                Pending::Cells(cells, _) => cells.push(cell),
                pending => *pending = Pending::Cells(vec![cell], line),
            },
            LineKind::Rows(rows) => self.take_rows(rows, line),
            LineKind::Numbers(rows) => self.take_numbers(rows, text, line),
            LineKind::Numbered(moves) => self.take_numbered(moves, line),
            LineKind::Whole(found) => self.take_whole(found, line),
            LineKind::List(found) => self.take_list(found, text, line),
            LineKind::Foreign(form) => {
                self.take_entry(Err(Problem::Foreign(form)), line);
                self.pending = Pending::Foreign(form);
            }
        }
    }

    /// Words end a board, unless they stand where a row is due and have the shape of one.
    fn take_words(&mut self, text: &str, line: usize) {
        let rules = self.dialect.rules;
        let is_row_due = (1..rules.rows()).contains(&self.block.len()) && !self.after_gap;
        let row = Row::split(text, self.dialect);
        let words = text.split_whitespace().count();
        let has_shape = [1, rules.columns()].contains(&words) && row.cells.len() == rules.columns();
        if is_row_due && has_shape && row.long_cell.is_none() {
            self.take_row(PlacedRow::new(row, line));
            return;
        }
        self.end_block();
        self.in_sheet = row.frame == row::Frame::Sheet || text.ends_with([',', ';', '\t']);
        let holds_moves = list::holds_moves(text, self.dialect);
        if self.is_line_by_line {
            let problem = match moves::play(text, self.dialect) {
                Err(error) if !holds_moves => Problem::Moves(error),
                _ => Problem::Unread,
            };
            self.take_entry(Err(problem), line);
        } else if holds_moves {
            let entry = Entry { line, reading: Err(Problem::Unread) };
            self.heading = Some(Heading { entry, columns: None });
        }
    }

    /// A blank line ends a board only once it has its rows, since some texts have one after each.
    fn take_gap(&mut self) {
        self.after_gap = true;
        let rules = self.dialect.rules;
        let count = self.block.len();
        let is_whole = |placed: &PlacedRow| placed.row.cells.len() >= rules.columns();
        if count > rules.rows() || (count == rules.rows() && self.block.iter().all(is_whole)) {
            self.end_block();
        }
    }

    fn take_rows(&mut self, mut rows: Vec<Row>, line: usize) {
        let rules = self.dialect.rules;
        if let [all] = &rows[..]
            && all.cells.len() == rules.squares().len()
        {
            rows = all.cells.chunks(rules.columns()).map(|row| Row::of_cells(row.into())).collect();
        }
        let is_board = rows.len() >= *Rules::ROWS.start();
        if is_board {
            self.judge(self.block.len());
        }
        for row in rows {
            self.take_row(PlacedRow::new(row, line));
        }
        if is_board {
            self.end_block();
            self.by_board = false;
        }
    }

    /// One line of ones and twos may be a row or a move list, and only its neighbours can tell.
    fn take_numbers(&mut self, rows: Vec<Row>, text: &str, line: usize) {
        if let Some(form) = numbers::flat(&rows) {
            self.take_entry(Err(Problem::Foreign(form)), line);
            return;
        }
        let [row] = &rows[..] else {
            self.take_rows(rows, line);
            return;
        };
        let mut placed = PlacedRow::new(row.clone(), line);
        if !text.contains("[[")
            && let Some(found) = list::read_bare(text, self.dialect)
        {
            if !self.continues_numbers(row) && !self.may_start_board(row, &found, text) {
                self.take_list(found, text, line);
                return;
            }
            placed.as_moves = Some(text.into());
        }
        self.take_row(placed);
    }

    /// Whether a row of numbers of the same width stands right above this one.
    fn continues_numbers(&self, row: &Row) -> bool {
        let Some(last) = self.block.last() else { return false };
        !self.after_gap && last.row.is_numeric && last.row.cells.len() == row.cells.len()
    }

    /// Whether a row of numbers, which also reads `as_moves`, is worth holding back for more rows.
    fn may_start_board(&self, row: &Row, as_moves: &Found, text: &str) -> bool {
        let has_zero = row.cells.contains(&'0');
        let is_whole = row.cells.len() == self.dialect.rules.columns();
        if self.is_line_by_line {
            return is_whole && has_zero && as_moves.is_err();
        }
        let is_spaced = text.trim().len() > row.cells.len();
        has_zero || (is_whole && is_spaced)
    }

    fn take_row(&mut self, mut placed: PlacedRow) {
        if let Some(Heading { entry, columns }) = self.heading.take() {
            let is_headings = columns
                .is_some_and(|count| count == placed.row.cells.len() || placed.row.is_blank());
            if !is_headings {
                self.notes.push(Note::Title(entry.line));
            }
        }
        // Where empty squares are written out, a row of blank cells is just a blank line.
        let empty = self.dialect.symbols.empty();
        if placed.row.is_blank() && self.block.iter().any(|above| above.row.cells.contains(&empty))
        {
            self.take_gap();
            return;
        }
        if placed.row.cells.contains(&empty) && self.block.iter().all(|above| above.row.is_blank())
        {
            self.block.clear();
        }
        placed.after_gap = std::mem::take(&mut self.after_gap);
        self.block.push(placed);
        self.split_long_block();
    }

    fn split_long_block(&mut self) {
        let rows = self.dialect.rules.rows();
        let length = self.block.len();
        if length == rows + 1
            && let Some(gap) = self.block.iter().rposition(|placed| placed.after_gap)
            && (1..rows).contains(&gap)
        {
            // The rows before the gap were not the top of this board after all.
            self.judge(gap);
        } else if length >= 2 * rows && length > *Rules::ROWS.end() {
            // Boards with nothing between them, once they are too many rows for one.
            self.judge(rows);
        }
    }

    fn take_numbered(&mut self, moves: Numbered, line: usize) {
        self.end_block();
        let others = match &mut self.pending {
            Pending::Numbered(earlier, _) => earlier.join(moves),
            _ => Some(moves),
        };
        if let Some(moves) = others {
            self.end_pending();
            self.pending = Pending::Numbered(moves, line);
        }
        if self.is_line_by_line
            && matches!(&self.pending, Pending::Numbered(moves, _) if moves.seems_whole())
        {
            self.end_pending();
        }
    }

    fn take_whole(&mut self, found: Found, line: usize) {
        // A board and its own moves, as the game prints them, are one entry.
        if found.as_ref().is_ok_and(|own| block::shows(&self.block, &own.game, self.dialect)) {
            self.block.clear();
        }
        self.take_entry(found, line);
    }

    /// Next to a board, `1234567` is its headings, and a word such as `cafe` may be its title.
    fn take_list(&mut self, found: Found, text: &str, line: usize) {
        let columns = line_kind::headings(text, self.dialect.rules);
        if columns.is_some() && !self.block.is_empty() {
            return;
        }
        let waits = if self.is_line_by_line {
            let is_spaced = text.trim().contains([' ', ',', '|', ';', '\t']);
            is_spaced && columns.is_some_and(|count| count >= self.dialect.rules.columns())
        } else {
            columns.is_some() || may_be_title(text, &found)
        };
        if waits {
            self.end_block();
            self.heading = Some(Heading { entry: Entry { line, reading: found }, columns });
        } else {
            self.take_entry(found, line);
        }
    }

    fn take_entry(&mut self, reading: Found, line: usize) {
        self.end_block();
        self.emit(Entry { line, reading });
    }

    /// Every entry leaves here, so what is said of the next one reaches no later one.
    fn emit(&mut self, mut entry: Entry) {
        let made_up = std::mem::take(&mut self.made_up);
        if let Ok(Reading { game, known_from, .. }) = &mut entry.reading {
            *known_from = made_up.min(game.moves().len()).max(*known_from);
        }
        self.ready.push_back(Ok(entry));
    }

    fn end_pending(&mut self) {
        match std::mem::take(&mut self.pending) {
            Pending::Nothing | Pending::Foreign(_) => {}
            Pending::Cells(cells, line) => {
                self.take_rows(vec![Row::of_fields(cells.iter().map(String::as_str))], line);
            }
            Pending::List(text, line) => {
                self.take_classified(&text, line);
                self.end_pending();
            }
            Pending::Numbered(moves, line) => self.take_entry(moves.play(self.dialect), line),
        }
    }

    fn end_block(&mut self) {
        if let Some(heading) = self.heading.take() {
            self.emit(heading.entry);
        }
        self.judge(self.block.len());
    }

    /// Makes entries of the block's first `count` rows.
    fn judge(&mut self, count: usize) {
        let rows: Vec<_> = self.block.drain(..count).collect();
        let height = self.dialect.rules.rows();
        if count < height && rows.iter().all(|placed| placed.row.is_blank()) {
            return;
        }
        if count != height
            && let Some(lists) = as_move_lists(&rows, self.dialect)
        {
            for entry in lists {
                self.emit(entry);
            }
            return;
        }
        let mut entry = block::judge(rows, std::mem::take(&mut self.in_sheet), self.dialect);
        let notes = std::mem::take(&mut self.notes);
        if let Ok(reading) = &mut entry.reading {
            reading.notes.extend(notes);
        }
        self.emit(entry);
    }

    fn end_with_error(&mut self, error: ReadError) {
        self.end_pending();
        // A board that the error cut short has no fault of its own.
        if self.block.len() < self.dialect.rules.rows() {
            self.block.clear();
        }
        self.end_block();
        self.ready.push_back(Err(error));
    }
}

fn may_be_title(text: &str, as_moves: &Found) -> bool {
    let has_letters = text.contains(|c: char| c.is_ascii_alphabetic() && c != 'p');
    let is_slip = as_moves.is_err() && text.contains(|c: char| c.is_ascii_digit());
    has_letters && !is_slip && !text.contains(['=', '('])
}

/// Each row as a move list, if all are legal ones. A row that stands alone need not be legal.
fn as_move_lists(rows: &[PlacedRow], dialect: Dialect) -> Option<Vec<Entry>> {
    let mut entries = Vec::new();
    for placed in rows {
        let reading = list::read_bare(placed.as_moves.as_ref()?, dialect)?;
        if reading.is_err() && rows.len() > 1 {
            return None;
        }
        entries.push(Entry { line: placed.line, reading });
    }
    Some(entries)
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(text)) => self.take_line(&text),
                Some(Err(error)) => self.end_with_error(error),
                None => {
                    self.end_pending();
                    self.end_block();
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
