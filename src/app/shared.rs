//! The state that every page may read. Only the app changes it.

use std::time::Duration;

use super::job::SolverState;
use super::line_playback::LinePlayback;
use super::play::Play;
use super::{Analysis, Gesture, Target, Viewport};
use crate::keymap::{Keymap, Table};
use crate::model::{
    History, LocalChoices, Match, Name, PackedRecord, Standings, StyledPattern, Terms,
};
use connect4::rules::Disc;

const THINKING_FRAME_MS: u64 = 250;

/// The history, with what follows from it. It leaves out the games that are still being played.
pub struct Records {
    pub history: History,
    pub standings: Standings,
}

pub struct Shared {
    pub play: Play,
    pub local: LocalChoices,
    pub solver: SolverState,
    pub analysis: Analysis,
    /// Read when a page first needs it.
    pub records: Option<Records>,
    pub keymap: Keymap,
    /// The time since the start, as of the latest action.
    pub now: Duration,
    pub viewport: Viewport,
    pub animates: bool,
    pub shows_flags: bool,
    /// Read anew whenever they are needed.
    pub flags: Option<Vec<(Name, StyledPattern)>>,
    pub line_playback: LinePlayback,
}

impl Shared {
    /// The match at the board.
    pub fn state(&self) -> &Match {
        self.play.session().current()
    }

    pub fn flag_of(&self, owner: &Name) -> Option<&StyledPattern> {
        self.flags.as_ref()?.iter().find(|(name, _)| name.is(owner)).map(|(_, flag)| flag)
    }

    /// Whoever has this colour, if they are a person at this keyboard.
    pub fn person_here(&self, colour: Disc) -> Option<Name> {
        if self.play.synced().is_some_and(|synced| synced.colour() != colour) {
            return None;
        }
        self.play.credited_players()[colour].person().cloned()
    }

    /// Whether the computer plays under these terms, at a level that follows the results.
    pub fn level_follows_results(&self, terms: &Terms) -> bool {
        let is_for_two = self.play.session().party().is_none() && !self.play.wants_remote();
        self.local.preferences.auto_level && is_for_two && terms.opponent.is_some()
    }

    /// The newest first, and none until the history has been read.
    pub fn past_games(&self) -> &[PackedRecord] {
        self.records.as_ref().map_or(&[], |records| &records.history.records)
    }

    pub fn standings(&self) -> Option<&Standings> {
        self.records.as_ref().map(|records| &records.standings)
    }

    /// The command that a key, or a click in the key bar, stands for in this table.
    pub(super) fn command<C>(&self, table: Table<C>, gesture: &Gesture) -> Option<C> {
        match *gesture {
            Gesture::Key(key) | Gesture::Repeat(key) => self.keymap.find(table, key),
            Gesture::Select(Target::Command(clicked)) => table.find(|name| name == clicked),
            Gesture::Paste(_) | Gesture::Point(_) | Gesture::Select(_) | Gesture::Wheel(_) => None,
        }
    }

    /// It counts up while the solver works, for the dots that show so.
    pub fn thinking_frame(&self) -> u64 {
        self.now.as_millis() as u64 / THINKING_FRAME_MS
    }

    pub(super) fn next_thinking_frame(&self) -> Option<Duration> {
        if !self.solver.is_busy() {
            return None;
        }
        Some(Duration::from_millis((self.thinking_frame() + 1) * THINKING_FRAME_MS))
    }
}
