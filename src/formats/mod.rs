//! The model's values as JSON, and a game as PGN and as a GIF. The protocol, the database and `export` share these forms, so each is
//! a released format. Reading a game replays it through the rules.

pub mod gif;
pub mod history_line;
pub mod party;
pub mod pgn;
pub mod practice_line;
pub mod saved_match;
pub mod saved_round;
pub mod work;

use std::str::FromStr;

use connect4::notation::parse_moves;
use connect4::rules::{Disc, Game, Rules};
use serde::{Deserialize, Serialize};

use crate::model::{HeadStart, Level, Notes, Origin};

/// What is wrong with a form.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub struct Damaged(pub String);

impl From<serde_json::Error> for Damaged {
    fn from(error: serde_json::Error) -> Self {
        damaged(error)
    }
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Yellow,
}

impl From<Disc> for Colour {
    fn from(disc: Disc) -> Self {
        match disc {
            Disc::Red => Self::Red,
            Disc::Yellow => Self::Yellow,
        }
    }
}

impl From<Colour> for Disc {
    fn from(colour: Colour) -> Self {
        match colour {
            Colour::Red => Self::Red,
            Colour::Yellow => Self::Yellow,
        }
    }
}

/// `None` for the classic rules.
pub fn rules_field(rules: Rules) -> Option<String> {
    if rules == Rules::CLASSIC { None } else { Some(rules.to_string()) }
}

pub fn game(rules: Option<&str>, first: Colour, moves: &str) -> Result<Game, Damaged> {
    let parsed = match rules {
        None => parse_moves(moves, Disc::from(first)),
        Some(rules) => parse_moves(&format!("{moves} ({rules})"), Disc::from(first)),
    };
    parsed.map_err(damaged)
}

/// 1 or 2 for that use of an even opening, and 3 or 4 for a head start of Red's or Yellow's.
pub fn dealt_field(origin: Origin) -> Option<u8> {
    match origin {
        Origin::Dealt { is_second_use: false, .. } => Some(1),
        Origin::Dealt { is_second_use: true, .. } => Some(2),
        Origin::HeadStart(start) => Some(if start.helped == Disc::Red { 3 } else { 4 }),
        Origin::Empty | Origin::Board(_) => None,
    }
}

pub fn origin(known_from: usize, dealt: Option<u8>) -> Origin {
    match dealt {
        Some(3) => Origin::HeadStart(HeadStart { helped: Disc::Red, discs: known_from }),
        Some(4) => Origin::HeadStart(HeadStart { helped: Disc::Yellow, discs: known_from }),
        Some(uses) => Origin::Dealt { discs: known_from, is_second_use: uses > 1 },
        None => Origin::of_reading(known_from),
    }
}

/// Before version 3 of the files, only its name told the computer from a person.
pub fn level_named(name: &str) -> Option<Level> {
    Level::NAMED.into_iter().find(|level| level.player_name() == name)
}

pub fn title(text: &str) -> Result<String, Damaged> {
    let limit = Notes::MAX_TITLE_BYTES;
    if text.len() > limit || text.contains(char::is_control) {
        return Err(damaged(format_args!("a title is one line of up to {limit} bytes")));
    }
    Ok(text.into())
}

/// One of a fixed set of words. `kind` says which set, for the message.
pub fn word<T: FromStr>(text: &str, kind: &str) -> Result<T, Damaged> {
    text.parse().map_err(|_| damaged(format_args!("{text:?} is no {kind}")))
}

pub fn damaged(cause: impl ToString) -> Damaged {
    Damaged(cause.to_string())
}

/// Our forms have only string keys, so it cannot fail.
pub fn json(form: &impl Serialize) -> String {
    serde_json::to_string(form).unwrap_or_default()
}

fn required<T>(field: Option<T>, name: &str) -> Result<T, Damaged> {
    field.ok_or_else(|| damaged(format_args!("the field {name} is missing")))
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
