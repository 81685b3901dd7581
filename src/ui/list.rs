//! Every list that may be longer than its room.

use ratatui::layout::Rect;
use ratatui::style::Style;

use super::canvas::Canvas;
use crate::app::Target;

/// It keeps the item at `chosen` near the middle.
#[derive(Clone, Copy)]
pub struct List {
    pub count: usize,
    pub chosen: usize,
}

impl List {
    /// The items that show where there is room for so many.
    pub fn in_view(self, room: usize) -> std::ops::Range<usize> {
        let first = self.chosen.saturating_sub(room / 2).min(self.count.saturating_sub(room));
        first..self.count.min(first + room)
    }

    /// Each item that shows, with its line.
    pub fn rows(self, area: Rect) -> impl Iterator<Item = (Rect, usize)> {
        area.rows().zip(self.in_view(area.height.into()))
    }

    /// For items that are one text each, and can be clicked.
    pub fn draw(
        self,
        canvas: &mut Canvas,
        area: Rect,
        item_at: impl Fn(usize) -> (String, Style, Target),
    ) {
        for (row, index) in self.rows(area) {
            let (text, style, target) = item_at(index);
            canvas.list_item(row, &text, style, target);
        }
    }
}
