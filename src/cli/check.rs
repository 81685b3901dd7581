use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use connect4::notation::{self, Entry, Problem, ReadError, Reader, Reading};
use connect4::rules::{Disc, Invalid, Outcome};
use serde::Serialize;
use serde_json::{Value, json};

use super::input::{self, DialectArguments};
use super::output::{self, GameFields, Status, numbers};
use crate::formats::json;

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

/// A type of its own is quicker to write than a `Value`, and there may be millions.
#[derive(Serialize)]
struct Valid {
    status: &'static str,
    cause: (),
    next: Option<char>,
    playable: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    poppable: Option<Vec<usize>>,
    #[serde(flatten)]
    game: GameFields,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let name = input::name(&arguments.file);
    // Someone at the other end of a pipe may be waiting for each answer.
    let is_live = !arguments.file.is_file();
    let mut worst = None;
    for entry in Reader::new(input::open(&arguments.file)?, arguments.dialect.dialect()?) {
        let Entry { line, reading, .. } = entry.with_context(|| name.clone())?;
        let status = match &reading {
            Ok(_) => Status::Success,
            Err(problem) => Status::of(problem),
        };
        worst = worst.max(Some(status));
        match reading {
            Ok(reading) => {
                for note in &reading.notes {
                    output::message(format_args!("{name}: line {line}: note: {note}"));
                }
                if arguments.json {
                    writeln!(out, "{}", json(&valid(&reading)))?;
                } else {
                    writeln!(out, "{}", describe(&reading))?;
                }
            }
            Err(problem) if status == Status::Unusable && !is_undecided(&problem) => {
                out.flush()?;
                output::message(format_args!("{name}: line {line}: {problem}"));
            }
            Err(problem) if arguments.json => writeln!(out, "{}", refused(&problem, line))?,
            Err(problem) if is_undecided(&problem) => {
                writeln!(out, "Undecided, line {line}: {problem}")?
            }
            Err(problem) => writeln!(out, "Invalid ({}), line {line}: {problem}", cause(&problem))?,
        }
        if is_live {
            out.flush()?;
        }
    }
    worst.ok_or(ReadError::Nothing).context(name)
}

fn is_undecided(problem: &Problem) -> bool {
    matches!(problem, Problem::Invalid { invalid: Invalid::Undecided, .. })
}

fn cause(problem: &Problem) -> &'static str {
    match problem {
        Problem::Invalid { invalid, .. } => invalid.cause(),
        _ => "bad-move",
    }
}

fn listed(columns: &[usize]) -> String {
    if columns.is_empty() {
        return "none".into();
    }
    columns.iter().map(usize::to_string).collect::<Vec<_>>().join(" ")
}

fn describe(Reading { game, known_from, .. }: &Reading) -> String {
    let mut sentences = vec!["Valid.".to_owned()];
    if let Some(outcome) = game.outcome() {
        sentences.push(format!("{outcome}."));
    } else {
        let legal: Vec<_> = game.legal_moves().collect();
        sentences.push(format!("{} to move.", game.turn()));
        sentences.push(format!("Playable columns: {}.", listed(&numbers(&legal, false))));
        if game.rules().pop_out() {
            sentences.push(format!("Poppable: {}.", listed(&numbers(&legal, true))));
        }
    }
    if *known_from > 0 {
        sentences.push(notation::MADE_UP_ORDER.into());
    }
    if game.moves().is_empty() {
        sentences.push("No moves yet.".into());
    } else {
        sentences.push(notation::moves_line(game));
    }
    sentences.join(" ")
}

fn valid(reading: &Reading) -> Valid {
    let game = &reading.game;
    let legal: Vec<_> = game.legal_moves().collect();
    Valid {
        status: match game.outcome() {
            None => "in_progress",
            Some(Outcome::Win(Disc::Red)) => "red_won",
            Some(Outcome::Win(Disc::Yellow)) => "yellow_won",
            Some(Outcome::Draw) => "draw",
        },
        cause: (),
        next: game.next_player().map(Disc::to_char),
        playable: numbers(&legal, false),
        poppable: game.rules().pop_out().then(|| numbers(&legal, true)),
        game: GameFields::of(reading),
    }
}

fn refused(problem: &Problem, line: usize) -> Value {
    let (status, cause) =
        if is_undecided(problem) { ("undecided", None) } else { ("invalid", Some(cause(problem))) };
    let mut fields =
        json!({ "status": status, "cause": cause, "next": null, "playable": [], "moves": null });
    if let Problem::Invalid { invalid, .. } = problem
        && let Some((row, column)) = invalid.place()
    {
        fields["square"] = json!({ "row": row + 1, "column": column + 1 });
    }
    fields["message"] = json!(format!("line {line}: {problem}"));
    fields
}
