//! The lines that may be titles: words, and lists of moves with no label.

use super::{Heading, Reader};
use crate::notation::block::PlacedRow;
use crate::notation::entry::{Entry, Found};
use crate::notation::forms::table::{ColumnKind, Table};
use crate::notation::row::{self, Row};
use crate::notation::word_kind::holds_moves;
use crate::notation::{Foreign, Part, Problem, leftover, line_kind, moves};

impl Reader<'_> {
    /// Words end a board, unless they stand where a row is due and have the shape of one.
    pub(super) fn take_words(&mut self, text: &str, line: usize) {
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
        // A title starts afresh, but this may be a spoilt row.
        self.under_refused_board &= words == rules.columns();
        self.in_sheet = row.frame == row::Frame::Sheet || text.ends_with([',', ';', '\t']);
        let holds_moves = holds_moves(text, self.dialect);
        self.table = Table::with_header(text, self.dialect);
        if self.table.as_ref().is_some_and(|table| table.kind != ColumnKind::Unknown) {
            return;
        }
        if line_kind::sets_other_rules(text, self.dialect) {
            self.take_entry(
                Err(Problem::Leftover { text: text.into(), could_be: Part::Rules }),
                line,
            );
        } else if self.is_line_by_line
            && !text.trim_start().starts_with('#')
            && !text.contains(", ")
            && let Some(table) = &mut self.table
        {
            table.kind = ColumnKind::Refused;
            self.take_entry(Err(Problem::Foreign(Foreign::Table)), line);
        } else if self.is_line_by_line && (holds_moves || !text.trim_start().starts_with('#')) {
            let problem = match moves::play(text, self.dialect) {
                Err(error) if !holds_moves => Problem::Moves(error),
                _ => Problem::Unread,
            };
            self.take_entry(Err(problem), line);
        } else if holds_moves {
            let problem = match leftover::account_for("", text, self.dialect) {
                Err(cells @ Problem::Leftover { could_be: Part::Cells, .. }) => cells,
                _ => Problem::Unread,
            };
            let entry = Entry { line, reading: Err(problem) };
            self.heading = Some(Heading { entry, columns: None });
        }
    }

    /// Next to a board, `1234567` is its headings, and a word such as `cafe` may be its title.
    pub(super) fn take_list(&mut self, found: Found, text: &str, line: usize) {
        let columns = line_kind::headings(text, self.dialect.rules);
        if columns.is_some() && !self.block.is_empty() {
            return;
        }
        self.end_block();
        if self.under_refused_board && columns.is_none() {
            self.by_board = true;
            return self.emit(Entry { line, reading: Err(Problem::UnderRefusedBoard) });
        }
        if text.contains(",\"") && text.matches('"').count() % 2 == 1 {
            return self.emit(Entry { line, reading: Err(Problem::TableRow) });
        }
        let waits = if self.is_line_by_line {
            let is_spaced = text.trim().contains([' ', ',', '|', ';', '\t']);
            is_spaced && columns.is_some_and(|count| count >= self.dialect.rules.columns())
        } else {
            columns.is_some() || may_be_title(text, &found)
        };
        if waits {
            self.heading = Some(Heading { entry: Entry { line, reading: found }, columns });
        } else {
            self.take_entry(found, line);
        }
    }
}

fn may_be_title(text: &str, as_moves: &Found) -> bool {
    let has_letters = text.contains(|c: char| c.is_ascii_alphabetic() && c != 'p');
    let is_slip = as_moves.is_err() && text.contains(|c: char| c.is_ascii_digit());
    has_letters && !is_slip && !text.contains(['=', '('])
}
