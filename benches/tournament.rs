//! Each level of the computer against the one below, with seeds and with starts alternating.
//!
//!     cargo bench --bench tournament

// The coach is private to the binary, so it is compiled in here, mostly unused.
#![allow(dead_code, unused_imports)]

#[path = "../src/coach/mod.rs"]
mod coach;
#[path = "../src/level.rs"]
mod level;

use connect4::rules::{Column, Disc, Game, Outcome};
use connect4::solver::{Cancel, Solver};
use level::Level::{self, *};

const GAMES: u64 = 200;

/// Takes wins, blocks fours, and otherwise moves at random.
fn beginner(game: &Game, rng: &mut fastrand::Rng) -> Column {
    let mover = game.next_player().unwrap();
    let four = |player| game.playable().find(|&column| game.board().completes_four(player, column));
    four(mover)
        .or(four(mover.other()))
        .or_else(|| rng.choice(game.playable().collect::<Vec<_>>()))
        .unwrap()
}

fn computer(solver: &mut Solver, game: &Game, level: Level, seed: u64) -> Column {
    coach::choose_move(game, level, seed, solver, &Cancel::new()).unwrap().unwrap()
}

/// Red is the first of the two, and `None` is the beginner.
fn play(solver: &mut Solver, levels: [Option<Level>; 2], first: Disc, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(first), fastrand::Rng::with_seed(seed));
    while let Some(mover) = game.next_player() {
        let column = match levels[mover.index()] {
            Some(level) => computer(solver, &game, level, seed),
            None => beginner(&game, &mut rng),
        };
        game.play(column).unwrap();
    }
    game
}

/// Whether Red wins by repeating the moves of an earlier win, as far as they can be played.
fn line_wins_again(solver: &mut Solver, line: &Game, level: Level, seed: u64) -> bool {
    let mut game = Game::new(Disc::Red);
    for &column in line.moves().iter().step_by(2) {
        if game.play(column).is_err() || game.outcome().is_some() {
            break;
        }
        game.play(computer(solver, &game, level, seed)).unwrap();
    }
    game.outcome() == Some(Outcome::Win(Disc::Red))
}

fn main() {
    let solver = &mut Solver::default();
    let ladder = [None, Some(Easy), Some(Medium), Some(Hard), Some(Perfect)];
    println!("| Level | Against | Won | Drawn | Lost | Score | A memorised win repeats |");
    for (below, level) in ladder.into_iter().zip(ladder.into_iter().flatten()) {
        let mut results = [0; 3];
        for seed in 0..GAMES {
            let game = play(solver, [Some(level), below], Disc::ALL[seed as usize % 2], seed);
            results[match game.outcome() {
                Some(Outcome::Win(winner)) => 2 * winner.index(),
                _ => 1,
            }] += 1;
        }
        let mut repeats = 0;
        for lesson in 0..10 {
            let line = play(solver, [Some(Perfect), Some(level)], Disc::Red, GAMES + lesson);
            repeats += (0..10)
                .filter(|&seed| line_wins_again(solver, &line, level, lesson * 10 + seed))
                .count();
        }
        let [won, drawn, lost] = results;
        let score = (f64::from(won) + f64::from(drawn) / 2.0) * 100.0 / GAMES as f64;
        let below = below.map_or("beginner".into(), |level| level.to_string());
        println!("| {level} | {below} | {won} | {drawn} | {lost} | {score:.0}% | {repeats}% |");
    }
}
