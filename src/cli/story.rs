//! The story of a game, for `review`.

use std::io::Write;

use anyhow::Result;
use connect4::rules::Disc;
use serde_json::{Value, json};

use super::output::numbers;
use crate::coach::{Engine, Finish, Gain, LastChance, Story};
use crate::model::{Ending, Record};
use crate::words::{Medium, story as words};

pub fn print_json(record: &Record, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let story = Story::of(record, engine)?;
    let winner = record.ending.and_then(Ending::winner);
    let is_pop_out = record.game.rules().pop_out();
    let square = story.as_ref().and_then(|story| story.finale.square);
    let won_on = winner.and(square);
    let mut line = json!({
        "winner": winner.map(Disc::to_char),
        "ending": story.as_ref().map_or(Finish::Unfinished, |it| it.finale.finish).to_string(),
        "square": won_on.map(|it| it.square.to_string()),
        "made_at": won_on.and_then(|it| it.made_at),
        "last_chance": null,
        "moment": null,
    });
    if let (Some(story), Some(winner)) = (&story, winner) {
        if let Some(chance) = LastChance::of(record, winner, engine)? {
            line["last_chance"] = chance_fields(&chance, is_pop_out);
        }
        line["moment"] = moment_fields(story, is_pop_out);
    } else if let Some(nearest) = square {
        line["nearest"] =
            json!({ "player": nearest.owner.to_char(), "square": nearest.square.to_string() });
    }
    Ok(writeln!(out, "{line}")?)
}

fn chance_fields(chance: &LastChance, is_pop_out: bool) -> Value {
    let better = numbers(&chance.better, false);
    let mut fields =
        json!({ "ply": chance.ply, "played": chance.played.number(), "better": better });
    if is_pop_out {
        fields["pop"] = json!(chance.played.is_pop());
        fields["better_pops"] = json!(numbers(&chance.better, true));
    }
    if !chance.is_proved {
        fields["proved"] = json!(false);
    }
    fields
}

fn moment_fields(story: &Story, is_pop_out: bool) -> Value {
    let Some(moment) = &story.moment else {
        let Some(standing) = story.finale.standing else { return Value::Null };
        return json!({ "ply": standing.made_at, "cause": "standing-threat", "columns": [] });
    };
    let columns = numbers(&moment.better, false);
    let mut fields =
        json!({ "ply": moment.ply(), "cause": moment.cause.to_string(), "columns": columns });
    if is_pop_out {
        fields["pops"] = json!(numbers(&moment.better, true));
    }
    if let Gain::Unproved(_) = moment.gain {
        fields["proved"] = json!(false);
    }
    fields
}

pub fn print(record: &Record, story: &Story, out: &mut impl Write) -> Result<()> {
    for step in story.steps() {
        let lines = words::page(record, story, step, None).lines(Medium::Pictures);
        writeln!(out, "\n{}", lines.unwrap_or_default().join("\n\n"))?;
    }
    Ok(out.flush()?)
}
