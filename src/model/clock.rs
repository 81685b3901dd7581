use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use connect4::rules::Disc;

const MAX_MINUTES: u64 = 600;
const MAX_INCREMENT_SECONDS: u64 = 600;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct TimeControl {
    pub start_ms: u32,
    pub increment_ms: u32,
}

#[derive(Debug, PartialEq, thiserror::Error)]
#[error(
    "write minutes, then seconds added a move, as in 3+2 (from one second to {MAX_MINUTES} \
     minutes, plus up to {MAX_INCREMENT_SECONDS} seconds)"
)]
pub struct TimeControlError;

impl FromStr for TimeControl {
    type Err = TimeControlError;

    fn from_str(text: &str) -> Result<Self, TimeControlError> {
        let (minutes, seconds) = text.split_once('+').unwrap_or((text, "0"));
        let milliseconds = |text: &str, unit: f64, least: f64, most: u64| {
            let value = text.trim().parse::<f64>().ok().filter(|&n| n >= 0.0 && n <= most as f64);
            let rounded = value.map(|n| (n * unit).round()).filter(|&ms| ms >= least);
            rounded.map(|ms| ms as u32).ok_or(TimeControlError)
        };
        Ok(Self {
            start_ms: milliseconds(minutes, 60_000.0, 1000.0, MAX_MINUTES)?,
            increment_ms: milliseconds(seconds, 1000.0, 0.0, MAX_INCREMENT_SECONDS)?,
        })
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        // Six decimals of a minute are finer than a millisecond, so it reads back the same.
        let minutes = (f64::from(self.start_ms) / 0.06).round() / 1e6;
        write!(f, "{minutes}+{}", f64::from(self.increment_ms) / 1000.0)
    }
}

/// Both players' time. It only counts; the app says when time passes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Clock {
    pub controls: [TimeControl; 2],
    pub left_ms: [u32; 2],
    /// The number of moves that had been made when the clock was set.
    pub set_at: usize,
    /// The times after each move since then, for undo and redo.
    pub after_move_ms: Vec<[u32; 2]>,
}

impl Clock {
    pub fn new(controls: [TimeControl; 2], moves: usize) -> Self {
        let left_ms = controls.map(|control| control.start_ms);
        Self { controls, left_ms, set_at: moves, after_move_ms: Vec::new() }
    }

    pub fn left(&self, player: Disc) -> Duration {
        Duration::from_millis(self.left_ms[player.index()].into())
    }

    /// Ten seconds, or the last third of a shorter allowance.
    pub fn is_low(&self, player: Disc) -> bool {
        self.left_ms[player.index()] <= (self.controls[player.index()].start_ms / 3).min(10_000)
    }

    pub fn has_started(&self, moves: usize) -> bool {
        moves > self.set_at
    }

    pub fn spend(&mut self, player: Disc, time: Duration) {
        let left = &mut self.left_ms[player.index()];
        *left = left.saturating_sub(time.as_millis().try_into().unwrap_or(u32::MAX));
    }

    /// The player has made the move that follows `moves` earlier ones.
    pub fn press(&mut self, player: Disc, moves: usize) {
        let left = &mut self.left_ms[player.index()];
        *left = left.saturating_add(self.controls[player.index()].increment_ms);
        self.set_at = self.set_at.min(moves);
        self.after_move_ms.truncate(moves - self.set_at);
        self.after_move_ms.push(self.left_ms);
    }

    /// Shows the times as they were when this many moves had just been made.
    pub fn wind_to(&mut self, moves: usize) {
        let mark = moves.checked_sub(self.set_at).and_then(|since| since.checked_sub(1));
        let times =
            mark.and_then(|mark| self.after_move_ms.get(mark).or(self.after_move_ms.last()));
        self.left_ms = times.copied().unwrap_or(self.controls.map(|control| control.start_ms));
    }

    /// The two people change colours, and each keeps their time.
    pub fn swap(&mut self) {
        self.controls.reverse();
        self.after_move_ms.iter_mut().chain([&mut self.left_ms]).for_each(|times| times.reverse());
    }
}
