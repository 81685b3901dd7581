use std::io::Write;
use std::path::Path;

use anyhow::Result;
use connect4::rules::Disc;
use serde::Serialize;

use super::explain::ReasonFields;
use super::input::{self, DialectArguments};
use super::output::{self, Status};
use crate::coach::{self, Engine, Judged, Moment, Review};
use crate::model::{Origin, Record, Round, Terms};
use crate::support::text::counted;
use crate::ui::words::{self, Lesson};

/// Explain in words where a game turned, and why
#[derive(clap::Args)]
#[command(after_help = "Example: connect4 review 4455667")]
pub struct Arguments {
    /// The moves, such as 4453, or a solver link; - reads them from stdin
    #[arg(required = true, allow_negative_numbers = true)]
    moves: Vec<String>,
    /// Print one JSON object a move
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dialect: DialectArguments,
}

#[derive(Serialize)]
struct Line {
    ply: usize,
    player: char,
    column: usize,
    score: Option<i32>,
    best_score: Option<i32>,
    best_columns: Vec<usize>,
    #[serde(flatten)]
    why: ReasonFields,
    /// The number of moves after which the reason's line starts.
    #[serde(skip_serializing_if = "Option::is_none")]
    reason_after: Option<usize>,
    #[serde(flatten)]
    pop_out: Option<PopOutFields>,
}

/// PopOut has no scores, so its moves are judged in words.
#[derive(Serialize)]
struct PopOutFields {
    pop: bool,
    best_pops: Vec<usize>,
    outcome: &'static str,
    best_outcome: &'static str,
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
    let record = Round::new(
        0,
        Terms::default().seats(),
        reading.game,
        Origin::of_reading(reading.known_from),
    )
    .record();
    let engine = &mut Engine::default();
    if !arguments.json {
        return tell(&record, engine, out).map(|()| Status::Success);
    }
    if record.origin != Origin::Empty {
        words::remarks(&record, &Review::default(), words::COLOURS)
            .iter()
            .for_each(output::message);
    }
    for judged in analyse(&record, engine)?.judged() {
        writeln!(out, "{}", output::json(&line(&record, judged, engine)?))?;
    }
    Ok(Status::Success)
}

fn analyse(record: &Record, engine: &mut Engine) -> Result<Review> {
    let (bar, mut failure) = (output::progress(Some(record.game.moves().len() as u64)), None);
    let review = Review::new(record, |position| {
        bar.inc(1);
        engine.scores(position).map_err(|error| failure = Some(error)).ok()
    });
    failure.map_or(Ok(review), |error| Err(error.into()))
}

fn line(record: &Record, judged: &Judged, engine: &mut Engine) -> Result<Line> {
    let before = record.game.truncated(judged.ply - 1);
    let best = |is_pop: bool| {
        let moves = judged.best_moves.iter().filter(|step| step.is_pop() == is_pop);
        let mut numbers: Vec<_> = moves.map(|step| step.number()).collect();
        numbers.sort_unstable();
        numbers
    };
    let word = |evaluation: coach::Evaluation| {
        evaluation
            .verdict()
            .map_or("open", |verdict| ["loss", "draw", "win"][(verdict.sign() + 1) as usize])
    };
    let lesson = Moment::new(judged).map(|moment| moment.lesson(&record.game));
    let why = lesson
        .as_ref()
        .map(|lesson| coach::explain(lesson, engine))
        .transpose()?
        .filter(|why| why.reason.is_some());
    Ok(Line {
        ply: judged.ply,
        player: judged.player.to_char(),
        column: judged.step.number(),
        score: judged.evaluation.points(&before),
        best_score: judged.best.points(&before),
        best_columns: best(false),
        reason_after: lesson.filter(|_| why.is_some()).map(|lesson| lesson.moves().len()),
        why: why.as_ref().map(ReasonFields::of).unwrap_or_default(),
        pop_out: before.rules().pop_out().then(|| PopOutFields {
            pop: judged.step.is_pop(),
            best_pops: best(true),
            outcome: word(judged.evaluation),
            best_outcome: word(judged.best),
        }),
    })
}

/// The review in words and marked boards.
pub fn tell(record: &Record, engine: &mut Engine, out: &mut impl Write) -> Result<()> {
    let (game, names) = (&record.game, record.names());
    if game.moves().is_empty() {
        return Ok(writeln!(out, "No moves have been made, so there is nothing to review.")?);
    }
    let review = analyse(record, engine)?;
    let standing = review
        .judged()
        .next_back()
        .filter(|_| record.ending.is_none())
        .map(|last| format!(" {}", words::standing(last, game, names)));
    writeln!(
        out,
        "{} after {}.{}",
        words::result(record.ending, names),
        counted(game.moves().len(), "move"),
        standing.unwrap_or_default()
    )?;
    for moment in &review.moments {
        let decisive = moment.is_decisive.then(|| "The game was lost for good here.".into());
        let story: Vec<_> = [words::moment(moment, names)]
            .into_iter()
            .chain(words::moment_answer(moment))
            .chain(decisive)
            .collect();
        writeln!(out, "\nMove {}: {}", moment.judged.ply, story.join(" "))?;
        let position = moment.lesson(game);
        let why = coach::explain(&position, engine)?;
        if why.reason.is_some() {
            write!(out, "\n{}", Lesson::of_moment(moment, &position, &why, names).to_text())?;
        }
    }
    let accuracy = Disc::ALL
        .into_iter()
        .filter(|_| review.judged().next().is_some())
        .map(|player| words::accuracy(&review, player, names));
    writeln!(out)?;
    Ok(words::remarks(record, &review, names)
        .into_iter()
        .chain(accuracy)
        .try_for_each(|line| writeln!(out, "{line}"))?)
}
