//! The job that the solver is working on, and what it has delivered.

use connect4::rules::variant::Game;
use rustc_hash::FxHashMap;

use super::{Effect, Job, Reply, Tag};
use crate::coach::{Explanation, Hint, Scores};

/// About fifty reviews. Beyond that, starting afresh is simpler than choosing what to forget.
const MAX_POSITIONS: usize = 2000;

#[derive(Default)]
pub struct Analysis {
    tag: Tag,
    job: Option<Job>,
    /// The job has failed, and is not tried again until something else has been wanted.
    has_failed: bool,
    scores: FxHashMap<Game, Scores>,
    explanations: FxHashMap<Game, Explanation>,
    hint: Option<(Game, Hint)>,
}

impl Analysis {
    pub fn is_busy(&self) -> bool {
        self.job.is_some() && !self.has_failed
    }

    pub fn has_failed(&self) -> bool {
        self.has_failed
    }

    /// The scores that have arrived so far.
    pub fn partial(&self, game: &Game) -> Option<&Scores> {
        self.scores.get(game)
    }

    pub fn scores(&self, game: &Game) -> Option<&Scores> {
        self.partial(game).filter(|scores| scores.0.len() == game.legal_moves().count())
    }

    pub fn explanation(&self, game: &Game) -> Option<&Explanation> {
        self.explanations.get(game)
    }

    pub fn hint(&self, game: &Game) -> Option<&Hint> {
        self.hint.as_ref().filter(|(hinted, _)| hinted == game).map(|(_, hint)| hint)
    }

    /// The job that would deliver the scores, unless they are there.
    pub fn need_scores(&self, game: &Game) -> Option<Job> {
        (game.outcome().is_none() && self.scores(game).is_none()).then(|| Job::Scores(game.clone()))
    }

    pub fn need_explanation(&self, game: &Game) -> Option<Job> {
        self.explanation(game).is_none().then(|| Job::Explain(game.clone()))
    }

    /// Makes `wanted` the current job. Replies to any other are stale from now on.
    pub(super) fn pursue(&mut self, wanted: Option<Job>) -> Option<Effect> {
        if wanted == self.job {
            return None;
        }
        if self.job.is_none() && self.scores.len() + self.explanations.len() > MAX_POSITIONS {
            self.scores.clear();
            self.explanations.clear();
        }
        self.tag.0 += 1;
        (self.job, self.has_failed) = (wanted, false);
        Some(self.job.clone().map_or(Effect::CancelSolving, |job| Effect::Solve(self.tag, job)))
    }

    /// Keeps what the reply says about a position. Returns its job, unless it is stale.
    pub(super) fn take(&mut self, tag: Tag, reply: &Reply) -> Option<Job> {
        let job = self.job.clone().filter(|_| tag == self.tag)?;
        match (job.clone(), reply) {
            (Job::Scores(game), &Reply::Evaluation(step, evaluation)) => {
                let scores = self.scores.entry(game).or_default();
                // A job that was cancelled halfway starts from its first move again.
                scores.0.extend(scores.get(step).is_none().then_some((step, evaluation)));
            }
            (Job::Explain(game), Reply::Explanation(why)) => {
                _ = self.explanations.insert(game, why.clone())
            }
            (Job::Hint(game), Reply::Hint(hint)) => self.hint = Some((game, hint.clone())),
            (_, reply) => self.has_failed = matches!(reply, Reply::Failed(_)),
        }
        Some(job)
    }
}
