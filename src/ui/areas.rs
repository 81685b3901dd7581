//! Parts of an area, for text that runs from the top left. `Layout` places everything else.

use ratatui::layout::{Constraint, Offset, Rect, Size};

/// Its first lines, as far as it has them.
pub fn top(area: Rect, lines: u16) -> Rect {
    area.resize(Size::new(area.width, lines.min(area.height)))
}

/// Its first columns, as far as it has them.
pub fn left(area: Rect, columns: u16) -> Rect {
    area.resize(Size::new(columns.min(area.width), area.height))
}

/// All but its first lines.
pub fn below(area: Rect, lines: u16) -> Rect {
    let lines = lines.min(area.height);
    top(area, area.height - lines).offset(Offset::new(0, lines.into()))
}

/// All but its first columns.
pub fn after(area: Rect, columns: u16) -> Rect {
    let columns = columns.min(area.width);
    left(area, area.width - columns).offset(Offset::new(columns.into(), 0))
}

/// All but its last lines.
pub fn above(area: Rect, lines: u16) -> Rect {
    top(area, area.height.saturating_sub(lines))
}

/// All but its last columns.
pub fn before(area: Rect, columns: u16) -> Rect {
    left(area, area.width.saturating_sub(columns))
}

/// Empty if there is no such line.
pub fn line(area: Rect, index: u16) -> Rect {
    top(below(area, index), 1)
}

pub fn last_line(area: Rect) -> Rect {
    below(area, area.height.saturating_sub(1))
}

/// A line or a column that is left over goes below, or to the right.
pub fn centered(area: Rect, width: u16, height: u16) -> Rect {
    let odd_column = area.width.saturating_sub(width) % 2;
    let odd_line = area.height.saturating_sub(height) % 2;
    let even = above(before(area, odd_column), odd_line);
    even.centered(Constraint::Length(width), Constraint::Length(height))
}
