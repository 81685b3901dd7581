//! A text that must hold exactly one game.

use std::io::Read;

use super::entry::Reading;
use super::reader::Reader;
use super::{Dialect, Problem, ReadError};
use crate::rules::Game;

/// The one game in a text, from a board or from a move list.
pub fn read_game(input: impl Read, dialect: Dialect) -> Result<Game, ReadError> {
    Ok(read_one(input, dialect)?.game)
}

/// The same, with how it was read.
pub fn read_one(input: impl Read, dialect: Dialect) -> Result<Reading, ReadError> {
    let mut entries = Reader::new(input, dialect).for_one_game();
    let first = entries.next().ok_or(ReadError::Nothing)??;
    let reading =
        first.reading.map_err(|problem| ReadError::Refused { line: first.line, problem })?;
    let Some(second) = entries.next().transpose()? else { return Ok(reading) };
    match second.reading {
        Err(problem @ Problem::Unread) => Err(ReadError::Refused { line: second.line, problem }),
        _ => Err(ReadError::Several { line: second.line }),
    }
}
