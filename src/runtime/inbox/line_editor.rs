//! Lines that are typed at a terminal, and what is printed above one meanwhile.
//!
//! rustyline's external printer would do that, but before version 19 it stalls on pasted input,
//! and 19 needs a newer Rust than the ARM package is built with.

use std::io::{self, IsTerminal, Write};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread;

use rustix::termios::{self, OptionalActions, Termios};
use rustyline::error::ReadlineError;
use rustyline::history::DefaultHistory;
use rustyline::{Config, Context, Editor};
use signal_hook::consts::SIGINT;
use unicode_width::UnicodeWidthStr;

use super::{LineReader, Message, Outbox};

/// The line so far, and the cursor's place in it.
#[derive(Clone, Default)]
struct Unfinished(Arc<Mutex<(String, usize)>>);

struct Printer {
    unsent: Vec<u8>,
    unfinished: Unfinished,
    terminal_before: Termios,
}

pub fn start(outbox: Outbox) -> Option<(LineReader, Box<dyn Write>)> {
    if !io::stdout().is_terminal() || std::env::var_os("TERM").is_some_and(|name| name == "dumb") {
        return None;
    }
    let terminal_before = termios::tcgetattr(io::stdin()).ok()?;
    let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();
    let mut editor = Editor::<Unfinished, DefaultHistory>::with_config(config).ok()?;
    let unfinished = Unfinished::default();
    editor.set_helper(Some(unfinished.clone()));
    let printer = Printer { unsent: Vec::new(), unfinished: unfinished.clone(), terminal_before };
    let (requests, queue) = mpsc::channel();
    let read = move || {
        for () in queue {
            let typed = editor.readline("");
            unfinished.set("", 0);
            outbox.post(match typed {
                Ok(line) => Message::Line(Ok(line)),
                Err(ReadlineError::Interrupted) => Message::Signal(SIGINT as u8),
                Err(ReadlineError::Io(error)) if error.kind() == io::ErrorKind::InvalidData => {
                    Message::Line(Ok(char::REPLACEMENT_CHARACTER.into()))
                }
                Err(_) => Message::End,
            });
        }
    };
    thread::Builder::new().name("input".into()).spawn(read).ok()?;
    Some((LineReader(requests), Box::new(printer)))
}

impl Unfinished {
    fn set(&self, line: &str, cursor: usize) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = (line.into(), cursor);
    }
}

/// The editor asks for a hint after every key.
impl rustyline::hint::Hinter for Unfinished {
    type Hint = String;

    fn hint(&self, line: &str, cursor: usize, _: &Context) -> Option<String> {
        self.set(line, cursor);
        None
    }
}

impl rustyline::completion::Completer for Unfinished {
    type Candidate = String;
}

impl rustyline::highlight::Highlighter for Unfinished {}
impl rustyline::validate::Validator for Unfinished {}
impl rustyline::Helper for Unfinished {}

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        let mut text = std::mem::take(&mut self.unsent);
        let (line, cursor) =
            self.unfinished.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        if !line.is_empty() && !text.is_empty() {
            let back = "\x08".repeat(line[cursor..].width());
            text = [b"\r\x1b[K", &text[..], line.as_bytes(), back.as_bytes()].concat();
        }
        io::stdout().write_all(&text)?;
        io::stdout().flush()
    }
}

/// The game may end while the editor still has the terminal.
impl Drop for Printer {
    fn drop(&mut self) {
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.terminal_before);
    }
}
