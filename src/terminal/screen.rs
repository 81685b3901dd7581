//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{env, panic, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, DisableLineWrap, EnableLineWrap, EnterAlternateScreen, LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use crate::ui::Colours;

/// The keypad sends digits and a plain Enter.
const NUMERIC_KEYPAD: &str = "\x1b>";
/// Without this, the wheel sends arrow keys, and Down drops a disc. The old mode is saved first.
const WHEEL_KEYS_OFF: &str = "\x1b[?1007s\x1b[?1007l";
const WHEEL_KEYS_AS_BEFORE: &str = "\x1b[?1007r";

static IS_TAKEN: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub struct Screen {
    mouse: bool,
}

impl Screen {
    pub fn take(mouse: bool) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(|| {
            let (owner, report) = (thread::current().id(), panic::take_hook());
            panic::set_hook(Box::new(move |panic| {
                if thread::current().id() == owner {
                    restore();
                }
                // Another thread's death is told in the status line, and the game goes on.
                if !IS_TAKEN.load(SeqCst) {
                    report(panic);
                }
            }));
        });
        let screen = Self { mouse };
        screen.retake()?;
        Ok(screen)
    }

    /// Sets every mode afresh: while the program was stopped, the shell had the terminal.
    pub fn retake(&self) -> io::Result<()> {
        restore();
        IS_TAKEN.store(true, SeqCst);
        terminal::enable_raw_mode()?;
        let mut out = io::stdout().lock();
        queue!(out, EnterAlternateScreen, cursor::Hide, DisableLineWrap, Print(NUMERIC_KEYPAD))?;
        // The legacy Windows console has no bracketed paste, and can play without it.
        let _ = queue!(out, EnableBracketedPaste);
        // Not flushed: it goes out with the frame that always follows.
        if self.mouse {
            queue!(out, EnableMouseCapture)
        } else {
            queue!(out, Print(WHEEL_KEYS_OFF))
        }
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
        if !self.mouse {
            let _ = execute!(io::stdout(), Print(WHEEL_KEYS_AS_BEFORE));
        }
    }
}

/// Ignores every error: the terminal may be gone.
pub fn restore() {
    if IS_TAKEN.swap(false, SeqCst) {
        let mut out = io::stdout().lock();
        let _ = queue!(out, DisableMouseCapture);
        let _ = queue!(out, DisableBracketedPaste);
        let _ = queue!(out, ResetColor, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
        let _ = out.flush();
        let _ = terminal::disable_raw_mode();
    }
}

pub fn colours() -> Colours {
    let variable = |name| env::var_os(name).unwrap_or_default().to_string_lossy().into_owned();
    let term = variable("TERM");
    if !variable("NO_COLOR").is_empty() || matches!(&*term, "vt100" | "vt102" | "vt220") {
        Colours::None
    } else if matches!(&*variable("COLORTERM"), "truecolor" | "24bit") {
        Colours::True
    } else if ["256", "direct", "kitty", "alacritty", "foot", "ghostty"]
        .iter()
        .any(|sign| term.contains(sign))
        || cfg!(windows)
    {
        Colours::Palette
    } else {
        Colours::Sixteen
    }
}

/// Columns and lines. A terminal that will not say counts as too small.
pub fn size() -> (u16, u16) {
    // On Unix, `terminal::size` would run `tput` for a window of 0x0 and invent a size.
    let exact = terminal::window_size().map(|size| (size.columns, size.rows));
    exact.or_else(|_| terminal::size()).unwrap_or_default()
}

/// Stops the process until it is continued. Ctrl-Z stops the whole job, as it does in a shell.
#[cfg(unix)]
pub fn stop(whole_job: bool) {
    use rustix::process::{self, Signal};

    let _ = match whole_job {
        true => process::kill_current_process_group(Signal::STOP),
        false => process::kill_process(process::getpid(), Signal::STOP),
    };
}

#[cfg(not(unix))]
pub fn stop(_: bool) {}
