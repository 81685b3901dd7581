//! The imagined line in view, as it plays out disc by disc.

use std::time::Duration;

use crate::coach::Figure;

const TIME_FOR_A_DISC: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct LinePlayback {
    figure: Option<Figure>,
    since: Duration,
}

impl LinePlayback {
    /// Another line starts from its first disc.
    pub(super) fn follow(&mut self, figure: Option<Figure>, now: Duration) {
        let is_same_line = match (&figure, &self.figure) {
            (Some(new), Some(old)) => new.plays_like(old),
            _ => false,
        };
        if !is_same_line {
            self.since = now;
        }
        self.figure = figure;
    }

    /// Any figure but the one that it follows is shown whole.
    pub fn moves_shown(&self, figure: &Figure, now: Duration) -> usize {
        if self.figure.as_ref() != Some(figure) {
            return figure.line().len();
        }
        let waits = (now - self.since).as_millis() / TIME_FOR_A_DISC.as_millis();
        figure.line().len().min(1 + waits as usize)
    }

    pub(super) fn next_change(&self, now: Duration) -> Option<Duration> {
        let figure = self.figure.as_ref()?;
        let shown = self.moves_shown(figure, now);
        if shown == figure.line().len() {
            return None;
        }
        Some(self.since + TIME_FOR_A_DISC * shown as u32)
    }
}
