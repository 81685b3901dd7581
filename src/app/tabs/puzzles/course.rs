//! The course within the tab: the list of lessons, and the one that is open.

use strum::VariantArray;

use super::solving::{SolveCommand, Stage};
use super::{LessonPart, OpenLesson, PuzzlesTab};
use crate::app::aim::AimCommand;
use crate::app::ring::cycled;
use crate::app::{Gesture, Output, Request, Shared, Target};
use crate::keymap::{CommandName, Label, Table};
use crate::model::{Learner, Lesson, LessonAttempt, Name, Practice};

pub enum Course {
    /// With the chosen one.
    List(Lesson),
    Open(Box<OpenLesson>),
}

/// All that decides which keys apply.
#[derive(Clone, Copy)]
pub enum Mode {
    List,
    Demonstration { is_at_end: bool },
    Waiting,
    Exercise(Stage),
    Finished { has_next: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Choose(isize),
    Start(Lesson),
    StartChosen,
    Player,
    ToPuzzles,
    Turn(isize),
    Solve(SolveCommand),
    GoOn,
    NextLesson,
    Leave,
}

impl Mode {
    pub fn all() -> Vec<Self> {
        let mut all = vec![
            Self::List,
            Self::Demonstration { is_at_end: false },
            Self::Finished { has_next: true },
        ];
        all.extend(Stage::VARIANTS.iter().map(|&stage| Self::Exercise(stage)));
        all
    }

    pub fn keys(self, is_from_review: bool) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        match self {
            Self::List => {
                keys.bar(Label::StartLesson, [StartChosen]);
                keys.bar(Label::ChooseLesson, [Choose(-1), Choose(1)]);
                keys.bar(Label::ToPuzzles, [ToPuzzles]);
                keys.bar(Label::NextPlayer, [Player]);
                keys.unlisted([(CommandName::Lesson, ToPuzzles)]);
                return keys;
            }
            Self::Demonstration { is_at_end } => {
                let on = if is_at_end { Label::ToExercises } else { Label::NextDemoStep };
                keys.bar(on, [Turn(1)]);
                keys.bar(Label::DemoSteps, [Turn(-1), Turn(1)]);
            }
            Self::Waiting => {}
            Self::Exercise(stage) => keys = stage.keys(GoOn, Solve),
            Self::Finished { has_next: true } => {
                keys.bar(Label::NextLesson, [NextLesson]);
            }
            Self::Finished { has_next: false } => keys.unlisted([(CommandName::Accept, Leave)]),
        }
        let way_back = if is_from_review { Label::BackToReview } else { Label::BackToLessons };
        keys.bar(way_back, [Leave]);
        keys.unlisted([(CommandName::Lesson, Leave)]);
        keys
    }
}

impl Course {
    fn mode(&self) -> Mode {
        let Self::Open(open) = self else { return Mode::List };
        match &open.part {
            LessonPart::Demonstration(demo) => Mode::Demonstration { is_at_end: demo.is_at_end() },
            LessonPart::Waiting => Mode::Waiting,
            LessonPart::Exercise(task) => Mode::Exercise(Stage::of(&task.solving)),
            LessonPart::Finished => Mode::Finished { has_next: open.lesson.next().is_some() },
        }
    }

    pub(super) fn keys(&self) -> Table<Command> {
        self.mode().keys(self.open().is_some_and(|open| open.is_from_review))
    }

    pub fn open(&self) -> Option<&OpenLesson> {
        if let Self::Open(open) = self { Some(open) } else { None }
    }

    pub(super) fn command(&self, gesture: &Gesture, shared: &Shared) -> Option<Command> {
        let by_mouse = match (self.mode(), gesture) {
            (Mode::List, &Gesture::Click(Target::Item(index))) => {
                Lesson::VARIANTS.get(index).copied().map(Command::Start)
            }
            (Mode::Exercise(Stage::Open), _) => {
                AimCommand::of_mouse(gesture).map(|aim| Command::Solve(SolveCommand::Steer(aim)))
            }
            _ => None,
        };
        let command = shared.command(self.keys(), gesture).or(by_mouse)?;
        let may_repeat =
            matches!(command, Command::Choose(_) | Command::Solve(SolveCommand::Steer(_)));
        if gesture.is_repeat() && !may_repeat { None } else { Some(command) }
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
        self.lesson_for_review = Some(lesson);
    }

    pub(super) fn start_lesson(&mut self, lesson: Lesson, is_from_review: bool, shared: &Shared) {
        let Some(learner) = self.learner() else { return };
        let mut open = OpenLesson::new(lesson, learner.lesson(lesson).begun, shared.now);
        open.is_from_review = is_from_review;
        self.course = Some(Course::Open(Box::new(open)));
    }

    pub(super) fn obey_in_course(
        &mut self,
        command: Command,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        match (command, &mut self.course) {
            (Command::Choose(by), Some(Course::List(chosen))) => {
                *chosen = cycled(Lesson::VARIANTS, chosen, by);
            }
            (Command::Start(lesson), _)
            | (Command::StartChosen, &mut Some(Course::List(lesson))) => {
                self.start_lesson(lesson, false, shared);
            }
            (Command::Player, _) => self.next_player(shared, out),
            (Command::ToPuzzles, _) => self.course = None,
            (_, Some(Course::Open(_))) => self.obey_in_lesson(command, gesture, shared, out),
            (_, Some(Course::List(_)) | None) => {}
        }
    }

    fn obey_in_lesson(
        &mut self,
        command: Command,
        gesture: &Gesture,
        shared: &Shared,
        out: &mut Output,
    ) {
        let Some(Course::Open(open)) = &mut self.course else { return };
        let is_from_review = open.is_from_review;
        match (command, &mut open.part) {
            (Command::Turn(by), _) => open.turn(by, shared.now),
            (Command::Solve(command), LessonPart::Exercise(task)) => {
                task.solving.obey(command, gesture)
            }
            // An exercise is not left without its answer.
            (Command::GoOn, LessonPart::Exercise(task)) if task.solving.result.is_none() => {
                task.solving.obey(SolveCommand::Answer, gesture);
            }
            (Command::GoOn, _) => open.go_on(),
            (Command::NextLesson, _) => {
                if let Some(next) = open.lesson.next() {
                    self.start_lesson(next, is_from_review, shared);
                }
            }
            (Command::Leave, _) if is_from_review => {
                self.course = None;
                out.request(Request::BackToReview);
            }
            (Command::Leave, LessonPart::Finished) => self.list_lessons(),
            (Command::Leave, _) => self.course = Some(Course::List(open.lesson)),
            _ => {}
        }
    }

    pub(super) fn settle_course(&mut self, shared: &Shared, out: &mut Output) {
        let (Some(Course::Open(open)), Some(player), Some(day)) =
            (&mut self.course, self.practice.player.clone(), self.practice.today)
        else {
            return;
        };
        open.settle(shared.now);
        if let LessonPart::Exercise(task) = &mut open.part
            && let Some(solved) = task.solving.advance(&shared.analysis, out)
        {
            let attempt =
                LessonAttempt { player, lesson: open.lesson, place: task.place, solved, day };
            open.results.push(solved);
            self.practice.record(Practice::Lesson(attempt), out);
        }
    }
}
