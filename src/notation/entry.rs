use std::fmt;

use super::{Dialect, Problem};
use crate::rules::Game;

/// One board or move list of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line of the fault if there is one, else the line on which it starts. Counts from 1.
    pub line: usize,
    /// What it holds.
    pub reading: Result<Reading, Problem>,
}

pub type Found = Result<Reading, Problem>;

/// Reads a text that is known to be a board. A form that can hold one in any other is given this.
pub type BoardReader = fn(&str, Dialect) -> Option<Found>;

/// A game as it was read.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Reading {
    /// The game.
    pub game: Game,
    /// How many of the moves came from a board, and so stand in an order that was made up.
    pub known_from: usize,
    /// The word that held all the moves, where one word did.
    pub word: Option<String>,
    /// What the user should be told about how the text was taken.
    pub notes: Vec<Note>,
    /// Those of a game in PGN, by name. `Result` is the word that ends its moves.
    pub tags: std::collections::BTreeMap<String, String>,
}

/// A choice that the reader made, where the text allowed another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Note {
    /// This line was taken for a title, though it might hold moves.
    Title(usize),
    /// The sheet had this many columns, and the empty ones around the board were taken for margins.
    Margins(usize),
    /// This digit was taken for a score, though it might be a move.
    Score(i32),
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Title(line) => {
                write!(f, "line {line} might hold moves, but was taken for the board's title")
            }
            Self::Margins(columns) => write!(
                f,
                "the sheet has {columns} columns, and the empty ones around the board were taken \
                 for margins. If they are part of it, write its empty squares as dots"
            ),
            Self::Score(score) => write!(
                f,
                "{score} was taken for a score, as solve prints it. For a move, leave out the space"
            ),
        }
    }
}

impl Reading {
    /// A game of which only the board was given.
    pub(super) fn of_board(game: Game) -> Self {
        /// So few discs can be dropped in only one order.
        const DISCS_IN_ONE_ORDER: usize = 2;

        let discs = game.moves().len();
        let known_from = if discs > DISCS_IN_ONE_ORDER { discs } else { 0 };
        Self { known_from, ..game.into() }
    }
}

impl From<Game> for Reading {
    fn from(game: Game) -> Self {
        Self { game, known_from: 0, word: None, notes: Vec::new(), tags: Default::default() }
    }
}
