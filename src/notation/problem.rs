use std::{fmt, io};

use super::{MovesError, Symbols};
use crate::rules::{COLUMNS, Disc, Invalid, ROWS, Rules};
use crate::support::text::counted;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 64 * 1024;
/// The longest game that is read. Only PopOut can come near it.
pub const MAX_MOVES: usize = 10_000;

/// Why one board or move list in a text gives no game.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Problem {
    /// The board was read, and the rules refuse it.
    #[error("{invalid}{}", advice_sentence(*advice))]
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
    #[error(
        "the board has {}, but needs 6. Write every row, the empty ones too{}",
        counted(*.0, "row"), size_options(COLUMNS, *.0, ", or use")
    )]
    RowCount(usize),
    /// A row does not fit the board.
    #[error(
        "the row {} {}, but needs {}. Write each empty square as a dot",
        row_has(*cells, *rules), counted(*cells, "cell"), rules.columns()
    )]
    RowLength {
        /// Its length.
        cells: usize,
        /// The rules under which it was read.
        rules: Rules,
    },
    /// The board has seven rows of six.
    #[error(
        "the board seems to lie on its side: it has 7 rows of 6. Turn it to 6 rows of 7{}",
        size_options(ROWS, COLUMNS, ", or use")
    )]
    OnItsSide,
    /// A cell holds this text, which is longer than one character.
    #[error("a cell holds {0:?}, but a square is one character: R, Y or a dot")]
    LongCell(String),
    /// A board that could not be read holds this character.
    #[error("{0:?} is neither a disc nor an empty square. {advice}", advice = Advice::Symbols)]
    UnknownCharacter(char),
    /// The board has another size than the rules.
    #[error(
        "the board has {} and {}, but needs {} and {}{}", counted(*columns, "column"),
        counted(*rows, "row"), rules.columns(), rules.rows(),
        size_options(*columns, *rows, ". To read it as it is, use")
    )]
    Size {
        /// Its width.
        columns: usize,
        /// Its height.
        rows: usize,
        /// The rules under which it was read.
        rules: Rules,
    },
    /// The line can be read in two ways.
    #[error(
        "this is either the moves {alone} with numbers behind them, or the moves {joined}. \
         Write the one that you mean"
    )]
    Ambiguous {
        /// Its first word.
        alone: String,
        /// All its words.
        joined: String,
    },
    /// The line has a game, and more that may or may not belong to it.
    #[error("{text:?} is either a remark, or {could_be}. For a remark, put // before it")]
    Leftover {
        /// The start of what is left over.
        text: String,
        /// What else than a remark it may be.
        could_be: Part,
    },
    /// The game has more than [`MAX_MOVES`] moves.
    #[error("the game is longer than the limit of {MAX_MOVES} moves")]
    TooLong,
    /// A numbered list lacks this number, or a move of it.
    #[error("the moves are numbered, but number {0} is missing or lacks a move")]
    MissingTurn(usize),
    /// A game in PGN holds this, where a move, or a tag's value that fits this game, is due.
    #[error("the PGN has {0:?}. It should have the variant cfour, and moves such as P@d1")]
    Pgn(String),
    /// A game in PGN does not end in its result.
    #[error("the PGN has no result, so it may be cut short. End an unfinished game with *")]
    NoResult,
    /// A game in PGN whose `Result` tag differs from the result after its moves.
    #[error("the PGN has one result in its tag, and another after its moves")]
    TwoResults,
    /// A row of a table does not fit its header.
    #[error(
        "the row does not fit the table's header: a column or a quotation mark is missing, or too many"
    )]
    TableRow,
    /// A list of numbers stands right under a board that was refused.
    #[error(
        "the line may be part of the refused board above it. If it is not, put a blank line before it"
    )]
    UnderRefusedBoard,
    /// Words that seem to hold moves or squares.
    #[error(
        "the line seems to hold moves among other words. Put them alone on a line, or after \"Moves:\""
    )]
    Unread,
    /// The board or the move list holds a byte that is not UTF-8.
    #[error("this text is not UTF-8. Save it as UTF-8")]
    NotUtf8,
    /// A known form that cannot be read as it is.
    #[error(transparent)]
    Foreign(Foreign),
}

/// A part of an entry. Each message says how to write it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Part {
    /// Columns.
    #[error("more moves. Write all moves together, with p before a pop, as in 4453 or 44p4")]
    Moves,
    /// Squares of a board.
    #[error("cells of a board. Give the board alone, or name a table's columns in a header")]
    Cells,
    /// The board's size, what wins, or who began.
    #[error(
        "rules. Give them as options, or close the moves with them, as in (8 columns, 7 rows, PopOut, Yellow first)"
    )]
    Rules,
}

/// On another board than the usual one, it may be the size that is wrong, and not the row.
fn row_has(cells: usize, rules: Rules) -> &'static str {
    match (rules.columns(), rules.rows()) {
        (COLUMNS, ROWS) if cells < COLUMNS => "is too short: it has",
        (COLUMNS, ROWS) => "is too long: it has",
        _ => "has",
    }
}

/// The advice as a further sentence, or nothing.
fn advice_sentence(advice: Option<Advice>) -> String {
    match advice {
        Some(advice) => format!(". {advice}"),
        None => String::new(),
    }
}

/// `lead` and the options that name this size, or nothing if no board can have it.
fn size_options(columns: usize, rows: usize, lead: &str) -> String {
    if Rules::COLUMNS.contains(&columns) && Rules::ROWS.contains(&rows) {
        format!("{lead} --columns {columns} --rows {rows}")
    } else {
        String::new()
    }
}

impl Problem {
    /// The columns and rows of a board that was refused only for its size.
    pub fn size(&self) -> Option<(usize, usize)> {
        match *self {
            Self::RowCount(rows) => Some((COLUMNS, rows)),
            Self::OnItsSide => Some((ROWS, COLUMNS)),
            Self::Size { columns, rows, .. } => Some((columns, rows)),
            _ => None,
        }
    }

    /// The likely way out, for a board that was read.
    pub fn advice(&self) -> Option<Advice> {
        match *self {
            Self::Invalid { advice, .. } => advice,
            _ => None,
        }
    }
}

/// What a text seems to be that cannot be read. Each message says how to convert it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Foreign {
    /// An array of three dimensions.
    #[error(
        "this seems to be a board with a plane for each player, as PettingZoo gives it, which does \
         not say who is Red. Make it one plane, with 1 for Red and 2 for Yellow, as in \
         planes[:, :, 0] + 2 * planes[:, :, 1]"
    )]
    Planes,
    /// The names of emoji.
    #[error(
        "this seems to be a board of emoji shortcodes from a chat. Replace the three names with R, \
         Y and a dot"
    )]
    Shortcodes,
    /// One list of this many cells.
    #[error(
        "this seems to be a whole board on one line, but it has {0} cells. Leave out any label, or \
         name its size with --columns and --rows"
    )]
    FlatCells(usize),
    /// A board of numbers with both 2 and -1.
    #[error("the board holds both 2 and -1. Write Red as 1, and Yellow as only one of those")]
    MixedNumbers,
    /// JSON whose `moves` is not a list.
    #[error("this JSON line has no move list in \"moves\", as is the case for an invalid board")]
    NoMoves,
    /// A whole match from Kaggle.
    #[error(
        "this seems to be an episode from Kaggle. Give one step's observation, with the configuration"
    )]
    Episode,
    /// OpenSpiel's state as JSON.
    #[error(
        "this seems to be a state from OpenSpiel. Write its rows top first, and use --symbols xo."
    )]
    OpenSpielState,
    /// OpenSpiel's serialized game.
    #[error(
        "this seems to be a game saved by OpenSpiel. Put the numbers under [State] on one line, and use --zero-based"
    )]
    OpenSpielGame,
    /// A trial from Ludii.
    #[error(
        "this seems to be a trial from Ludii. Put each move's \"to\" on one line, and use --zero-based"
    )]
    LudiiTrial,
    /// As many lines of ones and twos as the board has rows.
    #[error(
        "these lines are either the rows of one board, or a game each. Put spaces between a board's cells, or \"Moves:\" before each game"
    )]
    RowsOrGames,
    /// A table with no header, or with one that names neither moves nor a board.
    #[error(
        "this seems to be a table. Give it a header with a column called moves or board, and one game a row"
    )]
    Table,
    /// A line of `review --json`.
    #[error("this is one move of a review, not a game. Give the moves that were reviewed")]
    ReviewLine,
}

/// What the writer of an invalid board probably meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Advice {
    /// The discs are in the wrong case.
    LetterCase,
    /// The board uses other characters.
    Symbols,
    /// The board uses these characters, though red and yellow may be the other way round.
    Alphabet(Symbols),
    /// The discs hang from the top.
    UpsideDown,
    /// The cells are given column by column.
    ByColumns,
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
            Self::Alphabet(seen) => {
                let [one, other] = seen.discs();
                write!(
                    f,
                    "Use --symbols {seen} if {one} is Red, or --symbols {} if {other} is",
                    seen.swapped()
                )
            }
            Self::UpsideDown => f.write_str("The board seems upside down: write the top row first"),
            Self::ByColumns => f.write_str(
                "The cells seem to run column by column: write them row by row, from the top",
            ),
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
    #[error("this is binary data, not text. Save it as plain text or CSV, in UTF-8")]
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
