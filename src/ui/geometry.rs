//! Where the board and its squares are.

use connect4::rules::variant::{Rules, Square};
use ratatui::layout::Rect;

use super::canvas::centered;

const MAX_SCALE: u16 = 16;

/// From the top: the hovering disc, the rows, and the stand with the column numbers.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BoardGeometry {
    pub area: Rect,
    /// The lines of one square. Characters are twice as tall as wide, so it has twice as many
    /// columns, and one more to give it a middle.
    pub scale: u16,
    pub rules: Rules,
    hover_lines: u16,
}

impl BoardGeometry {
    /// The largest board that fits, in the middle of the room.
    pub fn fit(room: Rect, rules: Rules) -> Self {
        Self::fit_with(room, rules, |scale, rest| (scale - scale / 3, rest.clamp(1, scale)))
    }

    /// The same, with no room above it.
    pub fn fit_bare(room: Rect, rules: Rules) -> Self {
        Self::fit_with(room, rules, |_, _| (0, 0))
    }

    /// `hover` gives the lines above the board that a scale needs, and those that it takes.
    fn fit_with(room: Rect, rules: Rules, hover: impl Fn(u16, u16) -> (u16, u16)) -> Self {
        let width = |scale: u16| rules.columns() as u16 * (2 * scale + 1) + 2;
        let height = |scale: u16| rules.rows() as u16 * scale + 1;
        let fits = |&scale: &u16| {
            width(scale) <= room.width && height(scale) + hover(scale, 0).0 <= room.height
        };
        let scale = (2..=MAX_SCALE).rfind(fits).unwrap_or(1);
        let hover_lines = hover(scale, room.height.saturating_sub(height(scale))).1;
        Self {
            area: centered(room, width(scale), hover_lines + height(scale)),
            scale,
            rules,
            hover_lines,
        }
    }

    /// The rows, with the frame's two sides.
    pub fn frame(self) -> Rect {
        Rect {
            y: self.area.y + self.hover_lines,
            height: self.rules.rows() as u16 * self.scale,
            ..self.area
        }
    }

    pub fn stand(self) -> Rect {
        Rect { y: self.frame().bottom(), height: 1, ..self.area }
    }

    pub fn above(self) -> Rect {
        Rect { height: self.hover_lines, ..self.area }
    }

    pub fn hover(self, column: usize) -> Rect {
        let width = 2 * self.scale + 1;
        Rect { x: self.area.x + 1 + column as u16 * width, width, ..self.above() }
    }

    pub fn square(self, square: Square) -> Rect {
        let y = self.frame().bottom() - (square.height() as u16 + 1) * self.scale;
        Rect { y, height: self.scale, ..self.hover(square.column()) }
    }
}
