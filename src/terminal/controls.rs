//! Turns the terminal's input into the app's gestures.

use std::time::Duration;

use connect4::rules::Move;
use ratatui::layout::Position;
use unicode_normalization::UnicodeNormalization;

use crate::app::{App, Gesture, Target};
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
    /// A key of a layout such as a Cyrillic one, and the Latin key in its place.
    OtherAlphabet {
        typed: char,
        latin: char,
        is_repeat: bool,
    },
    /// The terminal's answer to the question of what it is.
    DeviceReport,
    /// Esc and a quick next key look the same as this.
    WithAlt(Key),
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
    last_press: Duration,
    presses: usize,
    is_held: bool,
}

impl Run {
    fn start(key: Key, now: Duration) -> Self {
        Self { key, last_press: now, presses: 1, is_held: false }
    }

    fn pressed_again(self, now: Duration) -> Self {
        let gap = now - self.last_press;
        let starts_to_repeat = self.presses >= 2 && REPEAT_GAPS.contains(&gap);
        let goes_on_repeating = self.is_held && gap < REPEAT_GAPS.end;
        Self {
            key: self.key,
            last_press: now,
            presses: self.presses + 1,
            is_held: starts_to_repeat || goes_on_repeating,
        }
    }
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
        app: &App,
        now: Duration,
    ) -> Vec<Gesture> {
        // A terminal that reports releases reports repeats too. Windows does not, so `console`
        // drops its releases.
        if input == Input::Release {
            self.is_told_of_repeats = true;
        }
        // An input method may send digits in their full width. In a text they stay as they are.
        let plain = |key| match key {
            Key::Char(wide @ '０'..='９') if !app.has_use_for(key) => {
                Key::Char(wide.nfkc().next().unwrap_or(wide))
            }
            _ => key,
        };
        match input {
            Input::Press(key) => vec![self.press(plain(key), now)],
            Input::Repeat(key) => vec![Gesture::Repeat(key)],
            Input::OtherAlphabet { typed, latin, is_repeat } => {
                let key = Key::Char(if app.has_use_for(Key::Char(typed)) { typed } else { latin });
                vec![if is_repeat { Gesture::Repeat(key) } else { self.press(key, now) }]
            }
            // It is how the Linux console sends Shift-Tab.
            Input::WithAlt(Key::Tab) => vec![Gesture::Key(Key::BackTab)],
            // Where Esc has something to close, they are taken as two keys.
            Input::WithAlt(key) if app.has_dialog() => {
                vec![Gesture::Key(Key::Esc), Gesture::Key(key)]
            }
            Input::WithAlt(_) | Input::Release | Input::DeviceReport => Vec::new(),
            Input::Text(text) => text.chars().map(Key::Char).map(plain).map(Gesture::Key).collect(),
            Input::Paste(text) => vec![Gesture::Paste(text)],
            Input::Mouse(mouse, position) => {
                Vec::from_iter(self.mouse(mouse, targets.at(position), now))
            }
        }
    }

    /// The first repeat cannot be told from a second press, so a held key counts at most twice.
    fn press(&mut self, key: Key, now: Duration) -> Gesture {
        let run = match self.run {
            Some(run) if run.key == key && now < run.last_press + REPEAT_DELAY => {
                run.pressed_again(now)
            }
            _ => Run::start(key, now),
        };
        self.run = Some(run);
        let is_digit = matches!(key, Key::Char('0'..='9'));
        if run.is_held && !self.is_told_of_repeats && !is_digit {
            Gesture::Repeat(key)
        } else {
            Gesture::Key(key)
        }
    }

    fn mouse(&mut self, mouse: Mouse, target: Option<Target>, now: Duration) -> Option<Gesture> {
        match (mouse, target) {
            (Mouse::Wheel(lines), _) => Some(Gesture::Wheel(lines)),
            (Mouse::Move, _) => target.map(Gesture::Point),
            (Mouse::Click, Some(Target::Move(step))) => self.click_move(step, now),
            (Mouse::Click, _) => target.map(Gesture::Select),
            (Mouse::RightClick, Some(Target::Move(step))) => {
                self.click_move(Move::pop(step.column()), now)
            }
            (Mouse::RightClick, _) => None,
        }
    }

    /// A double click makes one move.
    fn click_move(&mut self, step: Move, now: Duration) -> Option<Gesture> {
        let is_double =
            self.last_click.is_some_and(|(last, time)| last == step && now < time + DOUBLE_CLICK);
        self.last_click = Some((step, now));
        if is_double { None } else { Some(Gesture::Select(Target::Move(step))) }
    }
}
