//! The state that every page may change.

use std::time::Duration;

use connect4::notation::variant::moves_line;
use connect4::rules::variant::Game;

use super::{Analysis, Effect, Gesture, Signal, Viewport};
use crate::keymap::{Keymap, Table};
use crate::model::{History, Match, Record, Standings};

/// A line for the players, which stays until their next key.
#[derive(Clone, Debug, PartialEq)]
pub struct Notice {
    pub text: String,
    pub is_warning: bool,
}

/// The history, with what follows from it.
pub struct Records {
    pub history: History,
    pub standings: Standings,
}

/// Where a page asks the router to go.
pub(super) enum Route {
    Game,
    /// On this record, or else on the game just played.
    Review(Option<Record>),
    Browser,
    /// From the browser to the tab beneath it.
    Back,
}

pub struct Shared {
    pub state: Match,
    pub analysis: Analysis,
    /// Read when a page first needs it.
    pub records: Option<Records>,
    pub keymap: Keymap,
    pub notice: Option<Notice>,
    /// The time since the start, as of the latest action.
    pub now: Duration,
    pub viewport: Viewport,
    pub animates: bool,
    pub(super) are_records_current: bool,
    pub(super) route: Option<Route>,
    pub(super) effects: Vec<Effect>,
    pub(super) ids: fastrand::Rng,
}

impl Shared {
    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: false });
    }

    pub(super) fn warn(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice { text: text.into(), is_warning: true });
    }

    /// The command that a key, or a click in the key bar, stands for in this table.
    pub(super) fn command<C>(&self, table: Table<C>, gesture: &Gesture) -> Option<C> {
        match *gesture {
            Gesture::Key(key) | Gesture::Repeat(key) => self.keymap.find(table, key),
            Gesture::Command(name) => table.named(name),
            Gesture::Paste(_) | Gesture::Point(_) | Gesture::Click(_) | Gesture::Wheel(_) => None,
        }
    }

    /// Small enough to be exact in every JSON reader.
    pub(super) fn new_id(&mut self) -> u64 {
        self.ids.u64(..1 << 53)
    }

    pub(super) fn want_records(&mut self) {
        if !std::mem::replace(&mut self.are_records_current, true) {
            self.effects.push(Effect::LoadHistory);
        }
    }

    /// Terminals often ignore this without a word, so the text is shown as well.
    pub(super) fn copy(&mut self, text: &str, shown: &str) {
        self.effects.push(Effect::Signal(Signal::Copy(text.into())));
        self.tell(format!("Sent to the terminal, which may copy it. {shown}"));
    }

    pub(super) fn copy_moves(&mut self, game: &Game) {
        let line = moves_line(game);
        match game.moves() {
            [] => self.tell("There are no moves to copy yet."),
            _ => self.copy(line.trim_start_matches("Moves: "), &line),
        }
    }

    /// Counts help in the game under way, or says why there is none.
    pub(super) fn take_hint(&mut self) -> bool {
        let is_allowed = self.state.round.take_hint(self.state.terms.hint_limits);
        if !is_allowed {
            self.tell("There are no hints left for you in this game.");
        }
        is_allowed
    }

    /// One to three dots, which move while the solver works.
    pub fn thinking_dots(&self) -> &'static str {
        [".  ", ".. ", "..."][(self.now.as_millis() / THINKING_FRAME_MS % 3) as usize]
    }

    pub(super) fn next_thinking_frame(&self) -> Option<Duration> {
        let next = (self.now.as_millis() / THINKING_FRAME_MS + 1) * THINKING_FRAME_MS;
        self.analysis.is_busy().then(|| Duration::from_millis(next as u64))
    }
}

const THINKING_FRAME_MS: u128 = 250;
