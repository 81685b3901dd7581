//! A list of columns: bare, after `Moves:`, in a link, or assigned to a name.

use super::{Found, scored, squares, words};
use crate::notation::entry::Reading;
use crate::notation::{Dialect, MovesError, moves};

/// Before `Moves:` on its line, this says that the moves came from a board.
pub const MADE_UP_ORDER: &str = "One possible order.";
/// How `check` says that a board is empty.
const NO_MOVES: &str = ". No moves yet";
const AROUND_MADE_UP_COUNT: [&str; 2] =
    ["The first ", " discs came as a board, so their order below is made up."];

/// Above a game's moves, this line says that so many of the first came from a board.
pub fn made_up_line(discs: usize) -> String {
    format!("{}{discs}{}", AROUND_MADE_UP_COUNT[0], AROUND_MADE_UP_COUNT[1])
}

/// The number in a [`made_up_line`].
pub fn made_up_discs(line: &str) -> Option<usize> {
    line.trim()
        .strip_prefix(AROUND_MADE_UP_COUNT[0])?
        .strip_suffix(AROUND_MADE_UP_COUNT[1])?
        .parse()
        .ok()
}

pub fn read_labelled(line: &str, dialect: Dialect) -> Option<Found> {
    let (text, dialect) = match moves::split_note(line, dialect) {
        Ok(split) => split,
        Err(error) => return Some(Err(MovesError::Rules(error).into())),
    };
    let is_empty = text.trim_end_matches(['.', ' ']).ends_with(NO_MOVES);
    let list = moves::labelled(text).or(is_empty.then_some(""))?;
    Some(read_moves(&list.replace("%2C", ","), dialect).map(|reading| match line {
        _ if line.contains(MADE_UP_ORDER) => Reading::of_board(reading.game),
        _ if line.contains("pos=") => Reading {
            word: Some(line.trim().into()).filter(|_| words(line).count() == 1),
            ..reading
        },
        _ => reading,
    }))
}

/// A line with no label. It is `None` if the line is more like words than like moves.
pub fn read_bare(line: &str, dialect: Dialect) -> Option<Found> {
    let (text, dialect) = moves::split_note(line, dialect).ok()?;
    if let Some((name, list)) = text.split_once('=') {
        let is_list = list.trim_start().starts_with(['[', '(', '{', '"', '\'']);
        // OpenSpiel counts from 0, whether or not the list happens to hold a 0.
        let is_open_spiel = name.trim_start().starts_with("History");
        let dialect = dialect.zero_based(dialect.is_zero_based || is_open_spiel);
        let is_moves = is_list && (is_list_like(list) || words(list).all(squares::is_square));
        return (is_moves && words(list).next().is_some()).then(|| read_moves(list, dialect));
    }
    scored::read(text, dialect).or_else(|| is_list_like(text).then(|| read_moves(text, dialect)))
}

/// A text that is nothing but moves.
pub fn read_moves(text: &str, dialect: Dialect) -> Found {
    if let Some(found) = squares::read_line(text, dialect) {
        return found;
    }
    let game = match is_list_with_tens(text, dialect) {
        true => moves::play(&text.replace("10", "0"), dialect),
        false => moves::play(text, dialect),
    };
    Ok(game?.into())
}

/// Between separators, the tenth column can have its own number.
pub fn is_list_with_tens(text: &str, dialect: Dialect) -> bool {
    dialect.rules.columns() == 10
        && !dialect.is_zero_based
        && (text.contains('[') || words(text).count() > 2)
        && words(text).all(|word| word.len() == 1 || word == "10")
}

fn is_list_like(text: &str) -> bool {
    let text: Vec<_> = moves::characters(text).map(|c| c.to_ascii_lowercase()).collect();
    let digits = text.iter().filter(|c| c.is_ascii_digit()).count();
    let has_word = text.windows(2).any(|pair| pair.iter().all(char::is_ascii_alphabetic));
    // One stray letter is a slip in a list, which must not pass as a title.
    let is_digits =
        text.iter().all(char::is_ascii_alphanumeric) && !has_word && digits * 2 > text.len();
    is_digits || (!text.is_empty() && text.iter().all(|c| matches!(c, 'a'..='g')))
}

/// Whether words that are no list still seem to hold one, or to name squares.
pub fn holds_moves(line: &str, dialect: Dialect) -> bool {
    let words = || line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let is_column = |c: char| c.is_ascii_digit() && moves::column(c, 1, dialect).is_ok();
    let mut run = 0;
    let has_run = words().any(|word| {
        let is_digits = word.chars().all(|c| c.is_ascii_digit());
        run = if is_digits && word.len() == 1 { run + 1 } else { 0 };
        run >= 4
            || (is_digits && word.len() >= 8)
            || (word.len() >= 4 && word.chars().all(is_column))
    });
    has_run || words().filter(|word| squares::is_square(word)).count() >= 2
}
