//! A text that must hold exactly one game.

use std::io::Read;

use super::entry::Reading;
use super::reader::Reader;
use super::{Dialect, Problem, ReadError};

/// The one game in a text, from a board or from a move list.
pub fn read_game(input: impl Read, dialect: Dialect) -> Result<Reading, ReadError> {
    read_as(input, dialect, |reading| reading)
}

/// The same, with the entry put through `convert` before the rest of the text is read.
pub fn read_as<T>(
    input: impl Read,
    dialect: Dialect,
    convert: impl FnOnce(Result<Reading, Problem>) -> Result<T, Problem>,
) -> Result<T, ReadError> {
    let mut entries = Reader::new(input, dialect);
    let first = entries.next().ok_or(ReadError::Nothing)??;
    let game = convert(first.reading)
        .map_err(|problem| ReadError::Refused { line: first.line, problem })?;
    let Some(second) = entries.next().transpose()? else { return Ok(game) };
    match second.reading {
        Err(problem @ Problem::Unread) => Err(ReadError::Refused { line: second.line, problem }),
        _ => Err(ReadError::Several { line: second.line }),
    }
}
