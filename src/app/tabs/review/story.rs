//! The three steps of a game's story, and the reader's guess at the last chance.

use connect4::rules::{Game, Move};
use strum::VariantArray;

use crate::app::exercise::{Examiner, Response};
use crate::app::{Analysis, Exercise, Output};
use crate::coach::{ChanceSearch, Figure, LastChance, Story};
use crate::model::Record;

#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
pub enum StoryStep {
    Ending,
    LastChance,
    NextTime,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Guess {
    Tried(Move),
    GaveUp,
}

/// The first move is the guess.
pub struct Guessing;

impl Examiner for Guessing {
    type End = Guess;

    fn respond(&mut self, game: &Game, _: &Analysis) -> Response<Guess> {
        Response::Ends(game.moves().last().map_or(Guess::GaveUp, |&step| Guess::Tried(step)))
    }
}

/// The better moves stay hidden until there has been a guess.
pub struct Narration {
    pub story: Story,
    pub chance: ChanceSearch,
    /// From when the last chance is known.
    pub question: Option<Exercise<Guessing>>,
    /// `None` while the reader is among the moves.
    pub step: Option<StoryStep>,
}

impl Narration {
    pub(super) fn of(record: &Record) -> Option<Self> {
        Some(Self {
            story: Story::of(record)?,
            chance: ChanceSearch::of(record, |_| None),
            question: None,
            step: Some(StoryStep::Ending),
        })
    }

    pub(super) fn settle(&mut self, record: &Record, analysis: &Analysis, out: &mut Output) {
        if let ChanceSearch::Needs(position) = &self.chance
            && analysis.scores(position).is_some()
        {
            self.chance = ChanceSearch::of(record, |it| analysis.scores(it).cloned());
        }
        if let Some(chance) = self.chance.found() {
            self.question
                .get_or_insert_with(|| Exercise::new(chance.before.clone(), Guessing))
                .advance(analysis, out);
        }
    }

    pub fn guess(&self) -> Option<Guess> {
        self.question.as_ref()?.end().copied()
    }

    /// The last chance, while that step is in view.
    pub fn chance_in_view(&self) -> Option<&LastChance> {
        if self.step == Some(StoryStep::LastChance) { self.chance.found() } else { None }
    }

    pub fn is_asking(&self) -> bool {
        self.chance_in_view().is_some() && self.guess().is_none()
    }

    /// The moves of the game that the step in view shows.
    pub(super) fn ply(&self) -> usize {
        match self.chance_in_view() {
            Some(chance) if self.is_asking() => chance.ply() - 1,
            Some(chance) => chance.ply(),
            None => self.story.ply,
        }
    }

    pub fn figure(&self) -> Figure {
        match (self.step, self.chance_in_view()) {
            (_, Some(chance)) if self.is_asking() => Figure::plain(&chance.before),
            (_, Some(chance)) => chance.answer.figure.clone(),
            (Some(StoryStep::NextTime), _) => self.story.advice.clone(),
            _ => self.story.ending.figure.clone(),
        }
    }

    /// Past the last step, the story is left.
    pub(super) fn turn(&mut self, by: isize) {
        let here = self.step.map_or(StoryStep::VARIANTS.len(), |step| step as usize);
        self.step = StoryStep::VARIANTS.get(here.saturating_add_signed(by)).copied();
    }

    pub(super) fn give_up(&mut self) {
        self.step = Some(StoryStep::LastChance);
        if let Some(question) = &mut self.question
            && question.end().is_none()
        {
            question.finish(Guess::GaveUp);
        }
    }
}
