//! Version 1 of `match.json`, and its migration to version 2.

use std::collections::BTreeMap;

use connect4::rules::{ByColour, Disc};
use serde::Deserialize;

use super::match_v2 as v2;
use crate::formats::saved_match::{Score, Written};
use crate::formats::saved_round::{SavedClock, SavedRound};
use crate::formats::{self, Colour};
use crate::model::TimeControl;

/// `red`, `yellow` and `theme`.
type Preferences = BTreeMap<String, Option<String>>;

#[derive(Deserialize)]
struct Saved {
    preferences: Preferences,
    settings_seen: Preferences,
    earlier: Tally,
    computer: Option<Computer>,
    game: Round,
}

#[derive(Clone, Copy, Deserialize)]
struct Tally {
    wins: [u32; 2],
    draws: u32,
}

#[derive(Deserialize)]
struct Computer {
    level: String,
    plays: Colour,
    earlier: Tally,
}

#[derive(Deserialize)]
struct Round {
    id: u64,
    first: Colour,
    moves: String,
    undone: Vec<i8>,
    hints: [u32; 2],
    scored: bool,
    clock: Option<Clock>,
}

#[derive(Deserialize)]
struct Clock {
    start_ms: u32,
    increment_ms: u32,
    left_ms: [u32; 2],
    set_at: usize,
    after_move_ms: Vec<[u32; 2]>,
}

pub fn migrate(old: &str) -> serde_json::Result<String> {
    let Saved { preferences, settings_seen, earlier, computer, game } = serde_json::from_str(old)?;
    let mut terms = chosen(preferences);
    let mut people = ByColour {
        red: terms.get("red").cloned().unwrap_or("Red".into()),
        yellow: terms.get("yellow").cloned().unwrap_or("Yellow".into()),
    };
    // Two people could share a name, which now says who they are.
    if let Some(other_name) = v2::second_of_two_namesakes(&people.red, &people.yellow) {
        terms.insert("yellow".into(), other_name.clone());
        people.yellow = other_name;
    }

    let mut series = vec![earlier.of(people.clone())];
    let mut seats = people.clone().map(v2::Seat::Person);
    // The computer and the clock lasted only as long as their game.
    let is_under_way = game.is_under_way();
    if let Some(Computer { level, plays, earlier }) = computer {
        let colour = Disc::from(plays);
        seats[colour] = v2::Seat::Computer(level.clone());
        people[colour] = format!("Computer ({level})");
        series.insert(0, earlier.of(people));
        if is_under_way {
            terms.insert("vs".into(), level);
            terms.insert("computer".into(), colour.name().to_lowercase());
        }
    }
    if let Some(Clock { start_ms, increment_ms, .. }) = game.clock
        && is_under_way
    {
        terms.insert("clock".into(), TimeControl { start_ms, increment_ms }.to_string());
    }

    serde_json::to_string(&v2::Saved {
        terms,
        settings_seen: chosen(settings_seen),
        series,
        game: v2::Round { seats: seats.into_array(), rest: game.upgraded() },
        unrecorded: Vec::new(),
    })
}

fn chosen(preferences: Preferences) -> Written {
    preferences.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}

impl Tally {
    fn of(self, players: ByColour<String>) -> v2::Series {
        let score = Score { wins: self.wins, draws: self.draws, results: String::new() };
        v2::Series { players: players.into_array(), score }
    }
}

impl Round {
    fn is_under_way(&self) -> bool {
        let Ok(game) = formats::game(None, self.first, &self.moves) else { return false };
        let is_out_of_time = self.clock.as_ref().is_some_and(|clock| clock.left_ms.contains(&0));
        !game.moves().is_empty() && game.outcome().is_none() && !is_out_of_time
    }

    fn upgraded(self) -> SavedRound {
        SavedRound {
            id: self.id,
            rules: None,
            first: self.first,
            moves: self.moves,
            known_from: 0,
            dealt: None,
            undone: self.undone,
            resigned: None,
            hints: self.hints,
            hinted: false,
            scored: self.scored,
            stand_in: false,
            reviewed: false,
            clock: self.clock.map(|clock| SavedClock {
                start_ms: [clock.start_ms; 2],
                increment_ms: [clock.increment_ms; 2],
                left_ms: clock.left_ms,
                set_at: clock.set_at,
                after_move_ms: clock.after_move_ms,
            }),
        }
    }
}
