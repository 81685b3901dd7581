//! A list of columns: bare, after `Moves:`, in a link, or assigned to a name.

use super::{scored, squares};
use crate::notation::characters::words;
use crate::notation::entry::{Found, Reading};
use crate::notation::leftover::account_for;
use crate::notation::word_kind::{is_list_with_tens, is_mostly_digits, is_square};
use crate::notation::{Dialect, MovesError, moves};

/// Before `Moves:` on its line, this says that the moves came from a board.
pub const MADE_UP_ORDER: &str = "One possible order.";
/// How `check` begins a line.
const CHECKED: &str = "Valid. ";
/// How `check` says that a board is empty.
const NO_MOVES: &str = ". No moves yet";
const BEFORE_MADE_UP_COUNT: &str = "The first ";
const AFTER_MADE_UP_COUNT: &str = " discs came as a board, so their order below is made up.";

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
    if !is_list_like(list, dialect) && !words(list).all(is_square) {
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

fn is_list_like(text: &str, dialect: Dialect) -> bool {
    let text: String = moves::characters(text).map(|c| c.to_ascii_lowercase()).collect();
    let is_column_letter = |c: char| match c {
        'a'..='g' => true,
        'h'..='j' => moves::is_column(c, dialect),
        _ => false,
    };
    is_mostly_digits(&text) || (!text.is_empty() && text.chars().all(is_column_letter))
}
