//! `connect4::notation`.

use std::error;
use std::fmt::{Debug, Display};
use std::io::{self, Read};
use std::str::FromStr;

use connect4::notation::{
    self, Advice, Dialect, Entry, Foreign, Lines, MovesError, Problem, ReadError, Reader, Symbols,
    SymbolsError,
};
use connect4::rules::variant::{self, Rules, RulesError};
use connect4::rules::{Board, Disc, Game, Invalid, MoveError};

use crate::AutoTraits;

#[test]
fn free_items() {
    const _: usize = notation::MAX_LINE_BYTES;
    let _: fn(Board) -> String = notation::format_board;
    let _: fn(&Game) -> String = notation::format_moves;
    let _: fn(&Game) -> String = notation::moves_line;
    let _: fn(&str, Disc) -> Result<Game, MovesError> = notation::parse_moves;

    fn _read_game(input: impl Read, dialect: Dialect) -> Result<Game, ReadError> {
        notation::read_game(input, dialect)
    }
}

#[test]
fn entry() {
    implements!(Entry: Clone + Debug + Eq + AutoTraits);

    let _: fn(Entry) -> usize = |entry| entry.line;
    let _: fn(Entry) -> Result<Game, Problem> = |entry| entry.game;
}

#[test]
fn reader() {
    implements!(Reader: Unpin);
    implements!(Reader: Iterator<Item = Result<Entry, ReadError>>);

    fn _is_covariant<'a>(reader: Reader<'static>) -> Reader<'a> {
        reader
    }

    fn _new<'a>(input: impl Read + 'a, dialect: Dialect) -> Reader<'a> {
        Reader::new(input, dialect)
    }
}

#[test]
fn dialect() {
    implements!(Dialect: Clone + Copy + Debug + Eq + Default + AutoTraits);

    let _: fn(Dialect, Disc) -> Dialect = Dialect::first;
    let _: fn(Dialect, Symbols) -> Dialect = Dialect::symbols;
    let _: fn(Dialect, Rules) -> Dialect = Dialect::rules;
    let _: fn(Dialect, bool) -> Dialect = Dialect::zero_based;
}

#[test]
fn symbols() {
    implements!(Symbols: Clone + Copy + Debug + Eq + Default + Display + AutoTraits);
    implements!(Symbols: FromStr<Err = SymbolsError>);

    let _: fn(Symbols) -> [char; 2] = Symbols::discs;
    let _: fn(Symbols) -> Symbols = Symbols::swapped;
}

#[test]
fn symbols_error() {
    implements!(SymbolsError: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    const _: SymbolsError = SymbolsError::NotThree;
    let _: fn(char) -> SymbolsError = SymbolsError::Reserved;
}

#[test]
fn lines() {
    implements!(Lines: Unpin);
    implements!(Lines: Iterator<Item = Result<String, ReadError>>);

    fn _is_covariant<'a>(lines: Lines<'static>) -> Lines<'a> {
        lines
    }

    fn _new<'a>(input: impl Read + 'a) -> Lines<'a> {
        Lines::new(input)
    }
}

#[test]
fn moves_error() {
    implements!(MovesError: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);
    implements!(MovesError: From<RulesError>);

    let _ = |number: usize| MovesError::Zero { number };
    let _ = |number: usize, found: char| MovesError::NotAColumn { number, found };
    let _ = |number: usize, found: char, range: (usize, usize)| MovesError::OffTheBoard {
        number,
        found,
        range,
    };
    let _ = |number: usize| MovesError::Mixed { number };
    let _ = |number: usize, error: MoveError| MovesError::Illegal { number, error };
    let _ = |number: usize, error: variant::MoveError| MovesError::Refused { number, error };
    let _ = |number: usize, written: variant::Square, lands: variant::Square| MovesError::Gravity {
        number,
        written,
        lands,
    };
    let _ = |number: usize| MovesError::OutOfTurn { number };
    let _: fn(RulesError) -> MovesError = MovesError::Rules;
    let _: fn(Rules) -> MovesError = MovesError::NotClassic;
}

#[test]
fn advice() {
    implements!(Advice: Clone + Copy + Debug + Eq + Display + AutoTraits);

    const _: Advice = Advice::LetterCase;
    const _: Advice = Advice::Symbols;
    let _: fn(Symbols) -> Advice = Advice::Alphabet;
    const _: Advice = Advice::UpsideDown;
    let _: fn(Disc) -> Advice = Advice::First;
}

#[test]
fn foreign() {
    implements!(Foreign: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    const _: Foreign = Foreign::Planes;
    const _: Foreign = Foreign::Shortcodes;
    let _: fn(usize) -> Foreign = Foreign::FlatCells;
    const _: Foreign = Foreign::MixedNumbers;
    const _: Foreign = Foreign::NoMoves;
    const _: Foreign = Foreign::ReviewLine;
}

#[test]
fn problem() {
    implements!(Problem: Clone + Debug + Eq + error::Error + Display + AutoTraits);
    implements!(Problem: From<MovesError>);

    let _ = |invalid: Invalid, advice: Option<Advice>| Problem::Invalid { invalid, advice };
    let _ = |invalid: variant::Invalid, advice: Option<Advice>| Problem::InvalidVariant {
        invalid,
        advice,
    };
    let _: fn(MovesError) -> Problem = Problem::Moves;
    let _: fn(usize) -> Problem = Problem::RowCount;
    let _: fn(usize) -> Problem = Problem::RowLength;
    const _: Problem = Problem::OnItsSide;
    let _: fn(String) -> Problem = Problem::LongCell;
    let _: fn(char) -> Problem = Problem::UnknownCharacter;
    let _ = |columns: usize, rows: usize, rules: Rules| Problem::Size { columns, rows, rules };
    let _ = |cells: usize, rules: Rules| Problem::UnevenRow { cells, rules };
    let _: fn(Rules) -> Problem = Problem::NotClassic;
    let _ = |alone: String, joined: String| Problem::Ambiguous { alone, joined };
    let _: fn(usize) -> Problem = Problem::MissingTurn;
    const _: Problem = Problem::Unread;
    let _: fn(Foreign) -> Problem = Problem::Foreign;

    let _: fn(&Problem) -> Option<(usize, usize)> = Problem::size;
    let _: fn(&Problem) -> Option<Advice> = Problem::advice;
}

#[test]
fn read_error() {
    implements!(ReadError: Send + Sync + Unpin + Debug + error::Error + Display);
    implements!(ReadError: From<io::Error>);

    let _: fn(io::Error) -> ReadError = ReadError::Io;
    const _: ReadError = ReadError::Binary;
    let _ = |line: usize| ReadError::LineTooLong { line };
    const _: ReadError = ReadError::Nothing;
    let _ = |line: usize| ReadError::Several { line };
    let _ = |line: usize, problem: Problem| ReadError::Refused { line, problem };
}
