//! Takes the terminal over, and gives it back on every way out.

use std::io::{self, Write};
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::{panic, thread};

use crossterm::event::{
    DisableBracketedPaste, DisableMouseCapture, EnableBracketedPaste, EnableMouseCapture,
};
use crossterm::style::{Print, ResetColor};
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{cursor, execute, queue};

use super::abilities;

/// The keypad sends digits and a plain Enter.
const NUMERIC_KEYPAD: &str = "\x1b>";
/// Without this, the wheel sends arrow keys, and Down drops a disc. The old mode is saved first.
/// A terminal that cannot restore it is left with its usual one.
const NO_WHEEL_KEYS: Mode = Mode { on: "\x1b[?1007s\x1b[?1007l", off: "\x1b[?1007h\x1b[?1007r" };
/// Asks for kitty's keyboard protocol, in which a held key says so. Enter does that only if all
/// keys are reported, and then their text is needed too.
const REPEAT_REPORTS: Mode = Mode { on: "\x1b[>31u", off: "\x1b[<u" };
const DEVICE_QUESTION: &str = "\x1b[c";

/// A mode that crossterm has no command for.
struct Mode {
    on: &'static str,
    off: &'static str,
}

// These are global because the panic hook needs them.
static IS_TAKEN: AtomicBool = AtomicBool::new(false);
static HAS_KEY_REPORTS: AtomicBool = AtomicBool::new(false);
static HAS_MOUSE: AtomicBool = AtomicBool::new(false);

/// Restores the terminal when dropped.
pub struct Screen(());

impl Screen {
    pub fn take(mouse: bool) -> io::Result<Self> {
        static HOOK: Once = Once::new();
        HOOK.call_once(restore_on_panic);
        HAS_MOUSE.store(mouse, SeqCst);
        let screen = Self(());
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
        if HAS_MOUSE.load(SeqCst) {
            queue!(out, EnableMouseCapture)?;
        }
        // Older Linux consoles would print the rest of a sequence that they do not know.
        if cfg!(unix) && !abilities::is_linux_console() {
            HAS_KEY_REPORTS.store(true, SeqCst);
            queue!(out, Print(REPEAT_REPORTS.on))?;
        }
        if !HAS_MOUSE.load(SeqCst) {
            queue!(out, Print(NO_WHEEL_KEYS.on))?;
        }
        // Not flushed: it goes out with the frame that always follows.
        Ok(())
    }
}

impl Drop for Screen {
    fn drop(&mut self) {
        restore();
    }
}

/// For a panic in the calling thread, which owns the screen.
fn restore_on_panic() {
    let owner = thread::current().id();
    let report = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if thread::current().id() == owner {
            restore();
        }
        // Another thread's death is told in the status line, and the game goes on.
        if !IS_TAKEN.load(SeqCst) {
            report(panic);
        }
    }));
}

/// Returns whether an answer is to be expected.
pub fn end_key_reports_and_ask() -> bool {
    HAS_KEY_REPORTS.swap(false, SeqCst)
        && execute!(io::stdout(), Print(REPEAT_REPORTS.off), Print(DEVICE_QUESTION)).is_ok()
}

/// Ignores every error: the terminal may be gone.
pub fn restore() {
    let was_taken = IS_TAKEN.swap(false, SeqCst);
    if !was_taken {
        return;
    }
    let mut out = io::stdout().lock();
    if HAS_KEY_REPORTS.swap(false, SeqCst) {
        let _ = queue!(out, Print(REPEAT_REPORTS.off));
    }
    if !HAS_MOUSE.load(SeqCst) {
        let _ = queue!(out, Print(NO_WHEEL_KEYS.off));
    }
    let _ = queue!(out, DisableMouseCapture);
    let _ = queue!(out, DisableBracketedPaste);
    // Without an alternate screen, what follows would be printed into the board.
    let _ = queue!(out, ResetColor, Clear(ClearType::All), cursor::MoveTo(0, 0));
    let _ = queue!(out, EnableLineWrap, LeaveAlternateScreen, cursor::Show);
    let _ = out.flush();
    let _ = terminal::disable_raw_mode();
}

/// Stops the process until it is continued. Ctrl-Z stops the whole job, as it does in a shell.
///
/// SIGTSTP is caught, and SIGSTOP would freeze a game that has no shell to wake it. SIGTTIN stops
/// a job just as well, and the system discards it where there is no shell.
#[cfg(unix)]
pub fn stop(whole_job: bool) {
    use rustix::process::{self, Signal};

    if whole_job {
        let _ = process::kill_current_process_group(Signal::TTIN);
    } else {
        let _ = process::kill_process(process::getpid(), Signal::TTIN);
    }
}

#[cfg(unix)]
pub fn is_in_background() -> bool {
    rustix::termios::tcgetpgrp(io::stdout()).is_ok_and(|front| front != rustix::process::getpgrp())
}

#[cfg(not(unix))]
pub fn stop(_: bool) {}

#[cfg(not(unix))]
pub fn is_in_background() -> bool {
    false
}
