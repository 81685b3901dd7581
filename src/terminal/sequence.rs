//! What a whole escape sequence means.

use std::ops::RangeInclusive;

use ratatui::layout::Position;

use super::controls::{Input, Mouse};
use crate::keymap::Key;

// The numbers of keys in kitty's protocol.
const CTRL_H: u32 = 8;
pub const TAB: u32 = 9;
pub const ENTER: u32 = 13;
pub const ESCAPE: u32 = 27;
pub const BACKSPACE: u32 = 127;

// The modifiers, as bits. A sequence holds their sum plus one.
const SHIFT: u32 = 1;
#[cfg(any(not(unix), test))]
pub const ALT: u32 = 2;
pub const CONTROL: u32 = 4;
/// Caps Lock and Num Lock, which kitty's protocol reports among the modifiers.
const LOCKS: u32 = 64 | 128;

// What happened to a key, in kitty's protocol.
pub const PRESS: u32 = 1;
pub const REPEAT: u32 = 2;

// The codes of the keypad's keys in kitty's protocol.
const KEYPAD_0: u32 = 57399;
const KEYPAD_ENTER: u32 = 57414;
const KEYPAD_EQUALS: u32 = 57415;
const KEYPAD_LEFT: u32 = 57417;
const KEYPAD_END: u32 = 57424;
const KEYPAD_DELETE: u32 = 57426;
/// Where kitty's protocol puts the modifier and media keys.
const PRIVATE_USE: RangeInclusive<char> = '\u{e000}'..='\u{f8ff}';

// What the mouse did.
pub const LEFT_BUTTON: u32 = 0;
pub const RIGHT_BUTTON: u32 = 2;
const MOVE_WITH_LEFT_BUTTON: u32 = 32;
pub const MOVE_WITH_NO_BUTTON: u32 = 35;
pub const WHEEL_UP: u32 = 64;
pub const WHEEL_DOWN: u32 = 65;
const MOUSE_MODIFIERS: u32 = 0b1_1100;
/// The older mouse formats add this, to make printable characters.
const MOUSE_OFFSET: u32 = 32;

pub fn ss3(byte: u8) -> Option<Input> {
    let key = match byte {
        b'M' => Key::Enter,
        b'p'..=b'y' => Key::Char(char::from(byte - b'p' + b'0')),
        b'R' => Key::Function(3),
        _ => lettered(byte)?,
    };
    Some(Input::Press(key))
}

/// The Linux console's F1 to F5.
pub fn console_function(byte: u8) -> Option<Input> {
    match byte {
        b'A'..=b'E' => Some(Input::Press(Key::Function(byte - b'A' + 1))),
        _ => None,
    }
}

pub fn old_mouse(bytes: [u8; 3]) -> Option<Input> {
    let [button, x, y] = bytes.map(|byte| u32::from(byte).saturating_sub(MOUSE_OFFSET));
    mouse(button, x, y)
}

/// A sequence of `ESC [`, these parameters and a last byte.
pub fn csi(parameters: &[u8], last: u8) -> Option<Input> {
    let text = std::str::from_utf8(parameters).ok()?;
    if text.starts_with('?') && last == b'c' {
        return Some(Input::DeviceReport);
    }
    if let Some(text) = text.strip_prefix('<') {
        // The SGR mouse format, in which `m` ends a release.
        let [button, x, y] = Parameters::parse(text)?.as_mouse()?;
        return if last == b'M' { mouse(button, x, y) } else { None };
    }
    let parameters = Parameters::parse(text)?;
    match last {
        // rxvt's mouse format.
        b'M' => {
            let [button, x, y] = parameters.as_mouse()?;
            mouse(button.checked_sub(MOUSE_OFFSET)?, x, y)
        }
        b'~' => with_modifiers(numbered(parameters.key())?, &parameters),
        b'u' => kitty_key(&parameters),
        // Anything else before the letter makes it a reply, or a command that was echoed.
        _ if parameters.key() > 1 => None,
        _ => with_modifiers(lettered(last)?, &parameters),
    }
}

/// Fields separated by `;`, and their parts by `:`. One that is left out is 0. For a key they are
/// `key:shifted key:Latin key;modifiers:kind;text`.
struct Parameters(Vec<Vec<u32>>);

impl Parameters {
    fn parse(text: &str) -> Option<Self> {
        let mut fields = Vec::new();
        for field in text.split(';') {
            let mut parts = Vec::new();
            for part in field.split(':') {
                parts.push(if part.is_empty() { 0 } else { part.parse().ok()? });
            }
            fields.push(parts);
        }
        Some(Self(fields))
    }

    fn get(&self, field: usize, part: usize) -> u32 {
        self.0.get(field).and_then(|parts| parts.get(part)).copied().unwrap_or(0)
    }

    /// The button, the column and the line.
    fn as_mouse(&self) -> Option<[u32; 3]> {
        match &self.0[..] {
            [button, x, y] => Some([button[0], x[0], y[0]]),
            _ => None,
        }
    }

    fn key(&self) -> u32 {
        self.get(0, 0)
    }

    fn shifted_key(&self) -> u32 {
        self.get(0, 1)
    }

    /// On another alphabet's layout, the Latin key in the same place.
    fn latin_key(&self) -> u32 {
        self.get(0, 2)
    }

    fn modifiers(&self) -> u32 {
        self.get(1, 0).saturating_sub(1) & !LOCKS
    }

    fn kind(&self) -> u32 {
        self.get(1, 1).max(PRESS)
    }

    /// The code points that the key types.
    fn text(&self) -> &[u32] {
        self.0.get(2).map_or(&[], Vec::as_slice)
    }
}

fn kitty_key(parameters: &Parameters) -> Option<Input> {
    let modifiers = parameters.modifiers();
    match coded(parameters.key()) {
        Some(Key::Tab) if modifiers == SHIFT => with_modifiers(Key::BackTab, parameters),
        Some(key) => with_modifiers(key, parameters),
        None if modifiers & !SHIFT == CONTROL => control_letter(parameters),
        None => character(parameters),
    }
}

fn control_letter(parameters: &Parameters) -> Option<Input> {
    let codes = [parameters.key(), parameters.latin_key()];
    let letter = codes.into_iter().filter_map(char::from_u32).find(char::is_ascii_alphabetic)?;
    let letter = letter.to_ascii_lowercase();
    // Without the protocol, Ctrl-J is a line feed.
    let key = if letter == 'j' { Key::Enter } else { Key::Control(letter) };
    Some(event(key, parameters))
}

fn character(parameters: &Parameters) -> Option<Input> {
    let text = parameters.text();
    let has_text = text.first().is_some_and(|&code| code != 0);
    let is_shifted = parameters.modifiers() & SHIFT != 0 && parameters.shifted_key() != 0;
    let code = if has_text {
        text[0]
    } else if is_shifted {
        parameters.shifted_key()
    } else {
        parameters.key()
    };
    let typed = char::from_u32(code)?;
    if typed.is_control() || PRIVATE_USE.contains(&typed) {
        return None;
    }
    if text.len() > 1 {
        return Some(Input::Text(text.iter().copied().filter_map(char::from_u32).collect()));
    }
    // With text, a modifier such as AltGr has already done its work.
    let input = if has_text {
        event(Key::Char(typed), parameters)
    } else {
        with_modifiers(Key::Char(typed), parameters)?
    };
    let is_repeat = matches!(input, Input::Repeat(_));
    match char::from_u32(parameters.latin_key()) {
        Some(latin @ '!'..='~')
            if !typed.is_ascii() && (is_repeat || matches!(input, Input::Press(_))) =>
        {
            Some(Input::OtherAlphabet { typed, latin, is_repeat })
        }
        _ => Some(input),
    }
}

fn with_modifiers(key: Key, parameters: &Parameters) -> Option<Input> {
    // No command has a key with a modifier other than Shift.
    if parameters.modifiers() & !SHIFT == 0 { Some(event(key, parameters)) } else { None }
}

fn event(key: Key, parameters: &Parameters) -> Input {
    match parameters.kind() {
        PRESS => Input::Press(key),
        REPEAT => Input::Repeat(key),
        _ => Input::Release,
    }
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
    /// From `KEYPAD_0` on. The space stands in Enter's place.
    const KEYPAD_CHARACTERS: &[u8] = b"0123456789./*-+ =";
    /// From `KEYPAD_LEFT` on.
    const KEYPAD_MOTIONS: [Key; 8] = [Left, Right, Up, Down, PageUp, PageDown, Home, End];

    Some(match code {
        TAB => Tab,
        ENTER | KEYPAD_ENTER => Enter,
        ESCAPE => Esc,
        CTRL_H | BACKSPACE => Backspace,
        KEYPAD_0..=KEYPAD_EQUALS => Char(KEYPAD_CHARACTERS[(code - KEYPAD_0) as usize].into()),
        KEYPAD_LEFT..=KEYPAD_END => KEYPAD_MOTIONS[(code - KEYPAD_LEFT) as usize],
        KEYPAD_DELETE => Delete,
        _ => return None,
    })
}

fn mouse(button: u32, x: u32, y: u32) -> Option<Input> {
    let kind = match button & !MOUSE_MODIFIERS {
        LEFT_BUTTON => Mouse::Click,
        RIGHT_BUTTON => Mouse::RightClick,
        MOVE_WITH_LEFT_BUTTON..=MOVE_WITH_NO_BUTTON => Mouse::Move,
        WHEEL_UP => Mouse::Wheel(-1),
        WHEEL_DOWN => Mouse::Wheel(1),
        _ => return None,
    };
    Some(Input::Mouse(kind, Position::new(from_zero(x)?, from_zero(y)?)))
}

/// The terminal counts from 1.
fn from_zero(coordinate: u32) -> Option<u16> {
    u16::try_from(coordinate.checked_sub(1)?).ok()
}
