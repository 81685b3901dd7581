//! The ratatui backend. It sends a frame's changes in one write.
//!
//! crossterm's backend repeats both colours at every change, writes even the basic sixteen as
//! 256-colour codes, and fails on a dead terminal in a way that makes `Terminal`'s drop panic.

use std::collections::BTreeSet;
use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::codes::{self, Change};
use super::width::is_narrow;

/// With more changes than this, runs of cells save more bytes than groups of one colour.
const MAX_GROUPED: usize = 255;

/// `shown` and `is_wide` fit `area` once the screen has been cleared, which every resize does.
pub struct Painter<W> {
    out: W,
    area: Rect,
    /// The cells on screen, from which a whole line can be sent again.
    shown: Buffer,
    /// For each line, whether it holds a character of doubtful width.
    is_wide: Vec<bool>,
    /// The frame so far, which `flush` sends.
    bytes: Vec<u8>,
    /// `Screen` hides it when it takes the terminal.
    may_show_cursor: bool,
}

impl<W> Painter<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            area: Rect::ZERO,
            shown: Buffer::default(),
            is_wide: Vec::new(),
            bytes: Vec::new(),
            may_show_cursor: false,
        }
    }

    /// The loop measures the window, and only when it changes.
    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    fn remember(&mut self, changes: &[Change]) {
        for &(place, cell) in changes {
            self.shown[place] = cell.clone();
            // ratatui takes the cells that a wide character covers for blank, and does not send them.
            let width = cell.symbol().width() as u16;
            for covered in place.x + 1..self.area.width.min(place.x + width) {
                self.shown[(covered, place.y)].reset();
            }
        }
    }

    /// Beside a wide character, a change can wipe out cells that did not change themselves.
    fn write_line(&mut self, y: u16) -> io::Result<()> {
        let mut cells = Vec::new();
        let mut x = 0;
        while x < self.area.width {
            let cell = &self.shown[(x, y)];
            cells.push((Position { x, y }, cell));
            x += cell.symbol().width().max(1) as u16;
        }
        self.is_wide[usize::from(y)] =
            (0..self.area.width).any(|x| !is_narrow(self.shown[(x, y)].symbol()));
        codes::write_cells(&mut self.bytes, &cells)
    }

    #[cfg(test)]
    pub fn out(&mut self) -> &mut W {
        &mut self.out
    }
}

impl<W: Write> Backend for Painter<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        let mut changes = Vec::new();
        for (x, y, cell) in content {
            let place = Position { x, y };
            if self.area.contains(place) {
                self.is_wide[usize::from(y)] |= !is_narrow(cell.symbol());
                changes.push((place, cell));
            }
        }
        self.remember(&changes);

        let mut single_cells = Vec::new();
        let mut whole_lines = BTreeSet::new();
        for (place, cell) in changes {
            if self.is_wide[usize::from(place.y)] {
                whole_lines.insert(place.y);
            } else {
                single_cells.push((place, cell));
            }
        }
        if single_cells.len() <= MAX_GROUPED {
            single_cells = grouped_by_colour(single_cells);
        }
        codes::write_cells(&mut self.bytes, &single_cells)?;
        for y in whole_lines {
            self.write_line(y)?;
        }
        Ok(())
    }

    fn clear(&mut self) -> io::Result<()> {
        self.clear_region(ClearType::All)
    }

    /// A full-screen `Terminal` clears only everything.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.shown = Buffer::empty(self.area);
        self.is_wide = vec![false; self.area.height.into()];
        self.bytes = codes::CLEAR.to_vec();
        Ok(())
    }

    fn flush(&mut self) -> io::Result<()> {
        let written = self.out.write_all(&self.bytes).and_then(|()| self.out.flush());
        self.bytes.clear();
        written
    }

    fn size(&self) -> io::Result<Size> {
        Ok(self.area.as_size())
    }

    fn window_size(&mut self) -> io::Result<WindowSize> {
        Ok(WindowSize { columns_rows: self.area.as_size(), pixels: Size::ZERO })
    }

    fn hide_cursor(&mut self) -> io::Result<()> {
        if std::mem::take(&mut self.may_show_cursor) {
            crossterm::queue!(self.bytes, crossterm::cursor::Hide)?;
        }
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        self.may_show_cursor = true;
        crossterm::queue!(self.bytes, crossterm::cursor::Show)
    }

    /// Asking the terminal could time out, and every frame starts with a move anyway.
    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        codes::move_to(&mut self.bytes, position.into())
    }
}

/// Colour codes are most of a small update. The order within each colour stays.
fn grouped_by_colour(mut changes: Vec<Change>) -> Vec<Change> {
    let mut grouped = Vec::new();
    while let Some(&(_, first)) = changes.first() {
        let alike = changes.extract_if(.., |(_, cell)| cell.fg == first.fg && cell.bg == first.bg);
        grouped.extend(alike);
    }
    grouped
}
