//! `connect4::notation::variant`.

use std::fmt::{Debug, Display};
use std::io::Read;

use connect4::notation::variant::{self, Entry, Note, Reader, Reading};
use connect4::notation::{Dialect, MovesError, Problem, ReadError};
use connect4::rules::Disc;
use connect4::rules::variant::{Board, Game, Rules};

use crate::AutoTraits;

#[test]
fn free_items() {
    const _: &str = variant::MADE_UP_ORDER;
    let _: fn(usize) -> String = variant::made_up_line;
    let _: fn(&str, Rules, Disc) -> Result<Game, MovesError> = variant::parse_moves;
    let _: fn(Board) -> String = variant::format_board;
    let _: fn(&Game) -> String = variant::format_moves;
    let _: fn(&Game) -> String = variant::moves_line;

    fn _read_game(input: impl Read, dialect: Dialect) -> Result<Reading, ReadError> {
        variant::read_game(input, dialect)
    }
}

#[test]
fn entry() {
    implements!(Entry: Clone + Debug + Eq + AutoTraits);

    let _: fn(Entry) -> usize = |entry| entry.line;
    let _: fn(Entry) -> Result<Reading, Problem> = |entry| entry.reading;
}

#[test]
fn note() {
    implements!(Note: Clone + Copy + Debug + Eq + Display + AutoTraits);

    let _: fn(usize) -> Note = Note::Title;
    let _: fn(usize) -> Note = Note::Margins;
    let _: fn(i32) -> Note = Note::Score;
}

#[test]
fn reading() {
    implements!(Reading: Clone + Debug + Eq + AutoTraits);
    implements!(Reading: From<Game>);

    let _: fn(Reading) -> Game = |reading| reading.game;
    let _: fn(Reading) -> usize = |reading| reading.known_from;
    let _: fn(Reading) -> Option<String> = |reading| reading.word;
    let _: fn(Reading) -> Vec<Note> = |reading| reading.notes;
}

#[test]
fn reader() {
    implements!(Reader: Unpin);
    implements!(Reader: Iterator<Item = Result<Entry, ReadError>>);

    fn _is_covariant<'a>(reader: Reader<'static>) -> Reader<'a> {
        reader
    }

    let _: fn(Reader<'static>) -> Reader<'static> = Reader::line_by_line;

    fn _new<'a>(input: impl Read + 'a, dialect: Dialect) -> Reader<'a> {
        Reader::new(input, dialect)
    }
}
