use std::{fmt, io};

use super::{MAX_LINE_BYTES, MovesError};
use crate::rules::{Disc, Invalid};
use crate::text::counted;

/// Why one board or move list in a text gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The board was read, and the rules refuse it.
    #[error("{invalid}{}", advice.map(|advice| format!(". {advice}")).unwrap_or_default())]
    Invalid {
        /// The rules' reason.
        invalid: Invalid,
        /// The likely way out.
        advice: Option<Advice>,
    },
    /// The move list is not a legal game.
    #[error(transparent)]
    Moves(#[from] MovesError),
    /// The board has this many rows.
    #[error("the board has {}, but needs 6. Write every row, the empty ones too", counted(*.0, "row"))]
    RowCount(usize),
    /// A row has this many cells.
    #[error(
        "the row is too {}: it has {}, but needs 7. Write each empty square as a dot",
        if *.0 < 7 { "short" } else { "long" }, counted(*.0, "cell")
    )]
    RowLength(usize),
    /// The board has seven rows of six.
    #[error("the board seems to lie on its side: it has 7 rows of 6. Turn it to 6 rows of 7")]
    OnItsSide,
    /// A cell holds this text, which is longer than one character.
    #[error("a cell holds {0:?}, but a square is one character: R, Y or a dot")]
    LongCell(String),
    /// A board that could not be read holds this character.
    #[error("{0:?} is neither a disc nor an empty square. {advice}", advice = Advice::Symbols)]
    UnknownCharacter(char),
}

/// What the writer of an invalid board probably meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The discs are in the wrong case.
    LetterCase,
    /// The board uses other characters.
    Symbols,
    /// The discs hang from the top.
    UpsideDown,
    /// The board is valid if this player began.
    First(Disc),
}

impl fmt::Display for Advice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::LetterCase => f.write_str(
                "Upper and lower case differ: write R and Y in capitals, or use --symbols ry.",
            ),
            Self::Symbols => {
                f.write_str("For other characters, name red, yellow and empty, as in --symbols XO.")
            }
            Self::UpsideDown => f.write_str("The board seems upside down: write the top row first"),
            Self::First(disc) => write!(
                f,
                "It is valid if {disc} began: use --first {}",
                disc.to_string().to_lowercase()
            ),
        }
    }
}

/// Why a text cannot be read, or does not hold the one game that was asked for.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The input failed.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The input is not text.
    #[error("this is binary data, not text. Save it as plain text or CSV")]
    Binary,
    /// A line is longer than [`MAX_LINE_BYTES`].
    #[error("line {line} is longer than the limit of {} KB", MAX_LINE_BYTES / 1024)]
    LineTooLong {
        /// Which line, from 1.
        line: usize,
    },
    /// Nothing in the text looks like a board or a move list.
    #[error("found no board (6 rows of R, Y and dots) and no move list (such as 4453)")]
    Nothing,
    /// A second board or move list follows the first.
    #[error("line {line} starts a second board or move list, but only one can be used")]
    Several {
        /// Where it starts, from 1.
        line: usize,
    },
    /// The board or move list gives no game.
    #[error("line {line}: {problem}")]
    Refused {
        /// Where the fault is, from 1.
        line: usize,
        /// What it is.
        problem: Problem,
    },
}
