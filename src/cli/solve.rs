use std::io::Write;
use std::time::Instant;

use anyhow::{Result, bail};
use connect4::rules::variant::{Game, Move};
use connect4::solver::{Cancel, Options, SolveError, Solver};
use serde::Serialize;

use super::output::{self, GameFields, Status};
use super::positions::{Asked, Positions, already_won};
use crate::support::display::escaped;

const FULL_COLUMN: i32 = -1000;

/// Print the exact score of positions, in the line format of Pascal Pons's solver
///
/// Each position is a list of columns, such as 4453, or a board. The score is for the player to
/// move: 0 for a draw, and for a win the more the sooner it comes (on the classic board, 22 minus
/// the winner's discs). A loss is the negative of that.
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
    /// Do not use the opening book
    #[arg(long)]
    no_book: bool,
    /// How many threads search [default: one a core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// The memory for the search; a long one gains from more
    #[arg(long, value_name = "MB", default_value_t = 64, value_parser = clap::value_parser!(u32).range(1..=1 << 20))]
    table: u32,
    /// Print nodes and time on stderr
    #[arg(long)]
    stats: bool,
    #[command(flatten)]
    positions: Positions,
}

#[derive(Serialize)]
struct Line {
    #[serde(flatten)]
    game: GameFields,
    score: i32,
    verdict: &'static str,
    best_columns: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<Option<i32>>>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    if arguments.positions.dialect.rules()?.is_some_and(|rules| rules.pop_out()) {
        bail!("{}. review and move look ahead in it instead", SolveError::PopOut);
    }
    let options = Options::default()
        .book(!arguments.no_book)
        .table_bytes((arguments.table as usize).saturating_mul(1 << 20));
    let mut solver =
        Solver::new(arguments.threads.map_or(options, |threads| options.threads(threads.into())));
    arguments.positions.answer_each(arguments.json, out, |asked| {
        let Asked { reading, remark, progress } = asked;
        let (game, start, earlier_nodes) = (&reading.game, Instant::now(), solver.nodes());
        if let Some(cause) =
            already_won(game).or(game.rules().pop_out().then(|| SolveError::PopOut.to_string()))
        {
            return Ok(Err(cause));
        }
        output::show_search(progress, solver.progress());
        let mut value = |game: &Game| match arguments.weak {
            true => solver.variant_verdict(game, &Cancel::new()).map(|verdict| verdict.sign()),
            false => solver.variant_points(game, &Cancel::new()),
        };
        let mut columns = vec![None; game.rules().columns()];
        for column in game.rules().center_first().filter(|_| arguments.all || arguments.json) {
            columns[column] = game
                .after(Move::drop(column))
                .ok()
                .map(|next| value(&next))
                .transpose()?
                .map(|score| -score);
        }
        let score = columns.iter().flatten().max().map_or_else(|| value(game), |&best| Ok(best))?;
        if arguments.stats {
            let (nodes, time) =
                (solver.nodes() - earlier_nodes, start.elapsed().as_secs_f64() * 1e3);
            *remark = Some(format!("{nodes} nodes, {time:.3} ms"));
        }

        let fields = GameFields::of(reading);
        Ok(Ok(if arguments.json {
            let best_columns = (1..)
                .zip(&columns)
                .filter(|&(_, &own)| own == Some(score))
                .map(|(number, _)| number)
                .collect();
            let verdict = ["loss", "draw", "win"][(score.signum() + 1) as usize];
            output::json(&Line {
                game: fields,
                score,
                verdict,
                best_columns,
                columns: arguments.all.then_some(columns),
            })
        } else {
            let scores = if arguments.all {
                columns.iter().map(|score| score.unwrap_or(FULL_COLUMN)).collect()
            } else {
                vec![score]
            };
            let moves = reading
                .word
                .as_ref()
                .filter(|_| !arguments.positions.dialect.zero_based)
                .unwrap_or(&fields.moves);
            scores.iter().fold(escaped(moves).into_owned(), |line, score| format!("{line} {score}"))
        }))
    })
}
