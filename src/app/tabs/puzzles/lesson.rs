//! One lesson: a demonstration that plays itself, and then the exercises.

use std::time::Duration;

use super::{Drill, Source};
use crate::app::AnyJob;
use crate::app::job::MakeTask;
use crate::coach::{DemoStep, Task, demonstration};
use crate::model::Lesson;

/// A step stays for this long to be looked at, and for each word this long to be read.
const TIME_TO_LOOK: Duration = Duration::from_millis(2000);
const TIME_FOR_A_WORD: Duration = Duration::from_millis(330);
/// A key that comes this soon after a step has turned by itself was meant for the step before.
const TIME_TO_REACT: Duration = Duration::from_millis(600);

pub struct OpenLesson {
    pub lesson: Lesson,
    pub part: LessonPart,
    /// The first tries so far, with those of a sitting that was broken off.
    pub results: Vec<bool>,
    /// It was opened from the story of a game, and leads back there.
    pub is_from_review: bool,
    /// The exercise that comes next, made while the learner is busy.
    ready: Option<Task>,
    /// Every exercise of this sitting.
    made: Vec<Task>,
}

pub enum LessonPart {
    Demonstration(Demonstration),
    /// For the solver.
    Waiting,
    Exercise(Box<Drill>),
    Finished,
}

pub struct Demonstration {
    pub steps: Vec<DemoStep>,
    pub at: usize,
    /// `None` once it has reached its end, or the learner has taken over.
    next_at: Option<Duration>,
    /// When it last went on by itself.
    turned_at: Option<Duration>,
}

impl Demonstration {
    pub fn step(&self) -> &DemoStep {
        &self.steps[self.at]
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 == self.steps.len()
    }

    fn play_from(&mut self, now: Duration) {
        let words = self.step().sentence.split_whitespace().count() as u32;
        self.next_at = if self.is_at_end() {
            None
        } else {
            Some(now + TIME_TO_LOOK + TIME_FOR_A_WORD * words)
        };
    }
}

impl OpenLesson {
    pub(super) fn new(lesson: Lesson, results: Vec<bool>, now: Duration) -> Self {
        let mut demo =
            Demonstration { steps: demonstration(lesson), at: 0, next_at: None, turned_at: None };
        demo.play_from(now);
        let part = LessonPart::Demonstration(demo);
        Self { lesson, part, results, is_from_review: false, ready: None, made: Vec::new() }
    }

    /// Whoever turns a step by hand reads at their own pace from then on.
    pub(super) fn turn(&mut self, by: isize, now: Duration) {
        let LessonPart::Demonstration(demo) = &mut self.part else { return };
        demo.next_at = None;
        let has_just_turned = demo.turned_at.take().is_some_and(|at| now < at + TIME_TO_REACT);
        if by > 0 && has_just_turned {
            return;
        }
        if by > 0 && demo.is_at_end() {
            self.part = LessonPart::Waiting;
        } else {
            demo.at = demo.at.saturating_add_signed(by);
        }
    }

    /// To the next exercise, or the end.
    pub(super) fn go_on(&mut self) {
        let is_finished = self.results.len() >= Lesson::EXERCISES;
        self.part = if is_finished { LessonPart::Finished } else { LessonPart::Waiting };
    }

    pub(super) fn settle(&mut self, now: Duration) {
        if let LessonPart::Demonstration(demo) = &mut self.part
            && demo.next_at.is_some_and(|due| due <= now)
        {
            demo.at += 1;
            demo.turned_at = Some(now);
            demo.play_from(now);
        }
        if let LessonPart::Waiting = self.part
            && let Some(task) = self.ready.take()
        {
            let source = Source::Lesson { task, place: self.results.len() };
            self.part = LessonPart::Exercise(Box::new(Drill::new(source)));
        }
    }

    pub(super) fn next_tick(&self) -> Option<Duration> {
        if let LessonPart::Demonstration(demo) = &self.part { demo.next_at } else { None }
    }

    /// The next exercise is made while the learner is busy with this one.
    pub(super) fn job(&self, seed: u64) -> Option<AnyJob> {
        let is_in_hand =
            matches!(&self.part, LessonPart::Exercise(drill) if drill.result.is_none());
        let place = self.results.len() + usize::from(is_in_hand);
        if self.ready.is_some() || place >= Lesson::EXERCISES {
            return None;
        }
        Some(MakeTask { lesson: self.lesson, place, seed }.into())
    }

    /// One that is much like an earlier one is made again.
    pub(super) fn take_task(&mut self, task: Task) {
        if !self.made.iter().any(|earlier| earlier.resembles(&task)) {
            self.made.push(task.clone());
            self.ready = Some(task);
        }
    }
}
