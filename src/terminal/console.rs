//! Input where there is no Unix: crossterm reads the console, and its events are written as the
//! bytes that a terminal would send, so that one decoder serves both.

use std::time::Duration;

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};

use super::sequence::{
    ALT, BACKSPACE, CONTROL, ENTER, ESCAPE, LEFT_BUTTON, MOVE_WITH_NO_BUTTON, PRESS, REPEAT,
    RIGHT_BUTTON, TAB, WHEEL_DOWN, WHEEL_UP,
};
use crate::runtime::{Inbox, Message};

/// Keys that come closer together than this are not typed.
const PASTE_GAP: Duration = Duration::from_millis(4);

/// Nobody joins the thread: it may block for ever.
#[cfg_attr(unix, expect(dead_code, reason = "the tests' build checks that it compiles"))]
pub fn listen(inbox: &Inbox) -> std::io::Result<()> {
    use crossterm::event::{poll, read};

    let outbox = inbox.outbox.clone();
    std::thread::Builder::new().name("input".into()).spawn(move || {
        let mut console = Console::default();
        let start = std::time::Instant::now();
        let next = |deadline: Duration| {
            let has_come = poll(deadline.saturating_sub(start.elapsed())).ok()?;
            if has_come { Some((read().ok()?, start.elapsed())) } else { None }
        };
        while let Ok(first) = read() {
            let events = burst((first, start.elapsed()), next);
            if events.iter().any(|event| matches!(event, Event::Resize(..))) {
                outbox.post(Message::Resize);
            }
            outbox.post(Message::Bytes(console.bytes(&events).into()));
        }
        outbox.post(Message::End);
    })?;
    Ok(())
}

/// The first event and those right behind it. `next` gives an event with its time, if one comes by
/// a deadline. Only keys prolong a burst, or a moving mouse would join two that were typed apart.
pub fn burst(
    (first, mut last_key): (Event, Duration),
    mut next: impl FnMut(Duration) -> Option<(Event, Duration)>,
) -> Vec<Event> {
    let mut events = vec![first];
    while let Some((event, time)) = next(last_key + PASTE_GAP) {
        let is_key = event.is_key();
        events.push(event);
        if is_key {
            last_key = time;
        } else if time > last_key + PASTE_GAP {
            break;
        }
    }
    events
}

#[derive(Default)]
pub struct Console {
    /// Windows reports a repeat as one more press, with no release before it.
    down: Vec<KeyCode>,
}

impl Console {
    /// These events came at once. The console delivers a paste as keys, so more characters than a
    /// hand can type together are taken for one.
    pub fn bytes(&mut self, raw: &[Event]) -> String {
        let events: Vec<_> = raw.iter().filter_map(|event| self.without_releases(event)).collect();
        let presses = events.iter().filter_map(Event::as_key_event);
        let typed: String = presses.filter_map(typed_character).collect();
        if typed.chars().count() > 1 && raw.iter().any(Event::is_key_release) {
            return paste(&typed);
        }
        events.iter().filter_map(sequence).collect()
    }

    /// A held key may also come as pairs of a press and a release, so releases say nothing about
    /// repeats. But a character that is typed by its Alt code comes as a release alone.
    fn without_releases(&mut self, event: &Event) -> Option<Event> {
        let Event::Key(mut key) = *event else { return Some(event.clone()) };
        let place = self.down.iter().position(|&down| down == key.code);
        match (key.is_release(), place) {
            // Only the latest key repeats. The release of another may have gone to another window.
            (false, _) if self.down.last() == Some(&key.code) => key.kind = KeyEventKind::Repeat,
            (false, _) => {
                self.down.retain(|&down| down != key.code);
                self.down.push(key.code);
            }
            (true, None) if self.down.is_empty() && key.code.as_char().is_some() => {
                key = KeyEvent::new(key.code, KeyModifiers::NONE);
            }
            (true, Some(place)) => {
                self.down.remove(place);
                return None;
            }
            // Shift may have changed the character since it was pressed.
            (true, None) => {
                self.down.pop();
                return None;
            }
        }
        Some(Event::Key(key))
    }
}

fn sequence(event: &Event) -> Option<String> {
    match event {
        Event::Key(event) => key(event),
        Event::Paste(text) => Some(paste(text)),
        Event::Mouse(event) => mouse(event),
        Event::FocusGained | Event::FocusLost | Event::Resize(..) => None,
    }
}

/// In kitty's protocol, which can say that a key is held.
fn key(key: &KeyEvent) -> Option<String> {
    let kind = if key.is_repeat() { REPEAT } else { PRESS };
    let modifiers = match key.modifiers - KeyModifiers::SHIFT {
        KeyModifiers::CONTROL => CONTROL,
        KeyModifiers::ALT => ALT,
        // Windows reports AltGr as Control and Alt.
        _ => 0,
    };
    let (number, last) = number_and_last_character(key.code)?;
    Some(format!("\x1b[{number};{}:{kind}{last}", modifiers + 1))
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
        KeyCode::Enter => (ENTER, 'u'),
        KeyCode::Tab => (TAB, 'u'),
        KeyCode::Esc => (ESCAPE, 'u'),
        KeyCode::Backspace => (BACKSPACE, 'u'),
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
