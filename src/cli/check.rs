use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use connect4::notation::{self, Entry, Problem, ReadError, Reader};
use connect4::rules::{Column, Disc, Game, Outcome};
use serde::Serialize;

use super::input::{self, DialectArguments};
use super::output::{self, Status};

/// Say whether each board or move list is valid, and why not
///
/// A board is six rows of R, Y and dots, or one line with / between the rows. Titles, column
/// numbers, frames, CSV and arrays are understood.
#[derive(clap::Args)]
#[command(
    after_help = "Example: echo ......./......./......./......./...Y.../..YRR.. | connect4 check"
)]
pub struct Arguments {
    /// The file to read; - is stdin
    #[arg(default_value = "-")]
    file: PathBuf,
    /// Print one JSON object a line
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    dialect: DialectArguments,
}

#[derive(Default, Serialize)]
struct Report {
    status: &'static str,
    cause: Option<&'static str>,
    next: Option<char>,
    playable: Vec<usize>,
    moves: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    square: Option<Place>,
    #[serde(skip_serializing_if = "Option::is_none")]
    message: Option<String>,
}

#[derive(Serialize)]
struct Place {
    row: usize,
    column: usize,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let name = input::name(&arguments.file);
    // Someone at the other end of a pipe may be waiting for each answer.
    let is_live = !arguments.file.is_file();
    let mut worst = None;
    for entry in Reader::new(input::open(&arguments.file)?, arguments.dialect.dialect()) {
        let Entry { line, game, .. } = entry.with_context(|| name.clone())?;
        let status = game.as_ref().map_or_else(Status::of, |_| Status::Success);
        worst = worst.max(Some(status));
        match game {
            Err(problem) if status == Status::Unusable => {
                out.flush()?;
                output::message(format_args!("{name}: line {line}: {problem}"));
            }
            game if arguments.json => {
                writeln!(out, "{}", serde_json::to_string(&report(&game, line))?)?
            }
            Ok(game) => writeln!(out, "{}", describe(&game))?,
            Err(problem) => writeln!(out, "Invalid ({}), line {line}: {problem}", cause(&problem))?,
        }
        if is_live {
            out.flush()?;
        }
    }
    worst.ok_or(ReadError::Nothing).context(name)
}

fn cause(problem: &Problem) -> &'static str {
    match problem {
        Problem::Invalid { invalid, .. } => invalid.cause(),
        _ => "bad-move",
    }
}

fn describe(game: &Game) -> String {
    let state = match game.outcome() {
        Some(outcome) => format!("{outcome}."),
        None => {
            let columns: Vec<_> = game.playable().map(|column| column.to_string()).collect();
            format!("{} to move. Playable columns: {}.", game.turn(), columns.join(" "))
        }
    };
    let moves =
        if game.moves().is_empty() { "No moves yet.".into() } else { notation::moves_line(game) };
    format!("Valid. {state} {moves}")
}

fn report(game: &Result<Game, Problem>, line: usize) -> Report {
    match game {
        Ok(game) => Report {
            status: match game.outcome() {
                None => "in_progress",
                Some(Outcome::Win(Disc::Red)) => "red_won",
                Some(Outcome::Win(Disc::Yellow)) => "yellow_won",
                Some(Outcome::Draw) => "draw",
            },
            next: game.next_player().map(Disc::to_char),
            playable: game.playable().map(Column::number).collect(),
            moves: Some(notation::format_moves(game)),
            first: Some(game.first()).filter(|&first| first != Disc::Red).map(Disc::to_char),
            ..Report::default()
        },
        Err(problem) => Report {
            status: "invalid",
            cause: Some(cause(problem)),
            square: match problem {
                Problem::Invalid { invalid, .. } => invalid.square().map(|square| Place {
                    row: square.row() + 1,
                    column: square.column().number(),
                }),
                _ => None,
            },
            message: Some(format!("line {line}: {problem}")),
            ..Report::default()
        },
    }
}
