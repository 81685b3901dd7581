//! The ratatui backend. It sends a frame's changes in one write.
//!
//! crossterm's backend repeats both colours at every change, writes even the basic sixteen as
//! 256-colour codes, and fails on a dead terminal in a way that makes `Terminal`'s drop panic.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{self, Clear};
use ratatui::backend::{Backend, ClearType, WindowSize};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Position, Rect, Size};
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::support::display;

pub struct Painter<W> {
    out: W,
    area: Rect,
    /// The cells on screen, from which a whole line can be sent again.
    shown: Buffer,
    bytes: Vec<u8>,
}

impl<W> Painter<W> {
    pub fn new(out: W) -> Self {
        Self { out, area: Rect::ZERO, shown: Buffer::default(), bytes: Vec::new() }
    }

    /// The loop measures the window, and only when it changes.
    pub fn set_area(&mut self, area: Rect) {
        self.area = area;
    }

    #[cfg(test)]
    pub fn out(&mut self) -> &mut W {
        &mut self.out
    }
}

impl<W: Write> Backend for Painter<W> {
    type Error = io::Error;

    fn draw<'a, I: Iterator<Item = (u16, u16, &'a Cell)>>(&mut self, content: I) -> io::Result<()> {
        let (mut places, mut wide_lines) = (Vec::with_capacity(64), Vec::new());
        for (x, y, cell) in content {
            let Some(old) = self.shown.cell_mut((x, y)) else { continue };
            wide_lines.extend((!is_narrow(old)).then_some(y));
            *old = cell.clone();
            places.push(Position { x, y });
            if !is_narrow(cell) {
                // ratatui takes the cells that it covers for blank, and does not send them.
                for covered in x + 1..self.area.width.min(x + cell.symbol().width() as u16) {
                    self.shown[(covered, y)].reset();
                }
            }
        }
        let (shown, width) = (&self.shown, usize::from(self.area.width));
        let line = |y: u16| &shown.content[usize::from(y) * width..][..width];
        let at = |Position { x, y }| &line(y)[usize::from(x)];
        let changed_lines = places.chunk_by(|a, b| a.y == b.y).map(|places| places[0].y);
        wide_lines.extend(changed_lines.filter(|&y| !line(y).iter().all(is_narrow)));
        wide_lines.sort_unstable();
        wide_lines.dedup();

        // Colour codes are most of a small update, so cells of one colour go out together.
        places.retain(|place| !wide_lines.contains(&place.y));
        if places.len() < 256 {
            let mut order = Vec::new();
            places.sort_by_cached_key(|&place| {
                let colours = (at(place).fg, at(place).bg);
                order.iter().position(|&known| known == colours).unwrap_or_else(|| {
                    order.push(colours);
                    order.len() - 1
                })
            });
        }
        // Beside a wide character, a change can wipe out cells that did not change themselves.
        for y in wide_lines {
            let next =
                |&x: &usize| Some(x + line(y)[x].symbol().width().max(1)).filter(|&x| x < width);
            places
                .extend(std::iter::successors(Some(0), next).map(|x| Position { x: x as u16, y }));
        }
        write_cells(&mut self.bytes, places.into_iter().map(|place| (place, at(place))))?;
        // `Terminal` would first clear its other buffer, for which nobody need wait.
        self.flush()
    }

    fn clear(&mut self) -> io::Result<()> {
        self.clear_region(ClearType::All)
    }

    /// A full-screen `Terminal` clears only everything.
    fn clear_region(&mut self, _: ClearType) -> io::Result<()> {
        self.shown = Buffer::empty(self.area);
        self.bytes = Vec::with_capacity(4 * self.area.area() as usize);
        queue!(self.bytes, Clear(terminal::ClearType::All))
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
        let Position { x, y } = position.into();
        queue!(self.bytes, MoveTo(x, y))
    }
}

#[inline(always)]
fn is_narrow(cell: &Cell) -> bool {
    cell.symbol().len() == 1 || display::is_narrow(cell.symbol())
}

fn write_cells<'a>(
    out: &mut Vec<u8>,
    cells: impl Iterator<Item = (Position, &'a Cell)>,
) -> io::Result<()> {
    let (mut modifiers, mut ink, mut paper, mut cursor) =
        (Modifier::empty(), Color::Reset, Color::Reset, None);
    let start = out.len();
    for (Position { x, y }, cell) in cells {
        if cursor != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        if cell.modifier != modifiers {
            write_modifiers(out, modifiers, cell.modifier)?;
        }
        let (symbol, is_narrow) = (cell.symbol(), is_narrow(cell));
        let shows_ink =
            symbol != " " || cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED);
        if shows_ink && std::mem::replace(&mut ink, cell.fg) != cell.fg {
            write_colour(out, ink, 30)?;
        }
        if std::mem::replace(&mut paper, cell.bg) != cell.bg {
            write_colour(out, paper, 40)?;
        }
        // Terminals disagree about the width of emoji. So the cells that one should cover are
        // blanked first, and the place after it is always stated.
        if !is_narrow && symbol.width() > 1 {
            out.resize(out.len() + symbol.width(), b' ');
            queue!(out, MoveTo(x, y))?;
        }
        match symbol.as_bytes() {
            &[byte] => out.push(byte),
            bytes => out.extend_from_slice(bytes),
        }
        (modifiers, cursor) = (cell.modifier, is_narrow.then_some((x + 1, y)));
    }
    if out.len() == start { Ok(()) } else { queue!(out, SetAttribute(Attribute::Reset)) }
}

fn write_modifiers(out: &mut Vec<u8>, mut old: Modifier, new: Modifier) -> io::Result<()> {
    const CODES: [(Modifier, Attribute, Attribute); 5] = [
        (Modifier::BOLD, Attribute::Bold, Attribute::NormalIntensity),
        (Modifier::DIM, Attribute::Dim, Attribute::NormalIntensity),
        (Modifier::ITALIC, Attribute::Italic, Attribute::NoItalic),
        (Modifier::UNDERLINED, Attribute::Underlined, Attribute::NoUnderline),
        (Modifier::REVERSED, Attribute::Reverse, Attribute::NoReverse),
    ];
    for (modifier, _, off) in CODES {
        if (old - new).contains(modifier) {
            queue!(out, SetAttribute(off))?;
            // One code ends both bold and dim.
            old -= if off == Attribute::NormalIntensity {
                Modifier::BOLD | Modifier::DIM
            } else {
                modifier
            };
        }
    }
    let mut added = CODES.into_iter().filter(|&(modifier, ..)| (new - old).contains(modifier));
    added.try_for_each(|(_, on, _)| queue!(out, SetAttribute(on)))
}

/// `base` is 30 for the foreground and 40 for the background.
fn write_colour(out: &mut Vec<u8>, colour: Color, base: usize) -> io::Result<()> {
    use Color::*;
    const BASIC: [Color; 16] = [
        Black,
        Red,
        Green,
        Yellow,
        Blue,
        Magenta,
        Cyan,
        Gray,
        DarkGray,
        LightRed,
        LightGreen,
        LightYellow,
        LightBlue,
        LightMagenta,
        LightCyan,
        White,
    ];
    match (colour, BASIC.iter().position(|&basic| basic == colour)) {
        (_, Some(index)) => write!(out, "\x1b[{}m", base + index % 8 + index / 8 * 60),
        (Indexed(index), _) => write!(out, "\x1b[{};5;{index}m", base + 8),
        (Rgb(red, green, blue), _) => write!(out, "\x1b[{};2;{red};{green};{blue}m", base + 8),
        _ => write!(out, "\x1b[{}m", base + 9),
    }
}
