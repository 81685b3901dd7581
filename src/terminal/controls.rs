//! Turns the terminal's events into the app's actions.

use std::time::Duration;

use connect4::rules::Column;
use crossterm::event::{
    Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers, MouseButton, MouseEvent, MouseEventKind,
};
use ratatui::layout::{Position, Rect};

use super::bindings;
use crate::app::{Action, App, Command, Context, Effect};
use crate::ui::{self, Target};

const DOUBLE_CLICK: Duration = Duration::from_millis(250);

#[derive(Default)]
pub struct Controls {
    pub area: Rect,
    last_click: Option<(Column, Duration)>,
}

impl Controls {
    pub fn handle(&mut self, app: &mut App, event: Event, now: Duration) -> Vec<Effect> {
        let mut effects = Vec::new();
        let action = match event {
            Event::Key(mut key) => {
                // Esc and a quick next key look like Alt and that key. Where Esc has something to
                // close, they are taken as two keys.
                if key.modifiers == KeyModifiers::ALT && app.dialog.is_some() {
                    effects = app.update(Action::Command(Command::Cancel), now);
                    key.modifiers = KeyModifiers::NONE;
                }
                key_action(app.context(), key)
            }
            Event::Mouse(mouse) => self.mouse_action(app, mouse, now),
            Event::Paste(text) => Some(Action::Paste(text)),
            Event::Resize(width, height) => {
                self.area = Rect::new(0, 0, width, height);
                None
            }
            Event::FocusGained | Event::FocusLost => None,
        };
        effects.extend(action.into_iter().flat_map(|action| app.update(action, now)));
        effects.extend(
            app.update(Action::Resize(ui::viewport(self.area, app, bindings::legend)), now),
        );
        effects
    }

    fn mouse_action(&mut self, app: &App, mouse: MouseEvent, now: Duration) -> Option<Action> {
        let target = ui::target_at(self.area, app, Position::new(mouse.column, mouse.row));
        let scrolls = matches!(app.context(), Context::Workshop | Context::Games | Context::Help);
        match (mouse.kind, target) {
            (MouseEventKind::ScrollUp, _) if scrolls => Some(Action::Command(Command::Up)),
            (MouseEventKind::ScrollDown, _) if scrolls => Some(Action::Command(Command::Down)),
            (MouseEventKind::Moved, Some(Target::Column(column))) => Some(Action::Hover(column)),
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Tab(tab))) => {
                Some(Action::ShowTab(tab))
            }
            (MouseEventKind::Down(MouseButton::Left), Some(Target::Column(column))) => {
                let earlier = self.last_click.replace((column, now));
                let is_double =
                    earlier.is_some_and(|(same, time)| same == column && now < time + DOUBLE_CLICK);
                (!is_double).then_some(Action::Command(Command::Drop(column)))
            }
            _ => None,
        }
    }
}

fn key_action(context: Context, key: KeyEvent) -> Option<Action> {
    let modifiers = key.modifiers - KeyModifiers::SHIFT;
    // Windows reports AltGr as Control and Alt.
    let is_alt_gr = cfg!(windows) && modifiers == KeyModifiers::CONTROL | KeyModifiers::ALT;
    let code = match (key.code, modifiers) {
        _ if key.kind == KeyEventKind::Release => return None,
        (KeyCode::Char('c'), KeyModifiers::CONTROL) => return Some(Action::Command(Command::Quit)),
        (KeyCode::Char('j'), KeyModifiers::CONTROL) => KeyCode::Enter,
        (KeyCode::Char('h'), KeyModifiers::CONTROL) => KeyCode::Backspace,
        (KeyCode::Char('u'), KeyModifiers::CONTROL) => KeyCode::Delete,
        _ if !modifiers.is_empty() && !is_alt_gr => return None,
        (KeyCode::Char(character), _) if context == Context::Field => {
            return Some(Action::Type(character));
        }
        // Caps Lock should not turn the keys off.
        (KeyCode::Char(character), _) => KeyCode::Char(character.to_ascii_lowercase()),
        (code, _) => code,
    };
    let command = bindings::command(context, code)?;
    let is_held_drop =
        key.kind == KeyEventKind::Repeat && matches!(command, Command::Accept | Command::Drop(_));
    (!is_held_drop).then_some(Action::Command(command))
}
