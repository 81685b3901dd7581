use std::io::{self, IsTerminal, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use connect4::notation::{self, Lines};
use connect4::rules::{COLUMNS, Column, Disc, Game, Outcome};
use connect4::solver::{Cancel, Options, SolveError, Solver};

use super::output::{self, Status};
use crate::support::display::escaped;

const FULL_COLUMN: i32 = -1000;

/// Print the exact score of positions, in the line format of Pascal Pons's solver
///
/// Each position is a list of columns, such as 4453. The score is for the player to move: 0 for a
/// draw, 22 minus the winner's discs for a win, and the negative of that for a loss.
#[derive(clap::Args)]
#[command(after_help = "Example: connect4 solve -a 4453")]
pub struct Arguments {
    /// The positions; with none, one a line from stdin
    moves: Vec<String>,
    /// Score all seven columns, with -1000 for a full one
    #[arg(short, long)]
    all: bool,
    /// Print only 1, 0 or -1: win, draw or loss
    #[arg(short, long)]
    weak: bool,
    /// Do not use the opening book
    #[arg(long)]
    no_book: bool,
    /// How many threads search [default: one a core, up to 8]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=Options::MAX_THREADS as i64))]
    threads: Option<u16>,
    /// Print nodes and time on stderr
    #[arg(long)]
    stats: bool,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<Status> {
    let options = Options::default().book(!arguments.no_book);
    let mut solver =
        Solver::new(arguments.threads.map_or(options, |threads| options.threads(threads.into())));
    let (noun, total, lines): (_, _, Box<dyn Iterator<Item = _>>) = match arguments.moves.len() {
        0 => ("line", None, Box::new(Lines::new(io::stdin()))),
        count => {
            ("argument", Some(count as u64), Box::new(arguments.moves.iter().cloned().map(Ok)))
        }
    };
    // A bar would get in the way of someone who types the positions; they get one for each.
    let is_typed = total.is_none() && io::stdin().is_terminal();
    let whole = (!is_typed).then(|| output::progress(total));

    let mut status = Status::Success;
    for (line, number) in lines.zip(1u64..) {
        let line = line.context("stdin")?;
        let bar = whole.clone().unwrap_or_else(|| output::progress(None));
        let moves = moves_in(&line);
        match position(moves) {
            Ok(game) => {
                let (start, earlier_nodes) = (Instant::now(), solver.nodes());
                let scores = scores(&mut solver, &game, arguments)?;
                let (nodes, time) =
                    (solver.nodes() - earlier_nodes, start.elapsed().as_secs_f64() * 1e3);
                bar.suspend(|| {
                    scores.iter().try_fold(write!(out, "{}", escaped(moves))?, |(), score| {
                        write!(out, " {score}")
                    })?;
                    writeln!(out).and_then(|()| out.flush())?;
                    if arguments.stats {
                        output::message(format_args!(
                            "{noun} {number}: {nodes} nodes, {time:.3} ms"
                        ));
                    }
                    io::Result::Ok(())
                })?;
            }
            Err(cause) => {
                bar.suspend(|| output::message(format_args!("{noun} {number}: {cause}")));
                status = Status::Invalid;
            }
        }
        bar.inc(1);
    }
    Ok(status)
}

fn moves_in(line: &str) -> &str {
    // Our own line for the empty board has no moves before its scores.
    let is_empty_board = line == " 1" || line.starts_with(" -");
    line.split_whitespace().next().filter(|_| !is_empty_board).unwrap_or_default()
}

fn position(moves: &str) -> Result<Game, String> {
    let game = notation::parse_moves(moves, Disc::Red).map_err(|error| error.to_string())?;
    match game.outcome() {
        Some(Outcome::Win(winner)) => {
            Err(format!("the game is over: {winner} won with move {}", game.moves().len()))
        }
        _ => Ok(game),
    }
}

fn scores(solver: &mut Solver, game: &Game, arguments: &Arguments) -> Result<Vec<i32>, SolveError> {
    let cancel = Cancel::new();
    let mut value = |game: &Game| match arguments.weak {
        true => solver.verdict(game, &cancel).map(|verdict| verdict.sign()),
        false => solver.score(game, &cancel).map(|score| score.points()),
    };
    if !arguments.all {
        return Ok(vec![value(game)?]);
    }
    let mut scores = vec![FULL_COLUMN; COLUMNS];
    for column in Column::CENTER_FIRST {
        let mut next = game.clone();
        if next.play(column).is_ok() {
            scores[column.index()] = -value(&next)?;
        }
    }
    Ok(scores)
}
