//! Where the board and its squares are.

use connect4::rules::{Rules, Square};
use ratatui::layout::Rect;

use super::areas::{above, after, below, centered, last_line, left, top};

/// The stand is a column wider than the frame on each side.
pub const STAND_OVERHANG: u16 = 2;

const MAX_SCALE: u16 = 16;
const STAND_LINES: u16 = 1;
/// On either side.
const FRAME_COLUMNS: u16 = 1;

/// From the top: the hovering disc, the rows, and the stand with the column numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardGeometry {
    pub area: Rect,
    pub rules: Rules,
    /// The lines of one square.
    scale: u16,
    hover_lines: u16,
}

impl BoardGeometry {
    /// The largest board that fits, in the middle of the room.
    pub fn fit(room: Rect, rules: Rules) -> Self {
        // The hovering disc may be squeezed by a third.
        let scale = largest_scale(room, rules, |scale| scale - scale / 3);
        let spare_lines = room.height.saturating_sub(height(scale, rules));
        Self::centered_in(room, rules, scale, spare_lines.clamp(1, scale))
    }

    /// The columns and lines below which the discs shrink to dots.
    pub fn least_size_for_discs(rules: Rules) -> (u16, u16) {
        const SCALE: u16 = 2;
        (width(SCALE, rules), height(SCALE, rules) + SCALE)
    }

    /// The largest board with no room above it.
    pub fn fit_bare(room: Rect, rules: Rules) -> Self {
        Self::centered_in(room, rules, largest_scale(room, rules, |_| 0), 0)
    }

    fn centered_in(room: Rect, rules: Rules, scale: u16, hover_lines: u16) -> Self {
        let area = centered(room, width(scale, rules), hover_lines + height(scale, rules));
        Self { area, rules, scale, hover_lines }
    }

    /// Where the disc hovers.
    pub fn above(self) -> Rect {
        top(self.area, self.hover_lines)
    }

    /// The rows, with the frame's two sides.
    pub fn frame(self) -> Rect {
        above(below(self.area, self.hover_lines), STAND_LINES)
    }

    pub fn stand(self) -> Rect {
        last_line(self.area)
    }

    /// One column, from the hovering disc down to the stand.
    pub fn strip(self, column: usize) -> Rect {
        let columns = square_width(self.scale);
        left(after(self.area, FRAME_COLUMNS + column as u16 * columns), columns)
    }

    pub fn hover(self, column: usize) -> Rect {
        top(self.strip(column), self.hover_lines)
    }

    /// The column's part of the stand.
    pub fn foot(self, column: usize) -> Rect {
        last_line(self.strip(column))
    }

    pub fn square(self, square: Square) -> Rect {
        let rows_above = (self.rules.rows() - 1 - square.height()) as u16;
        let from_there =
            below(self.strip(square.column()), self.hover_lines + rows_above * self.scale);
        top(from_there, self.scale)
    }
}

fn largest_scale(room: Rect, rules: Rules, least_hover_lines: fn(u16) -> u16) -> u16 {
    let fits = |&scale: &u16| {
        width(scale, rules) <= room.width
            && height(scale, rules) + least_hover_lines(scale) <= room.height
    };
    (2..=MAX_SCALE).rfind(fits).unwrap_or(1)
}

/// Characters are twice as tall as wide, and one column more gives the square a middle.
fn square_width(scale: u16) -> u16 {
    2 * scale + 1
}

fn width(scale: u16, rules: Rules) -> u16 {
    rules.columns() as u16 * square_width(scale) + 2 * FRAME_COLUMNS
}

fn height(scale: u16, rules: Rules) -> u16 {
    rules.rows() as u16 * scale + STAND_LINES
}
