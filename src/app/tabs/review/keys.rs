use connect4::rules::Rules;

use super::StoryStep;
use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::coach::Depth;
use crate::keymap::{CommandName, Label, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Empty,
    AsksConsent,
    /// A step of the story, which may have a reason behind it.
    Story {
        rules: Rules,
        has_reason: bool,
        has_lesson: bool,
    },
    /// The story waits for a guess at the last chance.
    Guess(Rules),
    Study {
        rules: Rules,
        /// What the key for the reason shows next. With `None` it hides the reason.
        next_depth: Option<Depth>,
        hides_answer: bool,
    },
    Try(Rules),
    TryOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Consent,
    Decline,
    Games,
    Lesson,
    Scores,
    Threats,
    Story(StoryCommand),
    Study(StudyCommand),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StoryCommand {
    Turn(isize),
    /// Without a step, what comes after the story.
    GoTo(Option<StoryStep>),
    GiveUp,
    Steer(AimCommand),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StudyCommand {
    Moment(isize),
    Back,
    Forward,
    First,
    Last,
    Ply(usize),
    Node(usize),
    Retry,
    PlayOn,
    Answer,
    Why,
    Errors,
    SideLine,
    Leave,
    Undo,
    Copy,
    Steer(AimCommand),
}

impl Mode {
    pub fn keys(self) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        match self {
            Self::Empty => {}
            Self::AsksConsent => {
                keys.bar(Label::ReviewAnyway, [Consent]);
                keys.bar(Label::BackToGame, [Decline]);
                keys.unlisted([(CommandName::Cancel, Decline), (CommandName::Accept, Decline)]);
            }
            Self::Story { rules, has_reason, has_lesson } => {
                keys = story_keys(rules, has_reason, has_lesson)
            }
            Self::Guess(rules) => keys.include(guess_keys(rules), Story),
            Self::Study { rules, next_depth, hides_answer } => {
                keys.include(study_keys(rules, next_depth, hides_answer), Study);
            }
            Self::Try(rules) => keys.include(try_keys(Some(rules)), Study),
            Self::TryOver => keys.include(try_keys(None), Study),
        }
        if !matches!(self, Self::Empty | Self::AsksConsent | Self::Guess(_)) {
            keys.help(Label::KeepOutcomes, [Scores]);
            keys.help(Label::KeepThreats, [Threats]);
            keys.help(Label::CopyLine, [Study(StudyCommand::Copy)]);
        }
        if !matches!(self, Self::Try(_) | Self::TryOver | Self::Guess(_)) {
            keys.bar(Label::PastGames, [Games]);
        }
        keys
    }
}

/// The keys that lead in among the moves work here too.
fn story_keys(rules: Rules, has_reason: bool, has_lesson: bool) -> Table<Command> {
    use Command::{Story, Study};
    use StoryCommand::{GiveUp, Turn};
    use StudyCommand::*;

    let mut keys = Table::new();
    keys.bar(Label::NextStoryStep, [Story(Turn(1))]);
    keys.help(Label::StorySteps, [Story(Turn(-1)), Story(Turn(1))]);
    if has_lesson {
        keys.bar(Label::FittingLesson, [Command::Lesson]);
    }
    keys.add(Label::Why, [Study(Why)], has_reason);
    keys.bar(Label::Step, [Study(Back), Study(Forward)]);
    keys.help(Label::PlayOn, [Study(PlayOn)]);
    keys.unlisted([(CommandName::Answer, Story(GiveUp))]);
    keys.include(side_line_keys(rules), Study);
    keys
}

fn guess_keys(rules: Rules) -> Table<StoryCommand> {
    use StoryCommand::*;

    let mut keys = Table::new();
    keys.bar(Label::Aim, [Steer(AimCommand::Left), Steer(AimCommand::Right)]);
    keys.bar(Label::Guess, [Steer(AimCommand::Drop)]);
    keys.help(Label::DropInColumn, Aim::digits(rules).map(Steer));
    // The pop takes the key that would go back a step.
    if rules.pop_out() {
        keys.bar(Label::Pop, [Steer(AimCommand::Pop)]);
    } else {
        keys.unlisted([(CommandName::Up, Turn(-1))]);
    }
    keys.bar(Label::ShowAnswer, [GiveUp]);
    keys.bar(Label::SkipGuess, [Turn(1)]);
    keys.unlisted([(CommandName::Cancel, Turn(-1))]);
    keys
}

fn study_keys(rules: Rules, next_depth: Option<Depth>, hides_answer: bool) -> Table<StudyCommand> {
    use StudyCommand::*;

    let why = match next_depth {
        Some(Depth::Idea) => Label::Why,
        Some(Depth::Proof) => Label::Proof,
        None => Label::HideReason,
    };
    let answer = if hides_answer { Label::ShowAnswer } else { Label::PlayAnswer };
    let mut keys = Table::new();
    keys.bar(Label::Moments, [Moment(-1), Moment(1)]);
    keys.bar(Label::Step, [Back, Forward]);
    keys.bar(Label::RetryMove, [Retry]);
    keys.bar(answer, [Answer]);
    keys.bar(why, [Why]);
    keys.bar(Label::BackToRecorded, [Leave]);
    keys.help(Label::PlayOn, [PlayOn]);
    keys.include(side_line_keys(rules), |command| command);
    keys
}

fn side_line_keys(rules: Rules) -> Table<StudyCommand> {
    use StudyCommand::*;

    let mut keys = Table::new();
    keys.help(Label::Errors, [Errors]);
    keys.help(Label::StartSideLine, Aim::digits(rules).map(Steer));
    keys.help(Label::NextSideLine, [SideLine]);
    keys.unlisted([(CommandName::Undo, Back)]);
    keys.help(Label::StartOrEnd, [First, Last]);
    keys
}

/// With the rules, while the try goes on.
fn try_keys(rules: Option<Rules>) -> Table<StudyCommand> {
    use StudyCommand::*;

    let mut keys = Table::new();
    match rules {
        Some(rules) => keys.include(Aim::keys(rules), Steer),
        None => keys.bar(Label::RetryFromStart, [Retry]),
    }
    keys.bar(Label::TakeMoveBack, [Undo]);
    keys.bar(Label::ShowAnswer, [Answer]);
    keys.bar(Label::BackToReview, [Leave]);
    keys
}
