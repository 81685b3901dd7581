//! Gathers the lines of a text into entries.

use std::collections::VecDeque;
use std::io::Read;

use super::block::{self, PlacedRow};
use super::entry::{Entry, Note, Reading};
use super::forms::numbered::Numbered;
use super::forms::{Found, foreign, list, numbers};
use super::piece::{self, Piece};
use super::row::{self, Row};
use super::{Dialect, Foreign, Lines, MAX_LINE_BYTES, Problem, ReadError, moves};
use crate::rules::variant::{Game, Rules};

/// The one game in a text, from a board or from a move list.
pub fn read_game(input: impl Read, dialect: Dialect) -> Result<Reading, ReadError> {
    only(Reader::new(input, dialect), |entry| (entry.line, entry.reading))
}

pub(super) fn only<E, T>(
    mut entries: impl Iterator<Item = Result<E, ReadError>>,
    split: impl Fn(E) -> (usize, Result<T, Problem>),
) -> Result<T, ReadError> {
    let (line, game) = split(entries.next().ok_or(ReadError::Nothing)??);
    let game = game.map_err(|problem| ReadError::Refused { line, problem })?;
    match entries.next().transpose()?.map(split) {
        Some((line, Err(problem @ Problem::Unread))) => Err(ReadError::Refused { line, problem }),
        Some((line, _)) => Err(ReadError::Several { line }),
        None => Ok(game),
    }
}

/// Every board and move list in a text, in constant memory. It ends after a [`ReadError`].
pub struct Reader<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    is_line_by_line: bool,
    line: usize,
    pending: Pending,
    /// A board is judged only when its block ends, because one more row would change the answer.
    block: Vec<PlacedRow>,
    after_gap: bool,
    /// The last line was part of a board or of its frame.
    by_board: bool,
    /// The last title stood in a spreadsheet.
    in_sheet: bool,
    /// An entry, unless a board follows. Then it was a title, or headings for this many columns.
    heading: Option<(Entry, Option<usize>)>,
    notes: Vec<Note>,
    /// So many of the next entry's moves are said to have come from a board.
    made_up: usize,
    ready: VecDeque<Result<Entry, ReadError>>,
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
            list.extend([" ", &text]);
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
            self.take_piece(&text, self.line);
        }
    }

    fn take_piece(&mut self, text: &str, line: usize) {
        let before = if let Pending::Foreign(kind) = self.pending { Some(kind) } else { None };
        let piece = match foreign::recognise(text, before) {
            Some(kind) => Piece::Foreign(kind),
            None => piece::classify(text, self.dialect),
        };
        match (&piece, &self.pending) {
            (Piece::Foreign(kind), _) if before == Some(*kind) => return,
            (Piece::Blank, Pending::Cells(..) | Pending::Foreign(Foreign::Planes)) => return,
            (Piece::Cell(_), Pending::Cells(..)) | (Piece::Numbered(_), Pending::Numbered(..)) => {}
            (Piece::Blank, Pending::Numbered(..)) => return self.end_pending(),
            _ => self.end_pending(),
        }
        let by_board = matches!(piece, Piece::Frame | Piece::Cell(_) | Piece::Rows(_));
        let was_by_board =
            std::mem::replace(&mut self.by_board, by_board) || !self.block.is_empty();
        match piece {
            Piece::Blank if self.is_line_by_line && !was_by_board => {
                self.take_entry(Ok(Game::new(self.dialect.rules, self.dialect.first).into()), line);
            }
            Piece::Blank => self.take_gap(),
            Piece::Frame => {}
            Piece::Words => self.take_words(text, line),
            Piece::Cell(cell) => match &mut self.pending {
                // Enough to say that the row is too long, without holding any number of cells.
                Pending::Cells(cells, _) if cells.len() > 200 => {}
                Pending::Cells(cells, _) => cells.push(cell),
                pending => *pending = Pending::Cells(vec![cell], line),
            },
            Piece::Rows(rows) => self.take_rows(rows, line),
            Piece::Numbers(rows) => self.take_numbers(rows, text, line),
            Piece::Numbered(moves) => self.take_numbered(moves, line),
            Piece::Whole(found) => self.take_whole(found, line),
            Piece::List(found) => self.take_list(found, text, line),
            Piece::Foreign(kind) => {
                self.take_entry(Err(Problem::Foreign(kind)), line);
                self.pending = Pending::Foreign(kind);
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
            return self.take_row(PlacedRow::new(row, line));
        }
        self.end_block();
        self.in_sheet = row.frame == row::Frame::Sheet || text.ends_with([',', ';', '\t']);
        let holds_moves = list::holds_moves(text, self.dialect);
        if self.is_line_by_line {
            let fault = moves::play(text, self.dialect).err().filter(|_| !holds_moves);
            self.take_entry(Err(fault.map_or(Problem::Unread, Problem::Moves)), line);
        } else if holds_moves {
            self.heading = Some((Entry { line, reading: Err(Problem::Unread) }, None));
        }
    }

    fn take_gap(&mut self) {
        self.after_gap = true;
        let (rules, count) = (self.dialect.rules, self.block.len());
        let is_whole = |placed: &PlacedRow| placed.row.cells.len() >= rules.columns();
        if count >= rules.rows() && (count > rules.rows() || self.block.iter().all(is_whole)) {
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
        rows.into_iter().for_each(|row| self.take_row(PlacedRow::new(row, line)));
        if is_board {
            self.end_block();
            self.by_board = false;
        }
    }

    /// One line of ones and twos may be a row or a move list, and only its neighbours can tell.
    fn take_numbers(&mut self, rows: Vec<Row>, text: &str, line: usize) {
        if let Some(kind) = numbers::flat(&rows) {
            return self.take_entry(Err(Problem::Foreign(kind)), line);
        }
        let [row] = &rows[..] else { return self.take_rows(rows, line) };
        let (width, zero) = (row.cells.len(), row.cells.contains(&'0'));
        let goes_on = self
            .block
            .last()
            .is_some_and(|last| last.row.is_numeric && last.row.cells.len() == width);
        let list = list::read_bare(text, self.dialect).filter(|_| !text.contains("[["));
        let may_start = match &list {
            None => true,
            Some(_) if width != self.dialect.rules.columns() && (self.is_line_by_line || !zero) => {
                false
            }
            Some(found) if self.is_line_by_line => zero && found.is_err(),
            Some(_) => zero || text.trim().len() > width,
        };
        match list {
            Some(found) if !may_start && (!goes_on || self.after_gap) => {
                self.take_list(found, text, line)
            }
            list => {
                let as_moves = list.map(|_| text.into());
                self.take_row(PlacedRow { as_moves, ..PlacedRow::new(row.clone(), line) });
            }
        }
    }

    fn take_row(&mut self, placed: PlacedRow) {
        match self.heading.take() {
            Some((_, Some(columns)))
                if columns == placed.row.cells.len() || placed.row.is_blank() => {}
            Some((title, _)) => self.notes.push(Note::Title(title.line)),
            None => {}
        }
        // Where empty squares are written out, a row of blank cells is just a blank line.
        let (empty, rows) = (self.dialect.symbols.empty(), self.dialect.rules.rows());
        if placed.row.is_blank()
            && self.block.iter().any(|placed| placed.row.cells.contains(&empty))
        {
            return self.take_gap();
        }
        if placed.row.cells.contains(&empty)
            && self.block.iter().all(|placed| placed.row.is_blank())
        {
            self.block.clear();
        }

        self.block.push(PlacedRow { after_gap: std::mem::take(&mut self.after_gap), ..placed });
        let last_gap = self.block.iter().rposition(|placed| placed.after_gap);
        match (self.block.len(), last_gap) {
            // The rows before the gap were not the top of this board after all.
            (length, Some(gap)) if length == rows + 1 && (1..rows).contains(&gap) => {
                self.judge(gap)
            }
            // Boards with nothing between them, once they are too many rows for one.
            (length, _) if length >= 2 * rows && length > *Rules::ROWS.end() => self.judge(rows),
            _ => {}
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
        let columns = piece::headings(text, self.dialect.rules);
        let has_letters = text.contains(|c: char| c.is_ascii_alphabetic() && c != 'p');
        let is_slip = found.is_err() && text.contains(|c: char| c.is_ascii_digit());
        let is_title = has_letters && !is_slip && !text.contains(['=', '(']);
        let is_spaced = text.trim().contains([' ', ',', '|', ';', '\t']);
        if columns.is_some() && !self.block.is_empty() {
            return;
        }
        let waits = match self.is_line_by_line {
            true => is_spaced && columns.is_some_and(|count| count >= self.dialect.rules.columns()),
            false => columns.is_some() || is_title,
        };
        if waits {
            self.end_block();
            self.heading = Some((Entry { line, reading: found }, columns));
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
                self.take_piece(&text, line);
                self.end_pending();
            }
            Pending::Numbered(moves, line) => self.take_entry(moves.play(self.dialect), line),
        }
    }

    fn end_block(&mut self) {
        if let Some((entry, _)) = self.heading.take() {
            self.emit(entry);
        }
        self.judge(self.block.len());
    }

    fn judge(&mut self, count: usize) {
        let (rows, dialect): (Vec<_>, _) = (self.block.drain(..count).collect(), self.dialect);
        let is_short = count < dialect.rules.rows();
        if is_short && rows.iter().all(|placed| placed.row.is_blank()) {
            return;
        }
        let list = |placed: &PlacedRow| {
            let reading = list::read_bare(placed.as_moves.as_ref()?, dialect)?;
            (reading.is_ok() || count == 1).then_some(Entry { line: placed.line, reading })
        };
        let lists = rows.iter().map(list).collect::<Option<Vec<_>>>();
        if let Some(lists) = lists.filter(|_| count != dialect.rules.rows()) {
            return lists.into_iter().for_each(|entry| self.emit(entry));
        }
        let mut entry = block::judge(rows, std::mem::take(&mut self.in_sheet), dialect);
        let notes = std::mem::take(&mut self.notes);
        entry.reading.iter_mut().for_each(|reading| reading.notes.extend(&notes));
        self.emit(entry);
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(text)) => self.take_line(&text),
                end => {
                    self.end_pending();
                    if end.is_some() && self.block.len() < self.dialect.rules.rows() {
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
