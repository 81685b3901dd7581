//! Runs a program in a pty, with a home folder of its own.

use std::fs::File;
use std::io::{Read, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use portable_pty::{Child, CommandBuilder, MasterPty, PtySize};
use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::process::{Pid, Signal};

/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(30);
pub const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

/// Keys are written in pieces of this size, so that the pty's buffer never fills.
const CHUNK_BYTES: usize = 512;
/// The emulator cannot be smaller, though the pty can.
const MIN_SIDE: u16 = 2;

/// The terminal's end of the pty. Dropping it closes the terminal.
struct Line {
    master: Box<dyn MasterPty + Send>,
    file: File,
}

/// A running program, and the screen that all its output so far has drawn. Dropping it kills the
/// program.
pub struct Terminal {
    parser: vt100::Parser,
    /// All that the program has written.
    pub bytes: Vec<u8>,
    pub last_read: Instant,
    /// `None` once the terminal is closed.
    line: Option<Line>,
    child: Box<dyn Child + Send + Sync>,
    first_modes: String,
}

pub fn command(program: &str, home: &Path) -> CommandBuilder {
    let mut command = CommandBuilder::new(program);
    command.env_clear();
    command.env("HOME", home);
    command.env("XDG_CONFIG_HOME", home.join(".config"));
    command.env("TERM", "xterm-256color");
    command.cwd(home);
    command
}

/// Waits for something that the screen does not show.
#[track_caller]
pub fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < PATIENCE, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(2));
    }
}

fn size(cols: u16, rows: u16) -> PtySize {
    PtySize { rows, cols, ..PtySize::default() }
}

/// The line's settings, such as echo and raw mode.
fn modes(master: &dyn MasterPty) -> String {
    format!("{:?}", master.get_termios())
}

impl Terminal {
    /// The game at 80x24, once it has drawn its first frame.
    pub fn game(home: &Path, arguments: &[&str]) -> Self {
        let mut game = command(BINARY, home);
        game.args(arguments);
        let mut terminal = Self::spawn(game);
        terminal.sees("Checkerboard");
        terminal
    }

    pub fn spawn(command: CommandBuilder) -> Self {
        let pty = portable_pty::native_pty_system().openpty(size(80, 24)).unwrap();
        // SAFETY: the descriptor is open for as long as `pty.master` lives. The crate's own reader
        // and writer cannot be polled, and the writer types a newline when it is dropped.
        let master =
            unsafe { std::os::fd::BorrowedFd::borrow_raw(pty.master.as_raw_fd().unwrap()) };
        let file = File::from(master.try_clone_to_owned().unwrap());
        Self {
            first_modes: modes(&*pty.master),
            child: pty.slave.spawn_command(command).unwrap(),
            parser: vt100::Parser::default(),
            bytes: Vec::new(),
            last_read: Instant::now(),
            line: Some(Line { master: pty.master, file }),
        }
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.parser.screen()
    }

    pub fn id(&self) -> u32 {
        self.child.process_id().unwrap()
    }

    pub fn keys(&mut self, keys: impl AsRef<[u8]>) -> &mut Self {
        for chunk in keys.as_ref().chunks(CHUNK_BYTES) {
            // Neither side may block the other with a full buffer.
            self.read_all();
            self.line.as_mut().unwrap().file.write_all(chunk).unwrap();
        }
        self
    }

    pub fn resize(&mut self, columns: u16, lines: u16) -> &mut Self {
        let emulated_lines = lines.max(MIN_SIDE).try_into().unwrap();
        let emulated_columns = columns.max(MIN_SIDE).try_into().unwrap();
        self.parser.screen_mut().set_size(emulated_lines, emulated_columns);
        self.line.as_ref().unwrap().master.resize(size(columns, lines)).unwrap();
        self
    }

    pub fn signal(&mut self, signal: Signal) -> &mut Self {
        rustix::process::kill_process(Pid::from_raw(self.id() as i32).unwrap(), signal).unwrap();
        self
    }

    pub fn close(&mut self) -> &mut Self {
        self.line = None;
        self
    }

    /// Takes what has been written, waiting up to `timeout` for it. Returns whether there was any.
    pub fn read(&mut self, timeout: Duration) -> bool {
        let Some(Line { file, .. }) = &mut self.line else { return false };
        let timeout = Timespec::try_from(timeout).unwrap();
        if rustix::event::poll(&mut [PollFd::new(file, PollFlags::IN)], Some(&timeout)) != Ok(1) {
            return false;
        }
        let mut buffer = [0; 8192];
        let length = file.read(&mut buffer).unwrap_or(0);
        self.last_read = Instant::now();
        self.parser.process(&buffer[..length]);
        self.bytes.extend(&buffer[..length]);
        length > 0
    }

    /// Takes all that has been written, without waiting for more.
    fn read_all(&mut self) {
        while self.read(Duration::ZERO) {}
    }

    #[track_caller]
    pub fn until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let start = Instant::now();
        while !holds(self) {
            self.read(Duration::from_millis(10));
            assert!(
                start.elapsed() < PATIENCE,
                "never saw {what} in\n{}",
                self.screen().contents()
            );
        }
        self
    }

    #[track_caller]
    pub fn sees(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.screen().contents().contains(text))
    }

    #[track_caller]
    pub fn writes(&mut self, text: &str) -> &mut Self {
        self.until(text, |terminal| terminal.has_written(text))
    }

    pub fn has_written(&self, text: &str) -> bool {
        String::from_utf8_lossy(&self.bytes).contains(text)
    }

    #[track_caller]
    pub fn exit_code(&mut self) -> u32 {
        eventually("the program's end", || {
            self.read_all();
            self.child.try_wait().unwrap().is_some()
        });
        self.read_all();
        self.child.wait().unwrap().exit_code()
    }

    pub fn is_restored(&self) -> bool {
        let screen = self.screen();
        !screen.alternate_screen()
            && !screen.hide_cursor()
            && !screen.bracketed_paste()
            && screen.mouse_protocol_mode() == vt100::MouseProtocolMode::None
            && self.first_modes == modes(&*self.line.as_ref().unwrap().master)
    }

    /// Quits, and returns the moves that the game prints.
    #[track_caller]
    pub fn quit(&mut self) -> String {
        assert_eq!(self.keys("\x03").exit_code(), 0);
        assert!(self.is_restored());
        let contents = self.screen().contents();
        contents.lines().find_map(|line| line.strip_prefix("Moves: ")).unwrap_or_default().into()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            self.signal(Signal::KILL);
            let _ = self.child.wait();
        }
    }
}
