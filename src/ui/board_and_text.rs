//! A board and the words about it: side by side where there is room, or else one above the other.

use std::ops::RangeInclusive;

use connect4::rules::Rules;
use ratatui::layout::{Constraint, Layout, Margin, Rect};

use super::areas::{left, top};
use super::geometry::BoardGeometry;

/// The board's room and the panel, if the panel gets at least the least of its widths.
pub fn side_by_side(
    body: Rect,
    board_width: u16,
    panel_widths: RangeInclusive<u16>,
) -> Option<[Rect; 2]> {
    if body.width < board_width + panel_widths.start() {
        return None;
    }
    let [board, rest] =
        Layout::horizontal([Constraint::Length(board_width), Constraint::Fill(1)]).areas(body);
    Some([board, left(rest.inner(Margin::new(1, 0)), *panel_widths.end())])
}

/// The board at the top, and the lines that it can spare for the sentences.
pub fn stacked(body: Rect, rules: Rules, needs_hover: bool) -> (BoardGeometry, u16) {
    let least_lines = rules.rows() as u16 + if needs_hover { 2 } else { 1 };
    let room = top(body, (body.height * 2 / 3).max(least_lines));
    let geometry = if needs_hover {
        BoardGeometry::fit(room, rules)
    } else {
        BoardGeometry::fit_bare(room, rules)
    };
    (geometry, body.bottom() - geometry.area.bottom())
}
