//! Falling discs. They are only a picture: the move is already made.

use std::time::Duration;

use connect4::rules::Square;

/// When a disc reaches each row, as under gravity.
const ARRIVALS: [Duration; 6] = {
    const fn ms(milliseconds: u64) -> Duration {
        Duration::from_millis(milliseconds)
    }
    [ms(0), ms(50), ms(90), ms(122), ms(148), ms(170)]
};

#[derive(Clone, Copy, Debug)]
pub struct Fall {
    pub to: Square,
    pub start: Duration,
}

impl Fall {
    pub fn end(self) -> Duration {
        self.start + ARRIVALS[self.to.row()]
    }

    /// Where the disc is seen, once it has started.
    pub fn square_at(self, now: Duration) -> Option<Square> {
        let row = ARRIVALS.iter().rposition(|&arrival| self.start + arrival <= now)?;
        Square::new(row.min(self.to.row()), self.to.column())
    }

    pub fn next_change(self, now: Duration) -> Option<Duration> {
        ARRIVALS[..=self.to.row()]
            .iter()
            .map(|&arrival| self.start + arrival)
            .find(|&time| time > now)
    }
}
