//! The course within the tab: the list of lessons, and the one that is open.

use strum::VariantArray;

use super::keys::{Activity, CourseCommand, Mode, Stage};
use super::{FirstPage, LessonPart, OpenLesson, PuzzlesTab};
use crate::app::cycle::cycled;
use crate::app::{Output, Request, Tab};
use crate::model::{Learner, Lesson, Name};

pub enum Course {
    /// With the chosen one.
    List(Lesson),
    Open(Box<OpenLesson>),
}

impl Course {
    pub(super) fn mode(&self) -> Mode {
        let Self::Open(open) = self else {
            return Mode { stage: Stage::Lessons, activity: Activity::Practice };
        };
        let stage = match &open.part {
            LessonPart::Demonstration(demo) if demo.is_at_end() => Stage::DemonstrationOver,
            LessonPart::Demonstration(_) => Stage::Demonstration,
            LessonPart::Waiting => Stage::Waiting,
            LessonPart::Exercise(drill) => Stage::of(drill),
            LessonPart::Finished if open.lesson.next().is_some() => Stage::LessonOver,
            LessonPart::Finished => Stage::CourseOver,
        };
        Mode { stage, activity: Activity::Lesson { is_from_review: open.is_from_review } }
    }

    pub fn open(&self) -> Option<&OpenLesson> {
        if let Self::Open(open) = self { Some(open) } else { None }
    }
}

impl PuzzlesTab {
    pub(super) fn list_lessons(&mut self) {
        let next = self.learner().and_then(Learner::next_lesson);
        self.course = Some(Course::List(next.unwrap_or(Lesson::WinOrBlock)));
    }

    /// It opens once the learner's progress has been read.
    pub(in crate::app) fn open_from_review(&mut self, lesson: Lesson, learner: Option<Name>) {
        self.leave_duel();
        self.chosen = learner.or(self.chosen.take());
        self.course = None;
        self.wanted = Some(FirstPage::Lesson(lesson));
    }

    pub(super) fn start_lesson(&mut self, lesson: Lesson, is_from_review: bool) {
        let Some(learner) = self.learner() else { return };
        let open = OpenLesson::new(lesson, learner.lesson(lesson).begun, is_from_review);
        self.course = Some(Course::Open(Box::new(open)));
    }

    pub(super) fn obey_in_course(&mut self, command: CourseCommand, out: &mut Output) {
        match (command, &mut self.course) {
            (CourseCommand::Choose(by), Some(Course::List(chosen))) => {
                *chosen = cycled(Lesson::VARIANTS, chosen, by)
            }
            (CourseCommand::Start(lesson), &mut Some(Course::List(chosen))) => {
                self.start_lesson(lesson.unwrap_or(chosen), false);
            }
            (CourseCommand::Turn(by), Some(Course::Open(open))) => open.turn(by),
            (CourseCommand::NextLesson, Some(Course::Open(open))) => {
                let is_from_review = open.is_from_review;
                if let Some(next) = open.lesson.next() {
                    self.start_lesson(next, is_from_review);
                }
            }
            (CourseCommand::Leave, _) => self.leave_course_page(out),
            _ => {}
        }
    }

    fn leave_course_page(&mut self, out: &mut Output) {
        match self.course.take() {
            Some(Course::Open(open)) if open.is_from_review => {
                out.request(Request::BackTo(Tab::Review))
            }
            Some(Course::Open(open)) if matches!(open.part, LessonPart::Finished) => {
                self.list_lessons()
            }
            Some(Course::Open(open)) => self.course = Some(Course::List(open.lesson)),
            Some(Course::List(_)) | None => {}
        }
    }
}
