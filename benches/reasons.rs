//! How near a proved reason is at turning points, how long it takes, and whether any is false.
//!
//!     cargo bench --bench reasons -- [FILE] [--audit POSITIONS]
//!
//! Each line of the file ends in a position. Without one, seeded games supply their own.

// The coach is private to the binary, so it is compiled in here, mostly unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/coach/mod.rs"]
mod coach;
#[path = "../src/model/mod.rs"]
mod model;
#[path = "../src/support"]
mod support {
    pub mod display;
    pub mod text;
}

use std::time::Instant;

use coach::audit::{audit, plausible_game};
use coach::{Engine, Evaluation, Reason, explain};
use connect4::notation::variant::parse_moves;
use connect4::rules::variant::{Game, Rules};
use connect4::rules::{Disc, Outcome};
use connect4::solver::Solver;

/// The position from which the winner of a seeded game never let go.
fn turning_point(seed: u64, engine: &mut Engine) -> Option<Game> {
    let mut game = plausible_game(seed, engine);
    let Some(Outcome::Win(winner)) = game.outcome() else { return None };
    loop {
        let step = game.undo()?;
        let stands = engine.evaluation(&game).unwrap()?.winner(game.turn());
        if stands.is_none_or(|(who, _)| who != winner) {
            return game.after(step).ok();
        }
    }
}

fn measure(positions: impl Iterator<Item = Game>) {
    let (mut judge, mut solver) = (Engine::default(), Solver::default());
    let (mut lengths, mut times, mut plans) = (Vec::new(), Vec::new(), 0);
    for game in positions {
        if !matches!(judge.evaluation(&game).unwrap(), Some(Evaluation::Win(8..))) {
            continue;
        }
        // A new table each time, as a new process has.
        let start = Instant::now();
        let why = explain(&game, &mut Engine::default()).unwrap();
        times.push(start.elapsed().as_secs_f64());
        audit(&game, &why, &mut solver);
        plans += usize::from(matches!(why.reason, Some(Reason::Plan(..))));
        lengths.push(why.reason.map_or(usize::MAX, |_| why.line.len()));
    }
    times.sort_by(f64::total_cmp);
    println!("{} turning points that are wins in 8 or more; {plans} end in a plan", lengths.len());
    for discs in [1, 3, 5, 7, 9, 41] {
        let within = lengths.iter().filter(|&&length| length <= discs).count();
        println!(
            "a reason within {discs} discs: {:.0}%",
            100.0 * within as f64 / lengths.len() as f64
        );
    }
    let at = |percent: usize| times[(times.len() - 1) * percent / 100];
    println!("median {:.3} s, 95th percentile {:.3} s, worst {:.3} s", at(50), at(95), at(100));
}

/// Every position from the twelfth disc on, since earlier ones seldom have a reason within reach.
fn audit_many(count: usize) {
    let (mut engine, mut solver) = (Engine::default(), Solver::default());
    let (mut seen, mut kinds) = (std::collections::HashSet::new(), [0; 3]);
    for seed in 1_000_000.. {
        let mut game = plausible_game(seed, &mut engine);
        while game.undo().is_some() && game.moves().len() >= 12 && seen.len() < count {
            if seen.insert(game.board()) {
                let why = explain(&game, &mut engine).unwrap();
                audit(&game, &why, &mut solver);
                kinds[why
                    .reason
                    .map_or(2, |reason| usize::from(matches!(reason, Reason::Plan(..))))] += 1;
            }
        }
        if seen.len() == count {
            let [tactics, plans, none] = kinds;
            return println!(
                "{count} positions: {tactics} tactics, {plans} plans, {none} with no reason; none false"
            );
        }
    }
}

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &arguments[..] {
        [flag, count] if flag == "--audit" => audit_many(count.parse().unwrap()),
        [file] => {
            let text = std::fs::read_to_string(file).unwrap();
            let last_words = text.lines().filter_map(|line| line.split_whitespace().next_back());
            measure(last_words.map(|moves| parse_moves(moves, Rules::CLASSIC, Disc::Red).unwrap()));
        }
        _ => {
            let mut engine = Engine::default();
            measure((0..400).filter_map(|seed| turning_point(seed, &mut engine)));
        }
    }
}
