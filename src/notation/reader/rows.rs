//! Gathers rows into boards, and decides where one ends.

use super::{Heading, Reader, Title};
use crate::notation::block::{self, PlacedRow};
use crate::notation::entry::{Entry, Found};
use crate::notation::forms::{list, numbers};
use crate::notation::row::{self, Row};
use crate::notation::{Dialect, Foreign, Problem};
use crate::rules::Rules;

impl Reader<'_> {
    /// A blank line ends a board only once it has its rows, since some texts have one after each.
    pub(super) fn take_gap(&mut self) {
        self.after_gap = true;
        let rules = self.dialect.rules;
        let count = self.block.len();
        let is_whole = |placed: &PlacedRow| placed.row.cells.len() >= rules.columns();
        if count > rules.rows() || (count == rules.rows() && self.block.iter().all(is_whole)) {
            self.end_block();
        }
        self.under_refused_board = false;
    }

    pub(super) fn take_rows(&mut self, mut rows: Vec<Row>, line: usize) {
        row::fold(&mut rows, self.dialect.rules);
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
    pub(super) fn take_numbers(&mut self, mut rows: Vec<Row>, text: &str, line: usize) {
        row::fold(&mut rows, self.dialect.rules);
        if let Some(form) = numbers::flat(&rows) {
            self.take_entry(Err(Problem::Foreign(form)), line);
            return;
        }
        let [row] = &rows[..] else {
            self.take_rows(rows, line);
            return;
        };
        let mut placed = PlacedRow::new(row.clone(), line);
        let is_row_due =
            (1..self.dialect.rules.rows()).contains(&self.block.len()) && !self.after_gap;
        let is_under_symbols =
            is_row_due && self.block.iter().all(|above| above.as_moves.is_none());
        if !text.contains("[[")
            && !is_under_symbols
            && let Some(found) = list::read_bare(text, self.dialect)
        {
            if !self.continues_numbers(row) && !self.may_start_board(row, &found) {
                self.take_list(found, text, line);
                return;
            }
            if !self.under_refused_board {
                placed.as_moves = Some(text.into());
            }
        }
        self.take_row(placed);
    }

    /// Whether a row of numbers of the same width stands right above this one.
    fn continues_numbers(&self, row: &Row) -> bool {
        let Some(last) = self.block.last() else { return false };
        !self.after_gap && last.row.is_numeric && last.row.cells.len() == row.cells.len()
    }

    /// Whether a row of numbers, which also reads `as_moves`, is worth holding back for more rows.
    fn may_start_board(&self, row: &Row, as_moves: &Found) -> bool {
        let has_zero = row.cells.contains(&'0');
        let is_whole = row.cells.len() == self.dialect.rules.columns();
        if self.is_line_by_line {
            return is_whole && has_zero && as_moves.is_err();
        }
        has_zero || is_whole
    }

    pub(super) fn take_row(&mut self, mut placed: PlacedRow) {
        if let Some(Heading { entry, columns }) = self.heading.take() {
            let is_headings = columns
                .is_some_and(|count| count == placed.row.cells.len() || placed.row.is_blank());
            self.title = Some(Title { entry, is_headings });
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
            let are_games = self.block.iter().all(is_bare_game);
            self.judge(if are_games { rows - 1 } else { rows });
        }
    }

    pub(super) fn end_block(&mut self) {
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
            if count > 0 {
                self.give_back_title();
            }
            return;
        }
        match as_move_lists(&rows, self.dialect) {
            Some(lists) if count != height => {
                self.give_back_title();
                for entry in lists {
                    self.emit(entry);
                }
                return;
            }
            Some(_) if rows.iter().all(is_bare_game) => {
                let reading = Err(Problem::Foreign(Foreign::RowsOrGames));
                return self.emit(Entry { line: rows[0].line, reading });
            }
            _ => {}
        }
        let is_on_one_line = rows[0].line == rows[count - 1].line;
        let entry = block::judge(rows, std::mem::take(&mut self.in_sheet), self.dialect);
        self.under_refused_board = entry.reading.is_err() && !is_on_one_line && !self.after_gap;
        self.emit(entry);
    }

    /// No board came under it, so it is an entry after all.
    fn give_back_title(&mut self) {
        if let Some(title) = self.title.take() {
            self.emit(title.entry);
        }
    }
}

/// Ones and twos with nothing between them.
fn is_bare_game(placed: &PlacedRow) -> bool {
    placed.as_moves.as_ref().is_some_and(|text| text.trim().chars().all(|c| matches!(c, '1' | '2')))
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
