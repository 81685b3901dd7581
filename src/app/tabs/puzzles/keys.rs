use connect4::rules::variant::Rules;
use strum::VariantArray;

use crate::app::Aim;
use crate::app::aim::AimCommand;
use crate::keymap::{CommandName, Table, Topic};

#[derive(Clone, Copy, PartialEq, VariantArray)]
pub enum Mode {
    Waiting,
    Solving,
    Wrong,
    Finished,
    Progress,
    DuelOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Steer(AimCommand),
    Hint,
    Answer,
    Retry,
    Next,
    Copy,
    Player,
    Idea,
    Level(i8),
    Progress,
    Duel,
    LeaveDuel,
}

impl Mode {
    pub fn keys(self, is_duel: bool) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        match self {
            Self::Waiting => {}
            Self::Solving => {
                keys.include(Aim::keys(Rules::CLASSIC), Steer);
                keys.bar(Topic::PuzzleHint, [(CommandName::Hint, Hint)]);
                keys.help(Topic::ShowAnswer, [(CommandName::Answer, Answer)]);
                keys.help(Topic::NextPuzzle, [(CommandName::Next, Next)]);
            }
            Self::Wrong => {
                keys.bar(Topic::RetryPuzzle, [(CommandName::Retry, Retry)]);
                keys.unlisted([(CommandName::Undo, Retry)]);
                keys.bar(Topic::ShowAnswer, [(CommandName::Answer, Answer)]);
                keys.bar(Topic::NextPuzzle, [(CommandName::Next, Next)]);
            }
            Self::Finished => {
                keys.bar(Topic::NextPuzzle, [(CommandName::Next, Next)]);
                keys.unlisted([(CommandName::Accept, Next)]);
                keys.help(Topic::RetryPuzzle, [(CommandName::Undo, Retry)]);
            }
            Self::Progress => {
                keys.bar(Topic::BackToPuzzle, [(CommandName::Cancel, Progress)]);
                keys.unlisted([(CommandName::Games, Progress)]);
                if !is_duel {
                    keys.bar(Topic::NextPlayer, [(CommandName::Names, Player)]);
                }
                return keys;
            }
            Self::DuelOver => {
                keys.bar(Topic::AnotherDuel, [(CommandName::Next, Duel)]);
                keys.bar(Topic::BackToPractice, [(CommandName::Cancel, LeaveDuel)]);
                return keys;
            }
        }
        keys.help(Topic::CopyPuzzle, [(CommandName::Copy, Copy)]);
        if is_duel {
            keys.bar(Topic::EndDuel, [(CommandName::Cancel, LeaveDuel)]);
        } else {
            let levels = [(CommandName::Larger, Level(1)), (CommandName::Smaller, Level(-1))];
            keys.bar(Topic::NextPlayer, [(CommandName::Names, Player)]);
            keys.bar(Topic::Duel, [(CommandName::Opponent, Duel)]);
            keys.help(Topic::OneIdea, [(CommandName::Idea, Idea)]);
            keys.help(Topic::PuzzleLevel, levels);
        }
        keys.help(Topic::Progress, [(CommandName::Games, Progress)]);
        keys
    }
}
