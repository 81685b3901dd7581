//! All that changes by itself: the clock, falling discs and the sign of thinking.

use std::time::Duration;

use connect4::rules::Disc;

use super::{App, Tab};

const THINKING_FRAME_MS: u128 = 250;

impl App {
    /// The player whose time is running.
    pub fn clock_runs_for(&self) -> Option<Disc> {
        let round = &self.state.round;
        let is_watched = self.tab == Tab::Game && self.dialog.is_none() && self.viewport.is_shown;
        let has_started = round.clock.as_ref()?.has_started(round.game().moves().len());
        round.mover().filter(|_| is_watched && has_started && !self.play.is_paused)
    }

    /// When the screen next changes with no action; `None` while all is still.
    pub fn next_tick(&self) -> Option<Duration> {
        let falls = self.play.falls.iter().filter_map(|fall| fall.next_change(self.now));
        let clock =
            self.clock_runs_for().zip(self.state.round.clock.as_ref()).map(|(mover, clock)| {
                let rest = (clock.left(mover).subsec_millis() + 999) % 1000 + 1;
                self.now + Duration::from_millis(rest.into())
            });
        let next_frame = (self.now.as_millis() / THINKING_FRAME_MS + 1) * THINKING_FRAME_MS;
        let thinking = self.analysis.is_busy().then(|| Duration::from_millis(next_frame as u64));
        falls.chain(clock).chain(thinking).min()
    }

    /// One to three dots, which move while the solver works.
    pub fn thinking_dots(&self) -> &'static str {
        [".  ", ".. ", "..."][(self.now.as_millis() / THINKING_FRAME_MS % 3) as usize]
    }

    pub(super) fn pass_time(&mut self, now: Duration) {
        // Whole milliseconds, so that many small steps lose nothing to rounding.
        let now = Duration::from_millis(now.as_millis() as u64).max(self.now);
        if let Some(mover) = self.clock_runs_for()
            && let Some(clock) = &mut self.state.round.clock
        {
            clock.spend(mover, now - self.now);
        }
        self.now = now;
        self.play.falls.retain(|fall| fall.end() > now);
    }
}
