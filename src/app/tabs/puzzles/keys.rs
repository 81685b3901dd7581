use strum::VariantArray;

use super::solving::{SolveCommand, Stage};
use crate::keymap::{CommandName, Table, Topic};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Waiting,
    Puzzle(Stage),
    SetIsDone,
    Progress,
    DuelOver,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Solve(SolveCommand),
    Next,
    PlayOn,
    Lessons,
    Copy,
    Player,
    Idea,
    Level(i8),
    Progress,
    Duel,
    LeaveDuel,
}

impl Mode {
    pub fn all() -> Vec<Self> {
        let mut all = vec![Self::Waiting, Self::SetIsDone, Self::Progress, Self::DuelOver];
        all.extend(Stage::VARIANTS.iter().map(|&stage| Self::Puzzle(stage)));
        all
    }

    pub fn keys(self, is_duel: bool) -> Table<Command> {
        use Command::*;

        let mut keys = Table::new();
        match self {
            Self::Waiting => {}
            Self::Puzzle(stage) => keys = stage.keys(Next, Solve),
            Self::SetIsDone => {
                keys.bar(Topic::MorePuzzles, [(CommandName::Accept, PlayOn)]);
                keys.unlisted([(CommandName::Next, PlayOn)]);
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
        if is_duel {
            keys.bar(Topic::EndDuel, [(CommandName::Cancel, LeaveDuel)]);
        } else {
            let levels = [(CommandName::Larger, Level(1)), (CommandName::Smaller, Level(-1))];
            keys.bar(Topic::Lessons, [(CommandName::Lesson, Lessons)]);
            keys.bar(Topic::NextPlayer, [(CommandName::Names, Player)]);
            keys.bar(Topic::Duel, [(CommandName::Opponent, Duel)]);
            keys.help(Topic::OneIdea, [(CommandName::Idea, Idea)]);
            keys.help(Topic::PuzzleLevel, levels);
        }
        keys.help(Topic::Progress, [(CommandName::Games, Progress)]);
        keys.help(Topic::CopyPuzzle, [(CommandName::Copy, Copy)]);
        keys
    }
}
