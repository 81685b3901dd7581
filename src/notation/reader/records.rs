//! The forms that own every line from their first to their last: tables, and PGN.

use super::{Pending, Reader};
use crate::notation::forms::pgn::{self, Pgn};
use crate::notation::forms::table::TableLine;
use crate::notation::line_kind::{self, LineKind};
use crate::notation::{Dialect, characters};

impl Reader<'_> {
    pub(super) fn is_taken_by_table(&mut self, text: &str) -> bool {
        let dialect = self.dialect;
        let Some(table) = &mut self.table else { return false };
        match table.take(text, || is_board_row(text, dialect), dialect, line_kind::board) {
            TableLine::Other => self.table = None,
            TableLine::Skipped => {}
            TableLine::Row(found, earlier_lines) => {
                // A header that seemed to hold moves has had its message with the table's.
                self.heading = None;
                self.take_entry(found, self.line - earlier_lines);
            }
        }
        self.table.is_some()
    }

    pub(super) fn is_taken_by_pgn(&mut self, raw: &str, normalized: &str) -> bool {
        // A name in a tag must keep its own characters.
        let text = if pgn::tag(raw).is_some() { raw } else { normalized };
        let goes_on = matches!(&self.pending, Pending::Pgn(game, _) if !game.is_ended_by(text));
        if !goes_on
            && !matches!(self.pending, Pending::Object(..))
            && text.contains(['@', '['])
            && pgn::is_start(text)
        {
            self.end_pending();
            self.pending = Pending::Pgn(Pgn::default(), self.line);
        }
        let Pending::Pgn(game, _) = &mut self.pending else { return false };
        game.add(text);
        if game.is_complete() {
            self.end_pending();
            self.by_board = true;
        }
        true
    }
}

pub(super) fn is_board_row(text: &str, dialect: Dialect) -> bool {
    match line_kind::classify(&characters::normalize(text), dialect) {
        LineKind::Rows(_) => true,
        LineKind::Numbers(rows) => rows[0].cells.len() == dialect.rules.columns(),
        _ => false,
    }
}
