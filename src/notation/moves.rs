use super::row;
use crate::rules::{Column, Disc, Game, MoveError};

/// Why a text is not a legal list of moves. Moves count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MovesError {
    /// A column is written as 0.
    #[error("move {number} is 0, but columns count from 1 to 7")]
    Zero {
        /// Which move.
        number: usize,
    },
    /// A character that names no column.
    #[error("move {number} is {found:?}, but the columns are 1 to 7, or a to g")]
    NotAColumn {
        /// Which move.
        number: usize,
        /// What stands there.
        found: char,
    },
    /// Digits and letters in one list, which may be squares such as `d1`.
    #[error("move {number} mixes digits and letters; write each move as its column alone")]
    Mixed {
        /// Which move.
        number: usize,
    },
    /// A move that the rules refuse.
    #[error("move {number} cannot be played: {error}")]
    Illegal {
        /// Which move.
        number: usize,
        /// Why not.
        error: MoveError,
    },
}

/// Plays a list of moves: `4453`, `4 4 5 3`, `4,4,5,3`, `ddec`, a link that holds `?pos=4453`, or a
/// line from [`moves_line`](super::moves_line). A closing `(Yellow first)` overrides `first`.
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
    let text = row::normalize(text);
    let (text, stated_first) = split_first(&text);
    let mut game = Game::new(stated_first.unwrap_or(first));
    let mut in_digits = None;
    for (found, number) in characters(labelled(text).unwrap_or(text)).zip(1..) {
        let index = match found.to_ascii_lowercase() {
            '0' => return Err(MovesError::Zero { number }),
            digit @ '1'..='9' => digit as usize - '1' as usize,
            letter @ 'a'..='z' => letter as usize - 'a' as usize,
            _ => usize::MAX,
        };
        let column = Column::new(index).ok_or(MovesError::NotAColumn { number, found })?;
        if *in_digits.get_or_insert(found.is_ascii_digit()) != found.is_ascii_digit() {
            return Err(MovesError::Mixed { number });
        }
        game.play(column).map_err(|error| MovesError::Illegal { number, error })?;
    }
    Ok(game)
}

/// How surely a line of a longer text is meant as a move list.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Likeness {
    /// It has a label, or is a link.
    Labelled,
    Digits,
    /// Next to a board it is the column headings or a title, such as `1234567` or `cafe`.
    UnlessByABoard,
}

pub(super) fn likeness(line: &str) -> Option<Likeness> {
    let (line, _) = split_first(line);
    if labelled(line).is_some() {
        return Some(Likeness::Labelled);
    }
    let text: String = characters(line).map(|c| c.to_ascii_lowercase()).collect();
    let digits = text.bytes().filter(u8::is_ascii_digit).count();
    let has_word = text.as_bytes().windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    if matches!(&*text, "1234567" | "0123456")
        || (!text.is_empty() && text.bytes().all(|byte| matches!(byte, b'a'..=b'g')))
    {
        Some(Likeness::UnlessByABoard)
    } else {
        // One stray letter is a slip in a list, which must not pass as a title.
        let is_list = text.bytes().all(|byte| byte.is_ascii_alphanumeric()) && !has_word;
        (is_list && digits * 2 > text.len()).then_some(Likeness::Digits)
    }
}

fn characters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(|&c| c == '/' || !row::is_punctuation(c))
}

/// The moves that follow `Moves:`, or that stand in a link.
fn labelled(text: &str) -> Option<&str> {
    if let Some((_, query)) = text.split_once("?pos=").or_else(|| text.split_once("&pos=")) {
        return query
            .split(['&', '#', ' ', '>', ')'])
            .next()
            .map(|moves| moves.trim_end_matches('.'));
    }
    let (label, moves) = text.split_once(':')?;
    let label = label.trim_matches(|c| c == '>' || row::is_punctuation(c));
    label.eq_ignore_ascii_case("moves").then_some(moves)
}

fn split_first(text: &str) -> (&str, Option<Disc>) {
    let stated = text.rsplit_once('(').and_then(|(moves, note)| {
        let note = note.trim_end_matches(row::is_punctuation);
        let says = |disc: &Disc| note.eq_ignore_ascii_case(&format!("{disc} first"));
        Some((moves, Disc::ALL.into_iter().find(says)?))
    });
    stated.map_or((text, None), |(moves, first)| (moves, Some(first)))
}
