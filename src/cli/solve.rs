use std::io::Write;
use std::time::Instant;

use anyhow::{Result, ensure};
use connect4::notation::{Reading, format_moves};
use connect4::rules::{Game, Move};
use connect4::solver::{Cancel, MAX_PLIES, Options, SolveError, Solver};
use serde_json::json;

use super::output::{self, GameFields, Status, joined};
use super::pop_out;
use super::positions::{Positions, already_won};
use crate::coach::POP_OUT_PLIES;
use crate::support::display::escaped;

const FULL_COLUMN: i32 = -1000;
const MEGABYTE: usize = 1 << 20;
/// A terabyte.
pub const MAX_TABLE_MEGABYTES: i64 = 1 << 20;

#[derive(clap::Args)]
#[command(after_help = "Example: connect4 solve -a 4453")]
pub struct Arguments {
    /// Score every column, with -1000 for a full one
    #[arg(short, long)]
    all: bool,
    /// Print only 1, 0 or -1: win, draw or loss
    #[arg(short, long)]
    weak: bool,
    /// Print one JSON object for each entry, a bad one too
    #[arg(long)]
    json: bool,
    /// In PopOut, look so many moves ahead, both players' counted [default: 21]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(MAX_PLIES)))]
    plies: Option<u32>,
    /// Do not use the opening book
    #[arg(long)]
    no_book: bool,
    /// How many threads search [default: one a core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The memory for the search; a long one gains from more
    #[arg(long, value_name = "MB", default_value_t = 64)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..=MAX_TABLE_MEGABYTES))]
    table: u32,
    /// Print nodes and time on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    positions: Positions,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let is_pop_out = arguments.positions.dialect.rules()?.is_some_and(|rules| rules.pop_out());
    ensure!(is_pop_out || arguments.plies.is_none(), "--plies is for PopOut: add --pop-out");
    let mut solver = Solver::new(arguments.options());
    arguments.positions.answer_each(arguments.json, out, |asked| {
        let game = &asked.reading.game;
        if let Some(cause) = already_won(game) {
            return Ok(Err(cause));
        }
        output::show_search(asked.progress, solver.progress());

        let start = Instant::now();
        let earlier_nodes = solver.nodes();
        let line = if game.rules().pop_out() {
            arguments.pop_out_line(&mut solver, asked.reading)?
        } else if arguments.json {
            arguments.json_line(asked.reading, arguments.scores(&mut solver, game)?)
        } else {
            arguments.text_line(asked.reading, &arguments.scores(&mut solver, game)?)
        };
        if arguments.stats {
            let nodes = solver.nodes() - earlier_nodes;
            let milliseconds = start.elapsed().as_secs_f64() * 1e3;
            *asked.remark = Some(format!("{nodes} nodes, {milliseconds:.3} ms"));
        }
        Ok(Ok(line))
    })
}

/// All are for the player to move.
struct Scores {
    position: i32,
    /// `None` for a full column, and for every column if only the position was asked for.
    columns: Vec<Option<i32>>,
}

impl Arguments {
    fn options(&self) -> Options {
        let table_bytes = bytes_in(self.table);
        let options = Options::default().book(!self.no_book).table_bytes(table_bytes);
        match self.threads {
            Some(threads) => options.threads(threads.into()),
            None => options,
        }
    }

    fn score(&self, solver: &mut Solver, game: &Game) -> Result<i32, SolveError> {
        if self.weak {
            Ok(solver.verdict(game, &Cancel::new())?.sign())
        } else {
            Ok(solver.score(game, &Cancel::new())?.points())
        }
    }

    fn scores(&self, solver: &mut Solver, game: &Game) -> Result<Scores, SolveError> {
        let mut columns = vec![None; game.rules().columns()];
        if self.all || self.json {
            for column in game.rules().center_first() {
                if let Ok(next) = game.after(Move::drop(column)) {
                    columns[column] = Some(-self.score(solver, &next)?);
                }
            }
        }
        let position = match columns.iter().flatten().max() {
            Some(&best) => best,
            None => self.score(solver, game)?,
        };
        Ok(Scores { position, columns })
    }

    fn json_line(&self, reading: &Reading, scores: Scores) -> String {
        let mut best_columns = Vec::new();
        for (column, &score) in scores.columns.iter().enumerate() {
            if score == Some(scores.position) {
                best_columns.push(column + 1);
            }
        }
        let verdict = match scores.position {
            ..0 => "loss",
            0 => "draw",
            1.. => "win",
        };
        let answer =
            json!({ "score": scores.position, "verdict": verdict, "best_columns": best_columns });
        let mut line = joined(GameFields::of(reading), answer);
        if self.all {
            line["columns"] = json!(scores.columns);
        }
        line.to_string()
    }

    /// A list is given back as it was typed, unless that would be misread without its flag.
    fn moves_text(&self, reading: &Reading) -> String {
        match &reading.word {
            Some(word) if !self.positions.dialect.zero_based => escaped(word),
            _ => format_moves(&reading.game),
        }
    }

    fn pop_out_line(&self, solver: &mut Solver, reading: &Reading) -> Result<String, SolveError> {
        let plies = self.plies.unwrap_or(POP_OUT_PLIES.into());
        let answer = pop_out::Answer::find(&reading.game, plies, self.all, solver)?;
        if self.json {
            Ok(answer.json_line(GameFields::of(reading)))
        } else {
            Ok(format!("{} {}", self.moves_text(reading), answer.text(self.weak)))
        }
    }

    fn text_line(&self, reading: &Reading, scores: &Scores) -> String {
        let mut line = self.moves_text(reading);
        if self.all {
            for score in &scores.columns {
                line += &format!(" {}", score.unwrap_or(FULL_COLUMN));
            }
        } else {
            line += &format!(" {}", scores.position);
        }
        line
    }
}

pub fn bytes_in(megabytes: u32) -> usize {
    (megabytes as usize).saturating_mul(MEGABYTE)
}
