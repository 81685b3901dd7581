//! The reader's way through a game's story.

use super::keys::StoryCommand;
use crate::app::aim::AimCommand;
use crate::app::output::Output;
use crate::app::{Analysis, Drill, Gesture, Source};
use crate::coach::{Figure, Story, StoryStep};

pub struct Narration {
    pub story: Story,
    /// The reader's try at the moment, from when that is known.
    pub question: Option<Drill>,
    /// Among the story's steps. `None` while the reader is among the moves.
    pub(super) place: Option<usize>,
}

impl Narration {
    pub(super) fn new(story: Story, place: Option<usize>) -> Self {
        let question = story.moment.clone().map(|moment| Drill::new(Source::Moment(moment)));
        Self { story, question, place }
    }

    pub fn step(&self) -> Option<StoryStep> {
        self.story.steps().get(self.place?).copied()
    }

    /// While it is in view.
    pub(super) fn open_question(&self) -> Option<&Drill> {
        if self.step() == Some(StoryStep::Question) { self.question.as_ref() } else { None }
    }

    pub(super) fn figure(&self) -> Option<Figure> {
        if let Some(drill) = self.open_question() {
            return Some(drill.annotated()?.figure);
        }
        let chosen = self.question.as_ref().and_then(Drill::right_move);
        Some(self.story.tell(self.step()?, chosen).figure)
    }

    pub(super) fn obey(&mut self, command: StoryCommand, gesture: &Gesture) {
        match (command, &mut self.question) {
            // A held Enter must not run through the question.
            (StoryCommand::Turn(_), _) if gesture.is_repeat() => {}
            (StoryCommand::Turn(by), _) => self.turn(by),
            (StoryCommand::Steer(command), Some(drill)) => {
                let is_only_pointing = matches!(command, AimCommand::At(_));
                if drill.is_wrong() && !is_only_pointing {
                    drill.retry();
                    if command == AimCommand::Drop {
                        return;
                    }
                }
                drill.exercise.steer(command, gesture);
            }
            (StoryCommand::Steer(_), None) => {}
        }
    }

    /// Nobody can pass a step that is still being worked out. Past the last one, the story is left.
    fn turn(&mut self, by: isize) {
        let Some(place) = self.place else { return };
        let last = if self.story.is_complete { usize::MAX } else { 1 };
        let place = place.saturating_add_signed(by).min(last);
        self.place = if place < self.story.steps().len() { Some(place) } else { None };
        if let Some(drill) = &mut self.question
            && self.story.steps().get(place) == Some(&StoryStep::Question)
        {
            drill.retry();
        }
    }

    /// A right move leads on.
    pub(super) fn settle(&mut self, analysis: &Analysis, out: &mut Output) {
        if self.step() == Some(StoryStep::Question)
            && let Some(drill) = &mut self.question
        {
            drill.exercise.advance(analysis, out);
            if drill.is_right() {
                self.turn(1);
            }
        }
    }
}
