//! The clock.

use std::time::Duration;

use connect4::rules::Disc;

use super::GameTab;
use crate::app::{Effect, Shared, Signal};
use crate::model::Match;

impl GameTab {
    /// The player whose time runs while the board is watched.
    pub fn clock_runs_for(&self, shared: &Shared) -> Option<Disc> {
        let round = &shared.state.round;
        let has_started = round.clock.as_ref()?.has_started(round.game.moves().len());
        round.mover().filter(|_| has_started && !self.is_paused)
    }

    pub(in crate::app) fn next_clock_change(&self, shared: &Shared) -> Option<Duration> {
        let left = shared.state.round.clock.as_ref()?.left(self.clock_runs_for(shared)?);
        Some(shared.now + Duration::from_millis(((left.subsec_millis() + 999) % 1000 + 1).into()))
    }

    /// If the time runs out, it returns the match as it was.
    pub(in crate::app) fn pass_time(
        &mut self,
        now: Duration,
        is_watched: bool,
        shared: &mut Shared,
    ) -> Option<Match> {
        // Whole milliseconds, so that many small steps lose nothing to rounding.
        let now = Duration::from_millis(now.as_millis() as u64).max(shared.now);
        let spent = now - std::mem::replace(&mut shared.now, now);
        self.motion.pass(now);

        let mover = self.clock_runs_for(shared).filter(|_| is_watched)?;
        let runs_out = shared.state.round.clock.as_ref()?.left(mover) <= spent;
        let earlier = runs_out.then(|| shared.state.clone());
        let clock = shared.state.round.clock.as_mut()?;
        let was_low = clock.is_low(mover);
        clock.spend(mover, spent);
        if shared.state.terms.bell && (runs_out || clock.is_low(mover) != was_low) {
            shared.effects.push(Effect::Signal(Signal::Bell));
        }
        earlier.inspect(|_| self.forget_turn())
    }
}
