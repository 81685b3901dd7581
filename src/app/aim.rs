//! Aiming and dropping, wherever a person plays on a board.

use connect4::rules::{Game, Move, Rules};

use super::{Gesture, Target};
use crate::keymap::{Label, Table};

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
            Gesture::Select(Target::Move(step)) => Some(Self::Make(step)),
            _ => None,
        }
    }
}

impl Aim {
    pub fn centre(rules: Rules) -> Self {
        Self { column: (rules.columns() - 1) / 2, pops_next: false }
    }

    /// At the open column that is nearest to the centre.
    pub fn at_open_column(game: &Game) -> Self {
        let centre = Self::centre(game.rules());
        let open = game.board().playable().iter().map(|square| square.column());
        let nearest = open.min_by_key(|column| column.abs_diff(centre.column));
        Self { column: nearest.unwrap_or(centre.column), ..centre }
    }

    pub fn keys(rules: Rules) -> Table<AimCommand> {
        use AimCommand::*;

        let mut keys = Table::new();
        keys.bar(Label::Aim, [Left, Right]);
        keys.bar(Label::Drop, [Drop]);
        if rules.pop_out() {
            keys.bar(Label::Pop, [Pop]);
        }
        keys.help(Label::DropInColumn, Self::digits(rules));
        keys
    }

    pub fn digits(rules: Rules) -> impl Iterator<Item = AimCommand> {
        (0..rules.columns()).map(AimCommand::Column)
    }

    /// The move that the command makes, if it makes one. A held key makes none.
    pub fn apply(&mut self, command: AimCommand, gesture: &Gesture, rules: Rules) -> Option<Move> {
        let column = match command {
            AimCommand::Left => self.column.saturating_sub(1),
            AimCommand::Right => self.column + 1,
            AimCommand::At(column) | AimCommand::Column(column) => column,
            AimCommand::Make(step) => step.column(),
            AimCommand::Drop | AimCommand::Pop | AimCommand::PopNext => self.column,
        };
        let step = match command {
            AimCommand::Drop | AimCommand::Column(_) if self.pops_next => Some(Move::pop(column)),
            AimCommand::Drop | AimCommand::Column(_) => Some(Move::drop(column)),
            AimCommand::Pop => Some(Move::pop(column)),
            AimCommand::Make(step) => Some(step),
            AimCommand::Left | AimCommand::Right | AimCommand::At(_) | AimCommand::PopNext => None,
        };
        self.column = column.min(rules.columns() - 1);
        self.pops_next = match command {
            AimCommand::PopNext => !self.pops_next,
            // Moving the mouse does not call off a pop.
            AimCommand::At(_) => self.pops_next,
            _ => false,
        };
        if gesture.is_repeat() { None } else { step }
    }
}

/// The board that has every key: all ten digits, and the pop.
pub fn widest_rules() -> Rules {
    let rules = Rules::new(*Rules::COLUMNS.end(), *Rules::ROWS.end(), Rules::CLASSIC.connect());
    rules.unwrap_or_default().with_pop_out(true)
}
