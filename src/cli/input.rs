//! The options and the reading that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use connect4::notation::{self, Dialect, Problem, ReadError, Symbols};
use connect4::rules::{Disc, Game};

#[derive(Default, clap::Args)]
pub struct DialectArguments {
    /// Who moves first [default: red]
    #[arg(long, value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    pub first: Option<Disc>,
    /// The characters of a board: red, yellow, empty [default: RY.]
    #[arg(long, value_name = "XO.", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
}

impl DialectArguments {
    pub fn dialect(&self) -> Dialect {
        Dialect::default()
            .first(self.first.unwrap_or(Disc::Red))
            .symbols(self.symbols.unwrap_or_default())
    }
}

pub fn colour() -> impl TypedValueParser<Value = Disc> {
    PossibleValuesParser::new(["red", "yellow"])
        .map(|name| if name.eq_ignore_ascii_case("red") { Disc::Red } else { Disc::Yellow })
}

/// Accepts one of the names, and parses it. A name that does not parse gives `None`.
pub fn one_of<T>(
    names: impl IntoIterator<Item = impl Into<PossibleValue>>,
) -> impl TypedValueParser<Value = Choice<T>>
where
    T: FromStr + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(names).map(|name| Choice(name.to_lowercase().parse().ok()))
}

/// A value of an option that can also be turned off.
#[derive(Clone, Copy)]
pub struct Choice<T>(pub Option<T>);

/// A file, or stdin for `-`.
pub fn open(path: &Path) -> Result<Box<dyn Read>> {
    if path == Path::new("-") {
        return Ok(Box::new(io::stdin()));
    }
    Ok(Box::new(File::open(path).with_context(|| format!("cannot read {}", path.display()))?))
}

pub fn name(path: &Path) -> String {
    if path == Path::new("-") { "stdin".into() } else { path.display().to_string() }
}

pub fn game_from_file(path: &Path, dialect: Dialect) -> Result<Game> {
    notation::read_game(open(path)?, dialect).with_context(|| name(path))
}

/// An argument that should be a move list, though a board will do.
pub fn game_from_text(text: &str, arguments: &DialectArguments) -> Result<Game> {
    match notation::read_game(text.as_bytes(), arguments.dialect()) {
        // Here words are no title, so the move list's own message says more.
        Err(ReadError::Nothing) => {
            Ok(notation::parse_moves(text, arguments.first.unwrap_or(Disc::Red))
                .map_err(Problem::Moves)?)
        }
        Err(ReadError::Refused { problem, .. }) if !text.contains('\n') => Err(problem.into()),
        game => Ok(game?),
    }
}
