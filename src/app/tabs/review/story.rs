//! The three steps of a game's story, and the reader's guess at the last chance.

use connect4::rules::Move;
use strum::VariantArray;

use crate::app::aim::AimCommand;
use crate::app::{Aim, Analysis, Gesture, Output};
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
    NotYet,
    Tried(Move),
    GaveUp,
}

/// The better moves stay hidden while the guess is `NotYet`.
pub struct Narration {
    pub story: Story,
    pub chance: ChanceSearch,
    pub guess: Guess,
    pub aim: Aim,
    /// `None` while the reader is among the moves.
    pub step: Option<StoryStep>,
}

impl Narration {
    pub(super) fn of(record: &Record) -> Option<Self> {
        let chance = ChanceSearch::of(record, |_| None);
        Some(Self {
            story: Story::of(record)?,
            aim: first_aim(&chance, record),
            chance,
            guess: Guess::NotYet,
            step: Some(StoryStep::Ending),
        })
    }

    pub(super) fn settle(&mut self, record: &Record, analysis: &Analysis) {
        if let ChanceSearch::Needs(position) = &self.chance
            && analysis.scores(position).is_some()
        {
            self.chance = ChanceSearch::of(record, |it| analysis.scores(it).cloned());
            self.aim = first_aim(&self.chance, record);
        }
    }

    /// The last chance, while that step is in view.
    pub fn chance_in_view(&self) -> Option<&LastChance> {
        if self.step == Some(StoryStep::LastChance) { self.chance.found() } else { None }
    }

    pub fn is_asking(&self) -> bool {
        self.chance_in_view().is_some() && self.guess == Guess::NotYet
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
        if self.guess == Guess::NotYet {
            self.guess = Guess::GaveUp;
        }
    }

    pub(super) fn steer(&mut self, command: AimCommand, gesture: &Gesture, out: &mut Output) {
        let Some(chance) = self.chance.found() else { return };
        let Some(step) = self.aim.apply(command, gesture, chance.before.rules()) else { return };
        match chance.before.after(step) {
            Ok(_) => self.guess = Guess::Tried(step),
            Err(error) => out.tell(error),
        }
    }
}

fn first_aim(chance: &ChanceSearch, record: &Record) -> Aim {
    match chance.found() {
        Some(chance) => Aim::at_open_column(&chance.before),
        None => Aim::centre(record.game.rules()),
    }
}
