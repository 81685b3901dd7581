//! Sends the terminal what has changed since the last frame, in one write.
//!
//! It stands in for ratatui's `Terminal`, which prints when dropped on a dead terminal, and for the
//! backend's `draw`, which repeats both colours at every change and writes even the basic sixteen
//! as 256-colour codes.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::style::{Attribute, SetAttribute};
use crossterm::terminal::{Clear, ClearType};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::Rect;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

#[derive(Default)]
pub struct Painter {
    shown: Buffer,
    next: Buffer,
}

impl Painter {
    /// Makes the next frame a whole one.
    pub fn forget(&mut self) {
        self.shown = Buffer::default();
    }

    pub fn paint(
        &mut self,
        out: &mut impl Write,
        area: Rect,
        draw: impl FnOnce(&mut Buffer),
    ) -> io::Result<()> {
        let is_whole = self.shown.area != area;
        let mut bytes = Vec::with_capacity(if is_whole { 4 * area.area() as usize } else { 512 });
        if is_whole {
            queue!(bytes, Clear(ClearType::All))?;
        }
        self.next.resize(area);
        draw(&mut self.next);

        let mut changes = changes(Some(&self.shown).filter(|_| !is_whole), &self.next);
        // Colour codes are most of a small update, so cells of one colour go out together. Wide
        // characters cover their neighbours, and must keep their order.
        let is_simple = |&(x, y, cell): &Change| is_narrow(cell) && is_narrow(&self.shown[(x, y)]);
        if !is_whole && changes.len() < 256 && changes.iter().all(is_simple) {
            let mut order = Vec::new();
            changes.sort_by_cached_key(|(_, _, cell)| {
                order.iter().position(|&known| known == (cell.fg, cell.bg)).unwrap_or_else(|| {
                    order.push((cell.fg, cell.bg));
                    order.len() - 1
                })
            });
        }
        write_cells(&mut bytes, &changes)?;
        std::mem::swap(&mut self.shown, &mut self.next);
        out.write_all(&bytes)?;
        out.flush()?;
        // Now, while nobody waits, rather than at the next key.
        self.next.resize(area);
        Ok(())
    }
}

type Change<'a> = (u16, u16, &'a Cell);

/// Whether every terminal gives the cell's character exactly one column.
fn is_narrow(cell: &Cell) -> bool {
    cell.symbol()
        .chars()
        .all(|c| matches!(c, ..'\u{300}' | '•' | '…' | '←'..='↓' | '─'..='●' | '★'))
}

/// Measures characters only in the lines that differ, which for most frames are few.
fn changes<'a>(old: Option<&Buffer>, new: &'a Buffer) -> Vec<Change<'a>> {
    let width = usize::from(new.area.width).max(1);
    let mut changes = Vec::with_capacity(if old.is_some() { 64 } else { new.content.len() });
    for (new, y) in new.content.chunks(width).zip(0..) {
        let old = old.map(|old| &old.content[usize::from(y) * width..][..width]);
        if old == Some(new) {
            continue;
        }
        // Beside a wide character, a change can wipe out cells that did not change themselves.
        if let Some(old) = old.filter(|old| old.iter().chain(new).all(is_narrow)) {
            let pairs = (0..).zip(old.iter().zip(new));
            changes.extend(
                pairs.filter(|(_, (old, new))| old != new).map(|(x, (_, new))| (x, y, new)),
            );
            continue;
        }
        let mut x = 0;
        while let Some(cell) = new.get(x) {
            changes.push((x as u16, y, cell));
            x += if is_narrow(cell) { 1 } else { cell.symbol().width().max(1) };
        }
    }
    changes
}

fn write_cells(out: &mut Vec<u8>, cells: &[Change]) -> io::Result<()> {
    const MODIFIERS: [(Modifier, Attribute, Attribute); 2] = [
        (Modifier::BOLD, Attribute::Bold, Attribute::NormalIntensity),
        (Modifier::REVERSED, Attribute::Reverse, Attribute::NoReverse),
    ];
    let (mut modifiers, mut ink, mut paper, mut cursor) =
        (Modifier::empty(), Color::Reset, Color::Reset, None);
    for &(x, y, cell) in cells {
        if cursor != Some((x, y)) {
            queue!(out, MoveTo(x, y))?;
        }
        for (modifier, on, off) in MODIFIERS {
            if (cell.modifier ^ modifiers).contains(modifier) {
                queue!(out, SetAttribute(if cell.modifier.contains(modifier) { on } else { off }))?;
            }
        }
        let shows_ink = cell.symbol() != " " || cell.modifier.contains(Modifier::REVERSED);
        if shows_ink && std::mem::replace(&mut ink, cell.fg) != cell.fg {
            write_colour(out, ink, 30)?;
        }
        if std::mem::replace(&mut paper, cell.bg) != cell.bg {
            write_colour(out, paper, 40)?;
        }
        out.extend_from_slice(cell.symbol().as_bytes());
        // Terminals disagree about the width of emoji, so the place after one is always stated.
        (modifiers, cursor) = (cell.modifier, is_narrow(cell).then_some((x + 1, y)));
    }
    if cells.is_empty() { Ok(()) } else { queue!(out, SetAttribute(Attribute::Reset)) }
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
