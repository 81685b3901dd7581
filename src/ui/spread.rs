//! A board and the words about it: side by side where there is room, or else one above the other.

use connect4::rules::variant::Rules;
use ratatui::layout::{Constraint, Layout, Rect};

use super::canvas::after;
use super::geometry::BoardGeometry;

/// The board's room and the panel, if the panel gets at least the first of its widths.
pub fn side_by_side(body: Rect, board_width: u16, [least, most]: [u16; 2]) -> Option<[Rect; 2]> {
    (body.width >= board_width + least).then(|| {
        let [left, right] =
            Layout::horizontal([Constraint::Length(board_width), Constraint::Fill(1)]).areas(body);
        [left, Rect { width: (right.width - 2).min(most), ..after(right, 1) }]
    })
}

/// The board at the top, and the lines that it can spare for the sentences.
pub fn stacked(body: Rect, rules: Rules, needs_hover: bool) -> (BoardGeometry, u16) {
    let least = rules.rows() as u16 + 1 + u16::from(needs_hover);
    let room = Rect { height: (body.height * 2 / 3).max(least), ..body };
    let geometry = match needs_hover {
        true => BoardGeometry::fit(room, rules),
        false => BoardGeometry::fit_bare(room, rules),
    };
    (geometry, body.bottom() - geometry.area.bottom())
}
