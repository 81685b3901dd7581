//! The options and the reading that several commands share.

use std::ffi::OsStr;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;
use std::str::FromStr;

use anyhow::{Context, Result};
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use connect4::notation::{self, Dialect, ReadError, Reading, Symbols};
use connect4::rules::{Disc, Rules};
use strum::VariantArray;

use super::output;
use crate::model::{Choice, Setting, Terms};

/// Reads an option as the settings and the saved match read the setting of its name.
#[derive(Clone)]
pub struct SettingParser(pub Setting);

impl TypedValueParser for SettingParser {
    type Value = Choice;

    fn parse_ref(
        &self,
        command: &clap::Command,
        option: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<Choice, clap::Error> {
        let setting = self.0;
        StringValueParser::new()
            .try_map(move |text| setting.parse(&text))
            .parse_ref(command, option, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let words = self.0.words();
        if words.is_empty() {
            return None;
        }
        Some(Box::new(words.into_iter().map(PossibleValue::new)))
    }
}

#[derive(clap::Args)]
pub struct DialectArguments {
    /// Who moves first [default: red]
    #[arg(long, value_name = "COLOUR", value_parser = colour(), ignore_case = true)]
    pub first: Option<Disc>,
    /// The characters of a board: red, yellow, empty [default: RY.]
    #[arg(long, value_name = "XO.", allow_hyphen_values = true)]
    symbols: Option<Symbols>,
    /// Move lists count the columns from 0
    #[arg(long)]
    pub zero_based: bool,
    /// A named board, which the options below can change
    #[arg(long, value_name = "NAME", value_parser = SettingParser(Setting::Board), help_heading = "Board")]
    board: Option<Choice>,
    /// 4 to 10 [default: 7]
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::Columns), help_heading = "Board")]
    columns: Option<Choice>,
    /// 4 to 8 [default: 6]
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::Rows), help_heading = "Board")]
    rows: Option<Choice>,
    /// How many in a row win: 3 to 6 [default: 4]
    #[arg(long, value_name = "N", value_parser = SettingParser(Setting::Connect), help_heading = "Board")]
    connect: Option<Choice>,
    /// A move may also pop one's own disc out of the bottom row
    #[arg(long, help_heading = "Board")]
    pop_out: bool,
}

impl DialectArguments {
    /// `None` if no option names a board. What they leave out is as in the classic game.
    pub fn rules(&self) -> Result<Option<Rules>> {
        let given = [&self.board, &self.columns, &self.rows, &self.connect];
        let mut choices: Vec<_> = given.into_iter().flatten().cloned().collect();
        if self.pop_out {
            choices.push(Choice::PopOut(true));
        }
        if choices.is_empty() {
            return Ok(None);
        }
        Ok(Some(Terms::default().with(&choices)?.rules))
    }

    pub fn dialect(&self) -> Result<Dialect> {
        Ok(Dialect::default()
            .first(self.first.unwrap_or(Disc::Red))
            .symbols(self.symbols.unwrap_or_default())
            .zero_based(self.zero_based)
            .rules(self.rules()?.unwrap_or_default()))
    }
}

/// The values of an enum, by their names.
pub fn one_of<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantArray + Display + FromStr<Err = strum::ParseError> + Clone + Send + Sync,
{
    PossibleValuesParser::new(T::VARIANTS.iter().map(T::to_string)).try_map(|name| name.parse())
}

fn colour() -> impl TypedValueParser<Value = Disc> {
    PossibleValuesParser::new(["red", "yellow"])
        .map(|name| if name.eq_ignore_ascii_case("red") { Disc::Red } else { Disc::Yellow })
}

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

pub fn game_from_file(path: &Path, dialect: Dialect) -> Result<Reading> {
    notation::read_one(open(path)?, dialect).with_context(|| name(path))
}

/// An argument that should be a move list, though a board will do.
pub fn game_from_text(text: &str, dialect: Dialect) -> Result<Reading> {
    match notation::read_one(text.as_bytes(), dialect) {
        // Here words are no title, so the move list's own message says more.
        Err(ReadError::Nothing) => {
            let line = format!("Moves: {}", text.replace(['\n', '\r', ':'], " "));
            notation::read_one(line.as_bytes(), dialect).map_err(without_line)
        }
        Err(error) if !text.contains('\n') => Err(without_line(error)),
        read => Ok(read?),
    }
}

fn without_line(error: ReadError) -> anyhow::Error {
    match error {
        ReadError::Refused { problem, .. } => problem.into(),
        other => other.into(),
    }
}

/// Says how the text was taken, where it allowed a choice.
pub fn tell_notes(reading: &Reading) {
    for note in &reading.notes {
        output::message(format_args!("note: {note}"));
    }
}
