use strum::VariantArray;

use super::solving::{SolveCommand, Stage};
use crate::keymap::{CommandName, Label, Table};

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
                keys.bar(Label::MorePuzzles, [PlayOn]);
                keys.unlisted([(CommandName::Next, PlayOn)]);
            }
            Self::Progress => {
                keys.bar(Label::BackToPuzzle, [Progress]);
                keys.unlisted([(CommandName::Games, Progress)]);
                if !is_duel {
                    keys.bar(Label::NextPlayer, [Player]);
                }
                return keys;
            }
            Self::DuelOver => {
                keys.bar(Label::AnotherDuel, [Duel]);
                keys.bar(Label::BackToPractice, [LeaveDuel]);
                return keys;
            }
        }
        if is_duel {
            keys.bar(Label::EndDuel, [LeaveDuel]);
        } else {
            keys.bar(Label::Lessons, [Lessons]);
            keys.bar(Label::NextPlayer, [Player]);
            keys.bar(Label::Duel, [Duel]);
            keys.help(Label::OneIdea, [Idea]);
            keys.help(Label::PuzzleLevel, [Level(1), Level(-1)]);
        }
        keys.help(Label::Progress, [Progress]);
        keys.help(Label::CopyPuzzle, [Copy]);
        keys
    }
}
