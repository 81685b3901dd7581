//! The story of a game, for `review`.

use std::io::Write;

use anyhow::Result;
use connect4::rules::{Disc, Move};
use serde::Serialize;

use crate::coach::{Engine, Finish, Gain, LastChance, Story};
use crate::forms::json;
use crate::model::{Ending, Record};
use crate::words::{Medium, story as words};

#[derive(Serialize)]
struct Line {
    winner: Option<char>,
    ending: String,
    square: Option<String>,
    made_at: Option<usize>,
    last_chance: Option<ChanceFields>,
    moment: Option<MomentFields>,
    /// Only in a draw.
    #[serde(skip_serializing_if = "Option::is_none")]
    nearest: Option<Nearest>,
}

#[derive(Serialize)]
struct ChanceFields {
    ply: usize,
    played: usize,
    better: Vec<usize>,
    /// Only in PopOut: whether the move was a pop, and the better pops.
    #[serde(skip_serializing_if = "Option::is_none")]
    pop: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    better_pops: Option<Vec<usize>>,
    /// Only where it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
}

#[derive(Serialize)]
struct MomentFields {
    ply: Option<usize>,
    cause: String,
    columns: Vec<usize>,
    /// Only in PopOut.
    #[serde(skip_serializing_if = "Option::is_none")]
    pops: Option<Vec<usize>>,
    /// Only where it is not.
    #[serde(skip_serializing_if = "Option::is_none")]
    proved: Option<bool>,
}

#[derive(Serialize)]
struct Nearest {
    player: char,
    square: String,
}

pub fn print_json(record: &Record, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let story = Story::of(record, engine)?;
    let winner = record.ending.and_then(Ending::winner);
    let mut line = Line {
        winner: winner.map(Disc::to_char),
        ending: story.as_ref().map_or(Finish::Unfinished, |story| story.finale.finish).to_string(),
        square: None,
        made_at: None,
        last_chance: None,
        moment: None,
        nearest: None,
    };
    match (story.as_ref().and_then(|story| story.finale.square), winner) {
        (Some(won_on), Some(_)) => {
            line.square = Some(won_on.square.to_string());
            line.made_at = won_on.made_at;
        }
        (Some(nearest), None) => {
            let player = nearest.owner.to_char();
            line.nearest = Some(Nearest { player, square: nearest.square.to_string() });
        }
        (None, _) => {}
    }
    if let (Some(story), Some(winner)) = (&story, winner) {
        let is_pop_out = record.game.rules().pop_out();
        line.last_chance =
            LastChance::of(record, winner, engine)?.map(|it| ChanceFields::of(&it, is_pop_out));
        line.moment = MomentFields::of(story, is_pop_out);
    }
    Ok(writeln!(out, "{}", json(&line))?)
}

/// The numbers of the pops, or of the drops.
pub fn numbers(moves: &[Move], are_pops: bool) -> Vec<usize> {
    let mut numbers: Vec<_> =
        moves.iter().filter(|step| step.is_pop() == are_pops).map(|step| step.number()).collect();
    numbers.sort_unstable();
    numbers
}

impl ChanceFields {
    fn of(chance: &LastChance, is_pop_out: bool) -> Self {
        Self {
            ply: chance.ply,
            played: chance.played.number(),
            better: numbers(&chance.better, false),
            pop: is_pop_out.then_some(chance.played.is_pop()),
            better_pops: is_pop_out.then(|| numbers(&chance.better, true)),
            proved: if chance.is_proved { None } else { Some(false) },
        }
    }
}

impl MomentFields {
    fn of(story: &Story, is_pop_out: bool) -> Option<Self> {
        let Some(moment) = &story.moment else {
            let ply = story.finale.standing?.made_at;
            return Some(Self {
                ply,
                cause: "standing-threat".into(),
                columns: Vec::new(),
                pops: None,
                proved: None,
            });
        };
        Some(Self {
            ply: Some(moment.ply()),
            cause: moment.cause.to_string(),
            columns: numbers(&moment.better, false),
            pops: is_pop_out.then(|| numbers(&moment.better, true)),
            proved: if matches!(moment.gain, Gain::Unproved(_)) { Some(false) } else { None },
        })
    }
}

pub fn print(record: &Record, story: &Story, out: &mut impl Write) -> Result<()> {
    for step in story.steps() {
        let lines = words::page(record, story, step, None).lines(Medium::Pictures);
        writeln!(out, "\n{}", lines.unwrap_or_default().join("\n\n"))?;
    }
    Ok(out.flush()?)
}
