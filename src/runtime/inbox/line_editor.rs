//! Lines that are typed at a terminal, and what is printed above one meanwhile.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::thread;
use std::time::Duration;

use rustix::termios::{self, OptionalActions, Termios};
use rustyline::config::Configurer;
use rustyline::error::ReadlineError;
use rustyline::{Config, DefaultEditor, ExternalPrinter};
use signal_hook::consts::SIGINT;

use super::{LineReader, Message, Outbox};

const PARTING_PATIENCE: Duration = Duration::from_secs(1);

struct Printer {
    unsent: Vec<u8>,
    /// To a thread, since the editor's printer may block until the next line is asked for.
    texts: Option<Sender<String>>,
    /// It ends with that thread.
    printing: Receiver<()>,
    terminal_before: Termios,
}

pub fn start(outbox: Outbox) -> Option<(LineReader, Box<dyn Write>)> {
    if !io::stdout().is_terminal() {
        return None;
    }
    let terminal_before = termios::tcgetattr(io::stdin()).ok()?;
    let config = Config::builder().auto_add_history(true).bracketed_paste(false).build();

    let mut editor = DefaultEditor::with_config(config).ok()?;
    editor.enable_synchronized_output(false);
    let mut external = editor.create_external_printer().ok()?;
    let (texts, to_print) = mpsc::channel();
    let (is_printing, printing) = mpsc::channel();
    let print = move || {
        // The last two are taken only once all before them is on the screen.
        for text in to_print.into_iter().chain([String::new(), String::new()]) {
            let _ = external.print(text);
        }
        drop(is_printing);
    };
    thread::Builder::new().name("output".into()).spawn(print).ok()?;
    let (requests, queue) = mpsc::channel();
    let read = move || {
        for () in queue {
            outbox.post(match editor.readline("") {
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
    let printer = Printer { unsent: Vec::new(), texts: Some(texts), printing, terminal_before };
    Some((LineReader(requests), Box::new(printer)))
}

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.unsent.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        if let Some(texts) = &self.texts
            && !self.unsent.is_empty()
        {
            let _ = texts.send(String::from_utf8_lossy(&self.unsent).into());
            self.unsent.clear();
        }
        Ok(())
    }
}

/// The game may end while the editor still has the terminal.
impl Drop for Printer {
    fn drop(&mut self) {
        self.texts = None;
        let _ = self.printing.recv_timeout(PARTING_PATIENCE);
        let _ = termios::tcsetattr(io::stdin(), OptionalActions::Now, &self.terminal_before);
    }
}
