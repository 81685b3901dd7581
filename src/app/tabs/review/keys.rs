use connect4::rules::Rules;

use super::StoryStep;
use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::coach::Depth;
use crate::keymap::{CommandName, Table, Topic};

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
                keys.bar(Topic::ReviewAnyway, [(CommandName::Yes, Consent)]);
                keys.bar(Topic::BackToGame, [(CommandName::No, Decline)]);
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
            keys.help(Topic::KeepOutcomes, [(CommandName::Hint, Scores)]);
            keys.help(Topic::KeepThreats, [(CommandName::Threats, Threats)]);
            keys.help(Topic::CopyLine, [(CommandName::Copy, Study(StudyCommand::Copy))]);
        }
        if !matches!(self, Self::Try(_) | Self::TryOver | Self::Guess(_)) {
            keys.bar(Topic::PastGames, [(CommandName::Games, Games)]);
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
    keys.bar(Topic::NextStoryStep, [(CommandName::Retry, Story(Turn(1)))]);
    keys.help(
        Topic::StorySteps,
        [(CommandName::Up, Story(Turn(-1))), (CommandName::Down, Story(Turn(1)))],
    );
    if has_lesson {
        keys.bar(Topic::FittingLesson, [(CommandName::Lesson, Command::Lesson)]);
    }
    keys.add(Topic::Why, [(CommandName::Review, Study(Why))], has_reason);
    keys.bar(Topic::Step, [(CommandName::Left, Study(Back)), (CommandName::Right, Study(Forward))]);
    keys.help(Topic::PlayOn, [(CommandName::PlayOn, Study(PlayOn))]);
    keys.unlisted([(CommandName::Answer, Story(GiveUp))]);
    keys.include(side_line_keys(rules), Study);
    keys
}

fn guess_keys(rules: Rules) -> Table<StoryCommand> {
    use StoryCommand::*;

    let mut keys = Table::new();
    let aim = [(CommandName::Left, AimCommand::Left), (CommandName::Right, AimCommand::Right)];
    keys.bar(Topic::Aim, aim.map(|(name, command)| (name, Steer(command))));
    keys.bar(Topic::Guess, [(CommandName::Retry, Steer(AimCommand::Drop))]);
    keys.help(Topic::DropInColumn, Aim::digits(rules).map(|(name, digit)| (name, Steer(digit))));
    // The pop takes the key that would go back a step.
    if rules.pop_out() {
        keys.bar(Topic::Pop, [(CommandName::Pop, Steer(AimCommand::Pop))]);
    } else {
        keys.unlisted([(CommandName::Up, Turn(-1))]);
    }
    keys.bar(Topic::ShowAnswer, [(CommandName::Answer, GiveUp)]);
    keys.bar(Topic::SkipGuess, [(CommandName::Down, Turn(1))]);
    keys.unlisted([(CommandName::Cancel, Turn(-1))]);
    keys
}

fn study_keys(rules: Rules, next_depth: Option<Depth>, hides_answer: bool) -> Table<StudyCommand> {
    use StudyCommand::*;

    let why = match next_depth {
        Some(Depth::Idea) => Topic::Why,
        Some(Depth::Proof) => Topic::Proof,
        None => Topic::HideReason,
    };
    let answer = if hides_answer { Topic::ShowAnswer } else { Topic::PlayAnswer };
    let mut keys = Table::new();
    keys.bar(Topic::Moments, [(CommandName::Up, Moment(-1)), (CommandName::Down, Moment(1))]);
    keys.bar(Topic::Step, [(CommandName::Left, Back), (CommandName::Right, Forward)]);
    keys.bar(Topic::RetryMove, [(CommandName::Retry, Retry)]);
    keys.bar(answer, [(CommandName::Answer, Answer)]);
    keys.bar(why, [(CommandName::Review, Why)]);
    keys.bar(Topic::BackToRecorded, [(CommandName::Cancel, Leave)]);
    keys.help(Topic::PlayOn, [(CommandName::PlayOn, PlayOn)]);
    keys.include(side_line_keys(rules), |command| command);
    keys
}

fn side_line_keys(rules: Rules) -> Table<StudyCommand> {
    use StudyCommand::*;

    let mut keys = Table::new();
    keys.help(Topic::Errors, [(CommandName::Errors, Errors)]);
    keys.help(Topic::StartSideLine, Aim::digits(rules).map(|(name, digit)| (name, Steer(digit))));
    keys.help(Topic::NextSideLine, [(CommandName::SideLine, SideLine)]);
    keys.unlisted([(CommandName::Undo, Back)]);
    keys.help(Topic::StartOrEnd, [(CommandName::First, First), (CommandName::Last, Last)]);
    keys
}

/// With the rules, while the try goes on.
fn try_keys(rules: Option<Rules>) -> Table<StudyCommand> {
    use StudyCommand::*;

    let mut keys = Table::new();
    match rules {
        Some(rules) => keys.include(Aim::keys(rules), Steer),
        None => keys.bar(Topic::RetryFromStart, [(CommandName::Retry, Retry)]),
    }
    keys.bar(Topic::TakeMoveBack, [(CommandName::Undo, Undo)]);
    keys.bar(Topic::ShowAnswer, [(CommandName::Answer, Answer)]);
    keys.bar(Topic::BackToReview, [(CommandName::Cancel, Leave)]);
    keys
}
