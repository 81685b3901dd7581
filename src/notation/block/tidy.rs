//! Removes what stands around a board's squares.

use super::PlacedRow;
use crate::notation::characters::BLANK;
use crate::notation::entry::Note;
use crate::notation::row::Frame;
use crate::rules::Rules;

/// Removes the frames, and a spreadsheet's empty margins where that can be done in only one way.
/// Blank cells in a frame or an array are squares, however many there are.
pub fn tidy(rows: &mut Vec<PlacedRow>, mut in_sheet: bool, rules: Rules) -> Option<Note> {
    remove_unclear_frames(rows);
    trim_dotted_rows(rows, rules.columns());

    // Discs cannot stand above an empty row, so that one is no part of the board.
    if rows.iter().any(|placed| !placed.row.is_blank()) {
        while rows.len() > rules.rows() && rows.last().is_some_and(|last| last.row.is_blank()) {
            rows.pop();
            in_sheet = true;
        }
    }
    if !rows.iter().all(|placed| placed.row.frame == Frame::Sheet) {
        return None;
    }
    if rows.iter().any(|placed| placed.row.has_remark) {
        in_sheet = true;
    }
    while in_sheet && rows.len() > rules.rows() && rows[0].row.is_blank() {
        rows.remove(0);
    }

    let width = rows[0].row.cells.len();
    let left = left_margin(rows, in_sheet, rules)?;
    for placed in rows {
        placed.row.cells = placed.row.cells[left..][..rules.columns()].to_vec();
    }
    if in_sheet { None } else { Some(Note::Margins(width)) }
}

/// One row that is clearly in a frame shows that all are.
fn remove_unclear_frames(rows: &mut [PlacedRow]) {
    if !rows.iter().any(|placed| placed.row.frame == Frame::Bars) {
        return;
    }
    for placed in rows {
        if placed.row.frame == Frame::Unclear {
            placed.row.remove_frame();
        }
    }
}

/// Once one row shows that empty squares are written out, a full row's blanks are margins too.
fn trim_dotted_rows(rows: &mut [PlacedRow], columns: usize) {
    let is_dotted = |cells: &[char]| cells.len() == columns && !cells.contains(&BLANK);
    if rows.iter().any(|placed| is_dotted(&placed.row.cells)) {
        for placed in rows {
            placed.row.trim_margins(columns);
        }
    }
}

/// Where the board starts in a sheet that is wider, if it can stand in only one place.
fn left_margin(rows: &[PlacedRow], in_sheet: bool, rules: Rules) -> Option<usize> {
    let columns = rules.columns();
    let width = super::even_width(rows)?;
    if width <= columns || rows.len() != rules.rows() {
        return None;
    }
    let is_used = |&column: &usize| rows.iter().any(|placed| placed.row.cells[column] != BLANK);
    let used_start = (0..width).find(is_used).unwrap_or(0);
    let used_end = (0..width).rfind(is_used).unwrap_or(0) + 1;
    let leftmost = used_end.saturating_sub(columns);
    let rightmost = used_start.min(width - columns);
    // With nothing else that speaks of a sheet, it takes discs from edge to edge between two margins.
    let is_framed = used_end == used_start + columns && used_start > 0 && used_end < width;
    if leftmost == rightmost && (in_sheet || is_framed) { Some(leftmost) } else { None }
}
