//! The reader and the printers, for the classic types.

use std::io::Read;

use super::{Advice, Dialect, MovesError, Problem, ReadError, single, variant};
use crate::rules::variant::{self as any, Rules};
use crate::rules::{Board, Disc, Game};

/// One board or move list of a text.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The line of the fault if there is one, else the line on which it starts. Counts from 1.
    pub line: usize,
    /// The game. For a board, it has one of the move orders that produce it.
    pub game: Result<Game, Problem>,
}

/// Every board and move list in a text, in constant memory. It ends after a [`ReadError`].
///
/// ```
/// use connect4::notation::{Dialect, Reader};
///
/// let entries: Vec<_> = Reader::new("Friday\n4453\n4450".as_bytes(), Dialect::default())
///     .map(|entry| entry.map(|entry| (entry.line, entry.game.is_ok())))
///     .collect::<Result<_, _>>()?;
/// assert_eq!(entries, [(2, true), (3, false)]);
/// # Ok::<(), connect4::notation::ReadError>(())
/// ```
pub struct Reader<'a>(variant::Reader<'a>);

impl<'a> Reader<'a> {
    /// Reads nothing until the first entry is asked for.
    pub fn new(input: impl Read + 'a, dialect: Dialect) -> Self {
        Self(variant::Reader::new(input, dialect))
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Entry, ReadError>;

    fn next(&mut self) -> Option<Self::Item> {
        match self.0.next()? {
            Ok(entry) => Some(Ok(Entry { line: entry.line, game: to_classic(entry.reading) })),
            Err(error) => Some(Err(error)),
        }
    }
}

fn to_classic(reading: Result<variant::Reading, Problem>) -> Result<Game, Problem> {
    match reading {
        Ok(read) => read.game.to_classic().ok_or(Problem::NotClassic(read.game.rules())),
        // The plainer advice is the one that this reader's callers match on.
        Err(Problem::Invalid { invalid, advice: Some(Advice::Alphabet(_)) }) => {
            Err(Problem::Invalid { invalid, advice: Some(Advice::Symbols) })
        }
        Err(problem) => Err(problem),
    }
}

/// The one game in a text, from a board or from a move list.
pub fn read_game(input: impl Read, dialect: Dialect) -> Result<Game, ReadError> {
    single::read_as(input, dialect, to_classic)
}

/// Plays a list of moves: `4453`, `4 4 5 3`, `4,4,5,3`, `ddec`, a link that holds `?pos=4453`, or a
/// line from [`moves_line`]. A closing `(Yellow first)` overrides `first`.
///
/// ```
/// use connect4::notation::parse_moves;
/// use connect4::rules::Disc;
///
/// assert_eq!(parse_moves("d d e c", Disc::Red), parse_moves("Moves: 4453", Disc::Red));
/// let error = parse_moves("1111111", Disc::Red).unwrap_err();
/// assert_eq!(error.to_string(), "move 7 cannot be played: column 1 is full");
/// ```
pub fn parse_moves(text: &str, first: Disc) -> Result<Game, MovesError> {
    let game = variant::parse_moves(text, Rules::CLASSIC, first)?;
    game.to_classic().ok_or(MovesError::NotClassic(game.rules()))
}

/// The moves as digits, such as `4453`.
pub fn format_moves(game: &Game) -> String {
    game.moves().iter().map(ToString::to_string).collect()
}

/// `Moves: 4453`, followed by `(Yellow first)` if Yellow began.
pub fn moves_line(game: &Game) -> String {
    variant::moves_line(&any::Game::from(game))
}

/// A line of column numbers and the six rows, each ending in a newline.
pub fn format_board(board: Board) -> String {
    super::print::with_headings(&board.to_grid())
}
