//! Turns the terminal's input into the app's gestures.

use std::time::Duration;

use connect4::rules::variant::Move;
use ratatui::layout::Position;

use crate::app::{Gesture, Target};
use crate::keymap::Key;
use crate::ui::Targets;

const DOUBLE_CLICK: Duration = Duration::from_millis(250);
/// The gaps at which keyboards repeat. Nobody presses one key three times so fast, and what comes
/// faster still is a burst.
const REPEAT_GAPS: std::ops::Range<Duration> =
    Duration::from_millis(12)..Duration::from_millis(110);
/// The longest that a keyboard waits before it starts to repeat.
const REPEAT_DELAY: Duration = Duration::from_millis(1100);

#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    Press(Key),
    /// The terminal says that the key is being held.
    Repeat(Key),
    Release,
    /// Esc and a quick next key look the same as this.
    WithAlt(Key),
    /// With Alt for certain. No command has such a key.
    Modified(Key),
    /// Several characters from an input method.
    Text(String),
    Paste(String),
    Mouse(Mouse, Position),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mouse {
    Move,
    Click,
    RightClick,
    Wheel(isize),
}

/// The latest key, and how it has been coming.
#[derive(Clone, Copy)]
struct Run {
    key: Key,
    at: Duration,
    presses: usize,
    is_held: bool,
}

#[derive(Default)]
pub struct Controls {
    last_click: Option<(Move, Duration)>,
    run: Option<Run>,
    /// The terminal reports repeats, so none need be guessed.
    is_told_of_repeats: bool,
}

impl Controls {
    /// `targets` are those of the frame on screen.
    pub fn gestures(
        &mut self,
        input: Input,
        targets: &Targets,
        has_dialog: bool,
        now: Duration,
    ) -> Vec<Gesture> {
        self.is_told_of_repeats |= matches!(input, Input::Repeat(_) | Input::Release);
        match input {
            Input::Press(key) if self.seems_held(key, now) => vec![Gesture::Repeat(key)],
            Input::Press(key) => vec![Gesture::Key(key)],
            Input::Repeat(key) => vec![Gesture::Repeat(key)],
            // It is how the Linux console sends Shift-Tab.
            Input::WithAlt(Key::Tab) => vec![Gesture::Key(Key::BackTab)],
            // Where Esc has something to close, they are taken as two keys.
            Input::WithAlt(key) if has_dialog => vec![Gesture::Key(Key::Esc), Gesture::Key(key)],
            Input::WithAlt(_) | Input::Modified(_) | Input::Release => Vec::new(),
            Input::Text(text) => text.chars().map(Key::Char).map(Gesture::Key).collect(),
            Input::Paste(text) => vec![Gesture::Paste(text)],
            Input::Mouse(mouse, position) => {
                Vec::from_iter(self.mouse(mouse, targets.at(position), now))
            }
        }
    }

    /// The first repeat cannot be told from a second press, so a held key counts at most twice.
    fn seems_held(&mut self, key: Key, now: Duration) -> bool {
        let earlier = self.run.filter(|run| run.key == key && now < run.at + REPEAT_DELAY);
        let is_held = earlier.is_some_and(|run| {
            let gap = now - run.at;
            (run.presses >= 2 && REPEAT_GAPS.contains(&gap))
                || (run.is_held && gap < REPEAT_GAPS.end)
        });
        self.run =
            Some(Run { key, at: now, presses: earlier.map_or(1, |run| run.presses + 1), is_held });
        is_held && !self.is_told_of_repeats && !matches!(key, Key::Char('0'..='9'))
    }

    fn mouse(&mut self, mouse: Mouse, target: Option<Target>, now: Duration) -> Option<Gesture> {
        let step = match (mouse, target) {
            (Mouse::Wheel(lines), _) => return Some(Gesture::Wheel(lines)),
            (Mouse::Move, _) => return target.map(Gesture::Point),
            (Mouse::Click, Some(Target::Move(step))) => step,
            (Mouse::RightClick, Some(Target::Move(step))) => Move::pop(step.column()),
            (Mouse::Click, _) => return target.map(Gesture::Click),
            (Mouse::RightClick, _) => return None,
        };
        let earlier = self.last_click.replace((step, now));
        let is_double =
            earlier.is_some_and(|(same, time)| same == step && now < time + DOUBLE_CLICK);
        (!is_double).then_some(Gesture::Click(Target::Move(step)))
    }
}
