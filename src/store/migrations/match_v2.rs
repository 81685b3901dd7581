//! Version 2 of `match.json`, and its migration to version 3. It had one set of terms and one game
//! for all pairs, and knew each pair's score by their names.

use connect4::rules::{ByColour, Disc};
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::match_v3 as v3;
use crate::formats::level_named;
use crate::formats::saved_match::{SavedChoices, SavedMatch, Score, Written};
use crate::formats::saved_round::SavedRound;
use crate::model::Name;

const PREFERENCES: [&str; 2] = ["bell", "theme"];
/// So much of a name leaves room for a number behind it.
const SHORTENED_NAME_CHARS: usize = 10;

#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub terms: Written,
    pub settings_seen: Written,
    pub series: Vec<Series>,
    pub game: Round,
    #[serde(default)]
    pub unrecorded: Vec<Value>,
}

#[derive(Serialize, Deserialize)]
pub struct Series {
    pub players: [String; 2],
    #[serde(flatten)]
    pub(super) score: Score,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Seat {
    Person(String),
    /// With its level.
    Computer(String),
}

#[derive(Serialize, Deserialize)]
pub struct Round {
    pub seats: [Seat; 2],
    #[serde(flatten)]
    pub rest: SavedRound,
}

pub fn migrate(old: &str) -> serde_json::Result<String> {
    let Saved { mut terms, settings_seen, series, game, unrecorded } = serde_json::from_str(old)?;
    let preferences = PREFERENCES.iter().filter_map(|&name| terms.remove_entry(name)).collect();
    let at_the_board = ByColour::from(game.seats);
    let chosen = seats_under(&terms);
    let match_of = |seats, score, game| SavedMatch { terms: seating(&terms, seats), score, game };

    // Every score waits. Reading the file then joins those of one pair, the current one included.
    let mut current = match_of(chosen.clone(), Score::default(), None);
    let mut waiting = Vec::new();
    if at_the_board == chosen {
        current.game = Some(game.rest);
    } else {
        waiting.push(match_of(at_the_board.clone(), Score::default(), Some(game.rest)));
    }
    for Series { players, score } in series {
        waiting.push(match_of(seats_named(players, &at_the_board), score, None));
    }

    serde_json::to_string(&v3::Saved {
        current,
        waiting,
        party: None,
        choices: SavedChoices { preferences, settings_seen, ..Default::default() },
        unrecorded,
    })
}

/// The name for the second of two people whose names say that they are one, or `None` if they do not.
pub fn second_of_two_namesakes(first: &str, second: &str) -> Option<String> {
    let first_name: Name = first.parse().ok()?;
    if !first_name.is(&second.parse().ok()?) {
        return None;
    }
    let shortened: String = second.chars().take(SHORTENED_NAME_CHARS).collect();
    Some(format!("{shortened} (2)"))
}

fn key_of(colour: Disc) -> String {
    colour.name().to_lowercase()
}

fn seats_under(terms: &Written) -> ByColour<Seat> {
    let computer_plays = terms.get("computer").map_or("yellow", String::as_str);
    ByColour::from_fn(|colour| match (terms.get("vs"), terms.get(&key_of(colour))) {
        (Some(level), _) if key_of(colour) == computer_plays => Seat::Computer(level.clone()),
        (_, Some(name)) => Seat::Person(name.clone()),
        (_, None) => Seat::Person(colour.name().into()),
    })
}

/// A name is the computer's if it reads so, unless a person at the board has it.
fn seats_named(names: [String; 2], at_the_board: &ByColour<Seat>) -> ByColour<Seat> {
    let mut has_computer = false;
    ByColour::from(names).map(|name| {
        let level = level_named(&name);
        let person = Seat::Person(name);
        let is_seated = at_the_board.red == person || at_the_board.yellow == person;
        match level {
            Some(level) if !is_seated && !has_computer => {
                has_computer = true;
                Seat::Computer(level.to_string())
            }
            _ => person,
        }
    })
}

/// The terms with these two in the seats.
fn seating(terms: &Written, seats: ByColour<Seat>) -> Written {
    let mut terms = terms.clone();
    terms.remove("vs");
    for colour in Disc::ALL {
        match seats[colour].clone() {
            Seat::Person(name) => {
                terms.insert(key_of(colour), name);
            }
            Seat::Computer(level) => {
                terms.insert("vs".into(), level);
                terms.insert("computer".into(), key_of(colour));
            }
        }
    }
    // Two ways to compose an accent made two people.
    if let ByColour { red: Seat::Person(red), yellow: Seat::Person(yellow) } = &seats
        && let Some(other_name) = second_of_two_namesakes(red, yellow)
    {
        terms.insert(key_of(Disc::Yellow), other_name);
    }
    terms
}
