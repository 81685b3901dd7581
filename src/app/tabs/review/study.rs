//! One game under review, and what is shown of it.

use connect4::rules::Disc;
use connect4::rules::variant::Game;

use super::drill::{Drill, End};
use super::tree::Tree;
use crate::app::{Analysis, Job, Shared};
use crate::coach::{Judged, Moment, Review};
use crate::model::Record;
use crate::support::display::sentence;

pub struct Study {
    pub record: Record,
    pub tree: Tree,
    pub review: Review,
    /// Whose errors the moments are. With nobody, they are the key moments.
    pub focus: Option<Disc>,
    pub moments: Vec<Moment>,
    pub drill: Option<Drill>,
    /// Asked for, or sent away, for the position in view. A moment shows its reason unasked.
    pub(super) wants_reason: Option<bool>,
    /// Nobody has moved the cursor, so it goes to the turning point as soon as that is known.
    pub(super) seeks_turning_point: bool,
    is_judged: bool,
    drill_job: Option<Job>,
}

impl Study {
    pub(super) fn new(record: Record) -> Self {
        Self {
            tree: Tree::new(&record.game),
            record,
            review: Review::default(),
            focus: None,
            moments: Vec::new(),
            drill: None,
            wants_reason: None,
            seeks_turning_point: true,
            is_judged: false,
            drill_job: None,
        }
    }

    /// The moment at the cursor.
    pub fn moment(&self) -> Option<&Moment> {
        let ply = self.tree.ply().filter(|_| self.drill.is_none())?;
        self.moments.iter().find(|moment| moment.judged.ply == ply)
    }

    /// The position whose reason is on the board.
    pub fn lesson(&self) -> Option<Game> {
        let position = self.tree.position();
        match (&self.drill, self.moment(), self.wants_reason) {
            (Some(drill), ..) => {
                let is_refuted =
                    drill.end == Some(End::Slipped) && drill.judged.as_ref()?.evaluation.is_loss();
                is_refuted.then(|| position.clone())
            }
            (_, Some(moment), None | Some(true)) => Some(moment.lesson(&self.record.game)),
            (_, None, Some(true)) => Some(position.clone()),
            _ => None,
        }
        .filter(|lesson| lesson.outcome().is_none())
    }

    /// The position before the move at the cursor, unless that move's order is made up.
    fn before(&self) -> Option<Game> {
        let mut before = self.tree.position().clone();
        before
            .undo()
            .filter(|_| self.tree.ply().is_none_or(|ply| ply > self.record.origin.known_from()))?;
        Some(before)
    }

    /// The move at the cursor, in whatever line.
    pub fn judged(&self, analysis: &Analysis) -> Option<Judged> {
        let before = self.before()?;
        Judged::new(&before, *self.tree.position().moves().last()?, analysis.scores(&before)?)
    }

    pub(super) fn go_to_moment(&mut self, by: isize) {
        let (here, plies) =
            (self.tree.branch_ply(), self.moments.iter().map(|moment| moment.judged.ply));
        let ply = match by > 0 {
            true => plies.clone().find(|&ply| ply > here).or(plies.min()),
            false => plies.clone().rfind(|&ply| ply < here).or(plies.max()),
        };
        self.tree.go_to_ply(ply.unwrap_or(here));
    }

    pub(super) fn set_focus(&mut self, focus: Option<Disc>) {
        self.focus = focus;
        self.moments =
            focus.map_or_else(|| self.review.moments.clone(), |player| self.review.errors(player));
    }

    pub(super) fn settle(&mut self, shared: &mut Shared) {
        if !self.is_judged {
            self.review =
                Review::new(&self.record, |position| shared.analysis.scores(position).cloned());
            self.is_judged = self.review.is_complete();
            self.set_focus(self.focus);
            if let Some(moment) = self.review.turning_point().filter(|_| self.seeks_turning_point) {
                self.tree.go_to_ply(moment.judged.ply);
            }
        }
        let advanced = self
            .drill
            .as_mut()
            .map_or(Ok(None), |drill| drill.advance(&mut self.tree, &shared.analysis));
        self.drill_job = advanced.map_err(|error| shared.warn(sentence(error))).unwrap_or(None);
    }

    /// What is in view comes first, then the scores of the whole game, then the other reasons.
    pub(super) fn job(&self, shows_scores: bool, analysis: &Analysis) -> Option<Job> {
        let (game, known_from) = (&self.record.game, self.record.origin.known_from());
        let unjudged = || {
            (known_from..game.moves().len()).rev().find(|&ply| self.review.get(ply + 1).is_none())
        };
        let reason_for = |moment: &Moment| analysis.need_explanation(&moment.lesson(game));
        (self.drill_job.clone())
            .or_else(|| analysis.need_scores(self.tree.position()).filter(|_| shows_scores))
            .or_else(|| analysis.need_scores(&self.before().filter(|_| self.tree.ply().is_none())?))
            .or_else(|| analysis.need_scores(&game.truncated(unjudged()?)))
            .or_else(|| analysis.need_explanation(&self.lesson()?))
            .or_else(|| self.moments.iter().find_map(reason_for))
    }
}
