//! The event loop of the full-screen game.

use std::io;

use crossterm::event::{Event, KeyCode, KeyEventKind, KeyModifiers};

use super::controls::Controls;
use super::decoder::Decoder;
use super::painter::Painter;
use super::screen::{self, Screen};
use super::{Message, Services, bindings};
use crate::app::{Action, App, Command, Viewport};
use crate::ui::{self, Look};

/// A flood of input may hold the next frame back for this many messages, and no longer.
const MAX_BATCH: usize = 64;
/// No window is larger, and a size that claims to be must not exhaust the memory.
const MAX_SIDE: u16 = 1024;

struct Session<'a> {
    app: &'a mut App,
    services: &'a mut Services,
    screen: Screen,
    painter: Painter,
    decoder: Decoder,
    controls: Controls,
    signal: Option<u8>,
}

/// Plays until someone quits. Returns the signal that ended the game, if one did.
pub fn run(
    app: &mut App,
    services: &mut Services,
    ascii: bool,
    mouse: bool,
) -> io::Result<Option<u8>> {
    services.inbox.attach_terminal()?;
    let mut session = Session {
        screen: Screen::take(mouse)?,
        app,
        services,
        painter: Painter::default(),
        decoder: Decoder::default(),
        controls: Controls::default(),
        signal: None,
    };
    let result = session.play(Look { colours: screen::colours(), ascii });
    session.act(Action::Command(Command::Quit));
    result.map(|()| session.signal)
}

impl Session<'_> {
    fn play(&mut self, look: Look) -> io::Result<()> {
        self.measure();
        self.draw(look)?;

        loop {
            let deadline =
                [self.app.next_tick(), self.decoder.deadline()].into_iter().flatten().min();
            let message = self.services.wait(deadline);
            self.handle(message)?;
            for _ in 0..MAX_BATCH {
                if self.services.wants_to_quit {
                    break;
                }
                let Some(message) = self.services.waiting() else { break };
                self.handle(message)?;
            }
            if let Some(escape) = self.decoder.expire(self.services.now()) {
                self.event(escape)?;
            }
            if self.services.wants_to_quit {
                return Ok(());
            }
            self.draw(look)?;
        }
    }

    fn draw(&mut self, look: Look) -> io::Result<()> {
        let draw = |buffer: &mut _| ui::draw(buffer, self.app, look, bindings::legend);
        self.painter.paint(&mut io::stdout().lock(), self.controls.area, draw)
    }

    fn handle(&mut self, message: Message) -> io::Result<()> {
        match message {
            Message::Bytes(bytes) => {
                for event in self.decoder.feed(&bytes, self.services.now()) {
                    self.event(event)?;
                }
            }
            Message::Event(event) => self.event(event)?,
            Message::Action(action) => self.act(action),
            Message::Resize => self.measure(),
            Message::Suspend => self.suspend(false)?,
            Message::Continue => self.take_screen_back()?,
            Message::Signal(signal) => {
                (self.signal, self.services.wants_to_quit) = (Some(signal), true)
            }
            Message::End => self.services.wants_to_quit = true,
        }
        Ok(())
    }

    fn event(&mut self, event: Event) -> io::Result<()> {
        match event {
            _ if self.services.wants_to_quit => {}
            Event::Key(key)
                if key.modifiers == KeyModifiers::CONTROL && key.kind == KeyEventKind::Press =>
            {
                match key.code {
                    KeyCode::Char('z') if cfg!(unix) => self.suspend(true)?,
                    KeyCode::Char('l') => self.measure(),
                    _ => self.pass_on(event),
                }
            }
            Event::Resize(..) => self.measure(),
            _ => self.pass_on(event),
        }
        Ok(())
    }

    fn pass_on(&mut self, event: Event) {
        let effects = self.controls.handle(self.app, event, self.services.now());
        self.services.perform(effects);
    }

    fn act(&mut self, action: Action) {
        let effects = self.app.update(action, self.services.now());
        self.services.perform(effects);
    }

    fn measure(&mut self) {
        let (width, height) = screen::size();
        self.painter.forget();
        self.pass_on(Event::Resize(width.min(MAX_SIDE), height.min(MAX_SIDE)));
    }

    fn suspend(&mut self, whole_job: bool) -> io::Result<()> {
        // The clock stands still while the board is away.
        self.act(Action::Resize(Viewport::default()));
        screen::restore();
        screen::stop(whole_job);
        self.take_screen_back()
    }

    fn take_screen_back(&mut self) -> io::Result<()> {
        self.screen.retake()?;
        self.measure();
        Ok(())
    }
}
