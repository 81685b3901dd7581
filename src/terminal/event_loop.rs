//! The event loop of the full-screen game.

use std::io::{self, Stdout};
use std::time::Duration;

use crossterm::clipboard::CopyToClipboard;
use crossterm::style::Print;
use ratatui::Terminal;
use ratatui::layout::Rect;

use super::abilities;
use super::controls::{Controls, Input, Mouse};
use super::decoder::Decoder;
use super::painter::Painter;
use super::screen::{self, Screen};
use crate::app::{Action, App, Signal, Viewport};
use crate::keymap::Key;
use crate::runtime::{Message, Runtime};
use crate::ui::{self, Look, Targets};

/// A flood of input may hold the next frame back for this many messages, and no longer.
const MAX_BATCH: usize = 64;
/// No window is larger, and a size that claims to be must not exhaust the memory.
const MAX_SIDE: u16 = 1024;
/// A job in the background with no shell never stops, so it must not try for ever.
const MAX_STOPS: usize = 1000;
/// For the terminal's answer, at the end of a slow link.
const REPORT_PATIENCE: Duration = Duration::from_secs(2);
/// The signal that came with a waking may go to another thread, which needs a moment to pass it on.
const SIGNAL_PATIENCE: Duration = Duration::from_millis(100);

struct EventLoop<'a> {
    app: &'a mut App,
    runtime: &'a mut Runtime,
    terminal: Terminal<Painter<Stdout>>,
    screen: Screen,
    look: Look,
    decoder: Decoder,
    controls: Controls,
    /// Those of the frame on screen.
    targets: Targets,
    /// Whether anything but pointing has happened since that frame was drawn.
    is_stale: bool,
    signal: Option<u8>,
}

/// Plays until someone quits. Returns the signal that ended the game, if one did.
pub fn run(
    app: &mut App,
    runtime: &mut Runtime,
    ascii: bool,
    mouse: bool,
) -> io::Result<Option<u8>> {
    listen(runtime)?;
    let mut event_loop = EventLoop {
        screen: Screen::take(mouse)?,
        terminal: Terminal::new(Painter::new(io::stdout()))?,
        app,
        runtime,
        look: abilities::look(ascii),
        decoder: Decoder::default(),
        controls: Controls::default(),
        targets: Targets::default(),
        is_stale: true,
        signal: None,
    };
    let result = event_loop.play();
    event_loop.act(Action::Quit);
    if event_loop.signal.is_none() {
        event_loop.await_last_reports();
    }
    result.map(|()| event_loop.signal)
}

#[cfg(unix)]
fn listen(runtime: &mut Runtime) -> io::Result<()> {
    use std::io::IsTerminal;
    use std::os::fd::AsFd;

    let keyboard = if io::stdin().is_terminal() {
        io::stdin().as_fd().try_clone_to_owned()?.into()
    } else {
        std::fs::File::open("/dev/tty")?
    };
    runtime.inbox.watch(keyboard);
    Ok(())
}

#[cfg(not(unix))]
fn listen(runtime: &mut Runtime) -> io::Result<()> {
    super::console::listen(&runtime.inbox)
}

impl EventLoop<'_> {
    fn play(&mut self) -> io::Result<()> {
        self.measure()?;
        while !self.runtime.wants_to_quit {
            self.draw()?;
            let deadline =
                [self.app.next_tick(), self.decoder.deadline()].into_iter().flatten().min();
            let message = self.runtime.wait(deadline);
            self.handle(message)?;
            for _ in 1..MAX_BATCH {
                if self.runtime.wants_to_quit {
                    break;
                }
                let Some(message) = self.runtime.waiting() else { break };
                self.handle(message)?;
            }
            if let Some(escape) = self.decoder.expire(self.runtime.now()) {
                self.input(escape, self.runtime.now())?;
            }
        }
        Ok(())
    }

    fn draw(&mut self) -> io::Result<()> {
        self.terminal.draw(|frame| self.targets = ui::draw(frame, self.app, self.look))?;
        self.is_stale = false;
        for signal in self.runtime.signals.drain(..) {
            match signal {
                Signal::Copy(text) => {
                    crossterm::execute!(io::stdout(), CopyToClipboard::to_clipboard_from(text))?
                }
                Signal::Bell => crossterm::execute!(io::stdout(), Print('\x07'))?,
            }
        }
        Ok(())
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Bytes(bytes) => {
                // Keys that arrive together have one time, however long the first ones take.
                let now = self.runtime.now();
                for input in self.decoder.feed(&bytes, now) {
                    self.input(input, now)?;
                }
            }
            Message::Action(action) => self.act(action),
            Message::Resize => self.measure()?,
            Message::Suspend => self.suspend(false)?,
            Message::Continue => self.take_screen_back()?,
            Message::Signal(signal) => {
                self.signal = Some(signal);
                self.runtime.wants_to_quit = true;
            }
            Message::End | Message::Line(_) => self.runtime.wants_to_quit = true,
        }
        Ok(())
    }

    fn input(&mut self, input: Input, now: Duration) -> io::Result<()> {
        if self.runtime.wants_to_quit {
            return Ok(());
        }
        match input {
            Input::Press(Key::Control('c')) => self.act(Action::Quit),
            Input::Press(Key::Control('z')) if cfg!(unix) => self.suspend(true)?,
            Input::Press(Key::Control('l')) => self.measure()?,
            input => self.pass_to_app(input, now)?,
        }
        Ok(())
    }

    fn pass_to_app(&mut self, input: Input, now: Duration) -> io::Result<()> {
        // A click right behind a key is meant for what that key brings up.
        if self.is_stale && matches!(input, Input::Mouse(..)) {
            self.draw()?;
        }
        let is_pointing = matches!(input, Input::Mouse(Mouse::Move, _));
        for gesture in self.controls.gestures(input, &self.targets, self.app, now) {
            self.act(Action::Gesture(gesture));
        }
        if is_pointing {
            self.is_stale = false;
        }
        Ok(())
    }

    fn act(&mut self, action: Action) {
        self.is_stale = true;
        self.runtime.dispatch(self.app, action);
    }

    /// Also makes the next frame a whole one. `Terminal::clear` would ask for the cursor's place.
    fn measure(&mut self) -> io::Result<()> {
        let (width, height) = abilities::size();
        let area = Rect::new(0, 0, width.min(MAX_SIDE), height.min(MAX_SIDE));
        self.terminal.backend_mut().set_area(area);
        self.terminal.resize(area)?;
        self.act(Action::Resize(ui::viewport(area)));
        Ok(())
    }

    fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        // The clock stands still while the board is away.
        self.act(Action::Resize(Viewport::default()));
        self.runtime.await_writes();
        self.await_last_reports();
        screen::restore();
        // `kill %1` and `bg` wake the job in the background, where taking the terminal would stop
        // it with no look at the signals.
        for _ in 0..MAX_STOPS {
            screen::stop(whole_job);
            if !screen::is_in_background() {
                break;
            }
            std::thread::sleep(SIGNAL_PATIENCE);
            let mut signals = self.runtime.inbox.signals().into_iter();
            if let Some(ending) = signals.find(|message| matches!(message, Message::Signal(_))) {
                return self.handle(ending);
            }
        }
        self.take_screen_back()
    }

    /// Over a slow link, the release of the key that was just pressed is still on its way, and would
    /// land in the shell. Whatever the terminal sent comes before its answer to a question.
    fn await_last_reports(&mut self) {
        if !self.decoder.has_heard_key_reports() || !screen::end_key_reports_and_ask() {
            return;
        }
        let deadline = self.runtime.now() + REPORT_PATIENCE;
        let mut for_later = Vec::new();
        while self.runtime.now() < deadline {
            match self.runtime.wait(Some(deadline)) {
                Message::Bytes(bytes) => {
                    if self.decoder.feed(&bytes, self.runtime.now()).contains(&Input::DeviceReport)
                    {
                        break;
                    }
                }
                Message::End => break,
                other => for_later.push(other),
            }
        }
        for message in for_later {
            self.runtime.inbox.outbox.post(message);
        }
    }

    fn take_screen_back(&mut self) -> io::Result<()> {
        self.screen.retake()?;
        self.measure()
    }
}
