//! Turns a Unix terminal's bytes into input. `sequence` says what a whole sequence means.
//!
//! crossterm's own reader cannot be used here: it holds a paste of any length, stalls after 1,024
//! bytes, spins when the terminal closes, and lets the digits of a split sequence out as keys.
//!
//! No sequence is ever given up for being late, since its tail would be taken for keys. Ctrl-C ends
//! any of them.

use std::time::Duration;

use connect4::notation::MAX_LINE_BYTES;

use super::controls::Input;
use super::sequence;
use crate::keymap::Key;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 3;
const PASTE_END: &[u8] = b"\x1b[201~";
/// How kitty's protocol may write Ctrl-C, with or without Caps Lock and Num Lock.
const REPORTED_CTRL_C: [&[u8]; 4] =
    [b"\x1b[99;5u", b"\x1b[99;69u", b"\x1b[99;133u", b"\x1b[99;197u"];
const MAX_SEQUENCE_BYTES: usize = 64;
/// After this long, an Esc with nothing behind it is the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(40);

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
    /// After `ESC (` and the like, which take one more letter.
    Intermediate,
    /// An OSC, DCS, APC, PM or SOS string: a reply that was meant for another program.
    String,
    /// After an Esc in one, which its `\` should follow.
    StringEnd,
    /// After Esc and a character that opens a string, but that a person may also have typed.
    MaybeString(u8),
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
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.expire(now));
        self.last_input = now;
        bytes.iter().for_each(|&byte| self.step(byte, &mut inputs));
        inputs
    }

    /// When to call [`Self::expire`], if no input comes first.
    pub fn deadline(&self) -> Option<Duration> {
        matches!(self.state, State::Escape).then(|| self.last_input + ESCAPE_WAIT)
    }

    pub fn expire(&mut self, now: Duration) -> Option<Input> {
        self.deadline().filter(|&deadline| now >= deadline)?;
        self.state = State::AfterEscape;
        Some(Input::Press(Key::Esc))
    }

    fn step(&mut self, byte: u8, inputs: &mut Vec<Input>) {
        let mut found = None;
        self.state = match (std::mem::take(&mut self.state), byte) {
            (_, CTRL_C) => return inputs.push(Input::Press(Key::Control('c'))),
            (State::Paste { bytes, is_refused }, _) => {
                return inputs.extend(self.paste(bytes, is_refused, byte));
            }
            // The three bytes of the old mouse format may be anything, NUL included.
            (State::Csi(bytes), _) if bytes.starts_with(b"M") && byte != ESC => {
                return inputs.extend(self.csi(bytes, byte));
            }
            (State::String | State::MaybeString(_), ESC) => State::StringEnd,
            (State::MaybeString(opener), _) if !opens_reply(opener, byte) => {
                inputs.extend(plain(opener).map(Input::Press));
                return self.step(byte, inputs);
            }
            (State::StringEnd, b'\\') | (State::String, 7) => State::Ground,
            // Replies hold no control characters, so Enter gets a stuck keyboard going again.
            (State::String | State::MaybeString(_), 0x20..) => State::String,
            (State::String, _) => State::Ground,
            (State::Escape, ESC) => {
                found = Some(Input::Press(Key::Esc));
                State::Escape
            }
            (_, ESC) => State::Escape,
            (State::Escape | State::AfterEscape | State::StringEnd, b'[') => State::Csi(Vec::new()),
            (State::Escape | State::AfterEscape | State::StringEnd, b'O') => State::Ss3,
            (State::Escape | State::StringEnd, b']' | b'P' | b'_' | b'^' | b'X') => State::String,
            (State::AfterEscape, b']' | b'_' | b'^') => State::String,
            (State::AfterEscape, b'P' | b'X') => State::MaybeString(byte),
            (State::Escape | State::AfterEscape, b'(' | b')' | b'#') => State::Intermediate,
            (State::Escape | State::StringEnd, 0..0x80) => {
                found = plain(byte).map(Input::WithAlt);
                State::Ground
            }
            (State::Csi(bytes), 0x20..) => return inputs.extend(self.csi(bytes, byte)),
            (State::Ss3, b'0'..=b'9' | b';') => State::Ss3,
            (State::Ss3, 0x20..) => return inputs.extend(sequence::ss3(byte)),
            (State::Intermediate, 0x20..) => State::Ground,
            (State::Utf8(mut bytes), 0x80..0xc0) => {
                bytes.push(byte);
                match std::str::from_utf8(&bytes) {
                    Ok(text) => {
                        return inputs.extend(text.chars().map(Key::Char).map(Input::Press));
                    }
                    Err(error) if error.error_len().is_none() => State::Utf8(bytes),
                    Err(_) => State::Ground,
                }
            }
            (_, 0xc0..) => State::Utf8(vec![byte]),
            (_, _) => return inputs.extend(plain(byte).map(Input::Press)),
        };
        inputs.extend(found);
    }

    fn paste(&mut self, mut bytes: Vec<u8>, is_refused: bool, byte: u8) -> Option<Input> {
        let text = |bytes: &[u8]| Input::Paste(String::from_utf8_lossy(bytes).into());
        bytes.push(byte);
        if let Some(pasted) = bytes.strip_suffix(PASTE_END) {
            return (!is_refused).then(|| text(pasted));
        }
        if byte == b'u' && REPORTED_CTRL_C.iter().any(|report| bytes.ends_with(report)) {
            return Some(Input::Press(Key::Control('c')));
        }
        // The app refuses this at once, while the rest is still arriving and being thrown away.
        let is_too_long = bytes.len() > MAX_LINE_BYTES + 2 * PASTE_END.len();
        let input = (is_too_long && !is_refused).then(|| text(&bytes));
        if is_too_long {
            bytes.drain(..MAX_LINE_BYTES);
        }
        self.state = State::Paste { bytes, is_refused: is_refused || is_too_long };
        input
    }

    fn csi(&mut self, mut bytes: Vec<u8>, byte: u8) -> Option<Input> {
        match (&bytes[..], byte) {
            (&[b'M', button, x], y) => return sequence::old_mouse([button, x, y]),
            ([b'['], _) => return sequence::console_function(byte),
            (b"200", b'~') => self.state = State::Paste { bytes: Vec::new(), is_refused: false },
            // rxvt ends a shifted key with `$`. In a reply, a `;` comes first and a letter follows.
            ([_, ..], b'$') if bytes.iter().all(u8::is_ascii_digit) => {
                return sequence::csi(&bytes, b'~');
            }
            ([], b'M' | b'[') | ([b'M', ..], _) | (_, ..b'@') => {
                bytes.truncate(MAX_SEQUENCE_BYTES);
                bytes.push(byte);
                self.state = State::Csi(bytes);
            }
            (parameters, _) => return sequence::csi(parameters, byte),
        }
        None
    }
}

/// Whether this is how a string goes on, rather than the next letter of a name.
fn opens_reply(opener: u8, byte: u8) -> bool {
    opener == b'P' && !byte.is_ascii_alphabetic() && (0x20..0x7f).contains(&byte)
        || opener == b'X' && byte.is_ascii_digit()
}

fn plain(byte: u8) -> Option<Key> {
    Some(match byte {
        b'\r' | b'\n' => Key::Enter,
        b'\t' => Key::Tab,
        8 | 0x7f => Key::Backspace,
        ..0x20 => Key::Control(char::from(byte + 0x60)),
        0x20..0x7f => Key::Char(byte.into()),
        0x80.. => return None,
    })
}
