//! Version 1 of `match.json`, and its migration to version 2.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::Value;

use super::{Colour, saved_match as v2};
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

pub fn migrate(old: Value) -> serde_json::Result<Value> {
    let Saved { preferences, settings_seen, earlier, computer, game } =
        serde_json::from_value(old)?;
    let chosen =
        |all: Preferences| all.into_iter().filter_map(|(key, value)| Some((key, value?))).collect();
    let mut terms: BTreeMap<String, String> = chosen(preferences);
    let mut people = [("red", "Red"), ("yellow", "Yellow")]
        .map(|(key, own)| terms.get(key).cloned().unwrap_or(own.into()));
    // Two people could share a name, which now says who they are.
    if people[0].to_uppercase() == people[1].to_uppercase() {
        people[1] = people[1].chars().take(10).collect::<String>() + " (2)";
        terms.insert("yellow".into(), people[1].clone());
    }

    let series = |players, Tally { wins, draws }| v2::Series {
        players,
        wins,
        draws,
        results: String::new(),
    };
    let mut all_series = vec![series(people.clone(), earlier)];
    let mut seats = people.clone().map(v2::Seat::Person);
    if let Some(Computer { level, plays, earlier }) = &computer {
        seats[*plays as usize] = v2::Seat::Computer(level.clone());
        people[*plays as usize] = format!("Computer ({level})");
        all_series.insert(0, series(people, *earlier));
    }

    // The clock and the computer lasted only as long as their game.
    let is_flagged = game.clock.as_ref().is_some_and(|clock| clock.left_ms.contains(&0));
    let board = super::game(None, game.first, &game.moves);
    if board.is_ok_and(|board| board.outcome().is_none() && !board.moves().is_empty())
        && !is_flagged
    {
        if let Some(Computer { level, plays, .. }) = computer {
            terms.extend([
                ("vs".into(), level),
                ("computer".into(), ["red", "yellow"][plays as usize].into()),
            ]);
        }
        if let Some(Clock { start_ms, increment_ms, .. }) = game.clock {
            terms.insert("clock".into(), TimeControl { start_ms, increment_ms }.to_string());
        }
    }

    let clock =
        game.clock.map(|Clock { start_ms, increment_ms, left_ms, set_at, after_move_ms }| {
            v2::Clock {
                start_ms: [start_ms; 2],
                increment_ms: [increment_ms; 2],
                left_ms,
                set_at,
                after_move_ms,
            }
        });
    serde_json::to_value(v2::Saved {
        terms,
        settings_seen: chosen(settings_seen),
        series: all_series,
        game: v2::Round {
            id: game.id,
            seats,
            rules: None,
            first: game.first,
            moves: game.moves,
            known_from: 0,
            dealt: None,
            undone: game.undone,
            resigned: None,
            hints: game.hints,
            hinted: false,
            scored: game.scored,
            was_decided: false,
            clock,
        },
        unrecorded: Vec::new(),
    })
}
