//! Aiming and dropping, wherever a person plays on a board.

use connect4::rules::variant::{Move, Rules};

use super::{Gesture, Target};
use crate::keymap::{CommandName, Table};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Aim {
    pub column: usize,
    /// The next digit pops, as in the notation.
    pub pops_next: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum AimCommand {
    Left,
    Right,
    Drop,
    Pop,
    PopNext,
    At(usize),
    Column(usize),
    Make(Move),
}

impl AimCommand {
    pub fn of_mouse(gesture: &Gesture) -> Option<Self> {
        match *gesture {
            Gesture::Point(Target::Move(step)) => Some(Self::At(step.column())),
            Gesture::Click(Target::Move(step)) => Some(Self::Make(step)),
            _ => None,
        }
    }
}

impl Aim {
    pub fn centre(rules: Rules) -> Self {
        Self { column: (rules.columns() - 1) / 2, pops_next: false }
    }

    pub fn keys(rules: Rules) -> Table<AimCommand> {
        use AimCommand::*;

        let pop = "Pop your disc out of the bottom row. So does a right click";
        Table::new()
            .bar(
                [(CommandName::Left, Left), (CommandName::Right, Right)],
                "aim",
                "Aim. The mouse aims too",
            )
            .bar([(CommandName::Drop, Drop)], "drop", "Drop the disc. So does a click")
            .when(rules.pop_out(), |table| table.bar([(CommandName::Pop, Pop)], "pop", pop))
            .key(Self::digits(rules), "Drop in that column")
    }

    pub fn digits(rules: Rules) -> impl Iterator<Item = (CommandName, AimCommand)> {
        CommandName::COLUMNS.into_iter().zip((0..rules.columns()).map(AimCommand::Column))
    }

    /// The move that the command makes, if it makes one. A held key makes none.
    pub fn apply(&mut self, command: AimCommand, gesture: &Gesture, rules: Rules) -> Option<Move> {
        let pops = self.pops_next;
        self.pops_next = matches!(command, AimCommand::At(_)) == pops
            && (pops || command == AimCommand::PopNext);
        let (column, step) = match command {
            AimCommand::Left => (self.column.saturating_sub(1), None),
            AimCommand::Right => (self.column + 1, None),
            AimCommand::At(column) => (column, None),
            AimCommand::PopNext => (self.column, None),
            AimCommand::Drop if !pops => (self.column, Some(Move::drop(self.column))),
            AimCommand::Drop | AimCommand::Pop => (self.column, Some(Move::pop(self.column))),
            AimCommand::Column(column) if pops => (column, Some(Move::pop(column))),
            AimCommand::Column(column) => (column, Some(Move::drop(column))),
            AimCommand::Make(step) => (step.column(), Some(step)),
        };
        self.column = column.min(rules.columns() - 1);
        step.filter(|_| !matches!(gesture, Gesture::Repeat(_)))
    }
}
