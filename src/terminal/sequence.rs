//! What a whole escape sequence means.

use ratatui::layout::Position;

use super::controls::{Input, Mouse};
use crate::keymap::Key;

const SHIFT: u32 = 1;
const ALT: u32 = 2;
const CONTROL: u32 = 4;
/// Caps Lock and Num Lock, which kitty's protocol reports among the modifiers.
const LOCKS: u32 = 64 | 128;

pub fn ss3(byte: u8) -> Option<Input> {
    Some(Input::Press(match byte {
        b'M' => Key::Enter,
        b'p'..=b'y' => Key::Char(char::from(byte - b'p' + b'0')),
        b'R' => Key::Function(3),
        _ => lettered(byte)?,
    }))
}

/// The Linux console's F1 to F5.
pub fn console_function(byte: u8) -> Option<Input> {
    matches!(byte, b'A'..=b'E').then(|| Input::Press(Key::Function(byte - b'A' + 1)))
}

pub fn old_mouse(bytes: [u8; 3]) -> Option<Input> {
    let [button, x, y] = bytes.map(|byte| u32::from(byte.saturating_sub(0x20)));
    mouse(button, x, y)
}

fn lettered(byte: u8) -> Option<Key> {
    Some(match byte {
        b'A' => Key::Up,
        b'B' => Key::Down,
        b'C' => Key::Right,
        b'D' => Key::Left,
        b'F' => Key::End,
        b'H' => Key::Home,
        b'P' => Key::Function(1),
        b'Q' => Key::Function(2),
        b'S' => Key::Function(4),
        b'Z' => Key::BackTab,
        _ => return None,
    })
}

fn numbered(number: u32) -> Option<Key> {
    Some(match number {
        1 | 7 => Key::Home,
        3 => Key::Delete,
        4 | 8 => Key::End,
        5 => Key::PageUp,
        6 => Key::PageDown,
        11..=15 => Key::Function(number as u8 - 10),
        17..=21 => Key::Function(number as u8 - 11),
        23 | 24 => Key::Function(number as u8 - 12),
        _ => return None,
    })
}

/// A key of kitty's protocol that is not text, the keypad's included.
fn coded(code: u32) -> Option<Key> {
    use Key::*;
    const KEYPAD: [Key; 8] = [Left, Right, Up, Down, PageUp, PageDown, Home, End];

    Some(match code {
        9 => Tab,
        13 | 57414 => Enter,
        27 => Esc,
        8 | 127 => Backspace,
        57399..=57415 => Char(b"0123456789./*-+ ="[code as usize - 57399].into()),
        57417..=57424 => KEYPAD[code as usize - 57417],
        57426 => Delete,
        _ => return None,
    })
}

pub fn csi(parameters: &[u8], last: u8) -> Option<Input> {
    let text = std::str::from_utf8(parameters).ok()?;
    let is_sgr_mouse = text.starts_with('<');
    // Fields are separated by `;` and their parts by `:`. One that is left out is 0.
    let part = |part: &str| if part.is_empty() { Some(0) } else { part.parse().ok() };
    let field = |field: &str| field.split(':').map(part).collect::<Option<Vec<u32>>>();
    let fields =
        text[usize::from(is_sgr_mouse)..].split(';').map(field).collect::<Option<Vec<_>>>()?;
    let at = |field: usize, part: usize| {
        fields.get(field).and_then(|parts| parts.get(part)).copied().unwrap_or(0)
    };
    let modifiers = at(1, 0).saturating_sub(1) & !LOCKS;
    let key = match last {
        b'M' if is_sgr_mouse && fields.len() == 3 => return mouse(at(0, 0), at(1, 0), at(2, 0)),
        b'M' if fields.len() == 3 => return mouse(at(0, 0).checked_sub(32)?, at(1, 0), at(2, 0)),
        _ if is_sgr_mouse => return None,
        b'~' => numbered(at(0, 0))?,
        b'u' => match coded(at(0, 0)) {
            Some(Key::Tab) if modifiers == SHIFT => Key::BackTab,
            Some(key) => key,
            None if modifiers & !SHIFT == CONTROL => {
                // On another alphabet's layout, the third part is the Latin key in that place.
                let letter = [at(0, 0), at(0, 2)]
                    .into_iter()
                    .filter_map(char::from_u32)
                    .find(char::is_ascii_lowercase)?;
                return event(
                    if letter == 'j' { Key::Enter } else { Key::Control(letter) },
                    at(1, 1),
                );
            }
            None => {
                let shifted = if modifiers & SHIFT != 0 { at(0, 1) } else { 0 };
                let code = [at(2, 0), shifted, at(0, 0)].into_iter().find(|&code| code != 0)?;
                // The private use area holds the modifier and media keys.
                let typed = char::from_u32(code)
                    .filter(|c| !c.is_control() && !('\u{e000}'..='\u{f8ff}').contains(c))?;
                if fields.get(2).is_some_and(|text| text.len() > 1) {
                    return Some(Input::Text(
                        fields[2].iter().copied().filter_map(char::from_u32).collect(),
                    ));
                }
                // With text, a modifier such as AltGr has already done its work.
                if at(2, 0) != 0 {
                    return event(Key::Char(typed), at(1, 1));
                }
                Key::Char(typed)
            }
        },
        // Anything else before the letter makes it a reply, or a command that was echoed.
        _ => lettered(last).filter(|_| at(0, 0) <= 1)?,
    };
    match modifiers & !SHIFT {
        0 => event(key, at(1, 1)),
        ALT if at(1, 1) <= 1 => Some(Input::Modified(key)),
        _ => None,
    }
}

fn event(key: Key, kind: u32) -> Option<Input> {
    match kind {
        0 | 1 => Some(Input::Press(key)),
        2 => Some(Input::Repeat(key)),
        _ => Some(Input::Release),
    }
}

fn mouse(button: u32, x: u32, y: u32) -> Option<Input> {
    const MODIFIER_BITS: u32 = 0b1_1100;
    let kind = match button & !MODIFIER_BITS {
        0 => Mouse::Click,
        2 => Mouse::RightClick,
        32..=35 => Mouse::Move,
        64 => Mouse::Wheel(-1),
        65 => Mouse::Wheel(1),
        _ => return None,
    };
    let [x, y] =
        [x, y].map(|place| place.checked_sub(1).and_then(|place| u16::try_from(place).ok()));
    Some(Input::Mouse(kind, Position::new(x?, y?)))
}
