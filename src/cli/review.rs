use std::io::Write;
use std::path::Path;

use anyhow::Result;
use connect4::solver::Verdict;
use serde_json::{Value, json};

use super::explain::reason_fields;
use super::input::{self, DialectArguments};
use super::output::{self, Status, joined, numbers};
use super::story;
use crate::coach::{self, Engine, Evaluation, Judged, KeyMoment, Review, Story};
use crate::line_game::{analyse, tell_moments};
use crate::model::Record;
use crate::words::{Medium, review as words};

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 review 4455667")]
pub struct Arguments {
    /// The moves, such as 4453, or a solver link; - reads them from stdin
    #[arg(required = true, allow_negative_numbers = true)]
    moves: Vec<String>,
    /// Print one JSON object a move, or with --story one in all
    #[arg(long)]
    json: bool,
    /// Tell only the story: how it ended, the better move, and what to do next time
    #[arg(long)]
    story: bool,
    /// Give each plan's exact rules too
    #[arg(long)]
    proof: bool,
    #[command(flatten)]
    dialect: DialectArguments,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let dialect = arguments.dialect.dialect()?;
    // Single digits are moves. With a space between them, two might be a move and its score.
    let between = if arguments.moves.iter().all(|word| word.len() == 1) { "" } else { " " };
    let reading = match &*arguments.moves.join(between) {
        "-" => input::game_from_file(Path::new("-"), dialect)?,
        text => input::game_from_text(text, dialect)?,
    };
    input::tell_notes(&reading);
    let record = crate::formats::pgn::unnamed(&reading)?;
    let engine = &mut Engine::default();
    let medium = Medium::Pictures;
    match (arguments.json, arguments.story) {
        (true, true) => story::print_json(&record, engine, out)?,
        (true, false) => print_json(&record, engine, out)?,
        (false, _) if record.game.moves().is_empty() => writeln!(out, "{}", words::NO_MOVES)?,
        (false, is_only_story) => {
            writeln!(out, "{}", words::summary(&record))?;
            match Story::of(&record, engine)? {
                Some(story) => story::print(&record, &story, out)?,
                None if is_only_story => writeln!(out, "{}", words::NO_STORY_YET)?,
                None => {}
            }
            if !is_only_story {
                tell_moments(&record, arguments.proof, medium, engine, out)?;
            }
        }
    }
    Ok(Status::Success)
}

fn print_json(record: &Record, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    // With nothing judged, the only remark is on moves that will have no line.
    for remark in words::remarks(record, &Review::default()) {
        output::message(remark);
    }
    for judged in analyse(record, record.origin.known_from(), engine)?.judged() {
        writeln!(out, "{}", line(record, judged, engine)?)?;
    }
    Ok(())
}

fn line(record: &Record, judged: &Judged, engine: &mut Engine) -> Result<Value> {
    let before = record.game.truncated(judged.ply - 1);
    let mut line = json!({
        "ply": judged.ply,
        "player": judged.player.to_char(),
        "column": judged.step.number(),
        "score": judged.evaluation.points(&before),
        "best_score": judged.best.points(&before),
        "best_columns": numbers(&judged.best_moves, false),
        "line": "",
        "reason": null,
    });
    if let Some(moment) = KeyMoment::new(judged) {
        let position = moment.position_to_explain(&record.game);
        let why = coach::explain(&position, engine)?;
        if why.reason.is_some() {
            line = joined(line, reason_fields(&why));
            line["reason_after"] = json!(position.moves().len());
        }
    }
    // PopOut has no scores, so its moves are judged in words.
    if before.rules().pop_out() {
        line["pop"] = json!(judged.step.is_pop());
        line["best_pops"] = json!(numbers(&judged.best_moves, true));
        line["outcome"] = json!(outcome_word(judged.evaluation));
        line["best_outcome"] = json!(outcome_word(judged.best));
    }
    Ok(line)
}

fn outcome_word(evaluation: Evaluation) -> &'static str {
    match evaluation.verdict() {
        Some(Verdict::Win) => "win",
        Some(Verdict::Draw) => "draw",
        Some(Verdict::Loss) => "loss",
        None => "open",
    }
}
