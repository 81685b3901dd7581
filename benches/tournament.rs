//! Each level of the computer against the one below, with seeds and with starts alternating.
//!
//!     cargo bench --bench tournament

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

use coach::Engine;
use connect4::rules::variant::{Game, Move, Rules};
use connect4::rules::{Disc, Outcome};
use model::Level::{self, *};

const GAMES: u64 = 200;

/// Takes wins, blocks fours, and otherwise moves at random.
fn beginner(game: &Game, rng: &mut fastrand::Rng) -> Move {
    let mover = game.next_player().unwrap();
    let four = |player| coach::winning_moves(&game.board(), player).next();
    four(mover)
        .or(four(mover.other()))
        .or_else(|| rng.choice(game.legal_moves().collect::<Vec<_>>()))
        .unwrap()
}

fn computer(engine: &mut Engine, game: &Game, level: Level, seed: u64) -> Move {
    coach::choose_move(game, level, seed, engine).unwrap().unwrap()
}

/// Red is the first of the two, and `None` is the beginner.
fn play(engine: &mut Engine, levels: [Option<Level>; 2], first: Disc, seed: u64) -> Game {
    let (mut game, mut rng) = (Game::new(Rules::CLASSIC, first), fastrand::Rng::with_seed(seed));
    while let Some(mover) = game.next_player() {
        let column = match levels[mover.index()] {
            Some(level) => computer(engine, &game, level, seed),
            None => beginner(&game, &mut rng),
        };
        game.play(column).unwrap();
    }
    game
}

/// Whether Red wins by repeating the moves of an earlier win, as far as they can be played.
fn line_wins_again(engine: &mut Engine, line: &Game, level: Level, seed: u64) -> bool {
    let mut game = Game::new(Rules::CLASSIC, Disc::Red);
    for &column in line.moves().iter().step_by(2) {
        if game.play(column).is_err() || game.outcome().is_some() {
            break;
        }
        game.play(computer(engine, &game, level, seed)).unwrap();
    }
    game.outcome() == Some(Outcome::Win(Disc::Red))
}

fn main() {
    let engine = &mut Engine::default();
    let ladder = [None, Some(Easy), Some(Medium), Some(Hard), Some(Perfect)];
    println!("| Level | Against | Won | Drawn | Lost | Score | A memorised win repeats |");
    for (below, level) in ladder.into_iter().zip(ladder.into_iter().flatten()) {
        let mut results = [0; 3];
        for seed in 0..GAMES {
            let game = play(engine, [Some(level), below], Disc::ALL[seed as usize % 2], seed);
            results[match game.outcome() {
                Some(Outcome::Win(winner)) => 2 * winner.index(),
                _ => 1,
            }] += 1;
        }
        let mut repeats = 0;
        for lesson in 0..10 {
            let line = play(engine, [Some(Perfect), Some(level)], Disc::Red, GAMES + lesson);
            repeats += (0..10)
                .filter(|&seed| line_wins_again(engine, &line, level, lesson * 10 + seed))
                .count();
        }
        let [won, drawn, lost] = results;
        let score = (f64::from(won) + f64::from(drawn) / 2.0) * 100.0 / GAMES as f64;
        let below = below.map_or("beginner".into(), |level| level.to_string());
        println!("| {level} | {below} | {won} | {drawn} | {lost} | {score:.0}% | {repeats}% |");
    }
    for level in ladder.into_iter().flatten() {
        let mut columns = [0; 7];
        let empty = Game::new(Rules::CLASSIC, Disc::Red);
        (0..GAMES).for_each(|seed| columns[computer(engine, &empty, level, seed).column()] += 1);
        println!("{level} opens in the columns {columns:?}");
    }
}
