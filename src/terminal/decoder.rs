//! Turns a Unix terminal's bytes into input. `sequence` says what a whole sequence means.
//!
//! crossterm's own reader cannot be used here: it holds a paste of any length, stalls after 1,024
//! bytes, spins when the terminal closes, and lets the digits of a split sequence out as keys.
//!
//! No sequence is given up for being late, since its tail would be taken for keys. Only a lone
//! character behind a lone Esc is a key, even if it could open one. Ctrl-C ends any sequence.

use std::time::Duration;

use connect4::notation::MAX_LINE_BYTES;

use super::controls::Input;
use super::sequence;
use crate::keymap::Key;

const ESC: u8 = 0x1b;
const CTRL_C: u8 = 0x03;
const CTRL_H: u8 = 0x08;
const DELETE: u8 = 0x7f;
/// Holding Control takes this from a small letter.
const CONTROL_OFFSET: u8 = 0x60;
const PASTE_END: &[u8] = b"\x1b[201~";
/// An input method may send some words in one sequence.
const MAX_SEQUENCE_BYTES: usize = 1024;
/// Enough for any way in which kitty's protocol writes Ctrl-C.
const MAX_CTRL_C_BYTES: usize = 24;
/// The longest line, and room for the sequence that ends a paste.
const MAX_PASTE_BYTES: usize = MAX_LINE_BYTES + 2 * PASTE_END.len();
/// After this long, an Esc with nothing behind it is the Esc key.
const ESCAPE_WAIT: Duration = Duration::from_millis(40);
/// This long after an Esc, a lone `[` or the like is a key too.
const OPENER_WAIT: Duration = Duration::from_millis(500);
const OPENERS: &[u8] = b"[]OPX_^()#";
/// The tail of a sequence that holds digits also holds one of these, and a run of keys hardly does.
const SIGNS_OF_A_TAIL: &[u8] = b";:~<>=$\\\x07";

#[derive(Default)]
enum State {
    #[default]
    Ground,
    Escape,
    /// The Esc key has been reported, but a slow link may yet bring the rest of a sequence.
    AfterEscape,
    /// After that, a character that may open a sequence, but that a person may also have typed.
    Opener(u8),
    /// It has been reported as a key. Only what is plainly the rest of a sequence is still taken so.
    AfterOpener(u8),
    /// The bytes after `ESC [`.
    Csi(Vec<u8>),
    /// Too many of them. The rest is thrown away.
    LongCsi,
    /// After `ESC O`.
    Ss3,
    /// After `ESC (` and the like, which take one more letter.
    Intermediate,
    /// An OSC, DCS, APC, PM or SOS string: a reply that was meant for another program.
    String,
    /// After an Esc in one, which its `\` should follow.
    StringEnd,
    /// The first bytes of a character.
    Utf8(Vec<u8>),
    /// Once a paste is refused for its length, only enough is kept to find its end.
    Paste {
        bytes: Vec<u8>,
        is_refused: bool,
    },
}

/// Its memory is bounded, whatever it is fed.
#[derive(Default)]
pub struct Decoder {
    state: State,
    last_input: Duration,
    /// When the latest lone Esc came.
    last_escape: Duration,
    has_heard_key_reports: bool,
}

impl Decoder {
    pub fn feed(&mut self, bytes: &[u8], now: Duration) -> Vec<Input> {
        let mut inputs = Vec::from_iter(self.expire(now));
        self.last_input = now;
        if let State::AfterOpener(opener) = self.state {
            self.state =
                if is_tail(opener, bytes) { escape(opener, &mut inputs) } else { State::Ground };
        }
        for &byte in bytes {
            let state = std::mem::take(&mut self.state);
            if matches!(state, State::Csi(_)) && matches!(byte, b'u' | b':') {
                self.has_heard_key_reports = true;
            }
            self.state = advance(state, byte, &mut inputs);
        }
        inputs
    }

    /// Whether the terminal speaks kitty's protocol, in which it also reports releases.
    pub fn has_heard_key_reports(&self) -> bool {
        self.has_heard_key_reports
    }

    /// When to call [`Self::expire`], if no input comes first.
    pub fn deadline(&self) -> Option<Duration> {
        match self.state {
            State::Escape => Some(self.last_input + ESCAPE_WAIT),
            State::Opener(_) => {
                Some((self.last_input + ESCAPE_WAIT).max(self.last_escape + OPENER_WAIT))
            }
            _ => None,
        }
    }

    pub fn expire(&mut self, now: Duration) -> Option<Input> {
        if now < self.deadline()? {
            return None;
        }
        if let State::Opener(opener) = self.state {
            self.state = State::AfterOpener(opener);
            return Some(Input::Press(Key::Char(opener.into())));
        }
        self.last_escape = self.last_input;
        self.state = State::AfterEscape;
        Some(Input::Press(Key::Esc))
    }
}

/// Whether bytes that came together carry on a sequence with this opener.
fn is_tail(opener: u8, bytes: &[u8]) -> bool {
    let [first, _, ..] = *bytes else { return false };
    let is_old_mouse = opener == b'[' && first == b'M';
    let ends_as_reply =
        bytes[bytes.len() - 2].is_ascii_digit() && b"cnmtRhl".contains(&bytes[bytes.len() - 1]);
    let has_sign =
        is_old_mouse || ends_as_reply || bytes.iter().any(|byte| SIGNS_OF_A_TAIL.contains(byte));
    first != ESC && goes_on(opener, first) && has_sign
}

/// The state after one more byte. What the byte completes is added to `inputs`.
fn advance(state: State, byte: u8, inputs: &mut Vec<Input>) -> State {
    if byte == CTRL_C {
        inputs.push(Input::Press(Key::Control('c')));
        return State::Ground;
    }
    match state {
        State::Ground | State::AfterOpener(_) => ground(byte, inputs),
        State::Escape => escape(byte, inputs),
        State::AfterEscape if OPENERS.contains(&byte) => State::Opener(byte),
        State::AfterEscape => ground(byte, inputs),
        State::Opener(opener) => after_opener(opener, byte, inputs),
        State::LongCsi => match byte {
            b' '..b'@' => State::LongCsi,
            b'@'.. => State::Ground,
            _ => ground(byte, inputs),
        },
        State::Csi(bytes) => csi(bytes, byte, inputs),
        State::Ss3 => ss3(byte, inputs),
        State::Intermediate => match byte {
            b' '.. => State::Ground,
            _ => ground(byte, inputs),
        },
        State::String => string(byte),
        State::StringEnd => string_end(byte, inputs),
        State::Utf8(bytes) => utf8(bytes, byte, inputs),
        State::Paste { bytes, is_refused } => paste(bytes, is_refused, byte, inputs),
    }
}

/// Also takes any byte that breaks a sequence off.
fn ground(byte: u8, inputs: &mut Vec<Input>) -> State {
    match byte {
        ESC => State::Escape,
        0xc0.. => State::Utf8(vec![byte]),
        _ => complete(ascii_key(byte).map(Input::Press), inputs),
    }
}

/// Ends a sequence, which may have meant nothing.
fn complete(input: Option<Input>, inputs: &mut Vec<Input>) -> State {
    if let Some(input) = input {
        inputs.push(input);
    }
    State::Ground
}

fn escape(byte: u8, inputs: &mut Vec<Input>) -> State {
    match byte {
        ESC => {
            inputs.push(Input::Press(Key::Esc));
            State::Escape
        }
        b'[' => State::Csi(Vec::new()),
        b'O' => State::Ss3,
        b']' | b'P' | b'_' | b'^' | b'X' => State::String,
        b'(' | b')' | b'#' => State::Intermediate,
        _ if byte.is_ascii() => complete(ascii_key(byte).map(Input::WithAlt), inputs),
        _ => ground(byte, inputs),
    }
}

fn after_opener(opener: u8, byte: u8, inputs: &mut Vec<Input>) -> State {
    if goes_on(opener, byte) {
        let opened = escape(opener, inputs);
        return advance(opened, byte, inputs);
    }
    inputs.push(Input::Press(Key::Char(opener.into())));
    ground(byte, inputs)
}

/// Whether this is how such a sequence goes on, rather than the next key.
fn goes_on(opener: u8, byte: u8) -> bool {
    match opener {
        b']' | b'X' => byte.is_ascii_digit(),
        b'P' => byte.is_ascii_graphic() && !byte.is_ascii_alphabetic(),
        b'_' | b'^' => byte >= b' ' || byte == ESC,
        _ => byte.is_ascii_graphic() && byte != b']',
    }
}

fn csi(mut bytes: Vec<u8>, byte: u8, inputs: &mut Vec<Input>) -> State {
    // The three bytes of the old mouse format may be anything, NUL included.
    let is_old_mouse = bytes.starts_with(b"M");
    if byte == ESC || (byte < b' ' && !is_old_mouse) {
        return ground(byte, inputs);
    }
    let opens_longer_form = bytes.is_empty() && matches!(byte, b'M' | b'[');
    let is_parameter = byte < b'@';
    match (&bytes[..], byte) {
        (&[b'M', button, x], y) => complete(sequence::old_mouse([button, x, y]), inputs),
        (b"[", _) => complete(sequence::console_function(byte), inputs),
        (b"200", b'~') => State::Paste { bytes: Vec::new(), is_refused: false },
        // rxvt ends a shifted key with `$`. In a reply, a `;` comes first and a letter follows.
        ([_, ..], b'$') if bytes.iter().all(u8::is_ascii_digit) => {
            complete(sequence::csi(&bytes, b'~'), inputs)
        }
        _ if is_parameter && bytes.len() == MAX_SEQUENCE_BYTES => State::LongCsi,
        _ if is_parameter || is_old_mouse || opens_longer_form => {
            bytes.push(byte);
            State::Csi(bytes)
        }
        _ => complete(sequence::csi(&bytes, byte), inputs),
    }
}

fn ss3(byte: u8, inputs: &mut Vec<Input>) -> State {
    match byte {
        b'0'..=b'9' | b';' => State::Ss3,
        b' '.. => complete(sequence::ss3(byte), inputs),
        _ => ground(byte, inputs),
    }
}

fn string(byte: u8) -> State {
    match byte {
        ESC => State::StringEnd,
        b' '.. => State::String,
        // A reply may end in BEL. It holds no other control character, so Enter gets a stuck
        // keyboard going again.
        _ => State::Ground,
    }
}

fn string_end(byte: u8, inputs: &mut Vec<Input>) -> State {
    match byte {
        b'\\' => State::Ground,
        // The Esc before this one was no key.
        ESC => State::Escape,
        b'(' | b')' | b'#' => complete(ascii_key(byte).map(Input::WithAlt), inputs),
        _ => escape(byte, inputs),
    }
}

fn utf8(mut bytes: Vec<u8>, byte: u8, inputs: &mut Vec<Input>) -> State {
    let continues_character = matches!(byte, 0x80..0xc0);
    if !continues_character {
        return ground(byte, inputs);
    }
    bytes.push(byte);
    match std::str::from_utf8(&bytes) {
        Ok(text) => complete(text.chars().next().map(Key::Char).map(Input::Press), inputs),
        // The rest of the character is still to come.
        Err(error) if error.error_len().is_none() => State::Utf8(bytes),
        Err(_) => State::Ground,
    }
}

fn paste(mut bytes: Vec<u8>, is_refused: bool, byte: u8, inputs: &mut Vec<Input>) -> State {
    bytes.push(byte);
    if let Some(text) = bytes.strip_suffix(PASTE_END) {
        if !is_refused {
            inputs.push(pasted(text));
        }
        return State::Ground;
    }
    if ends_with_ctrl_c(&bytes) {
        inputs.push(Input::Press(Key::Control('c')));
        return State::Ground;
    }
    if bytes.len() <= MAX_PASTE_BYTES {
        return State::Paste { bytes, is_refused };
    }
    // The app refuses this at once, while the rest is still arriving and being thrown away.
    if !is_refused {
        inputs.push(pasted(&bytes));
    }
    bytes.drain(..MAX_LINE_BYTES);
    State::Paste { bytes, is_refused: true }
}

/// As kitty's protocol writes it, with any locks and on any layout.
fn ends_with_ctrl_c(bytes: &[u8]) -> bool {
    let Some(body) = bytes.strip_suffix(b"u") else { return false };
    let tail = &body[body.len().saturating_sub(MAX_CTRL_C_BYTES)..];
    let Some(start) = tail.windows(2).rposition(|pair| pair == b"\x1b[") else { return false };
    sequence::csi(&tail[start + 2..], b'u') == Some(Input::Press(Key::Control('c')))
}

fn pasted(bytes: &[u8]) -> Input {
    Input::Paste(String::from_utf8_lossy(bytes).into())
}

fn ascii_key(byte: u8) -> Option<Key> {
    match byte {
        b'\r' | b'\n' => Some(Key::Enter),
        b'\t' => Some(Key::Tab),
        CTRL_H | DELETE => Some(Key::Backspace),
        ..b' ' => Some(Key::Control(char::from(byte + CONTROL_OFFSET))),
        b' '..=b'~' => Some(Key::Char(byte.into())),
        _ => None,
    }
}
