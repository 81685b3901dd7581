use strum::VariantArray;

use crate::app::aim::AimCommand;
use crate::app::{Aim, Drill};
use crate::keymap::{CommandName, Label, Table};
use crate::model::Lesson;
use connect4::rules::Rules;

/// All that decides which keys apply.
#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub stage: Stage,
    pub activity: Activity,
}

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Stage {
    Waiting,
    Solving,
    Wrong,
    Ended,
    SetIsDone,
    Progress,
    DuelOver,
    Lessons,
    Demonstration,
    DemonstrationOver,
    LessonOver,
    CourseOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Activity {
    Practice,
    Duel,
    Lesson { is_from_review: bool },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Steer(AimCommand),
    Hint,
    Answer,
    Retry,
    Next,
    PlayOn,
    Copy,
    Player,
    Idea,
    Level(i8),
    Progress,
    Duel,
    LeaveDuel,
    Lessons,
    ToGame,
    NextGame,
    Course(CourseCommand),
}

#[derive(Clone, Copy, PartialEq)]
pub enum CourseCommand {
    Choose(isize),
    /// Without one, the chosen one.
    Start(Option<Lesson>),
    Turn(isize),
    NextLesson,
    Leave,
}

impl Stage {
    pub fn of(drill: &Drill) -> Self {
        if drill.is_wrong() {
            Self::Wrong
        } else if drill.end().is_some() {
            Self::Ended
        } else {
            Self::Solving
        }
    }
}

impl Mode {
    /// Between them they have every two commands that can apply together.
    pub fn all() -> Vec<Self> {
        let mut all = Vec::new();
        for &stage in Stage::VARIANTS {
            for activity in
                [Activity::Practice, Activity::Duel, Activity::Lesson { is_from_review: false }]
            {
                all.push(Self { stage, activity });
            }
        }
        all
    }

    pub fn keys(self) -> Table<Command> {
        use Command::*;

        let mut keys = self.own_keys();
        match (self.stage, self.activity) {
            (Stage::Progress, Activity::Practice) => keys.bar(Label::NextPlayer, [Player]),
            (Stage::Progress | Stage::DuelOver | Stage::Lessons, _) => {}
            (_, Activity::Lesson { is_from_review }) => {
                let way_back =
                    if is_from_review { Label::BackToReview } else { Label::BackToLessons };
                if is_from_review || matches!(self.stage, Stage::LessonOver | Stage::CourseOver) {
                    keys.remove(CommandName::Next);
                    keys.bar(Label::PlayNext, [NextGame]);
                }
                keys.bar(way_back, [Course(CourseCommand::Leave)]);
                keys.unlisted([(CommandName::Lesson, Course(CourseCommand::Leave))]);
            }
            (_, activity) => {
                if activity == Activity::Duel {
                    keys.bar(Label::EndDuel, [LeaveDuel]);
                } else {
                    keys.bar(Label::Lessons, [Lessons]);
                    keys.bar(Label::NextPlayer, [Player]);
                    keys.bar(Label::Duel, [Duel]);
                    keys.bar(Label::ToGame, [ToGame]);
                    keys.help(Label::OneIdea, [Idea]);
                    keys.help(Label::PuzzleLevel, [Level(1), Level(-1)]);
                }
                keys.help(Label::Progress, [Progress]);
                keys.help(Label::CopyPuzzle, [Copy]);
            }
        }
        keys
    }

    fn own_keys(self) -> Table<Command> {
        use Command::*;
        use CourseCommand::*;

        let mut keys = Table::new();
        match self.stage {
            Stage::Waiting => {}
            Stage::Solving => {
                keys.include(Aim::keys(Rules::CLASSIC), Steer);
                keys.bar(Label::PuzzleHint, [Hint]);
                keys.help(Label::ShowAnswer, [Answer]);
                keys.help(Label::NextPuzzle, [Next]);
            }
            Stage::Wrong => {
                keys.bar(Label::RetryPuzzle, [Retry]);
                keys.unlisted([(CommandName::Undo, Retry)]);
                keys.bar(Label::ShowAnswer, [Answer]);
                keys.bar(Label::NextPuzzle, [Next]);
            }
            Stage::Ended => {
                keys.bar(Label::NextAfterEnd, [Next]);
                keys.unlisted([(CommandName::Next, Next)]);
                keys.help(Label::RetryAfterEnd, [Retry]);
            }
            Stage::SetIsDone => {
                keys.bar(Label::MorePuzzles, [PlayOn]);
                keys.unlisted([(CommandName::Next, PlayOn)]);
            }
            Stage::Progress => {
                keys.bar(Label::BackToPuzzle, [Progress]);
                keys.unlisted([(CommandName::Games, Progress)]);
            }
            Stage::DuelOver => {
                keys.bar(Label::AnotherDuel, [Duel]);
                keys.bar(Label::BackToPractice, [LeaveDuel]);
            }
            Stage::Lessons => {
                keys.bar(Label::StartLesson, [Course(Start(None))]);
                keys.bar(Label::ChooseLesson, [Choose(-1), Choose(1)].map(Course));
                keys.bar(Label::ToPuzzles, [Course(Leave)]);
                keys.bar(Label::NextPlayer, [Player]);
                keys.unlisted([(CommandName::Lesson, Course(Leave))]);
            }
            Stage::Demonstration | Stage::DemonstrationOver => {
                let is_over = self.stage == Stage::DemonstrationOver;
                keys.bar(
                    if is_over { Label::ToExercises } else { Label::NextDemoStep },
                    [Course(Turn(1))],
                );
                keys.bar(Label::DemoSteps, [Turn(-1), Turn(1)].map(Course));
            }
            Stage::LessonOver => keys.bar(Label::NextLesson, [Course(NextLesson)]),
            Stage::CourseOver => keys.unlisted([(CommandName::Accept, Course(Leave))]),
        }
        keys
    }
}
