//! Tunes the weights of move ordering to search the fewest nodes on seeded positions.
//!
//!     cargo run --release --example tune -- SECONDS COLUMNS,ROWS [COLUMNS,ROWS ...]
//!
//! It starts from the first board's weights and prints a table for `src/solver/weights.rs`. The
//! method is Spall's SPSA: push all weights at random, and move toward the better of the push and
//! its opposite. The gain is measured on positions that the tuning never saw.

#[path = "../tests/support/seeded.rs"]
mod seeded;

use std::error::Error;
use std::time::Instant;

use connect4::rules::{Game, Rules};
use connect4::solver::{Cancel, Options, Solver, Weights};
use fastrand::Rng;

const NODES: std::ops::Range<u64> = 1_000..40_000;
const TRAINING: usize = 600;
const HELD_OUT: usize = 150;
/// How far each weight is pushed, either way.
const PUSH: f64 = 30.0;
/// How far the weights move for a unit of gain at the start. It falls to 0 as the time runs out.
const RATE: f64 = 3.0;
/// The greatest difference in cost that counts, so that a lucky push moves the weights little.
const MAX_GAIN: f64 = 0.5;
const POSITIONS_SEED: u64 = 7;

/// The logarithm of the nodes, so that no one position decides.
fn cost(weights: Weights, game: &Game) -> f64 {
    let options = Options::default().threads(1).book(false).table_bytes(1 << 20);
    let mut solver = Solver::new(options.weights(weights));
    solver.limit_nodes(Some(8 * NODES.end));
    // A search that runs out of nodes has its cost all the same.
    let _ = solver.score(game, &Cancel::new());
    (solver.nodes() as f64 + 1.0).ln()
}

fn rounded(mut weights: Weights, values: impl Iterator<Item = f64>) -> Weights {
    for (term, value) in weights.terms_mut().as_flattened_mut().iter_mut().zip(values) {
        *term = value.round() as i16;
    }
    weights
}

fn tune(mut start: Weights, games: &[Game], seconds: f64) -> Weights {
    let mut values: Vec<f64> = start.terms_mut().as_flattened().iter().map(|&n| n.into()).collect();
    let mut rng = Rng::with_seed(1);
    let clock = Instant::now();
    while clock.elapsed().as_secs_f64() < seconds {
        let share_left = 1.0 - clock.elapsed().as_secs_f64() / seconds;
        let signs: Vec<f64> = values.iter().map(|_| if rng.bool() { 1.0 } else { -1.0 }).collect();
        let game = &games[rng.usize(..games.len())];
        let cost_after = |push: f64| {
            let pushed = values.iter().zip(&signs).map(|(value, sign)| value + push * sign);
            cost(rounded(start, pushed), game)
        };
        let gain = (cost_after(-PUSH) - cost_after(PUSH)).clamp(-MAX_GAIN, MAX_GAIN);
        let step = RATE * share_left * gain;
        for (value, sign) in values.iter_mut().zip(&signs) {
            *value += step * sign / 2.0;
        }
    }
    rounded(start, values.into_iter())
}

fn main() -> Result<(), Box<dyn Error>> {
    const USAGE: &str = "give the seconds, and then boards such as 8,7 for 8 columns and 7 rows";
    let mut words = std::env::args().skip(1);
    let seconds: f64 = words.next().ok_or(USAGE)?.parse()?;
    let mut training = Vec::new();
    let mut held_out = Vec::new();
    for word in words {
        let (columns, rows) = word.split_once(',').ok_or(USAGE)?;
        let rules = Rules::new(columns.parse()?, rows.parse()?, 4)?;
        let squares = rules.columns() * rules.rows();
        // Positions with 20 to 32 squares left, and at least four discs.
        let discs = squares.saturating_sub(32).max(4)..squares.saturating_sub(19).max(5);
        let mut games =
            seeded::positions(rules, discs, NODES, POSITIONS_SEED).map(|(game, _)| game);
        training.extend(games.by_ref().take(TRAINING));
        held_out.push((rules, games.take(HELD_OUT).collect::<Vec<_>>()));
    }
    let start = Weights::tuned_for(training.first().ok_or(USAGE)?.rules());
    let mut tuned = tune(start, &training, seconds);
    for (rules, games) in held_out {
        let change: f64 = games.iter().map(|game| cost(tuned, game) - cost(start, game)).sum();
        println!("{rules}: {:.3} times the nodes", (change / games.len() as f64).exp());
    }
    for terms in tuned.terms_mut() {
        println!("    {terms:?},");
    }
    Ok(())
}
