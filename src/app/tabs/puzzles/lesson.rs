//! One lesson: exercises, and the steps of a demonstration before them.

use crate::app::{Drill, Job, Source};
use crate::coach::{DemoStep, Task, demonstration};
use crate::model::Lesson;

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
}

impl Demonstration {
    pub fn step(&self) -> &DemoStep {
        &self.steps[self.at]
    }

    pub fn is_at_end(&self) -> bool {
        self.at + 1 == self.steps.len()
    }
}

impl OpenLesson {
    pub(super) fn new(lesson: Lesson, results: Vec<bool>, is_from_review: bool) -> Self {
        let part =
            LessonPart::Demonstration(Demonstration { steps: demonstration(lesson, 0), at: 0 });
        Self { lesson, part, results, is_from_review, ready: None, made: Vec::new() }
    }

    pub(super) fn turn(&mut self, by: isize) {
        let LessonPart::Demonstration(demo) = &mut self.part else { return };
        if by > 0 && demo.is_at_end() {
            self.part = LessonPart::Waiting;
        } else {
            demo.at = demo.at.saturating_add_signed(by);
        }
    }

    /// To what comes before the next exercise, to that exercise, or to the end.
    pub(super) fn go_on(&mut self) {
        let steps = demonstration(self.lesson, self.results.len());
        self.part = if self.results.len() >= Lesson::EXERCISES {
            LessonPart::Finished
        } else if steps.is_empty() {
            LessonPart::Waiting
        } else {
            LessonPart::Demonstration(Demonstration { steps, at: 0 })
        };
    }

    pub(super) fn settle(&mut self) {
        if let LessonPart::Waiting = self.part
            && let Some(task) = self.ready.take()
        {
            let source = Source::Lesson { task, place: self.results.len() };
            self.part = LessonPart::Exercise(Box::new(Drill::new(source)));
        }
    }

    /// The next exercise is made while the learner is busy with this one.
    pub(super) fn job(&self, seed: u64) -> Option<Job> {
        let is_in_hand =
            matches!(&self.part, LessonPart::Exercise(drill) if drill.result.is_none());
        let place = self.results.len() + usize::from(is_in_hand);
        if self.ready.is_some() || place >= Lesson::EXERCISES {
            return None;
        }
        Some(Job::MakeTask { lesson: self.lesson, place, seed })
    }

    /// One that is much like an earlier one is made again.
    pub(super) fn take_task(&mut self, task: Task) {
        if !self.made.iter().any(|earlier| earlier.resembles(&task)) {
            self.made.push(task.clone());
            self.ready = Some(task);
        }
    }
}
