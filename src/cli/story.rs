//! The story of a game, for `review` and the plain game.

use std::io::Write;

use anyhow::Result;
use connect4::rules::{Disc, Move};
use serde::Serialize;

use crate::app::tabs::review::{Guess, StoryStep};
use crate::coach::{ChanceSearch, Engine, Finish, LastChance, Story};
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
struct Nearest {
    player: char,
    square: String,
}

fn find_last_chance(record: &Record, engine: &mut Engine) -> Result<ChanceSearch> {
    Ok(engine.with_scores(|scores_of| ChanceSearch::of(record, scores_of))?)
}

pub fn print_json(record: &Record, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let story = Story::of(record);
    let winner = record.ending.and_then(Ending::winner);
    let mut line = Line {
        winner: winner.map(Disc::to_char),
        ending: story.as_ref().map_or(Finish::Unfinished, |story| story.finish).to_string(),
        square: None,
        made_at: None,
        last_chance: None,
        nearest: None,
    };
    match (story.and_then(|story| story.square), winner) {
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
    if winner.is_some() {
        line.last_chance = find_last_chance(record, engine)?.found().map(ChanceFields::of);
    }
    Ok(writeln!(out, "{}", json(&line))?)
}

impl ChanceFields {
    fn of(chance: &LastChance) -> Self {
        let (pops, drops): (Vec<Move>, Vec<Move>) =
            chance.better.iter().partition(|it| it.is_pop());
        let numbers = |moves: Vec<Move>| moves.into_iter().map(Move::number).collect();
        let mut fields = Self {
            ply: chance.ply(),
            played: chance.played.number(),
            better: numbers(drops),
            pop: None,
            better_pops: None,
            proved: None,
        };
        if chance.before.rules().pop_out() {
            fields.pop = Some(chance.played.is_pop());
            fields.better_pops = Some(numbers(pops));
        }
        if !chance.is_proved {
            fields.proved = Some(false);
        }
        fields
    }
}

/// Prints each step as soon as it is known. Nobody can guess here, so the answer is kept for the end.
pub fn print(
    record: &Record,
    story: &Story,
    medium: Medium,
    engine: &mut Engine,
    out: &mut impl Write,
) -> Result<()> {
    let mut print = |step, search: &ChanceSearch, guess| {
        write!(out, "{}", words::page(record, story, step, search, guess).as_section(medium))?;
        out.flush()
    };
    print(StoryStep::Ending, &ChanceSearch::NoChance, None)?;
    let search = find_last_chance(record, engine)?;
    print(StoryStep::LastChance, &search, None)?;
    print(StoryStep::NextTime, &search, None)?;
    if search.found().is_some() {
        print(StoryStep::LastChance, &search, Some(Guess::GaveUp))?;
    }
    Ok(())
}
