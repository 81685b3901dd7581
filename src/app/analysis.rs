//! The job that the solver is working on, and the scores it has delivered.

use std::collections::HashMap;

use connect4::rules::{Column, Game};
use connect4::solver::{ColumnScores, Score};

use super::{Effect, Job, Tag};
use crate::coach::Review;

/// About fifty reviews. Beyond that, starting afresh is simpler than choosing what to forget.
const MAX_POSITIONS: usize = 2000;

#[derive(Default)]
pub struct Analysis {
    tag: Tag,
    job: Option<Job>,
    scores: HashMap<Game, ColumnScores>,
}

impl Analysis {
    pub fn is_busy(&self) -> bool {
        self.job.is_some()
    }

    /// The scores that have arrived so far.
    pub fn partial(&self, game: &Game) -> ColumnScores {
        self.scores.get(game).copied().unwrap_or_default()
    }

    pub fn complete(&self, game: &Game) -> Option<ColumnScores> {
        Some(self.partial(game))
            .filter(|scores| game.playable().all(|column| scores[column.index()].is_some()))
    }

    pub fn review(&self, game: &Game) -> Review {
        Review::new(game, |position| self.complete(position))
    }

    /// The position that the game's review needs next.
    pub fn next_for_review(&self, game: &Game) -> Option<Game> {
        let mut position = game.clone();
        loop {
            position.undo()?;
            if self.complete(&position).is_none() {
                return Some(position);
            }
        }
    }

    /// Makes `wanted` the current job. Replies to any other are stale from now on.
    pub(super) fn pursue(&mut self, wanted: Option<Job>) -> Option<Effect> {
        if wanted == self.job {
            return None;
        }
        if self.job.is_none() && self.scores.len() > MAX_POSITIONS {
            self.scores.clear();
        }
        self.tag.0 += 1;
        self.job = wanted;
        Some(self.job.clone().map_or(Effect::CancelSolving, |job| Effect::Solve(self.tag, job)))
    }

    pub(super) fn job(&self, tag: Tag) -> Option<&Job> {
        self.job.as_ref().filter(|_| tag == self.tag)
    }

    pub(super) fn take_score(&mut self, column: Column, score: Score) {
        if let Some(Job::Columns(game)) = &self.job {
            self.scores.entry(game.clone()).or_default()[column.index()] = Some(score);
        }
    }
}
