//! Input where there is no Unix: crossterm reads the console, and its events are written as the
//! bytes that a terminal would send, so that one decoder serves both.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::sequence::{
    ALT, CONTROL, LEFT_BUTTON, MOVE_WITH_NO_BUTTON, PRESS, REPEAT, RIGHT_BUTTON, WHEEL_DOWN,
    WHEEL_UP,
};

/// The third kind of key event, after `PRESS` and `REPEAT`.
const RELEASE: u32 = 3;

/// Nobody joins the thread: it may block for ever.
#[cfg(not(unix))]
pub fn listen(inbox: &crate::runtime::Inbox) -> std::io::Result<()> {
    use crate::runtime::Message;

    let outbox = inbox.outbox.clone();
    std::thread::Builder::new().name("input".into()).spawn(move || {
        let mut console = Console::default();
        while let Ok(events) = read_burst() {
            if events.iter().any(|event| matches!(event, Event::Resize(..))) {
                outbox.post(Message::Resize);
            }
            outbox.post(Message::Bytes(console.bytes(&events).into()));
        }
        outbox.post(Message::End);
    })?;
    Ok(())
}

/// Waits for an event, and takes those that come right behind it too.
#[cfg(not(unix))]
fn read_burst() -> std::io::Result<Vec<Event>> {
    use crossterm::event::{poll, read};

    const MAX_GAP: std::time::Duration = std::time::Duration::from_millis(4);

    let mut events = vec![read()?];
    while poll(MAX_GAP).unwrap_or(false) {
        if let Ok(event) = read() {
            events.push(event);
        }
    }
    Ok(events)
}

#[derive(Default)]
pub struct Console {
    /// Windows reports a repeat as one more press, with no release before it.
    down: Option<KeyCode>,
}

impl Console {
    /// These events came at once. The console delivers a paste as keys, so more characters than a
    /// hand can type together are taken for one.
    pub fn bytes(&mut self, events: &[Event]) -> String {
        let presses = events.iter().filter_map(Event::as_key_press_event);
        let typed: String = presses.filter_map(typed_character).collect();
        if typed.chars().count() > 1 && events.iter().any(Event::is_key_release) {
            return paste(&typed);
        }
        let mut bytes = String::new();
        for event in events {
            if let Some(sequence) = self.sequence(event) {
                bytes.push_str(&sequence);
            }
        }
        bytes
    }

    fn sequence(&mut self, event: &Event) -> Option<String> {
        match event {
            Event::Key(key) => self.key(key),
            Event::Paste(text) => Some(paste(text)),
            Event::Mouse(event) => mouse(event),
            Event::FocusGained | Event::FocusLost | Event::Resize(..) => None,
        }
    }

    /// In kitty's protocol, which can say that a key is held.
    fn key(&mut self, key: &KeyEvent) -> Option<String> {
        let was_down = self.down == Some(key.code);
        self.down = if key.is_release() { None } else { Some(key.code) };
        let kind = match key.kind {
            KeyEventKind::Release => RELEASE,
            KeyEventKind::Press if !was_down => PRESS,
            KeyEventKind::Press | KeyEventKind::Repeat => REPEAT,
        };
        let modifiers = match key.modifiers - KeyModifiers::SHIFT {
            KeyModifiers::CONTROL => CONTROL,
            KeyModifiers::ALT => ALT,
            // Windows reports AltGr as Control and Alt.
            _ => 0,
        };
        let (number, last) = number_and_last_character(key.code)?;
        Some(format!("\x1b[{number};{}:{kind}{last}", modifiers + 1))
    }
}

fn typed_character(key: KeyEvent) -> Option<char> {
    if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL {
        return None;
    }
    match key.code {
        KeyCode::Char(character) => Some(character),
        KeyCode::Enter => Some('\n'),
        KeyCode::Tab => Some('\t'),
        _ => None,
    }
}

fn paste(text: &str) -> String {
    format!("\x1b[200~{text}\x1b[201~")
}

fn mouse(event: &MouseEvent) -> Option<String> {
    let button = match event.kind {
        MouseEventKind::Down(MouseButton::Left) => LEFT_BUTTON,
        MouseEventKind::Down(MouseButton::Right) => RIGHT_BUTTON,
        MouseEventKind::Moved => MOVE_WITH_NO_BUTTON,
        MouseEventKind::ScrollUp => WHEEL_UP,
        MouseEventKind::ScrollDown => WHEEL_DOWN,
        _ => return None,
    };
    let x = u32::from(event.column) + 1;
    let y = u32::from(event.row) + 1;
    Some(format!("\x1b[<{button};{x};{y}M"))
}

/// What starts and ends the key's sequence.
fn number_and_last_character(key: KeyCode) -> Option<(u32, char)> {
    Some(match key {
        KeyCode::Char(character) => (character.into(), 'u'),
        KeyCode::Enter => (13, 'u'),
        KeyCode::Tab => (9, 'u'),
        KeyCode::Esc => (27, 'u'),
        KeyCode::Backspace => (127, 'u'),
        KeyCode::BackTab => (1, 'Z'),
        KeyCode::Up => (1, 'A'),
        KeyCode::Down => (1, 'B'),
        KeyCode::Right => (1, 'C'),
        KeyCode::Left => (1, 'D'),
        KeyCode::End => (1, 'F'),
        KeyCode::Home => (1, 'H'),
        KeyCode::Delete => (3, '~'),
        KeyCode::PageUp => (5, '~'),
        KeyCode::PageDown => (6, '~'),
        // The numbers skip one after F5, and another after F10.
        KeyCode::F(number @ ..=5) => (u32::from(number) + 10, '~'),
        KeyCode::F(number @ 6..=10) => (u32::from(number) + 11, '~'),
        KeyCode::F(number) => (u32::from(number) + 12, '~'),
        _ => return None,
    })
}
