//! The ratatui backend. It sends a frame's changes in one write.
//!
//! crossterm's backend repeats both colours at every change, writes even the basic sixteen as
//! 256-colour codes, and fails on a dead terminal in a way that makes `Terminal`'s drop panic.

use std::io::{self, Write};

use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use unicode_width::UnicodeWidthStr;

use super::codes::{self, Change, is_narrow};

/// With more changes than this, runs of cells save more bytes than groups of one colour.
const MAX_GROUPED: usize = 255;

pub struct Painter<W> {
    out: W,
    area: Rect,
    /// The cells on screen, from which a whole line can be sent again.
    shown: Buffer,
    /// For each line, whether it holds a character of doubtful width.
    is_wide: Vec<bool>,
    bytes: Vec<u8>,
}

impl<W> Painter<W> {
    pub fn new(out: W) -> Self {
        Self {
            out,
            area: Rect::ZERO,
            shown: Buffer::default(),
            is_wide: Vec::new(),
            bytes: Vec::new(),
        }
    }

    /// The loop measures the window, and only when it changes.
    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    fn remember(&mut self, changes: &[Change]) {
        self.shown.resize(self.area);
        for &(place, cell) in changes {
            self.shown[place] = cell.clone();
            // ratatui takes the cells that a wide character covers for blank, and does not send them.
            let width = if is_narrow(cell) { 1 } else { cell.symbol().width() as u16 };
            for covered in place.x + 1..self.area.width.min(place.x + width) {
                self.shown[(covered, place.y)].reset();
            }
        }
    }

    /// Beside a wide character, a change can wipe out cells that did not change themselves.
    fn write_line(&mut self, y: u16) {
        let width = usize::from(self.area.width);
        let line = &self.shown.content[usize::from(y) * width..][..width];
        let next = |&x: &usize| Some(x + line[x].symbol().width().max(1)).filter(|&x| x < width);
        let starts = std::iter::successors(Some(0), next);
        let cells: Vec<_> = starts.map(|x| (Position { x: x as u16, y }, &line[x])).collect();
        codes::write_cells(&mut self.bytes, &cells);
        self.is_wide[usize::from(y)] = !line.iter().all(is_narrow);
    }

    #[cfg(test)]
    pub fn out(&mut self) -> &mut W {
        &mut self.out
    }
}

impl<W: Write> Backend for Painter<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        let is_whole = self.shown.content.is_empty();
        let mut changes = Vec::with_capacity(if is_whole { self.area.area() as usize } else { 64 });
        for (x, y, cell) in content.filter(|&(x, y, _)| self.area.contains(Position { x, y })) {
            self.is_wide[usize::from(y)] |= !is_narrow(cell);
            changes.push((Position { x, y }, cell));
        }
        let is_wide = |(place, _): &mut Change| self.is_wide[usize::from(place.y)];
        let on_wide_lines: Vec<_> = changes.extract_if(.., is_wide).collect();
        if changes.len() <= MAX_GROUPED {
            group_by_colour(&mut changes);
        }
        codes::write_cells(&mut self.bytes, &changes);
        for line in on_wide_lines.chunk_by(|(one, _), (next, _)| one.y == next.y) {
            self.remember(line);
            self.write_line(line[0].0.y);
        }
        // Nobody need wait for the bookkeeping, here or in `Terminal`.
        let written = self.flush();
        self.remember(&changes);
        written
    }

    fn clear(&mut self) -> io::Result<()> {
        self.clear_region(ClearType::All)
    }

    /// A full-screen `Terminal` clears only everything.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.shown = Buffer::default();
        self.bytes = Vec::with_capacity(4 * self.area.area() as usize);
        self.is_wide = vec![false; self.area.height.into()];
        self.bytes.extend(codes::CLEAR);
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

    /// `Screen` hides the cursor for as long as it has the terminal.
    fn hide_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    fn show_cursor(&mut self) -> io::Result<()> {
        Ok(())
    }

    /// Asking the terminal could time out, and every frame starts with a move anyway.
    fn get_cursor_position(&mut self) -> io::Result<Position> {
        Ok(Position::ORIGIN)
    }

    fn set_cursor_position<P: Into<Position>>(&mut self, position: P) -> io::Result<()> {
        codes::move_to(&mut self.bytes, position.into());
        Ok(())
    }
}

/// Colour codes are most of a small update. The order within each colour stays.
fn group_by_colour(changes: &mut Vec<Change>) {
    let mut rest = std::mem::replace(changes, Vec::with_capacity(changes.len()));
    while let Some(&(_, first)) = rest.first() {
        changes.extend(rest.extract_if(.., |(_, cell)| (cell.fg, cell.bg) == (first.fg, first.bg)));
    }
}
