use std::io::Write;

use anyhow::Result;
use connect4::checkerboard::{self, Checkerboard, Error, Recipe, Step};

use super::Status;

pub const FORMS: &str = "\
Please use one of these forms:
  connect4 checkerboard            the 8 x 32 rotating digits
  connect4 checkerboard SYM        8 x 8 of the symbol SYM
  connect4 checkerboard SYM N      N x N of SYM
  connect4 checkerboard S M T N    M x M of S, overlaid with N x N of T
Put -- before a symbol that looks like an option.";

/// Print a checkerboard pattern
#[derive(clap::Args)]
#[command(after_help = FORMS)]
pub struct Arguments {
    /// Nothing, SYM, SYM N, or S M T N
    #[arg(value_name = "ARGUMENT", allow_negative_numbers = true)]
    words: Vec<String>,
}

/// What was wrong with the arguments. It is reported with [`FORMS`].
#[derive(Debug, thiserror::Error)]
#[error("sorry, {0}")]
pub struct Misuse(pub String);

impl From<Error> for Misuse {
    fn from(error: Error) -> Self {
        Self(error.to_string())
    }
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    write!(out, "{}", build(&arguments.words)?)?;
    Ok(Status::Success)
}

fn build(words: &[String]) -> Result<Checkerboard, Misuse> {
    let side = |word: &String| {
        let most = checkerboard::MAX_CELLS.isqrt();
        word.parse().map_err(|_| {
            Misuse(format!("a size is a whole number from 1 to {most}, and {word:?} is not"))
        })
    };
    Ok(match words {
        [] => checkerboard::rotating_digits(),
        [symbol] => Checkerboard::with_symbol(symbol)?,
        [symbol, size] => Checkerboard::new(symbol, side(size)?)?,
        [symbol, size, top, top_size] => {
            let (side, steps) = (side(size)?, vec![Step::Overlay(top.clone(), side(top_size)?)]);
            Recipe { symbol: symbol.clone(), side, steps }.build()?
        }
        _ => return Err(Misuse(format!("there is no form with {} arguments", words.len()))),
    })
}
