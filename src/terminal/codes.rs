//! Cells as the escape codes that draw them, with none that the terminal does not need.

use ratatui::buffer::Cell;
use ratatui::layout::Position;
use ratatui::style::{Color, Modifier};
use unicode_width::UnicodeWidthStr;

use crate::support::display;

pub type Change<'a> = (Position, &'a Cell);

pub const CLEAR: &[u8] = b"\x1b[2J";

const RESET: u16 = 0;
const FOREGROUND: u16 = 30;
const BACKGROUND: u16 = 40;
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

#[inline(always)]
pub fn is_narrow(cell: &Cell) -> bool {
    cell.symbol().len() == 1 || display::is_narrow(cell.symbol())
}

/// The terminal has no style before, and none after.
pub fn write_cells(out: &mut Vec<u8>, cells: &[Change]) {
    let (mut modifiers, mut ink, mut paper, mut cursor) =
        (Modifier::empty(), Color::Reset, Color::Reset, None);
    for &(place, cell) in cells {
        if cursor != Some(place) {
            move_to(out, place);
        }
        if cell.modifier != modifiers {
            write_modifiers(out, modifiers, cell.modifier);
        }
        let (symbol, is_narrow) = (cell.symbol(), is_narrow(cell));
        let shows_ink =
            symbol != " " || cell.modifier.intersects(Modifier::REVERSED | Modifier::UNDERLINED);
        if shows_ink && std::mem::replace(&mut ink, cell.fg) != cell.fg {
            write_colour(out, ink, FOREGROUND);
        }
        if std::mem::replace(&mut paper, cell.bg) != cell.bg {
            write_colour(out, paper, BACKGROUND);
        }
        // Terminals disagree about the width of emoji. So the cells that one should cover are
        // blanked first, and the place after it is always stated.
        if !is_narrow && symbol.width() > 1 {
            out.resize(out.len() + symbol.width(), b' ');
            move_to(out, place);
        }
        match symbol.as_bytes() {
            &[byte] => out.push(byte),
            bytes => out.extend_from_slice(bytes),
        }
        modifiers = cell.modifier;
        cursor = is_narrow.then_some(Position { x: place.x + 1, ..place });
    }
    if !cells.is_empty() {
        style(out, &[RESET]);
    }
}

pub fn move_to(out: &mut Vec<u8>, Position { x, y }: Position) {
    sequence(out, &[y + 1, x + 1], b'H');
}

fn write_modifiers(out: &mut Vec<u8>, mut old: Modifier, new: Modifier) {
    for (modifier, _, off) in MODIFIERS {
        if (old - new).contains(modifier) {
            style(out, &[off]);
            old -= if off == NORMAL_INTENSITY { Modifier::BOLD | Modifier::DIM } else { modifier };
        }
    }
    for (modifier, on, _) in MODIFIERS {
        if (new - old).contains(modifier) {
            style(out, &[on]);
        }
    }
}

fn write_colour(out: &mut Vec<u8>, colour: Color, base: u16) {
    use Color::*;
    const NORMAL: [Color; 8] = [Black, Red, Green, Yellow, Blue, Magenta, Cyan, Gray];
    const BRIGHT: [Color; 8] =
        [DarkGray, LightRed, LightGreen, LightYellow, LightBlue, LightMagenta, LightCyan, White];

    match colour {
        Rgb(red, green, blue) => style(out, &[base + 8, 2, red.into(), green.into(), blue.into()]),
        Indexed(index) => style(out, &[base + 8, 5, index.into()]),
        _ => {
            let mut basic = NORMAL.iter().zip(0..).chain(BRIGHT.iter().zip(60..));
            let offset = basic.find(|&(&basic, _)| basic == colour).map_or(9, |(_, offset)| offset);
            style(out, &[base + offset]);
        }
    }
}

fn style(out: &mut Vec<u8>, numbers: &[u16]) {
    sequence(out, numbers, b'm');
}

#[inline(never)]
fn sequence(out: &mut Vec<u8>, numbers: &[u16], last: u8) {
    out.push(0x1b);
    for (index, &number) in numbers.iter().enumerate() {
        out.push(if index == 0 { b'[' } else { b';' });
        out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
    }
    out.push(last);
}
