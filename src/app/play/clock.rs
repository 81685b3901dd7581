//! The clock of the game at the board.

use super::{FollowUp, Play};
use crate::app::Output;
use crate::model::{LocalAct, Offer};
use connect4::rules::Disc;
use std::time::Duration;

/// A running clock is looked at every second. After a longer gap the machine has slept.
const LONGEST_GAP: Duration = Duration::from_secs(3);

impl Play {
    pub fn is_paused(&self) -> bool {
        self.session().agreements().is_paused
    }

    /// The player whose time runs while the board is watched.
    pub fn clock_runs_for(&self) -> Option<Disc> {
        if self.wait().is_some() { None } else { self.session().clock_runs_for() }
    }

    pub(in crate::app) fn toggle_pause(&mut self, out: &mut Output) {
        self.act(if self.is_paused() { Offer::Resume } else { Offer::Pause }, out);
    }

    pub(in crate::app) fn spend_time(&mut self, time: Duration, out: &mut Output) {
        let Some(mover) = self.clock_runs_for() else { return };
        if self.link().is_some() {
            return;
        }
        if time > LONGEST_GAP {
            return self.toggle_pause(out);
        }
        let was_low = self.is_low(mover);
        self.act(LocalAct::SpendTime(time), out);
        self.ring_if_newly_low(mover, was_low, out);
    }

    /// A loss on time has rung already.
    pub(super) fn ring_if_newly_low(&self, player: Disc, was_low: bool, out: &mut Output) {
        if self.is_low(player) && !was_low && !self.state().round().is_over() {
            out.follow_ups.push(FollowUp::Alarm);
        }
    }

    pub fn is_low(&self, player: Disc) -> bool {
        self.state().round().clock.as_ref().is_some_and(|clock| clock.is_low(player))
    }

    /// When the running clock next shows another second.
    pub(in crate::app) fn next_clock_change(&self, now: Duration) -> Option<Duration> {
        if self.synced().is_some_and(|synced| synced.awaits_their_time()) {
            return None;
        }
        let left = self.state().round().clock.as_ref()?.left(self.clock_runs_for()?);
        let until = match left.subsec_millis() {
            0 => Duration::from_secs(1),
            milliseconds => Duration::from_millis(milliseconds.into()),
        };
        Some(now + until)
    }
}
