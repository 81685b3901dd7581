//! Where the board and its squares are, for drawing and for the mouse alike.

use connect4::rules::{COLUMNS, Column, ROWS, Square};
use ratatui::layout::{Position, Rect};

use super::canvas::centered;

pub const MIN_WIDTH: u16 = 30;
pub const MIN_HEIGHT: u16 = 12;
const MAX_SCALE: u16 = 16;

/// The room between the tabs and the status line, unless the window is too small.
pub fn body(area: Rect) -> Option<Rect> {
    (area.width >= MIN_WIDTH && area.height >= MIN_HEIGHT).then(|| Rect {
        y: area.y + 1,
        height: area.height - 3,
        ..area
    })
}

/// From the top: the hovering disc, the six rows, and the stand with the column numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardGeometry {
    pub area: Rect,
    /// The lines of one square. Characters are twice as tall as wide, so it has twice as many
    /// columns, and one more to give it a middle.
    pub scale: u16,
    hover_lines: u16,
}

impl BoardGeometry {
    /// The largest board that fits, in the middle of the room.
    pub fn fit(room: Rect) -> Self {
        let width = |scale: u16| COLUMNS as u16 * (2 * scale + 1) + 2;
        let rest = |scale: u16| room.height.saturating_sub(ROWS as u16 * scale + 1);
        let fits = |&scale: &u16| width(scale) <= room.width && rest(scale) >= scale - scale / 3;
        let scale = (2..=MAX_SCALE).rfind(fits).unwrap_or(1);
        let hover_lines = rest(scale).clamp(1, scale);
        let area = centered(room, width(scale), hover_lines + ROWS as u16 * scale + 1);
        Self { area, scale, hover_lines }
    }

    /// The six rows, with the frame's two sides.
    pub fn frame(self) -> Rect {
        Rect { y: self.area.y + self.hover_lines, height: ROWS as u16 * self.scale, ..self.area }
    }

    pub fn stand(self) -> Rect {
        Rect { y: self.frame().bottom(), height: 1, ..self.area }
    }

    pub fn hover(self, column: Column) -> Rect {
        let width = 2 * self.scale + 1;
        Rect::new(
            self.area.x + 1 + column.index() as u16 * width,
            self.area.y,
            width,
            self.hover_lines,
        )
    }

    pub fn square(self, square: Square) -> Rect {
        let y = self.frame().y + square.row() as u16 * self.scale;
        Rect { y, height: self.scale, ..self.hover(square.column()) }
    }

    pub fn column_at(self, position: Position) -> Option<Column> {
        let strip = |column| Rect { height: self.area.height, ..self.hover(column) };
        Column::ALL.into_iter().find(|&column| strip(column).contains(position))
    }
}
