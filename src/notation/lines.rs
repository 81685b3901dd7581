use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::ReadError;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 64 * 1024;

const UNICODE_BREAKS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];
const BYTE_ORDER_MARK: char = '\u{feff}';

/// The lines of a text, with any line ending, in constant memory.
///
/// The text is UTF-16 if it starts with that byte order mark, or with an ASCII character in two
/// bytes. Otherwise it is UTF-8, and a line that is not is taken for Windows-1252.
/// A binary file or an overlong line is an error, after which there are no more lines.
///
/// ```
/// let lines = connect4::notation::Lines::new(&b"\xff\xfea\0\r\0b\0"[..]);
/// assert_eq!(lines.collect::<Result<Vec<_>, _>>()?, ["a", "b"]);
/// # Ok::<(), connect4::notation::ReadError>(())
/// ```
pub struct Lines<'a> {
    input: Box<dyn BufRead + 'a>,
    state: State,
    after_carriage_return: bool,
    /// The rest of a line that Unicode's own line breaks divided.
    ready: VecDeque<String>,
    count: usize,
}

#[derive(PartialEq)]
enum State {
    EncodingUnknown,
    Reading,
    Ended,
}

impl<'a> Lines<'a> {
    /// Reads nothing until the first line is asked for.
    pub fn new(input: impl Read + 'a) -> Self {
        Self {
            input: Box::new(BufReader::new(input)),
            state: State::EncodingUnknown,
            after_carriage_return: false,
            ready: VecDeque::new(),
            count: 0,
        }
    }

    fn choose_encoding(&mut self) -> io::Result<()> {
        let mut start = Vec::new();
        // A lone newline may be all that an interactive caller sends for now.
        let wanted = if self.input.fill_buf()? == b"\n" { 1 } else { 2 };
        self.input.by_ref().take(wanted).read_to_end(&mut start)?;
        // A byte order mark, or an ASCII character in two bytes.
        let encoding = match start[..] {
            [0xff, 0xfe] | [1..0x80, 0] => Some(UTF_16LE),
            [0xfe, 0xff] | [0, 1..0x80] => Some(UTF_16BE),
            _ => None,
        };
        let rest = std::mem::replace(&mut self.input, Box::new(io::empty()));
        let whole = Cursor::new(start).chain(rest);
        self.input = match encoding {
            Some(_) => Box::new(BufReader::new(
                DecodeReaderBytesBuilder::new().encoding(encoding).build(whole),
            )),
            None => Box::new(whole),
        };
        Ok(())
    }

    fn read_bytes(&mut self) -> Result<Option<Vec<u8>>, ReadError> {
        let mut line = Vec::new();
        loop {
            let buffer = match self.input.fill_buf() {
                Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
                buffer => buffer?,
            };
            if buffer.is_empty() {
                self.state = State::Ended;
                return Ok(if line.is_empty() { None } else { Some(line) });
            }
            if std::mem::take(&mut self.after_carriage_return) && buffer[0] == b'\n' {
                self.input.consume(1);
                continue;
            }
            let end = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
            let part = &buffer[..end.unwrap_or(buffer.len())];
            if part.iter().copied().any(is_binary) {
                return Err(ReadError::Binary);
            }
            if line.len() + part.len() > MAX_LINE_BYTES {
                return Err(ReadError::LineTooLong { line: self.count + 1 });
            }
            line.extend_from_slice(part);
            self.after_carriage_return = end.is_some_and(|end| buffer[end] == b'\r');
            let used = part.len() + usize::from(end.is_some());
            self.input.consume(used);
            if end.is_some() {
                return Ok(Some(line));
            }
        }
    }

    fn read_line(&mut self) -> Result<Option<String>, ReadError> {
        if self.state == State::EncodingUnknown {
            self.choose_encoding()?;
            self.state = State::Reading;
        }
        if self.ready.is_empty() && self.state == State::Reading {
            let Some(bytes) = self.read_bytes()? else { return Ok(None) };
            if bytes.is_ascii() {
                return Ok(String::from_utf8(bytes).ok());
            }
            let text = String::from_utf8(bytes).unwrap_or_else(|error| {
                WINDOWS_1252.decode_without_bom_handling(error.as_bytes()).0.into_owned()
            });
            let text = text.trim_start_matches(BYTE_ORDER_MARK);
            self.ready.extend(text.split(UNICODE_BREAKS).map(String::from));
        }
        Ok(self.ready.pop_front())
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
            self.state = State::Ended;
        }
        self.count += 1;
        line.transpose()
    }
}
