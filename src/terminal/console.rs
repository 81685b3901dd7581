//! Input where there is no Unix: crossterm reads the console, and its events are written as the
//! bytes that a terminal would send, so that one decoder serves both.

use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEventKind,
};

/// Nobody joins the thread: it may block for ever.
#[cfg(not(unix))]
pub fn listen(inbox: &crate::runtime::Inbox) -> std::io::Result<()> {
    use crossterm::event::{poll, read};

    use crate::runtime::Message;

    let outbox = inbox.outbox.clone();
    let listen = move || {
        let mut console = Console::default();
        while let Ok(first) = read() {
            let mut events = vec![first];
            while poll(std::time::Duration::from_millis(4)).unwrap_or(false) {
                events.extend(read().ok());
            }
            if events.iter().any(|event| matches!(event, Event::Resize(..))) {
                outbox.post(Message::Resize);
            }
            outbox.post(Message::Bytes(console.bytes(&events).into()));
        }
        outbox.post(Message::End);
    };
    std::thread::Builder::new().name("input".into()).spawn(listen).map(drop)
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
        let typed =
            events.iter().filter_map(Event::as_key_press_event).filter_map(|key| match key.code {
                _ if key.modifiers - KeyModifiers::SHIFT == KeyModifiers::CONTROL => None,
                KeyCode::Char(character) => Some(character),
                KeyCode::Enter => Some('\n'),
                KeyCode::Tab => Some('\t'),
                _ => None,
            });
        let typed: String = typed.collect();
        if typed.chars().count() > 1 && events.iter().any(Event::is_key_release) {
            return format!("\x1b[200~{typed}\x1b[201~");
        }
        events.iter().filter_map(|event| self.sequence(event)).collect()
    }

    fn sequence(&mut self, event: &Event) -> Option<String> {
        let mouse = match event {
            Event::Key(key) => return self.key(key),
            Event::Paste(text) => return Some(format!("\x1b[200~{text}\x1b[201~")),
            event => event.as_mouse_event()?,
        };
        let button = match mouse.kind {
            MouseEventKind::Down(MouseButton::Left) => 0,
            MouseEventKind::Down(MouseButton::Right) => 2,
            MouseEventKind::Moved => 35,
            MouseEventKind::ScrollUp => 64,
            MouseEventKind::ScrollDown => 65,
            _ => return None,
        };
        Some(format!(
            "\x1b[<{button};{};{}M",
            u32::from(mouse.column) + 1,
            u32::from(mouse.row) + 1
        ))
    }

    /// In kitty's protocol, which can say that a key is held.
    fn key(&mut self, key: &KeyEvent) -> Option<String> {
        let was_down =
            std::mem::replace(&mut self.down, Some(key.code).filter(|_| !key.is_release()))
                == Some(key.code);
        let kind = match key.kind {
            KeyEventKind::Release => 3,
            KeyEventKind::Press if !was_down => 1,
            KeyEventKind::Press | KeyEventKind::Repeat => 2,
        };
        let modifiers = match key.modifiers - KeyModifiers::SHIFT {
            KeyModifiers::CONTROL => 5,
            KeyModifiers::ALT => 3,
            // Windows reports AltGr as Control and Alt.
            _ => 1,
        };
        let (number, last) = match key.code {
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
            KeyCode::F(number) => {
                (10 + u32::from(number) + u32::from(number > 5) + u32::from(number > 10), '~')
            }
            _ => return None,
        };
        Some(format!("\x1b[{number};{modifiers}:{kind}{last}"))
    }
}
