//! The forms that programs and data sets print, one file each. A form gives `None` for a line that
//! is not its own.

pub mod foreign;
pub mod json;
pub mod list;
pub mod numbered;
pub mod numbers;
pub mod scored;
pub mod squares;
pub mod table;
mod uci;

use super::entry::Reading;
use super::{Dialect, Problem};

pub type Found = Result<Reading, Problem>;

/// The forms that are a whole game on one line, and cannot be part of anything else.
pub fn whole(line: &str, dialect: Dialect) -> Option<Found> {
    list::read_labelled(line, dialect)
        .or_else(|| uci::read(line, dialect))
        .or_else(|| squares::read_line(line, dialect))
}

pub fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c != '/' && super::row::is_punctuation(c)).filter(|word| !word.is_empty())
}
