//! The help for the position on the board. This is the only place where its state is kept.

use connect4::rules::Game;

use crate::app::{Analysis, Job};
use crate::coach::Hint;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum HelpKind {
    /// A move to try, and why.
    Suggestion,
    /// The same, and the outcome of each column.
    Outcomes,
    Threats,
}

/// It is shown only once it has been paid for, and is made anew for each position.
#[derive(Default)]
pub struct Help {
    pub(super) shown: Option<HelpKind>,
    pub(super) found: Option<Hint>,
    /// The terms have had their one chance to show the outcomes in this turn.
    pub(super) is_offered: bool,
    /// The player has aimed since a hint was shown, so its refinement must leave the aim alone.
    pub(super) is_overruled: bool,
}

impl Help {
    pub fn shown(&self) -> Option<HelpKind> {
        self.shown
    }

    /// The hint that was asked for, once it is known.
    pub fn hint(&self) -> Option<&Hint> {
        match self.shown? {
            HelpKind::Suggestion | HelpKind::Outcomes => self.found.as_ref(),
            HelpKind::Threats => None,
        }
    }

    /// What the solver has still to find for it.
    pub(in crate::app) fn job(&self, game: &Game, analysis: &Analysis) -> Option<Job> {
        if self.shown == Some(HelpKind::Outcomes)
            && let Some(job) = analysis.need_scores(game)
        {
            return Some(job);
        }
        let wants_hint = matches!(self.shown, Some(HelpKind::Suggestion | HelpKind::Outcomes));
        let is_found = self.found.as_ref().is_some_and(Hint::is_final);
        if wants_hint && !is_found { Some(Job::FindHint(game.clone())) } else { None }
    }
}
