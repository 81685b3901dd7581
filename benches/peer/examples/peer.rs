//! Our solver beside the `connect-four-ai` crate, position by position in one run.
//!
//!     cargo run --release --manifest-path benches/peer/Cargo.toml --example peer -- --help

use std::path::PathBuf;
use std::time::Instant;

use anyhow::{Result, anyhow, ensure};
use clap::Parser;
use connect_four_ai as peer;
use connect4::notation::{format_moves, parse_moves};
use connect4::rules::{Column, Disc, Game};
use connect4::solver::{Cancel, Options, Solver};

#[derive(Parser)]
struct Arguments {
    /// Positions, one move list a line. Without it: seeded positions of 12 discs
    file: Option<PathBuf>,
    /// How many positions to take
    #[arg(long, default_value_t = 200)]
    lines: usize,
    /// Score all seven columns, with each solver's defaults and book
    #[arg(long)]
    all_columns: bool,
    /// Keep the tables from one position to the next, instead of clearing them untimed
    #[arg(long)]
    keep: bool,
    /// Leave the peer out, and compare our variants with the first of them
    #[arg(long)]
    no_peer: bool,
}

fn seeded_game(seed: u64) -> Game {
    let mut rng = fastrand::Rng::with_seed(seed);
    let mut game = Game::new(Disc::Red);
    while game.moves().len() < 12 {
        if game.play(Column::ALL[rng.usize(..7)]).is_ok() && game.outcome().is_some() {
            game.undo();
        }
    }
    game
}

fn timed<T>(times: &mut Vec<f64>, work: impl FnOnce() -> T) -> T {
    let start = Instant::now();
    let result = work();
    times.push(start.elapsed().as_secs_f64() * 1e3);
    result
}

/// The mean and the 99th percentile.
fn summary(mut times: Vec<f64>) -> (f64, f64) {
    times.sort_by(f64::total_cmp);
    (times.iter().sum::<f64>() / times.len() as f64, times[(times.len() * 99).div_ceil(100) - 1])
}

fn main() -> Result<()> {
    let Arguments { file, lines, all_columns, keep, no_peer } = Arguments::parse();
    let games: Vec<Game> = match file {
        Some(file) => std::fs::read_to_string(file)?
            .lines()
            .take(lines)
            .map(|line| parse_moves(line.split(' ').next().unwrap_or_default(), Disc::Red))
            .collect::<Result<_, _>>()?,
        None => (0..lines as u64).map(seeded_game).collect(),
    };
    ensure!(!games.is_empty(), "there are no positions");

    let alone = Options::default().book(false).threads(1);
    let (mut theirs, variants) = if all_columns {
        (peer::Solver::new(), vec![("defaults", Options::default())])
    } else {
        let variants = vec![
            ("1 thread", alone),
            ("2 threads", alone.threads(2)),
            ("portable", alone.vectors(false)),
        ];
        (peer::Solver::empty(), variants)
    };
    let mut ours: Vec<_> =
        variants.iter().map(|&(_, options)| (Solver::new(options), Vec::new())).collect();
    let (mut their_times, cancel) = (Vec::new(), Cancel::new());
    for game in &games {
        let moves = format_moves(game);
        let position =
            peer::Position::from_moves(&moves).map_err(|error| anyhow!("{moves}: {error:?}"))?;
        if !keep {
            theirs.reset();
        }
        let ask_peer = || match all_columns {
            true => {
                theirs.get_all_move_scores(&position).map(|score| score.map(i32::from)).to_vec()
            }
            false => vec![Some(theirs.solve(&position).into())],
        };
        let mut expected = (!no_peer).then(|| timed(&mut their_times, ask_peer));
        for (solver, times) in &mut ours {
            if !keep {
                solver.clear();
            }
            let scores = timed(times, || match all_columns {
                true => solver.columns(game, &cancel, |_, _| ()).map(Vec::from),
                false => solver.score(game, &cancel).map(|score| vec![Some(score)]),
            })?;
            let scores: Vec<_> =
                scores.iter().map(|score| score.map(|score| score.points())).collect();
            let expected = expected.get_or_insert_with(|| scores.clone());
            ensure!(scores == *expected, "{moves}: {scores:?}, but expected {expected:?}");
        }
    }

    let (their_mean, their_tail) = summary(if no_peer { ours[0].1.clone() } else { their_times });
    println!(
        "{} positions, in ms\n{:10} mean {their_mean:9.3}          p99 {their_tail:9.3}",
        games.len(),
        "baseline"
    );
    for ((name, _), (solver, times)) in variants.iter().zip(ours) {
        let (mean, tail) = summary(times);
        let (ratios, nodes) =
            ([their_mean / mean, their_tail / tail], solver.nodes() / games.len() as u64);
        println!(
            "{name:10} mean {mean:9.3} ({:6.2}x) p99 {tail:9.3} ({:6.2}x) {nodes} nodes each",
            ratios[0], ratios[1]
        );
    }
    Ok(())
}
