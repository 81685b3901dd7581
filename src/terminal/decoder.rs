//! Turns a Unix terminal's bytes into events.
//!
//! crossterm's own reader cannot be used here: it holds a paste of any length, stalls after 1,024
//! bytes, spins when the terminal closes, and lets the digits of a split sequence out as keys.

use std::time::Duration;

use connect4::notation::MAX_LINE_BYTES;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

const ESC: u8 = 0x1b;
const PASTE_END: &[u8] = b"\x1b[201~";
const MAX_SEQUENCE_BYTES: usize = 64;
/// After this long, an Esc with nothing behind it is the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(40);
/// After this long, the rest of a sequence or a paste is no longer expected.
const SEQUENCE_WAIT: Duration = Duration::from_secs(3);

#[derive(Default)]
enum State {
    #[default]
    Ground,
    Escape,
    /// The Esc key has been reported, but a slow link may yet bring the rest of a sequence.
    AfterEscape,
    /// The bytes after `ESC [`.
    Csi(Vec<u8>),
    /// After `ESC O`.
    Ss3,
    Utf8(Vec<u8>),
    Paste {
        bytes: Vec<u8>,
        is_refused: bool,
    },
}

#[derive(Default)]
pub struct Decoder {
    state: State,
    last_input: Duration,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Event> {
        let mut events = Vec::from_iter(self.expire(now));
        self.last_input = now;
        events.extend(bytes.iter().filter_map(|&byte| self.step(byte)));
        events
    }

    /// When to call [`Self::expire`], if no input comes first.
    pub fn deadline(&self) -> Option<Duration> {
        matches!(self.state, State::Escape).then(|| self.last_input + ESCAPE_WAIT)
    }

    pub fn expire(&mut self, now: Duration) -> Option<Event> {
        let is_escape_key = self.deadline().is_some_and(|deadline| now >= deadline);
        if now >= self.last_input + SEQUENCE_WAIT {
            self.state = State::Ground;
        } else if is_escape_key {
            self.state = State::AfterEscape;
        }
        is_escape_key.then(|| key(KeyCode::Esc, KeyModifiers::NONE))
    }

    fn step(&mut self, byte: u8) -> Option<Event> {
        match (std::mem::take(&mut self.state), byte) {
            (State::Paste { bytes, is_refused }, _) => return self.paste(bytes, is_refused, byte),
            (State::Escape, ESC) => {
                self.state = State::Escape;
                return Some(key(KeyCode::Esc, KeyModifiers::NONE));
            }
            (_, ESC) => self.state = State::Escape,
            (State::Escape | State::AfterEscape, b'[') => self.state = State::Csi(Vec::new()),
            (State::Escape | State::AfterEscape, b'O') => self.state = State::Ss3,
            (State::Escape, 0..0x80) if byte != 3 => return plain(byte, KeyModifiers::ALT),
            (State::Csi(bytes), 0x20..) => return self.csi(bytes, byte),
            (State::Ss3, b'0'..=b'9' | b';') => self.state = State::Ss3,
            (State::Ss3, 0x20..) => return ss3(byte).map(|code| key(code, KeyModifiers::NONE)),
            (State::Utf8(mut bytes), 0x80..0xc0) => {
                bytes.push(byte);
                match std::str::from_utf8(&bytes) {
                    Ok(text) => {
                        return text
                            .chars()
                            .next()
                            .map(|c| key(KeyCode::Char(c), KeyModifiers::NONE));
                    }
                    Err(error) if error.error_len().is_none() => self.state = State::Utf8(bytes),
                    Err(_) => {}
                }
            }
            (_, 0xc0..) => self.state = State::Utf8(vec![byte]),
            (_, _) => return plain(byte, KeyModifiers::NONE),
        }
        None
    }

    fn paste(&mut self, mut bytes: Vec<u8>, is_refused: bool, byte: u8) -> Option<Event> {
        let text = |bytes: &[u8]| Event::Paste(String::from_utf8_lossy(bytes).into());
        bytes.push(byte);
        if let Some(pasted) = bytes.strip_suffix(PASTE_END) {
            return (!is_refused).then(|| text(pasted));
        }
        // The app refuses this at once, while the rest is still arriving and being thrown away.
        let is_too_long = bytes.len() > MAX_LINE_BYTES + PASTE_END.len();
        let event = (is_too_long && !is_refused).then(|| text(&bytes));
        if is_too_long {
            bytes.drain(..MAX_LINE_BYTES);
        }
        self.state = State::Paste { bytes, is_refused: is_refused || is_too_long };
        event
    }

    fn csi(&mut self, mut bytes: Vec<u8>, byte: u8) -> Option<Event> {
        match (&bytes[..], byte) {
            // The old mouse format has three raw bytes; the Linux console's F keys have one.
            (&[b'M', button, x], y) => {
                let [button, x, y] = [button, x, y].map(|byte| u16::from(byte - 0x20));
                return mouse(button, x, y, false);
            }
            ([b'['], _) => return None,
            (b"200", b'~') => self.state = State::Paste { bytes: Vec::new(), is_refused: false },
            ([], b'M' | b'[') | ([b'M', ..], _) | (_, ..b'@') => {
                bytes.truncate(MAX_SEQUENCE_BYTES);
                bytes.push(byte);
                self.state = State::Csi(bytes);
            }
            (parameters, _) => return sequence(std::str::from_utf8(parameters).ok()?, byte),
        }
        None
    }
}

fn key(code: KeyCode, modifiers: KeyModifiers) -> Event {
    Event::Key(KeyEvent::new(code, modifiers))
}

fn plain(byte: u8, modifiers: KeyModifiers) -> Option<Event> {
    Some(match byte {
        b'\r' => key(KeyCode::Enter, modifiers),
        b'\t' => key(KeyCode::Tab, modifiers),
        0x7f => key(KeyCode::Backspace, modifiers),
        ..0x20 => key(KeyCode::Char(char::from(byte + 0x60)), modifiers | KeyModifiers::CONTROL),
        0x20..0x7f => key(KeyCode::Char(byte.into()), modifiers),
        0x80.. => return None,
    })
}

fn ss3(byte: u8) -> Option<KeyCode> {
    match byte {
        b'M' => Some(KeyCode::Enter),
        b'p'..=b'y' => Some(KeyCode::Char(char::from(byte - b'p' + b'0'))),
        _ => lettered(byte),
    }
}

fn lettered(byte: u8) -> Option<KeyCode> {
    Some(match byte {
        b'A' => KeyCode::Up,
        b'B' => KeyCode::Down,
        b'C' => KeyCode::Right,
        b'D' => KeyCode::Left,
        b'F' => KeyCode::End,
        b'H' => KeyCode::Home,
        b'P' => KeyCode::F(1),
        b'Z' => KeyCode::BackTab,
        _ => return None,
    })
}

fn sequence(parameters: &str, last: u8) -> Option<Event> {
    let numbers = |text: &str| {
        text.split_terminator(';')
            .map(|number| number.parse::<u16>().ok())
            .collect::<Option<Vec<u16>>>()
    };
    if let Some(report) = parameters.strip_prefix('<') {
        let [button, x, y] = numbers(report)?[..] else { return None };
        return mouse(button, x, y, last != b'M');
    }
    let numbers = numbers(parameters)?;
    let code = match (last, numbers.first()) {
        (b'~', Some(1 | 7)) => KeyCode::Home,
        (b'~', Some(3)) => KeyCode::Delete,
        (b'~', Some(4 | 8)) => KeyCode::End,
        (b'~', Some(5)) => KeyCode::PageUp,
        (b'~', Some(6)) => KeyCode::PageDown,
        _ => lettered(last)?,
    };
    // 1 is no modifier and 2 is Shift. No binding needs to tell the others apart.
    let is_modified = numbers.get(1).is_some_and(|&modifiers| modifiers > 2);
    Some(key(code, if is_modified { KeyModifiers::CONTROL } else { KeyModifiers::NONE }))
}

fn mouse(button: u16, x: u16, y: u16, is_release: bool) -> Option<Event> {
    const MODIFIER_BITS: u16 = 0b1_1100;
    let kind = match button & !MODIFIER_BITS {
        _ if is_release => return None,
        0 => MouseEventKind::Down(MouseButton::Left),
        32..=35 => MouseEventKind::Moved,
        64 => MouseEventKind::ScrollUp,
        65 => MouseEventKind::ScrollDown,
        _ => return None,
    };
    let (column, row) = (x.checked_sub(1)?, y.checked_sub(1)?);
    Some(Event::Mouse(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE }))
}
