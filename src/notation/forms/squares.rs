//! Moves as squares, `d1 d2`, or with their colours, `D_Red D_Yellow`.

use crate::notation::characters::words;
use crate::notation::entry::Found;
use crate::notation::word_kind::is_square;
use crate::notation::{Dialect, MovesError, moves};
use crate::rules::{Disc, Game, Move, Square};

pub fn read_line(line: &str, dialect: Dialect) -> Option<Found> {
    let (text, dialect) = moves::split_note(line, dialect).ok()?;
    let first = words(text).next()?;
    if words(text).all(is_square) {
        Some(play(words(text), dialect))
    } else if words(text).all(|word| colour(word).is_some()) {
        Some(play(words(text), dialect.first(colour(first)?)))
    } else if first.len() % 2 == 0 && words(text).count() == 1 && first.is_ascii() {
        // Squares that run together, as in `d1d2e1`.
        let pairs = (0..first.len()).step_by(2).map(|start| &first[start..start + 2]);
        if pairs.clone().all(is_square) { Some(play(pairs, dialect)) } else { None }
    } else {
        None
    }
}

/// The square that a word such as `d1` names, given its column.
fn square(word: &str, column: usize) -> Option<Square> {
    if !is_square(word) {
        return None;
    }
    Square::new(column, usize::from(word.as_bytes()[1] - b'1'))
}

fn colour(word: &str) -> Option<Disc> {
    let name = word.get(1..)?.strip_prefix('_')?;
    Disc::ALL.into_iter().find(|disc| disc.name().eq_ignore_ascii_case(name))
}

pub fn play<'a>(words: impl Iterator<Item = &'a str>, dialect: Dialect) -> Found {
    let mut game = Game::with_rules(dialect.rules, dialect.first);
    for word in words {
        make(&mut game, word, dialect)?;
    }
    Ok(game.into())
}

/// The word starts with its column. A row or a colour after that must agree with the game.
pub fn make(game: &mut Game, word: &str, dialect: Dialect) -> Result<(), MovesError> {
    let number = game.moves().len() + 1;
    let column = moves::column(word.chars().next().unwrap_or(' '), number, dialect)?;
    if colour(word).is_some_and(|colour| colour != game.turn()) {
        return Err(MovesError::OutOfTurn { number });
    }
    moves::make(game, Move::drop(column))?;
    if let Some(written) = square(word, column)
        && let Some(lands) = game.last_square()
        && written != lands
    {
        return Err(MovesError::Gravity { number, written, lands });
    }
    Ok(())
}
