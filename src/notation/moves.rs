//! A list of columns, and the note in brackets that may close it.

use super::Dialect;
use super::characters::{is_punctuation, normalize};
use crate::rules::{COLUMNS, Disc, Game, Move, MoveError, Outcome, Rules, RulesError, Square};

/// What stands before the moves in a link.
const LINK_KEYS: [&str; 5] = ["?pos=", "&pos=", "?moves=", "&moves=", "#moves="];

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
    /// A character that names no column.
    #[error(
        "move {number} is {found:?}, but the columns are {} to {}{}", range.0, range.1,
        if *range == (1, COLUMNS) { ", or a to g" } else { "" }
    )]
    NotAColumn {
        /// Which move.
        number: usize,
        /// What stands there.
        found: char,
        /// The numbers of the first column and the last.
        range: (usize, usize),
    },
    /// Digits and letters in one list.
    #[error(
        "move {number} mixes digits and letters; write each move as its column alone, or a pop as p and the column"
    )]
    Mixed {
        /// Which move.
        number: usize,
    },
    /// A move that the rules refuse.
    #[error(
        "move {number} cannot be played: {error}{}",
        if *error == MoveError::NoPopping { ". Use --pop-out" } else { "" }
    )]
    Illegal {
        /// Which move.
        number: usize,
        /// Why not.
        error: MoveError,
    },
    /// A move after the draw by repetition.
    #[error(
        "move {number} cannot be played: the same board came up three times, so the game was drawn"
    )]
    AfterRepetition {
        /// Which move.
        number: usize,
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
}

/// Plays a list of moves: `4453`, `4 4 5 3`, `4,4,5,3`, `ddec`, a link that holds `?pos=4453`, or a
/// line from [`moves_line`](super::moves_line), whose closing note overrides the dialect. A [`Disc`]
/// stands for the classic game that it begins.
///
/// ```
/// use connect4::notation::parse_moves;
/// use connect4::rules::Disc;
///
/// assert_eq!(parse_moves("d d e c", Disc::Red), parse_moves("Moves: 4453", Disc::Red));
/// let error = parse_moves("1111111", Disc::Red).unwrap_err();
/// assert_eq!(error.to_string(), "move 7 cannot be played: column 1 is full");
/// ```
pub fn parse_moves(text: &str, dialect: impl Into<Dialect>) -> Result<Game, MovesError> {
    let text = normalize(text);
    let (text, dialect) = split_note(&text, dialect.into())?;
    play(labelled(text).map_or(text, |[_, moves, _]| moves), dialect)
}

/// Plays the columns, whatever punctuation stands between them.
pub(super) fn play(text: &str, dialect: Dialect) -> Result<Game, MovesError> {
    let mut game = Game::with_rules(dialect.rules, dialect.first);
    let mut is_in_digits = None;
    let mut rest = characters(text).peekable();
    while let Some(mut found) = rest.next() {
        let mut is_pop = false;
        if matches!(found, 'p' | 'P')
            && let Some(digit) = rest.next_if(char::is_ascii_digit)
        {
            is_pop = true;
            found = digit;
        }
        let number = game.moves().len() + 1;
        let column = column(found, number, dialect)?;
        // The first move decides between digits and letters.
        let is_digit = found.is_ascii_digit();
        if *is_in_digits.get_or_insert(is_digit) != is_digit {
            return Err(MovesError::Mixed { number });
        }
        make(&mut game, if is_pop { Move::pop(column) } else { Move::drop(column) })?;
    }
    Ok(game)
}

/// The column, from 0, that a digit or a letter names.
pub(super) fn column_index(found: char, dialect: Dialect) -> Option<usize> {
    let index = match found {
        '0' if dialect.has_column_ten() => 9,
        '0'..='9' => (found as usize - '0' as usize).checked_sub(dialect.first_number())?,
        'a'..='z' => found as usize - 'a' as usize,
        'A'..='Z' => found as usize - 'A' as usize,
        _ => return None,
    };
    (index < dialect.rules.columns()).then_some(index)
}

pub(super) fn is_column(found: char, dialect: Dialect) -> bool {
    column_index(found, dialect).is_some()
}

/// The column of the move with this number, or why the character names none.
pub(super) fn column(found: char, number: usize, dialect: Dialect) -> Result<usize, MovesError> {
    if let Some(index) = column_index(found, dialect) {
        return Ok(index);
    }
    let first = dialect.first_number();
    let range = (first, first + dialect.rules.columns() - 1);
    if found == '0' {
        Err(MovesError::Zero { number })
    } else {
        Err(MovesError::NotAColumn { number, found, range })
    }
}

pub(super) fn make(game: &mut Game, step: Move) -> Result<(), MovesError> {
    let number = game.moves().len() + 1;
    if game.outcome() == Some(Outcome::Draw) && game.repetitions() > 1 {
        return Err(MovesError::AfterRepetition { number });
    }
    game.play(step).map_err(|error| MovesError::Illegal { number, error })
}

/// All but the punctuation. A slash stays, so that a date or a board does not pass for moves.
pub(super) fn characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| c == '/' || !is_punctuation(c))
}

/// The moves that follow `Moves:` or stand in a link, between what comes before and after them.
pub(super) fn labelled(text: &str) -> Option<[&str; 3]> {
    if let Some((before, query)) = LINK_KEYS.iter().find_map(|key| text.split_once(key)) {
        let (moves, after) =
            query.split_at(query.find(['&', '#', ' ', '>', ')']).unwrap_or(query.len()));
        return Some([before, moves.trim_end_matches('.'), after]);
    }
    let (label, moves) = text.rsplit_once(':')?;
    // It may close a line of sentences, as in what `check` prints.
    let (before, label) = label.rsplit_once(". ").unwrap_or(("", label));
    let label = label.trim_matches(|c| c == '>' || is_punctuation(c));
    label.eq_ignore_ascii_case("moves").then_some([before, moves, ""])
}

/// The text before a closing note such as `(8 columns, 7 rows, Yellow first)`, and the dialect as
/// that note changes it.
pub(super) fn split_note(text: &str, dialect: Dialect) -> Result<(&str, Dialect), RulesError> {
    let Some((moves, note)) = text.rsplit_once('(') else { return Ok((text, dialect)) };
    match apply_note(note.trim_end_matches(|c| c == '.' || is_punctuation(c)), dialect)? {
        Some(noted) => Ok((moves, noted)),
        None => Ok((text, dialect)),
    }
}

/// The dialect as the words of a note change it, or `None` if these are other words.
pub(super) fn apply_note(note: &str, mut dialect: Dialect) -> Result<Option<Dialect>, RulesError> {
    let mut columns = None;
    let mut rows = None;
    let mut connect = None;
    let mut pop_out = false;
    for item in note.to_ascii_lowercase().split(',').map(str::trim) {
        match item.split_once(' ').unwrap_or((item, "")) {
            ("red", "first") => dialect.first = Disc::Red,
            ("yellow", "first") => dialect.first = Disc::Yellow,
            ("popout" | "pop-out", "") | ("pop", "out") => pop_out = true,
            (number, unit) => {
                let Ok(number) = number.parse() else { return Ok(None) };
                match unit {
                    "columns" => columns = Some(number),
                    "rows" => rows = Some(number),
                    "in a row" => connect = Some(number),
                    _ => return Ok(None),
                }
            }
        }
    }
    // A note that names any rule names all that differ from the classic ones.
    if columns.is_some() || rows.is_some() || connect.is_some() || pop_out {
        let rules = Rules::new(
            columns.unwrap_or(Rules::CLASSIC.columns()),
            rows.unwrap_or(Rules::CLASSIC.rows()),
            connect.unwrap_or(Rules::CLASSIC.connect()),
        )?;
        dialect.rules = rules.with_pop_out(pop_out);
    }
    Ok(Some(dialect))
}
