use std::io::Write;
use std::path::Path;

use anyhow::Result;
use connect4::rules::{Disc, Game};
use connect4::solver::{Cancel, Solver};
use serde::Serialize;

use super::input::{self, DialectArguments};
use super::output::{self, Status};
use crate::coach::{Judged, Review};
use crate::support::text::counted;

/// Explain in words where a game turned
#[derive(clap::Args)]
#[command(after_help = "Example: connect4 review 4455667")]
pub struct Arguments {
    /// The moves, such as 4453, or a solver link; - reads them from stdin
    #[arg(required = true)]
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
    score: i32,
    best_score: i32,
    best_columns: Vec<usize>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let game = match &*arguments.moves.join(" ") {
        "-" => input::game_from_file(Path::new("-"), arguments.dialect.dialect())?,
        text => input::game_from_text(text, &arguments.dialect)?,
    };
    let review = analyse(&game)?;
    if arguments.json {
        for judged in review.judged() {
            writeln!(out, "{}", serde_json::to_string(&line(judged))?)?;
        }
    } else {
        explain(&game, &review, out)?;
    }
    Ok(Status::Success)
}

fn analyse(game: &Game) -> Result<Review> {
    let (mut solver, mut failure) = (Solver::default(), None);
    let bar = output::progress(Some(game.moves().len() as u64));
    let review = Review::new(game, |position| {
        let scores = solver.columns(position, &Cancel::new(), |_, _| ());
        bar.inc(1);
        scores.map_err(|error| failure = Some(error)).ok()
    });
    failure.map_or(Ok(review), |error| Err(error.into()))
}

fn line(judged: &Judged) -> Line {
    let mut best_columns: Vec<_> =
        judged.best_columns.iter().map(|column| column.number()).collect();
    best_columns.sort_unstable();
    Line {
        ply: judged.ply,
        player: judged.player().to_char(),
        column: judged.column.number(),
        score: judged.score.points(),
        best_score: judged.best.points(),
        best_columns,
    }
}

fn explain(game: &Game, review: &Review, out: &mut impl Write) -> Result<()> {
    let names = Disc::ALL.map(Disc::name);
    let Some(last) = review.judged().next_back() else {
        return Ok(writeln!(out, "No moves have been made, so there is nothing to review.")?);
    };
    let moves = counted(game.moves().len(), "move");
    match game.outcome() {
        Some(outcome) => writeln!(out, "{outcome} after {moves}.")?,
        None => writeln!(out, "Unfinished after {moves}. {}", last.standing(names))?,
    }
    writeln!(out)?;
    let moments = review.key_moments().into_iter().map(|moment| moment.sentences(names, true));
    for sentence in moments.chain(review.remark(names)) {
        writeln!(out, "{sentence}")?;
    }
    writeln!(out)?;
    for player in Disc::ALL {
        let (kept, all) = review.accuracy(player);
        writeln!(out, "{player} kept the best outcome with {kept} of {}.", counted(all, "move"))?;
    }
    Ok(())
}
