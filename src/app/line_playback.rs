//! The figure in view, as it plays out disc by disc.

use std::time::Duration;

use connect4::rules::{Disc, Square};

use crate::coach::{Figure, Frame};

const TIME_FOR_A_ROW: Duration = Duration::from_millis(35);

#[derive(Default)]
pub struct LinePlayback {
    figure: Option<Figure>,
    since: Duration,
}

impl LinePlayback {
    /// Another line starts from its first disc.
    pub(super) fn follow(&mut self, figure: Option<Figure>, now: Duration) {
        if figure.as_ref().map(|it| &it.earlier) != self.figure.as_ref().map(|it| &it.earlier) {
            self.since = now;
        }
        self.figure = figure;
    }

    /// The frame in view, and where a disc is on its way down. Any figure but the one that it
    /// follows is at its end.
    pub fn shown<'a>(
        &self,
        figure: &'a Figure,
        now: Duration,
    ) -> (&'a Frame, Option<(Square, Disc)>) {
        let is_followed = self.figure.as_ref() == Some(figure);
        let (true, Some((index, time_left))) = (is_followed, self.place(now)) else {
            return (&figure.end, None);
        };
        let (frame, _) = &figure.earlier[index];
        let next = figure.earlier.get(index + 1).map_or(&figure.end, |(next, _)| next);
        let rows_left = time_left.as_millis().div_ceil(TIME_FOR_A_ROW.as_millis()) as usize;
        let falling = (next.board.occupied() - frame.board.occupied()).first().and_then(|target| {
            let seen = Square::new(target.column(), target.height() + rows_left)?;
            if frame.board.empty().contains(seen) {
                Some((seen, next.board.get(target)?))
            } else {
                None
            }
        });
        (frame, falling)
    }

    /// The index of the earlier frame that is in view, and how long it still stays.
    fn place(&self, now: Duration) -> Option<(usize, Duration)> {
        let mut end = self.since;
        for (index, (_, pause)) in self.figure.as_ref()?.earlier.iter().enumerate() {
            end += *pause;
            if now < end {
                return Some((index, end - now));
            }
        }
        None
    }

    pub(super) fn next_change(&self, now: Duration) -> Option<Duration> {
        let (_, time_left) = self.place(now)?;
        let rows = self.figure.as_ref()?.end.board.rules().rows() as u32;
        let until_it_falls = time_left.saturating_sub(TIME_FOR_A_ROW * rows);
        Some(now + until_it_falls.max(TIME_FOR_A_ROW).min(time_left))
    }
}
