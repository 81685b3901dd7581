//! A player's page: sections of bars, in two columns where there is room.

use ratatui::layout::{Constraint, Layout, Rect};

use super::areas::{after, before, below, left};
use super::canvas::Canvas;
use crate::support::display::{line_count, width};
use crate::words::profile::Section;

const WIDTH_FOR_TWO_COLUMNS: u16 = 72;
const MAX_WIDTH: u16 = 120;
const GAP: u16 = 3;
/// The losses and the wins.
const LEFT_SECTIONS: usize = 2;

/// Returns whether all from `first` on have had room.
pub fn draw(canvas: &mut Canvas, area: Rect, sections: &[Section], first: usize) -> bool {
    if area.width < WIDTH_FOR_TWO_COLUMNS || first > 0 {
        return draw_column(canvas, left(area, WIDTH_FOR_TWO_COLUMNS), &sections[first..]);
    }
    let [one, other] =
        Layout::horizontal([Constraint::Fill(1); 2]).spacing(GAP).areas(left(area, MAX_WIDTH));
    let (endings, rest) = sections.split_at(LEFT_SECTIONS);
    let fits = draw_column(canvas, one, endings);
    draw_column(canvas, other, rest) && fits
}

fn draw_column(canvas: &mut Canvas, mut area: Rect, sections: &[Section]) -> bool {
    let theme = canvas.theme;
    for (index, section) in sections.iter().enumerate() {
        let note_lines =
            if section.note.is_empty() { 0 } else { line_count(&section.note, area.width) };
        if index > 0 && 1 + section.bars.len() as u16 + note_lines > area.height {
            return false;
        }
        area = canvas.paragraph(area, &section.heading, theme.heading);
        let label_width = section.bars.iter().map(|bar| width(&bar.label) + 1).max().unwrap_or(0);
        let figure_width = section.bars.iter().map(|bar| width(&bar.figure) + 1).max().unwrap_or(0);
        for (row, bar) in area.rows().zip(&section.bars) {
            canvas.text(left(before(row, figure_width), label_width), &bar.label, theme.page);
            canvas.right_text(row, &bar.figure, theme.page);
            let track = after(before(row, figure_width), label_width);
            let filled = (bar.share * f64::from(track.width)).ceil() as u16;
            canvas.tile(left(track, filled), theme.glyph('■', '#'), theme.heading);
            canvas.tile(after(track, filled), theme.glyph('·', '.'), theme.muted);
        }
        area = below(area, section.bars.len() as u16);
        if note_lines > 0 && note_lines <= area.height {
            area = canvas.paragraph(area, &section.note, theme.page.bold());
        }
        area = below(area, 1);
    }
    true
}
