//! A list of columns: bare, after `Moves:`, in a link, or assigned to a name.

use super::{Found, scored, squares, words};
use crate::notation::entry::Reading;
use crate::notation::leftover::account_for;
use crate::notation::{Dialect, MovesError, moves};

/// Before `Moves:` on its line, this says that the moves came from a board.
pub const MADE_UP_ORDER: &str = "One possible order.";
/// How `check` begins a line.
const CHECKED: &str = "Valid. ";
/// How `check` says that a board is empty.
const NO_MOVES: &str = ". No moves yet";
const BEFORE_MADE_UP_COUNT: &str = "The first ";
const AFTER_MADE_UP_COUNT: &str = " discs came as a board, so their order below is made up.";
/// Fewer columns in a row, among words, are more likely a number or a result.
const FEWEST_MOVES_AMONG_WORDS: usize = 4;
/// A number so long is taken for moves even if one of its digits is no column.
const DIGITS_LIKE_MOVES: usize = 8;
const FEWEST_SQUARES_AMONG_WORDS: usize = 2;

/// Above a game's moves, this line says that so many of the first came from a board.
pub fn made_up_line(discs: usize) -> String {
    format!("{BEFORE_MADE_UP_COUNT}{discs}{AFTER_MADE_UP_COUNT}")
}

/// The number in a [`made_up_line`].
pub fn made_up_discs(line: &str) -> Option<usize> {
    let count =
        line.trim().strip_prefix(BEFORE_MADE_UP_COUNT)?.strip_suffix(AFTER_MADE_UP_COUNT)?;
    count.parse().ok()
}

pub fn read_labelled(line: &str, dialect: Dialect) -> Option<Found> {
    let (text, dialect) = match moves::split_note(line, dialect) {
        Ok(split) => split,
        Err(error) => return Some(Err(MovesError::Rules(error).into())),
    };
    let [before, list, after] = match moves::labelled(text) {
        Some(parts) => parts,
        None if text.trim_end_matches(['.', ' ']).ends_with(NO_MOVES) => [text, "", ""],
        None => return None,
    };
    // What `check` says first follows from the moves. An address may hold any digits.
    let before =
        if before.contains(CHECKED) { "" } else { before.rsplit('/').next().unwrap_or(before) };
    let read = account_for(before, after, dialect)
        .and_then(|()| read_moves(&list.replace("%2C", ","), dialect));
    let mut reading = match read {
        Ok(reading) => reading,
        Err(problem) => return Some(Err(problem)),
    };
    if line.contains(MADE_UP_ORDER) {
        reading = Reading::of_board(reading.game);
    } else if line.contains("pos=") && words(line).count() == 1 {
        reading.word = Some(line.trim().into());
    }
    Some(Ok(reading))
}

/// A line with no label. It is `None` if the line is more like words than like moves.
pub fn read_bare(line: &str, dialect: Dialect) -> Option<Found> {
    let (text, dialect) = match moves::split_note(line, dialect) {
        Ok(split) => split,
        Err(error) => return Some(Err(MovesError::Rules(error).into())),
    };
    if let Some((name, list)) = text.split_once('=') {
        return read_assigned(name, list, dialect);
    }
    if let Some(found) = scored::read(text, dialect) {
        return Some(found);
    }
    if is_list_like(text, dialect) { Some(read_moves(text, dialect)) } else { None }
}

/// The two sides of a line such as `moves = [4, 4, 5]`.
fn read_assigned(name: &str, list: &str, mut dialect: Dialect) -> Option<Found> {
    let is_literal = list.trim_start().starts_with(['[', '(', '{', '"', '\'']);
    if !is_literal || words(list).next().is_none() {
        return None;
    }
    if !is_list_like(list, dialect) && !words(list).all(squares::is_square) {
        return None;
    }
    // OpenSpiel counts from 0, whether or not the list happens to hold a 0.
    if name.trim_start().starts_with("History") {
        dialect.is_zero_based = true;
    }
    Some(account_for(name, "", dialect).and_then(|()| read_moves(list, dialect)))
}

/// A text that is nothing but moves.
pub fn read_moves(text: &str, dialect: Dialect) -> Found {
    if let Some(found) = squares::read_line(text, dialect) {
        return found;
    }
    let game = if is_list_with_tens(text, dialect) {
        moves::play(&text.replace("10", "0"), dialect)?
    } else {
        moves::play(text, dialect)?
    };
    Ok(game.into())
}

/// Between separators, the tenth column can have its own number.
pub fn is_list_with_tens(text: &str, dialect: Dialect) -> bool {
    let is_column = |word: &str| {
        let column = word.trim_start_matches(['p', 'P']);
        column.len() <= 1 || column == "10"
    };
    dialect.has_column_ten()
        && (text.contains('[') || words(text).count() > 2)
        && words(text).all(is_column)
}

fn is_list_like(text: &str, dialect: Dialect) -> bool {
    let text: String = moves::characters(text).map(|c| c.to_ascii_lowercase()).collect();
    let is_column_letter = |c: char| match c {
        'a'..='g' => true,
        'h'..='j' => moves::is_column(c, dialect),
        _ => false,
    };
    is_mostly_digits(&text) || (!text.is_empty() && text.chars().all(is_column_letter))
}

/// One stray letter is a slip in a list, which must not pass for a word.
pub fn is_mostly_digits(word: &str) -> bool {
    let word = word.as_bytes();
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_word = word.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    word.iter().all(u8::is_ascii_alphanumeric) && !has_word && digits * 2 > word.len()
}

/// Whether words that are no list still seem to hold one, or to name squares.
pub fn holds_moves(line: &str, dialect: Dialect) -> bool {
    let mut single_digits_in_a_row = 0;
    let mut square_names = 0;
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_digits = word.chars().all(|c| c.is_ascii_digit());
        let is_columns = is_digits && word.chars().all(|c| moves::is_column(c, dialect));
        if is_digits && word.len() == 1 {
            single_digits_in_a_row += 1;
        } else {
            single_digits_in_a_row = 0;
        }
        if squares::is_square(word) {
            square_names += 1;
        }
        if single_digits_in_a_row >= FEWEST_MOVES_AMONG_WORDS
            || (is_columns && word.len() >= FEWEST_MOVES_AMONG_WORDS)
            || (is_digits && word.len() >= DIGITS_LIKE_MOVES)
            || square_names >= FEWEST_SQUARES_AMONG_WORDS
        {
            return true;
        }
    }
    false
}
