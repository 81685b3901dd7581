use std::io::{self, Read};

use encoding_rs::{Decoder, UTF_8};

use super::ReadError;
use crate::notation::MAX_LINE_BYTES;

const CHUNK_BYTES: usize = 8 * 1024;
const LINE_BREAKS: [char; 5] = ['\n', '\r', '\u{85}', '\u{2028}', '\u{2029}'];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines of a text, with any line ending, in constant memory.
///
/// The text is UTF-16 if it starts with that byte order mark, and otherwise UTF-8. A byte that does
/// not fit becomes U+FFFD. A binary file or an overlong line is an error, after which there are no
/// more lines.
///
/// ```
/// let lines = connect4::notation::Lines::new(&b"\xff\xfea\0\r\0b\0"[..]);
/// assert_eq!(lines.collect::<Result<Vec<_>, _>>()?, ["a", "b"]);
/// # Ok::<(), connect4::notation::ReadError>(())
/// ```
pub struct Lines<'a> {
    input: Box<dyn Read + 'a>,
    /// `None` once the input has ended.
    decoder: Option<Decoder>,
    /// The latest chunk, and how many of its bytes have been handed out.
    text: String,
    used: usize,
    after_carriage_return: bool,
    count: usize,
}

impl<'a> Lines<'a> {
    /// Reads nothing until the first line is asked for.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(input),
            decoder: Some(UTF_8.new_decoder()),
            text: String::new(),
            used: 0,
            after_carriage_return: false,
            count: 0,
        }
    }

    /// What has come already, beyond the last line. It does not wait for more.
    pub(super) fn upcoming(&self) -> &str {
        &self.text[self.used..]
    }

    /// It takes what has come, and waits for no more. Returns whether there was any input left.
    fn read_chunk(&mut self) -> io::Result<bool> {
        let Some(decoder) = &mut self.decoder else { return Ok(false) };
        let mut bytes = [0; CHUNK_BYTES];
        let length = match self.input.read(&mut bytes) {
            Err(error) if error.kind() == io::ErrorKind::Interrupted => return Ok(true),
            length => length?,
        };
        self.text.clear();
        self.used = 0;
        self.text.reserve(decoder.max_utf8_buffer_length(length).expect("a small chunk"));
        let _ = decoder.decode_to_string(&bytes[..length], &mut self.text, length == 0);
        if length == 0 {
            self.decoder = None;
        }
        Ok(true)
    }

    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        let mut line = String::new();
        loop {
            let rest = &self.text[self.used..];
            if rest.is_empty() {
                if !self.read_chunk()? {
                    return Ok(if line.is_empty() { None } else { Some(line) });
                }
                continue;
            }
            if std::mem::take(&mut self.after_carriage_return) && rest.starts_with('\n') {
                self.used += 1;
                continue;
            }
            let (part, after) = rest.split_at(rest.find(LINE_BREAKS).unwrap_or(rest.len()));
            if part.bytes().any(is_binary) {
                return Err(ReadError::Binary);
            }
            if line.len() + part.len() > MAX_LINE_BYTES {
                return Err(ReadError::LineTooLong { line: self.count + 1 });
            }
            // Files that were joined bring their marks along.
            line.push_str(part.trim_start_matches(BYTE_ORDER_MARK));
            self.used += part.len();
            if let Some(line_break) = after.chars().next() {
                self.used += line_break.len_utf8();
                self.after_carriage_return = line_break == '\r';
                return Ok(Some(line));
            }
        }
    }
}

/// The control codes that no text holds. Tabs, bells, escapes and the like do occur.
fn is_binary(byte: u8) -> bool {
    matches!(byte, 0..=6 | 0x0e..=0x19)
}

impl Iterator for Lines<'_> {
    type Item = Result<String, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        let line = self.read_line();
        if line.is_err() {
            self.decoder = None;
            self.used = self.text.len();
        }
        self.count += 1;
        line.transpose()
    }
}
