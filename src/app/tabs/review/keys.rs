use connect4::rules::Rules;

use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::keymap::{CommandName, Label, Table};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Empty,
    AsksConsent,
    Story {
        is_last_step: bool,
        has_lesson: bool,
    },
    /// The story waits for a try at its moment.
    Guess {
        rules: Rules,
        was_wrong: bool,
    },
    Study {
        rules: Rules,
        shows_reason: bool,
        hides_answer: bool,
    },
    Try(Rules),
    TryOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Consent,
    ToGame,
    NextGame,
    Games,
    Share,
    OtherGame(isize),
    Lesson,
    Scores,
    Threats,
    Story(StoryCommand),
    Study(StudyCommand),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StoryCommand {
    Turn(isize),
    Steer(AimCommand),
}

#[derive(Clone, Copy, PartialEq)]
pub enum StudyCommand {
    TurningPoint,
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
            Self::Empty => keys.bar(Label::ToGame, [ToGame]),
            Self::AsksConsent => {
                keys.bar(Label::ReviewAnyway, [Consent]);
                keys.bar(Label::BackToGame, [ToGame]);
                keys.unlisted([(CommandName::Cancel, ToGame), (CommandName::Accept, ToGame)]);
            }
            Self::Story { is_last_step, has_lesson } => keys = story_keys(is_last_step, has_lesson),
            Self::Guess { rules, was_wrong } => {
                keys.include(guess_keys(rules, was_wrong), Story);
                keys.bar(Label::PlayNext, [NextGame]);
                keys.help(Label::KeyMoments, [Study(StudyCommand::TurningPoint)]);
                keys.bar(Label::CloseStory, [ToGame]);
            }
            Self::Study { rules, shows_reason, hides_answer } => {
                keys.include(study_keys(rules, shows_reason, hides_answer), Study);
                keys.bar(Label::PlayNext, [NextGame]);
            }
            Self::Try(rules) => keys.include(try_keys(Some(rules)), Study),
            Self::TryOver => keys.include(try_keys(None), Study),
        }
        if matches!(self, Self::Study { .. } | Self::Try(_) | Self::TryOver) {
            keys.help(Label::KeepOutcomes, [Scores]);
            keys.help(Label::KeepThreats, [Threats]);
            keys.help(Label::CopyLine, [Study(StudyCommand::Copy)]);
        }
        if !matches!(self, Self::Try(_) | Self::TryOver | Self::Guess { .. }) {
            keys.add(Label::PastGames, [Games], !matches!(self, Self::Story { .. }));
        }
        if matches!(self, Self::Study { .. }) {
            keys.help(Label::Share, [Share]);
        }
        if matches!(self, Self::Story { .. } | Self::Guess { .. } | Self::Study { .. }) {
            keys.help(Label::OtherGame, [OtherGame(1), OtherGame(-1)]);
        }
        keys
    }
}

/// The way on comes first: the next step, and after the last one the next game.
fn story_keys(is_last_step: bool, has_lesson: bool) -> Table<Command> {
    use Command::*;
    use StoryCommand::Turn;
    let mut keys = Table::new();
    keys.add(Label::NextStoryStep, [Story(Turn(1))], !is_last_step);
    keys.bar(Label::PlayNext, [NextGame]);
    if has_lesson {
        keys.add(Label::FittingLesson, [Lesson], is_last_step);
    }

    keys.unlisted([(CommandName::Left, Story(Turn(-1))), (CommandName::Right, Story(Turn(1)))]);
    keys.bar(Label::CloseStory, [ToGame]);
    keys.bar(Label::StorySteps, [Story(Turn(-1)), Story(Turn(1))]);
    keys.bar(Label::Share, [Share]);
    keys.add(Label::KeyMoments, [Study(StudyCommand::TurningPoint)], is_last_step);
    keys
}

fn guess_keys(rules: Rules, was_wrong: bool) -> Table<StoryCommand> {
    use StoryCommand::*;
    let mut keys = Table::new();
    keys.add(Label::Aim, [Steer(AimCommand::Left), Steer(AimCommand::Right)], !was_wrong);
    keys.bar(if was_wrong { Label::RetryPuzzle } else { Label::Guess }, [Steer(AimCommand::Drop)]);
    keys.help(Label::DropInColumn, Aim::digits(rules).map(Steer));
    // The pop takes the key that would go back a step.
    if rules.pop_out() {
        keys.bar(Label::Pop, [Steer(AimCommand::Pop)]);
    } else {
        keys.unlisted([(CommandName::Up, Turn(-1))]);
    }
    keys.bar(Label::ShowAnswer, [Turn(1)]);
    keys.unlisted([(CommandName::Down, Turn(1))]);
    keys
}

fn study_keys(rules: Rules, shows_reason: bool, hides_answer: bool) -> Table<StudyCommand> {
    use StudyCommand::*;
    let why = if shows_reason { Label::HideReason } else { Label::Why };
    let answer = if hides_answer { Label::ShowAnswer } else { Label::PlayAnswer };
    let mut keys = Table::new();
    keys.bar(Label::Moments, [Moment(-1), Moment(1)]);
    keys.bar(Label::Step, [Back, Forward]);
    keys.bar(Label::RetryMove, [Retry]);
    keys.bar(answer, [Answer]);
    keys.bar(why, [Why]);
    keys.bar(Label::BackToRecorded, [Leave]);
    keys.help(Label::PlayOn, [PlayOn]);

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
