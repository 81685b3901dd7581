//! One game under review, and what is shown of it.

use connect4::rules::Disc;
use connect4::rules::variant::Game;

use super::tree::Tree;
use super::{Sparring, TryEnd};
use crate::app::{Analysis, AnyJob, Exercise, Output};
use crate::coach::{Judged, Moment, Review};
use crate::model::Record;

/// During a try, the tree's cursor is at the exercise's position.
pub struct Study {
    pub record: Record,
    pub tree: Tree,
    pub review: Review,
    /// Whose errors the moments are. With nobody, they are the key moments.
    pub focus: Option<Disc>,
    /// In the order played.
    pub moments: Vec<Moment>,
    /// A try: the person plays one side, and the other side answers.
    pub exercise: Option<Exercise<Sparring>>,
    /// Asked for, or sent away, for the position in view. A moment shows its reason unasked.
    pub(super) wants_reason: Option<bool>,
    /// Nobody has moved the cursor, so it goes to the turning point as soon as that is known.
    pub(super) seeks_turning_point: bool,
    is_judged: bool,
}

impl Study {
    pub(super) fn new(record: Record) -> Self {
        Self {
            tree: Tree::new(&record.game),
            record,
            review: Review::default(),
            focus: None,
            moments: Vec::new(),
            exercise: None,
            wants_reason: None,
            seeks_turning_point: true,
            is_judged: false,
        }
    }

    /// The moment at the cursor.
    pub fn moment(&self) -> Option<&Moment> {
        if self.exercise.is_some() {
            return None;
        }
        let ply = self.tree.ply()?;
        self.moments.iter().find(|moment| moment.judged.ply == ply)
    }

    /// The position whose reason is on the board.
    pub fn lesson(&self) -> Option<Game> {
        let lesson = match (&self.exercise, self.moment(), self.wants_reason) {
            (Some(exercise), ..) if has_lost_by_a_slip(exercise) => self.tree.position().clone(),
            (None, Some(moment), None | Some(true)) => moment.lesson(&self.record.game),
            (None, None, Some(true)) => self.tree.position().clone(),
            _ => return None,
        };
        if lesson.outcome().is_some() { None } else { Some(lesson) }
    }

    /// The move at the cursor, in whatever line.
    pub fn judged(&self, analysis: &Analysis) -> Option<Judged> {
        let before = self.position_before()?;
        Judged::new(&before, *self.tree.position().moves().last()?, analysis.scores(&before)?)
    }

    /// The position before the move at the cursor, unless the players did not make that move.
    fn position_before(&self) -> Option<Game> {
        if self.tree.ply().is_some_and(|ply| ply <= self.record.origin.known_from()) {
            return None;
        }
        let mut before = self.tree.position().clone();
        before.undo()?;
        Some(before)
    }

    pub(super) fn set_focus(&mut self, focus: Option<Disc>) {
        self.focus = focus;
        self.moments = match focus {
            Some(player) => self.review.errors(player),
            None => self.review.moments.clone(),
        };
    }

    pub(super) fn settle(&mut self, analysis: &Analysis, out: &mut Output) {
        if !self.is_judged {
            self.review = Review::new(&self.record, |position| analysis.scores(position).cloned());
            self.is_judged = self.review.is_complete();
            self.set_focus(self.focus);
            if self.seeks_turning_point
                && let Some(moment) = self.review.turning_point()
            {
                self.tree.go_to_ply(moment.judged.ply);
            }
        }
        if let Some(exercise) = &mut self.exercise {
            if let Err(error) = exercise.advance(analysis) {
                out.tell(error);
            }
            // The try stays in the tree, as a side line.
            if self.tree.position() != exercise.game() {
                self.tree.go_to(exercise.examiner.start);
                self.tree.play_line(exercise.moves());
            }
        }
    }

    /// What is in view comes first, then the scores of the whole game, then the other reasons.
    pub(super) fn job(&self, shows_scores: bool, analysis: &Analysis) -> Option<AnyJob> {
        if let Some(job) = self.exercise.as_ref().and_then(Exercise::job) {
            return Some(job);
        }
        let game = &self.record.game;
        let mut to_score = Vec::new();
        if shows_scores || self.exercise.as_ref().is_some_and(Exercise::is_players_turn) {
            to_score.push(self.tree.position().clone());
        }
        if self.tree.ply().is_none() {
            to_score.extend(self.position_before());
        }
        let mut own_moves = self.record.origin.known_from() + 1..=game.moves().len();
        if let Some(unjudged) = own_moves.rfind(|&ply| self.review.get(ply).is_none()) {
            to_score.push(game.truncated(unjudged - 1));
        }
        if let Some(job) = to_score.iter().find_map(|position| analysis.need_scores(position)) {
            return Some(job);
        }
        let other_lessons = self.moments.iter().map(|moment| moment.lesson(game));
        let mut lessons = self.lesson().into_iter().chain(other_lessons);
        lessons.find_map(|lesson| analysis.need_explanation(&lesson))
    }
}

fn has_lost_by_a_slip(exercise: &Exercise<Sparring>) -> bool {
    let is_lost = exercise.examiner.judged.as_ref().is_some_and(|it| it.evaluation.is_loss());
    exercise.end() == Some(&TryEnd::Slipped) && is_lost
}
