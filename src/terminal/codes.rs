//! Cells as the escape codes that draw them, with none that the terminal does not need.

use std::io::{self, Write};

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use super::width::is_narrow;

pub type Change<'a> = (Position, &'a Cell);

pub const CLEAR: &[u8] = b"\x1b[2J";

const RESET: u16 = 0;
const FOREGROUND: u16 = 30;
const BACKGROUND: u16 = 40;
/// Each of these is added to `FOREGROUND` or `BACKGROUND`.
const EXTENDED_COLOUR: u16 = 8;
const DEFAULT_COLOUR: u16 = 9;
const BRIGHT_COLOURS: u16 = 60;
/// It ends both bold and dim.
const NORMAL_INTENSITY: u16 = 22;
/// Each with the codes that start and end it.
const MODIFIERS: [(Modifier, u16, u16); 5] = [
    (Modifier::BOLD, 1, NORMAL_INTENSITY),
    (Modifier::DIM, 2, NORMAL_INTENSITY),
    (Modifier::ITALIC, 3, 23),
    (Modifier::UNDERLINED, 4, 24),
    (Modifier::REVERSED, 7, 27),
];

/// The terminal has no style before, and none after.
pub fn write_cells(out: &mut impl Write, cells: &[Change]) -> io::Result<()> {
    if cells.is_empty() {
        return Ok(());
    }
    let mut pen = Pen::default();
    for &(place, cell) in cells {
        pen.write_cell(out, place, cell)?;
    }
    write_style(out, RESET)
}

pub fn move_to(out: &mut impl Write, place: Position) -> io::Result<()> {
    write!(out, "\x1b[{};{}H", place.y + 1, place.x + 1)
}

/// The state in which the codes so far have left the terminal.
#[derive(Default)]
struct Pen {
    /// `None` where terminals may differ.
    cursor: Option<Position>,
    modifiers: Modifier,
    ink: Color,
    paper: Color,
}

impl Pen {
    fn write_cell(&mut self, out: &mut impl Write, place: Position, cell: &Cell) -> io::Result<()> {
        if self.cursor != Some(place) {
            move_to(out, place)?;
        }
        self.set_modifiers(out, cell.modifier)?;
        if self.ink != cell.fg && shows_ink(cell) {
            write_colour(out, cell.fg, FOREGROUND)?;
            self.ink = cell.fg;
        }
        if self.paper != cell.bg {
            write_colour(out, cell.bg, BACKGROUND)?;
            self.paper = cell.bg;
        }

        let symbol = cell.symbol();
        if is_narrow(symbol) {
            self.cursor = Some(Position { x: place.x + 1, ..place });
        } else {
            // Terminals disagree about the width of emoji. So the cells that one should cover are
            // blanked first, and the place after it is always stated.
            if symbol.width() > 1 {
                write!(out, "{}", " ".repeat(symbol.width()))?;
                move_to(out, place)?;
            }
            self.cursor = None;
        }
        write!(out, "{symbol}")
    }

    fn set_modifiers(&mut self, out: &mut impl Write, wanted: Modifier) -> io::Result<()> {
        for (modifier, _, off) in MODIFIERS {
            if self.modifiers.contains(modifier) && !wanted.contains(modifier) {
                write_style(out, off)?;
                if off == NORMAL_INTENSITY {
                    self.modifiers.remove(Modifier::BOLD | Modifier::DIM);
                }
            }
        }
        for (modifier, on, _) in MODIFIERS {
            if wanted.contains(modifier) && !self.modifiers.contains(modifier) {
                write_style(out, on)?;
            }
        }
        self.modifiers = wanted;
        Ok(())
    }
}

fn shows_ink(cell: &Cell) -> bool {
    cell.symbol() != " " || cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED)
}

/// `layer` is `FOREGROUND` or `BACKGROUND`.
fn write_colour(out: &mut impl Write, colour: Color, layer: u16) -> io::Result<()> {
    let extended = layer + EXTENDED_COLOUR;
    let offset = match colour {
        Color::Rgb(red, green, blue) => {
            return write!(out, "\x1b[{extended};2;{red};{green};{blue}m");
        }
        Color::Indexed(index) => return write!(out, "\x1b[{extended};5;{index}m"),
        Color::Reset => DEFAULT_COLOUR,
        Color::Black => 0,
        Color::Red => 1,
        Color::Green => 2,
        Color::Yellow => 3,
        Color::Blue => 4,
        Color::Magenta => 5,
        Color::Cyan => 6,
        Color::Gray => 7,
        Color::DarkGray => BRIGHT_COLOURS,
        Color::LightRed => BRIGHT_COLOURS + 1,
        Color::LightGreen => BRIGHT_COLOURS + 2,
        Color::LightYellow => BRIGHT_COLOURS + 3,
        Color::LightBlue => BRIGHT_COLOURS + 4,
        Color::LightMagenta => BRIGHT_COLOURS + 5,
        Color::LightCyan => BRIGHT_COLOURS + 6,
        Color::White => BRIGHT_COLOURS + 7,
    };
    write_style(out, layer + offset)
}

fn write_style(out: &mut impl Write, code: u16) -> io::Result<()> {
    write!(out, "\x1b[{code}m")
}
