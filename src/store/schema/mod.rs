//! How each file is written, and its conversions to and from the model. Reading a game replays it
//! through the rules.

pub mod history;
mod match_v1;
pub mod practice;
pub mod saved_match;
pub mod work;

use connect4::notation::variant::parse_moves;
use connect4::rules::variant::{Game, Rules};
use connect4::rules::{Column, Disc};
use serde::{Deserialize, Serialize};

use crate::model::Origin;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Colour {
    Red,
    Yellow,
}

impl From<Disc> for Colour {
    fn from(disc: Disc) -> Self {
        [Self::Red, Self::Yellow][disc.index()]
    }
}

impl From<Colour> for Disc {
    fn from(colour: Colour) -> Self {
        Self::ALL[colour as usize]
    }
}

fn rules_text(game: &Game) -> Option<String> {
    (game.rules() != Rules::CLASSIC).then(|| game.rules().to_string())
}

pub fn game(rules: Option<&str>, first: Colour, moves: &str) -> Result<Game, String> {
    // A history may hold 100,000 games, and the classic rules replay them several times as fast.
    let classic = || {
        let mut game = connect4::rules::Game::new(first.into());
        for digit in moves.bytes() {
            game.play(Column::new(digit.checked_sub(b'1')?.into())?).ok()?;
        }
        Some(Game::from(&game))
    };
    if let Some(game) = rules.is_none().then(classic).flatten() {
        return Ok(game);
    }
    let noted = rules.map(|rules| format!("{moves} ({rules})"));
    parse_moves(noted.as_deref().unwrap_or(moves), Rules::CLASSIC, first.into()).map_err(text)
}

/// `known_from`, and `dealt`: which use of an even opening this is.
fn origin_fields(origin: Origin) -> (usize, Option<u8>) {
    let dealt = if let Origin::Dealt { is_second_use, .. } = origin {
        Some(1 + u8::from(is_second_use))
    } else {
        None
    };
    (origin.known_from(), dealt)
}

fn origin(known_from: usize, dealt: Option<u8>) -> Origin {
    dealt.map_or(Origin::of_reading(known_from), |use_| Origin::Dealt {
        discs: known_from,
        is_second_use: use_ > 1,
    })
}

fn text(error: impl ToString) -> String {
    error.to_string()
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
