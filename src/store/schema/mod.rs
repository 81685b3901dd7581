//! How each file is written, and its conversions to and from the model. Reading a game replays it
//! through the rules.

pub mod history;
mod match_v1;
mod match_v2;
mod party;
pub mod practice;
pub mod saved_match;
pub mod saved_round;
pub mod work;

use connect4::notation::variant::parse_moves;
use connect4::rules::Disc;
use connect4::rules::variant::{Game, Rules};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::problem::Unusable;
use crate::model::{Level, Origin};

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
pub fn rules_field(game: &Game) -> Option<String> {
    if game.rules() == Rules::CLASSIC { None } else { Some(game.rules().to_string()) }
}

pub fn game(rules: Option<&str>, first: Colour, moves: &str) -> Result<Game, Unusable> {
    let parsed = match rules {
        None => parse_moves(moves, Rules::CLASSIC, first.into()),
        Some(rules) => parse_moves(&format!("{moves} ({rules})"), Rules::CLASSIC, first.into()),
    };
    parsed.map_err(damaged)
}

/// Which use of an even opening this is, 1 or 2.
fn dealt_field(origin: Origin) -> Option<u8> {
    match origin {
        Origin::Dealt { is_second_use: false, .. } => Some(1),
        Origin::Dealt { is_second_use: true, .. } => Some(2),
        Origin::Empty | Origin::Board(_) => None,
    }
}

fn origin(known_from: usize, dealt: Option<u8>) -> Origin {
    match dealt {
        Some(uses) => Origin::Dealt { discs: known_from, is_second_use: uses > 1 },
        None => Origin::of_reading(known_from),
    }
}

/// Before version 3, only its name told the computer from a person.
fn level_named(name: &str) -> Option<Level> {
    Level::VARIANTS.iter().copied().find(|level| level.player_name() == name)
}

pub fn damaged(cause: impl ToString) -> Unusable {
    Unusable::Damaged(cause.to_string())
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
