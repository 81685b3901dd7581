//! One game under review, and what is shown of it.

use connect4::rules::{Disc, Game};

use super::tree::Tree;
use super::{Narration, Sparring, TryEnd};
use crate::app::{Analysis, Exercise, Job, Output};
use crate::coach::{
    AnnotatedFigure, FORESEEABLE, Judged, KeyMoment, Plan, Review, Sign, Story, StoryStep,
};
use crate::model::{Lesson, Name, Record};

/// During a try, the tree's cursor is at that position.
pub struct Study {
    pub record: Record,
    /// Only a game that is over has one.
    pub narration: Option<Narration>,
    pub tree: Tree,
    pub review: Review,
    /// Whose errors the moments are. With nobody, they are the key moments.
    pub focus: Option<Disc>,
    /// In the order played.
    pub moments: Vec<KeyMoment>,
    /// A try: the person plays one side, and the other side answers.
    pub exercise: Option<Exercise<Sparring>>,
    /// For the position in view.
    pub(super) reason: ReasonDisplay,
    /// The moves whose better alternatives may be shown: someone has tried, or has asked.
    pub(super) answered: Vec<usize>,
    /// Nobody has moved the cursor, so it goes to the turning point as soon as that is known.
    pub(super) seeks_turning_point: bool,
    is_judged: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum ReasonDisplay {
    /// A moment shows its reason unasked, unless that would give its answer away.
    Unspoken,
    Shown,
    Hidden,
}

impl Study {
    pub(super) fn new(record: Record) -> Self {
        Self {
            seeks_turning_point: true,
            narration: Story::outline(&record).map(|story| Narration::new(story, Some(0))),
            tree: Tree::new(&record.game),
            record,
            review: Review::default(),
            focus: None,
            moments: Vec::new(),
            exercise: None,
            reason: ReasonDisplay::Unspoken,
            answered: Vec::new(),
            is_judged: false,
        }
    }

    /// The story, while one of its steps is in view.
    pub fn story_in_view(&self) -> Option<(&Narration, StoryStep)> {
        let narration = self.narration.as_ref()?;
        Some((narration, narration.step()?))
    }

    /// The lesson that fits its story, for the person who erred, who lost, or who beat the computer.
    pub fn lesson(&self) -> Option<(Lesson, Option<Name>)> {
        let story = &self.narration.as_ref()?.story;
        let erred = story.moment.as_ref().map(|moment| moment.before.turn());
        let meant = erred.or(self.record.ending?.loser());
        let person = |colour: Disc| self.record.player(colour)?.person().cloned();
        let learner = meant.and_then(|colour| person(colour).or(person(colour.other())));
        Some((story.tip().lesson()?, learner))
    }

    /// The moment at the cursor.
    pub fn moment(&self) -> Option<&KeyMoment> {
        if self.exercise.is_some() {
            return None;
        }
        let ply = self.tree.ply()?;
        self.moments.iter().find(|moment| moment.judged.ply == ply)
    }

    /// Whether the moment at the cursor still keeps its better moves to itself. One that takes
    /// perfect play asks for none.
    pub fn hides_answer(&self) -> bool {
        let Some(moment) = self.moment() else { return false };
        moment.distance() <= FORESEEABLE && !self.answered.contains(&moment.judged.ply)
    }

    pub(super) fn reveal_answer(&mut self, ply: usize) {
        if !self.answered.contains(&ply) {
            self.answered.push(ply);
        }
    }

    /// The position whose reason is on the board.
    pub fn explained(&self) -> Option<Game> {
        if self.story_in_view().is_some() || self.reason == ReasonDisplay::Hidden {
            return None;
        }
        let is_asked_for = self.reason != ReasonDisplay::Unspoken;
        let position = match (&self.exercise, self.moment()) {
            (Some(exercise), _) if has_lost_by_a_slip(exercise) => self.tree.position().clone(),
            (None, Some(moment)) if moment.is_about_a_miss() && self.hides_answer() => return None,
            (None, Some(moment)) => moment.position_to_explain(&self.record.game),
            (None, None) if is_asked_for => self.tree.position().clone(),
            _ => return None,
        };
        if position.outcome().is_some() { None } else { Some(position) }
    }

    /// The reason that is on the board, once it is known.
    pub fn annotated(&self, analysis: &Analysis) -> Option<AnnotatedFigure> {
        let position = self.explained()?;
        let mut annotated = analysis.explanation(&position)?.tell(&position);
        let follows_a_mistake = self.moment().is_some_and(|moment| !moment.is_about_a_miss());
        if follows_a_mistake || self.exercise.is_some() {
            annotated.figure.mark_last_move(&position, Sign::Bad);
        }
        Some(annotated)
    }

    pub fn plan_in_view<'a>(&self, analysis: &'a Analysis) -> Option<&'a Plan> {
        analysis.explanation(&self.explained()?)?.shown_plan()
    }

    /// The move at the cursor, in whatever line.
    pub fn judged(&self, analysis: &Analysis) -> Option<Judged> {
        let before = self.position_before()?;
        Judged::new(&before, *self.tree.position().moves().last()?, analysis.scores(&before)?)
    }

    /// The position before the move at the cursor, unless that move is not judged.
    fn position_before(&self) -> Option<Game> {
        if self.tree.ply().is_some_and(|ply| ply <= Review::unjudged_in(&self.record)) {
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
            let unjudged = Review::unjudged_in(&self.record);
            self.review =
                Review::new(&self.record, unjudged, |position| analysis.scores(position).cloned());
            self.is_judged = self.review.is_complete();
            self.set_focus(self.focus);
        }
        if self.seeks_turning_point
            && let Some(moment) = self.review.turning_point()
        {
            self.tree.go_to_ply(moment.judged.ply);
            self.seeks_turning_point = false;
        }
        if let Some(narration) = &mut self.narration {
            narration.settle(analysis, out);
        }
        if let Some(exercise) = &mut self.exercise {
            exercise.advance(analysis, out);
            // The try stays in the tree, as a side line.
            if self.tree.position() != exercise.game() {
                self.tree.go_to(exercise.examiner.start);
                self.tree.play_line(exercise.moves());
            }
            let start = exercise.examiner.start;
            if !exercise.moves().is_empty() && self.tree.is_recorded(start) {
                self.reveal_answer(start + 1);
            }
        }
    }

    /// The story comes first, then what is in view, the scores of the whole game, and the
    /// other reasons.
    pub(super) fn job(&self, shows_scores: bool, analysis: &Analysis) -> Option<Job> {
        if let Some(job) = self.exercise.as_ref().and_then(Exercise::job) {
            return Some(job);
        }
        if let Some(narration) = &self.narration
            && !narration.story.is_complete
        {
            return Some(Job::TellStory(Box::new(self.record.clone())));
        }
        if let Some((narration, _)) = self.story_in_view()
            && let Some(job) = narration.open_question().and_then(|it| it.exercise.job())
        {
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

        if let Some(job) = to_score.iter().find_map(|position| analysis.need_scores(position)) {
            return Some(job);
        }
        if let Some(job) = self.explained().and_then(|it| analysis.need_explanation(&it)) {
            return Some(job);
        }
        let mut own_moves = Review::unjudged_in(&self.record) + 1..=game.moves().len();
        if let Some(unjudged) = own_moves.rfind(|&ply| self.review.get(ply).is_none()) {
            return analysis.need_scores(&game.truncated(unjudged - 1));
        }
        let mut others = self.moments.iter().map(|moment| moment.position_to_explain(game));
        others.find_map(|position| analysis.need_explanation(&position))
    }
}

fn has_lost_by_a_slip(exercise: &Exercise<Sparring>) -> bool {
    let is_lost = exercise.examiner.judged.as_ref().is_some_and(|it| it.evaluation.is_loss());
    exercise.end() == Some(&TryEnd::Slipped) && is_lost
}
