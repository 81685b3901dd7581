//! The forms that programs and data sets print, one file each. A form gives `None` for a line that
//! is not its own.

pub mod foreign;
mod json;
pub mod list;
pub mod numbered;
pub mod numbers;
mod scored;
mod squares;
mod uci;

use super::entry::Reading;
use super::{Dialect, Problem};

pub type Found = Result<Reading, Problem>;

/// The forms that are a whole game on one line, and cannot be part of anything else.
pub fn whole(line: &str, dialect: Dialect) -> Option<Found> {
    [json::read, list::read_labelled, uci::read, squares::read_line]
        .iter()
        .find_map(|read| read(line, dialect))
}

fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(|c| c != '/' && super::row::is_punctuation(c)).filter(|word| !word.is_empty())
}
