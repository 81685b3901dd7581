//! One side's own measure of the turn in play. The log has only the readings that were agreed.

use std::time::Duration;

use super::MAX_SILENCE;
use crate::model::remote::{RemoteMatch, Side, Turn};

/// What the host allows for the network, on each of the guest's moves.
const LAG_ALLOWANCE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Stopwatch {
    now: Duration,
    last_heard: Duration,
    run: Option<Run>,
}

#[derive(Clone, Copy)]
struct Run {
    turn: Turn,
    side: Side,
    /// What the clock showed when it started.
    from: Duration,
    started: Duration,
}

impl Stopwatch {
    pub fn pass_time(&mut self, now: Duration) {
        self.now = now;
    }

    pub fn hear(&mut self) {
        // A program that was suspended must not count the time that it slept.
        let uncounted = self.now.saturating_sub(self.last_heard + MAX_SILENCE);
        if let Some(run) = &mut self.run {
            run.started += uncounted;
        }
        self.last_heard = self.now;
    }

    /// Starts again with each turn, and after each pause.
    pub fn follow(&mut self, remote: &RemoteMatch) {
        let turn = remote.turn();
        match remote.running_clock() {
            Some(_) if self.run.is_some_and(|run| run.turn == turn) => {}
            Some((side, from)) => self.run = Some(Run { turn, side, from, started: self.now }),
            None => self.stop(),
        }
    }

    pub fn stop(&mut self) {
        self.run = None;
    }

    /// Whose clock runs, and what it shows by this side's measure.
    pub fn reading(&self) -> Option<(Side, Duration)> {
        let run = self.run?;
        let counted = self.now.min(self.last_heard + MAX_SILENCE).saturating_sub(run.started);
        Some((run.side, run.from.saturating_sub(counted)))
    }

    /// The most that the other player can have left. Silence is not held against them.
    pub fn generous_reading(&self) -> Option<Duration> {
        let run = self.run?;
        let counted = self.last_heard.saturating_sub(run.started).saturating_sub(LAG_ALLOWANCE);
        Some(run.from.saturating_sub(counted))
    }
}
