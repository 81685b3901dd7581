//! Gathers the lines of a text into entries.

mod records;
mod rows;
mod titles;

use std::collections::VecDeque;
use std::io::Read;

use super::block::{self, PlacedRow};
use super::entry::{Entry, Note, Reading};
use super::forms::numbered::Numbered;
use super::forms::pgn::Pgn;
use super::forms::table::{Table, TableLine};
use super::forms::{foreign, json, list, numbers};
use super::line_kind::{self, LineKind};
use super::row::Row;
use super::word_kind::is_square;
use super::{Dialect, Foreign, Lines, MAX_LINE_BYTES, MovesError, Problem, ReadError};
use crate::notation::MAX_MOVES;
use crate::notation::characters::normalize;
use crate::notation::entry::Found;
use crate::rules::{Board, EMPTY, Game, Invalid};

/// Enough to say that a row is too long, without holding any number of cells.
const MAX_PENDING_CELLS: usize = 200;
const MAX_OBJECT_BYTES: usize = 16 * MAX_LINE_BYTES;
/// A line with fewer is not taken for a row of a picture.
const BYTES_PER_DRAWN_CELL: usize = 3;

/// Every board and move list in a text, in constant memory. It ends after a [`ReadError`].
pub struct Reader<'a> {
    lines: Lines<'a>,
    dialect: Dialect,
    is_line_by_line: bool,
    wants_one_game: bool,
    /// The number of the line that was read last.
    line: usize,
    pending: Pending,
    /// A board is judged only when its block ends, because one more row would change the answer.
    block: Vec<PlacedRow>,
    /// A blank line has come since the last row.
    after_gap: bool,
    /// The last line was part of a board or of its frame.
    by_board: bool,
    /// The last line was a row of one of our pictures, so the columns' numbers may follow.
    after_picture: bool,
    /// A board has been refused, and only bare lists have followed it.
    under_refused_board: bool,
    /// The last title stood in a spreadsheet.
    in_sheet: bool,
    heading: Option<Heading>,
    /// The line above the block, until the rows prove to be a board.
    title: Option<Title>,
    /// From the latest header.
    table: Option<Table>,
    /// That of the latest entry, if it was given by its moves. A picture of it may follow.
    labelled_board: Option<Board>,
    /// So many of the next entry's moves are said to have come from a board.
    made_up: usize,
    /// The first line since the latest entry that may have lost squares or moves in decoding.
    stray_byte_line: Option<usize>,
    has_found_entry: bool,
    ready: VecDeque<Result<Entry, ReadError>>,
}

/// A line that is an entry, unless a board follows. Then it was a title, or the columns' headings.
struct Heading {
    entry: Entry,
    /// How many columns it numbers, if it may be headings.
    columns: Option<usize>,
}

/// A [`Heading`] that a row has followed.
struct Title {
    entry: Entry,
    /// It numbers the row's columns, so it is skipped without a note.
    is_headings: bool,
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
    /// Perhaps JSON, whose brace is still open.
    Object(String, usize),
    Numbered(Numbered, usize),
    Pgn(Pgn, usize),
    /// Moves that stand one a line.
    Moves(Vec<String>, usize),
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
            wants_one_game: false,
            line: 0,
            pending: Pending::Nothing,
            block: Vec::new(),
            after_gap: false,
            by_board: false,
            after_picture: false,
            under_refused_board: false,
            in_sheet: false,
            heading: None,
            title: None,
            table: None,
            labelled_board: None,
            made_up: 0,
            stray_byte_line: None,
            has_found_entry: false,
            ready: VecDeque::new(),
        }
    }

    /// For a client that waits for each answer: every line that is no part of a board is an entry
    /// at once. An empty line is the empty board, and words are a bad move list, not a title.
    #[must_use]
    pub fn line_by_line(self) -> Self {
        Self { is_line_by_line: true, ..self }
    }

    /// Then a move on each line is that game.
    pub(super) fn for_one_game(self) -> Self {
        Self { wants_one_game: true, ..self }
    }

    fn take_line(&mut self, raw: &str) {
        self.line += 1;
        let text = normalize(raw);
        if line_kind::has_stray_byte(&text, self.dialect.symbols) {
            self.stray_byte_line.get_or_insert(self.line);
        }
        if self.is_taken_by_table(raw) || self.is_taken_by_pgn(raw, &text) {
            return;
        }
        if let Pending::Object(object, _) = &mut self.pending {
            object.push('\n');
            object.push_str(&text);
            if text.starts_with('}') || object.len() > MAX_OBJECT_BYTES {
                self.end_pending();
            }
        } else if text.trim_end() == "{" {
            self.end_pending();
            self.pending = Pending::Object(text.into(), self.line);
        } else {
            self.take_plain_line(&text);
        }
    }

    fn take_plain_line(&mut self, text: &str) {
        if let Pending::List(list, _) = &mut self.pending
            && numbers::continues_list(text)
            && list.len() < MAX_LINE_BYTES
        {
            list.push(' ');
            list.push_str(text);
            if text.contains(']') {
                self.end_pending();
            }
        } else if self.wants_one_game && self.block.is_empty() && is_one_move(text.trim()) {
            if !matches!(self.pending, Pending::Moves(..)) {
                self.end_pending();
                self.pending = Pending::Moves(Vec::new(), self.line);
            }
            if let Pending::Moves(moves, _) = &mut self.pending
                && moves.len() <= MAX_MOVES
            {
                moves.push(text.into());
            }
        } else if self.block.is_empty()
            && let Some(table) = Table::with_counter(text, self.lines.upcoming())
            && !records::is_board_row(text, self.dialect)
        {
            self.end_pending();
            self.take_entry(Err(Problem::Foreign(Foreign::Table)), self.line);
            self.table = Some(table);
        } else if self.pictures_latest_entry(text) {
            self.after_picture = true;
        } else if let Some(discs) = list::made_up_discs(text) {
            self.end_pending();
            self.end_block();
            self.made_up = discs;
        } else if numbers::opens_list(text) {
            self.end_pending();
            self.pending = Pending::List(text.into(), self.line);
        } else {
            self.take_classified(text, self.line);
        }
    }

    /// Whether this is a row of that board as `explain` draws it: only real discs are in capitals.
    fn pictures_latest_entry(&self, text: &str) -> bool {
        let Some(board) = self.labelled_board else { return false };
        let columns = board.rules().columns();
        if text.len() <= BYTES_PER_DRAWN_CELL * columns {
            return false;
        }
        let Some((number, cells)) = line_kind::picture_row(text, columns) else { return false };
        let Some(from_top) = board.rules().rows().checked_sub(number) else { return false };
        let square_in = |cell: &str| cell.chars().find(|&c| c == 'R' || c == 'Y').unwrap_or(EMPTY);
        let drawn: Vec<char> = cells.into_iter().map(square_in).collect();
        drawn == board.to_rows()[from_top]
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
        let is_under_picture = std::mem::take(&mut self.after_picture);
        self.after_picture = text.starts_with("1 ")
            && line_kind::picture_row(text, self.dialect.rules.columns()).is_some();
        self.under_refused_board &=
            matches!(kind, LineKind::List(_) | LineKind::Numbers(_) | LineKind::Frame);
        self.by_board = matches!(kind, LineKind::Frame | LineKind::Cell(_) | LineKind::Rows(_));
        match kind {
            LineKind::Blank if self.is_line_by_line && !was_by_board => {
                self.take_entry(
                    Ok(Game::with_rules(self.dialect.rules, self.dialect.first).into()),
                    line,
                );
            }
            LineKind::Blank => self.take_gap(),
            LineKind::Frame => {}
            _ if is_under_picture && line_kind::headings(text, self.dialect.rules).is_some() => {}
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
        let board = found.as_ref().ok().map(|own| own.game.board());
        self.take_entry(found, line);
        self.under_refused_board = false;
        self.labelled_board = board;
    }

    fn take_entry(&mut self, reading: Found, line: usize) {
        self.end_block();
        self.emit(Entry { line, reading });
    }

    /// Every entry leaves here, so what is said of the next one reaches no later one.
    fn emit(&mut self, mut entry: Entry) {
        let made_up = std::mem::take(&mut self.made_up);
        let title = self.title.take();
        self.labelled_board = None;
        self.has_found_entry = true;
        // The line that has only just ended this entry belongs to the next.
        if let Some(line) = self.stray_byte_line.take_if(|it| *it < self.line || *it <= entry.line)
            && entry.reading.as_ref().is_err_and(may_come_of_stray_byte)
        {
            entry = Entry { line, reading: Err(Problem::NotUtf8) };
        }
        if entry.reading.as_ref().is_ok_and(|it| it.game.moves().len() > MAX_MOVES) {
            entry.reading = Err(Problem::TooLong);
        }
        if let Ok(Reading { game, known_from, notes, .. }) = &mut entry.reading {
            *known_from = made_up.min(game.moves().len()).max(*known_from);
            if let Some(title) = title
                && !title.is_headings
            {
                notes.push(Note::Title(title.entry.line));
            }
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
            Pending::Object(text, line) => {
                match json::read(&text, self.dialect, line_kind::board) {
                    Some(found) => self.take_entry(found, line),
                    // It was code, or JSON that holds several boards.
                    None => {
                        self.line = line;
                        for text in text.lines().skip(1) {
                            self.line += 1;
                            self.take_plain_line(text);
                        }
                        self.end_pending();
                    }
                }
            }
            Pending::Numbered(moves, line) => self.take_entry(moves.play(self.dialect), line),
            Pending::Pgn(game, line) => self.take_entry(game.play(self.dialect), line),
            Pending::Moves(moves, line) if moves.len() == 1 => {
                self.take_classified(&moves[0], line)
            }
            Pending::Moves(moves, line) => {
                self.take_entry(list::read_moves(&moves.join(" "), self.dialect), line)
            }
        }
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

/// Any other was found in squares or moves that were read whole.
fn may_come_of_stray_byte(problem: &Problem) -> bool {
    match problem {
        Problem::Invalid { invalid, .. } => matches!(invalid, Invalid::BadSquare { .. }),
        Problem::Moves(error) => matches!(error, MovesError::NotAColumn { .. }),
        _ => true,
    }
}

fn is_one_move(text: &str) -> bool {
    matches!(text.as_bytes(), [b'0'..=b'9' | b'a'..=b'j'] | [b'p' | b'P', b'0'..=b'9'] | b"10")
        || is_square(text)
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.ready.is_empty() {
            match self.lines.next() {
                Some(Ok(text)) => self.take_line(&text),
                Some(Err(error)) => self.end_with_error(error),
                None => {
                    if let Some(TableLine::Row(found, earlier_lines)) =
                        self.table.as_mut().map(Table::end)
                    {
                        self.take_entry(found, self.line - earlier_lines);
                    }
                    self.end_pending();
                    self.end_block();
                    if let (Some(line), false) = (self.stray_byte_line, self.has_found_entry) {
                        self.emit(Entry { line, reading: Err(Problem::NotUtf8) });
                    }
                    break;
                }
            }
        }
        self.ready.pop_front()
    }
}
