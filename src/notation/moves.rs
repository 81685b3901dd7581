//! A list of columns, and the note in brackets that may close it.

use super::{Dialect, row};
use crate::rules::variant::{self, Game, Move, Rules, RulesError, Square};
use crate::rules::{Column, Disc, MoveError};

/// Why a text is not a legal list of moves. Moves count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A column is written as 0.
    #[error(
        "move {number} is 0, but columns count from 1. If yours count from 0, use --zero-based"
    )]
    Zero {
        /// Which move.
        number: usize,
    },
    /// A character that names no column of the classic board.
    #[error("move {number} is {found:?}, but the columns are 1 to 7, or a to g")]
    NotAColumn {
        /// Which move.
        number: usize,
        /// What stands there.
        found: char,
    },
    /// A character that names no column, on another board or in a list that counts from 0.
    #[error("move {number} is {found:?}, but the columns are {} to {}", range.0, range.1)]
    OffTheBoard {
        /// Which move.
        number: usize,
        /// What stands there.
        found: char,
        /// The numbers of the first column and the last.
        range: (usize, usize),
    },
    /// Digits and letters in one list.
    #[error("move {number} mixes digits and letters; write each move as its column alone")]
    Mixed {
        /// Which move.
        number: usize,
    },
    /// A move that the classic rules refuse.
    #[error("move {number} cannot be played: {error}")]
    Illegal {
        /// Which move.
        number: usize,
        /// Why not.
        error: MoveError,
    },
    /// A move that other rules refuse, or a pop where there are none.
    #[error(
        "move {number} cannot be played: {error}{}",
        if *error == variant::MoveError::NoPopping { ". Use --pop-out" } else { "" }
    )]
    Refused {
        /// Which move.
        number: usize,
        /// Why not.
        error: variant::MoveError,
    },
    /// A square on which the disc would not land.
    #[error(
        "move {number} is {written}, but that disc lands on {lands}. Rows count from the bottom"
    )]
    Gravity {
        /// Which move.
        number: usize,
        /// The square that was written.
        written: Square,
        /// The lowest empty square of its column.
        lands: Square,
    },
    /// A move that is given to the player who has just moved.
    #[error("move {number} is by the player who has just moved, but the players take turns")]
    OutOfTurn {
        /// Which move.
        number: usize,
    },
    /// The list names rules that do not exist.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The list names these rules, where only a classic game will do.
    #[error("this is a game of {0}, not a classic one")]
    NotClassic(Rules),
}

/// Plays a list of moves, as [the classic function](super::parse_moves) does. A closing note from
/// [`moves_line`](super::variant::moves_line) overrides `rules` and `first`.
pub fn parse_moves(text: &str, rules: Rules, first: Disc) -> Result<Game, MovesError> {
    let text = row::normalize(text);
    let (text, dialect) = split_note(&text, Dialect::default().rules(rules).first(first))?;
    play(labelled(text).unwrap_or(text), dialect)
}

/// Plays the columns, whatever punctuation stands between them.
pub(super) fn play(text: &str, dialect: Dialect) -> Result<Game, MovesError> {
    let mut game = Game::new(dialect.rules, dialect.first);
    let (mut in_digits, mut is_pop) = (None, false);
    let mut rest = characters(text).peekable();
    while let Some(found) = rest.next() {
        let number = game.moves().len() + 1;
        if matches!(found, 'p' | 'P') && rest.peek().is_some_and(char::is_ascii_digit) {
            is_pop = true;
            continue;
        }
        let column = column(found, number, dialect)?;
        if *in_digits.get_or_insert(found.is_ascii_digit()) != found.is_ascii_digit() {
            return Err(MovesError::Mixed { number });
        }
        let kind = if std::mem::take(&mut is_pop) { Move::pop } else { Move::drop };
        make(&mut game, kind(column))?;
    }
    Ok(game)
}

pub(super) fn column(found: char, number: usize, dialect: Dialect) -> Result<usize, MovesError> {
    let (columns, base) = (dialect.rules.columns(), usize::from(!dialect.is_zero_based));
    let index = match found.to_ascii_lowercase() {
        '0' if base == 1 && columns == 10 => 9,
        '0' if base == 1 => return Err(MovesError::Zero { number }),
        digit @ '0'..='9' => digit as usize - '0' as usize - base,
        letter @ 'a'..='z' => letter as usize - 'a' as usize,
        _ => usize::MAX,
    };
    match (columns, base) {
        _ if index < columns => Ok(index),
        (7, 1) => Err(MovesError::NotAColumn { number, found }),
        _ => Err(MovesError::OffTheBoard { number, found, range: (base, base + columns - 1) }),
    }
}

pub(super) fn make(game: &mut Game, step: Move) -> Result<(), MovesError> {
    let number = game.moves().len() + 1;
    let classic = Column::new(step.column()).filter(|_| game.rules() == Rules::CLASSIC);
    game.play(step).map_err(|error| match (error, classic) {
        (variant::MoveError::GameOver, Some(_)) => {
            MovesError::Illegal { number, error: MoveError::GameOver }
        }
        (variant::MoveError::ColumnFull(_), Some(column)) => {
            MovesError::Illegal { number, error: MoveError::ColumnFull(column) }
        }
        _ => MovesError::Refused { number, error },
    })
}

pub(super) fn characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| c == '/' || !row::is_punctuation(c))
}

/// The moves that follow `Moves:`, or that stand in a link.
pub(super) fn labelled(text: &str) -> Option<&str> {
    if text.contains('=')
        && let Some((_, query)) = ["?pos=", "&pos=", "?moves=", "&moves=", "#moves="]
            .iter()
            .find_map(|key| text.split_once(key))
    {
        let value = query.split(['&', '#', ' ', '>', ')']).next();
        return value.map(|moves| moves.trim_end_matches('.'));
    }
    let (label, moves) = text.rsplit_once(':')?;
    // It may close a line of sentences, as in what `check` prints.
    let label = label.rsplit_once(". ").map_or(label, |(_, last)| last);
    let label = label.trim_matches(|c| c == '>' || row::is_punctuation(c));
    label.eq_ignore_ascii_case("moves").then_some(moves)
}

/// The text before a closing note such as `(8 columns, 7 rows, Yellow first)`, and the dialect as
/// that note changes it.
pub(super) fn split_note(text: &str, dialect: Dialect) -> Result<(&str, Dialect), RulesError> {
    let Some((moves, note)) = text.rsplit_once('(') else { return Ok((text, dialect)) };
    let noted = noted(note.trim_end_matches(row::is_punctuation), dialect).transpose()?;
    Ok(noted.map_or((text, dialect), |noted| (moves, noted)))
}

/// `None` if these are other words.
pub(super) fn noted(note: &str, mut dialect: Dialect) -> Option<Result<Dialect, RulesError>> {
    let (mut numbers, mut pop_out) = ([None; 3], false);
    for item in note.to_ascii_lowercase().split(',').map(str::trim) {
        match item.split_once(' ').unwrap_or((item, "")) {
            ("red", "first") => dialect.first = Disc::Red,
            ("yellow", "first") => dialect.first = Disc::Yellow,
            ("popout", "") => pop_out = true,
            (number, unit) => {
                let place =
                    ["columns", "rows", "in a row"].iter().position(|&name| name == unit)?;
                numbers[place] = Some(number.parse().ok()?);
            }
        }
    }
    if numbers == [None; 3] && !pop_out {
        return Some(Ok(dialect));
    }
    let [columns, rows, connect] = numbers;
    let rules = Rules::new(columns.unwrap_or(7), rows.unwrap_or(6), connect.unwrap_or(4));
    Some(rules.map(|rules| dialect.rules(rules.with_pop_out(pop_out))))
}
