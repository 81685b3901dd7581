use connect4::rules::variant::Rules;

use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::keymap::{CommandName, Table, Topic};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Empty,
    AsksConsent,
    Study(Rules),
    Try(Rules),
    TryOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Consent,
    Decline,
    Games,
    Scores,
    Threats,
    Study(StudyCommand),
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
    Best,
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
            Self::Study(rules) => keys.include(study_keys(rules), Study),
            Self::Try(rules) => keys.include(try_keys(Some(rules)), Study),
            Self::TryOver => keys.include(try_keys(None), Study),
        }
        if matches!(self, Self::Study(_) | Self::Try(_) | Self::TryOver) {
            keys.help(Topic::KeepOutcomes, [(CommandName::Hint, Scores)]);
            keys.help(Topic::KeepThreats, [(CommandName::Threats, Threats)]);
            keys.help(Topic::CopyLine, [(CommandName::Copy, Study(StudyCommand::Copy))]);
        }
        if matches!(self, Self::Empty | Self::AsksConsent | Self::Study(_)) {
            keys.bar(Topic::Games, [(CommandName::Games, Games)]);
        }
        keys
    }
}

fn study_keys(rules: Rules) -> Table<StudyCommand> {
    use StudyCommand::*;

    let mut keys = Table::new();
    keys.bar(Topic::Moments, [(CommandName::Up, Moment(-1)), (CommandName::Down, Moment(1))]);
    keys.bar(Topic::Step, [(CommandName::Left, Back), (CommandName::Right, Forward)]);
    keys.bar(Topic::RetryMove, [(CommandName::Retry, Retry)]);
    keys.bar(Topic::Why, [(CommandName::Review, Why)]);
    keys.bar(Topic::PlayBest, [(CommandName::Answer, Best)]);
    keys.bar(Topic::PlayOn, [(CommandName::PlayOn, PlayOn)]);
    keys.help(Topic::Errors, [(CommandName::Errors, Errors)]);
    keys.help(Topic::StartSideLine, Aim::digits(rules).map(|(name, digit)| (name, Steer(digit))));
    keys.help(Topic::NextSideLine, [(CommandName::SideLine, SideLine)]);
    keys.help(Topic::BackToRecorded, [(CommandName::Cancel, Leave)]);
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
    keys.bar(Topic::ShowBest, [(CommandName::Answer, Best)]);
    keys.bar(Topic::BackToReview, [(CommandName::Cancel, Leave)]);
    keys
}
