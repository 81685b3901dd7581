use std::fmt;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::time::Duration;

use connect4::rules::{ByColour, Disc, Game};

const MAX_MINUTES: u32 = 600;
const MAX_INCREMENT_SECONDS: u32 = 600;
const SECOND_MS: u32 = 1000;
const MINUTE_MS: u32 = 60 * SECOND_MS;
/// Time is low from here on, or for the last third of a shorter allowance.
const LOW_MS: u32 = 10 * SECOND_MS;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeControl {
    pub start_ms: u32,
    pub increment_ms: u32,
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error(
    "write minutes, then seconds added a move, as in 3+2 (from one second to {MAX_MINUTES} \
     minutes, plus up to {MAX_INCREMENT_SECONDS} seconds)"
)]
pub struct TimeControlError;

impl TimeControl {
    /// As far as the limits allow.
    pub(super) fn times(self, factor: u32) -> Self {
        Self {
            start_ms: (self.start_ms * factor).min(MAX_MINUTES * MINUTE_MS),
            increment_ms: (self.increment_ms * factor).min(MAX_INCREMENT_SECONDS * SECOND_MS),
        }
    }
}

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        Ok(Self {
            start_ms: milliseconds(minutes, MINUTE_MS, SECOND_MS..=MAX_MINUTES * MINUTE_MS)?,
            increment_ms: milliseconds(seconds, SECOND_MS, 0..=MAX_INCREMENT_SECONDS * SECOND_MS)?,
        })
    }
}

fn milliseconds(
    text: &str,
    unit_ms: u32,
    allowed: RangeInclusive<u32>,
) -> Result<u32, TimeControlError> {
    let units: f64 = text.trim().parse().or(Err(TimeControlError))?;
    let rounded = (units * f64::from(unit_ms)).round() as u32;
    if units >= 0.0 && allowed.contains(&rounded) { Ok(rounded) } else { Err(TimeControlError) }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Six decimals of a minute are finer than a millisecond, so it reads back the same.
        let minutes = (f64::from(self.start_ms) / f64::from(MINUTE_MS) * 1e6).round() / 1e6;
        let seconds = f64::from(self.increment_ms) / f64::from(SECOND_MS);
        write!(f, "{minutes}+{seconds}")
    }
}

/// Both players' time. It only counts; the app says when time passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub controls: ByColour<TimeControl>,
    pub left_ms: ByColour<u32>,
    /// The number of moves that had been made when the clock was set.
    pub set_at: usize,
    /// The times after each move since then, for undo and redo.
    pub after_move_ms: Vec<ByColour<u32>>,
}

impl Clock {
    pub(super) fn new(controls: ByColour<TimeControl>, moves: usize) -> Self {
        let left_ms = controls.map(|control| control.start_ms);
        Self { controls, left_ms, set_at: moves, after_move_ms: Vec::new() }
    }

    pub fn left(&self, player: Disc) -> Duration {
        Duration::from_millis(self.left_ms[player].into())
    }

    pub fn is_low(&self, player: Disc) -> bool {
        self.left_ms[player] <= LOW_MS.min(self.controls[player].start_ms / 3)
    }

    /// How long each of the game's last moves took, as far back as they were timed.
    pub(super) fn move_times_ms(&self, game: &Game) -> Vec<u32> {
        let timed_moves = game.moves().len().saturating_sub(self.set_at);
        let mut mover =
            if self.set_at.is_multiple_of(2) { game.first() } else { game.first().other() };
        let mut before = self.controls.map(|control| control.start_ms);
        let mut times = Vec::new();
        for &after in self.after_move_ms.iter().take(timed_moves) {
            let allowed = before[mover].saturating_add(self.controls[mover].increment_ms);
            times.push(allowed.saturating_sub(after[mover]));
            before = after;
            mover = mover.other();
        }
        times
    }

    pub(super) fn spend(&mut self, player: Disc, time: Duration) {
        let spent_ms = time.as_millis().try_into().unwrap_or(u32::MAX);
        self.left_ms[player] = self.left_ms[player].saturating_sub(spent_ms);
    }

    /// The player has made the move that follows `moves` earlier ones.
    pub(super) fn press(&mut self, player: Disc, moves: usize) {
        let increment_ms = self.controls[player].increment_ms;
        self.left_ms[player] = self.left_ms[player].saturating_add(increment_ms);
        self.set_at = self.set_at.min(moves);
        self.after_move_ms.truncate(moves - self.set_at);
        self.after_move_ms.push(self.left_ms);
    }

    /// Shows the times as they were when this many moves had just been made.
    pub(super) fn wind_to(&mut self, moves: usize) {
        let timed_moves = moves.saturating_sub(self.set_at).min(self.after_move_ms.len());
        self.left_ms = match self.after_move_ms[..timed_moves].last() {
            Some(&times) => times,
            None => self.controls.map(|control| control.start_ms),
        };
    }

    /// The two change colours, and each keeps their time.
    pub(super) fn swap_colours(&mut self) {
        self.controls = self.controls.swapped();
        self.left_ms = self.left_ms.swapped();
        for times in &mut self.after_move_ms {
            *times = times.swapped();
        }
    }
}
