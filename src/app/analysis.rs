//! What the solver has found out about positions, for whichever page needs it.

use connect4::rules::{Game, Move};
use rustc_hash::FxHashMap;

use super::Job;
use super::job::TriedMove;
use crate::coach::{Assessment, Evaluation, Explanation, Scores};

/// About fifty reviews. Beyond that, starting afresh is simpler than choosing what to forget.
const MAX_POSITIONS: usize = 2000;

#[derive(Default)]
pub struct Analysis {
    scores: FxHashMap<Game, Scores>,
    explanations: FxHashMap<Game, Explanation>,
    /// An exercise needs each only once, so the latest is enough.
    assessment: Option<(TriedMove, Assessment)>,
}

impl Analysis {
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

    pub(super) fn assessment(&self, wanted: &TriedMove) -> Option<&Assessment> {
        let (job, assessment) = self.assessment.as_ref()?;
        if job == wanted { Some(assessment) } else { None }
    }

    /// The job that would deliver the scores, unless they are there.
    pub(super) fn need_scores(&self, game: &Game) -> Option<Job> {
        if game.outcome().is_some() || self.scores(game).is_some() {
            return None;
        }
        Some(Job::ScoreMoves(game.clone()))
    }

    pub(super) fn need_explanation(&self, game: &Game) -> Option<Job> {
        if self.explanation(game).is_some() { None } else { Some(Job::Explain(game.clone())) }
    }

    pub(super) fn add_score(&mut self, game: Game, step: Move, evaluation: Evaluation) {
        let scores = self.scores.entry(game).or_default();
        // A job that was cancelled halfway starts from its first move again.
        if scores.get(step).is_none() {
            scores.0.push((step, evaluation));
        }
    }

    pub(super) fn add_explanation(&mut self, game: Game, why: Explanation) {
        self.explanations.insert(game, why);
    }

    pub(super) fn add_assessment(&mut self, job: TriedMove, assessment: Assessment) {
        self.assessment = Some((job, assessment));
    }

    /// Only while the solver is idle, since a job in progress would not send its scores again.
    pub(super) fn forget_if_full(&mut self) {
        if self.scores.len() + self.explanations.len() > MAX_POSITIONS {
            *self = Self::default();
        }
    }
}
