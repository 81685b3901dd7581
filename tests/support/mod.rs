//! Helpers for the tests and the benchmarks. Each of those uses only some of them.
#![allow(dead_code)]

#[cfg(unix)]
pub mod pty;

use connect4::rules::{Disc, Game, Grid};
use proptest::test_runner::{Config, RngSeed};

pub const DRAW: &str = "547125662261271266215743771576315353334444";

/// A board from its bottom rows, separated by `/`.
pub fn grid(rows: &str) -> Grid {
    let mut grid = [['.'; 7]; 6];
    for (row, text) in grid.iter_mut().rev().zip(rows.rsplit('/')) {
        row.iter_mut().zip(text.chars()).for_each(|(square, character)| *square = character);
    }
    grid
}

/// Up to `moves` random moves.
pub fn random_game(rng: &mut fastrand::Rng, first: Disc, moves: usize) -> Game {
    let mut game = Game::new(first);
    while let Some(column) =
        rng.choice(game.playable().collect::<Vec<_>>()).filter(|_| game.moves().len() < moves)
    {
        game.play(column).unwrap();
    }
    game
}

/// Discs that respect gravity and have fitting counts, in any order.
pub fn shuffled_grid(rng: &mut fastrand::Rng, discs: usize) -> Grid {
    let mut colours: Vec<_> = (0..discs).map(|index| ['R', 'Y'][index % 2]).collect();
    rng.shuffle(&mut colours);
    let mut grid = [['.'; 7]; 6];
    for colour in colours {
        let column = rng.choice(connect4::rules::open_columns(&grid)).unwrap();
        grid.iter_mut().rfind(|row| row[column] == '.').unwrap()[column] = colour;
    }
    grid
}

pub fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// A number from a process's status in Linux's /proc, or 0 where there is none.
pub fn process_status(id: impl std::fmt::Display, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
    let value = status.lines().find_map(|line| line.strip_prefix(field)?.split_whitespace().nth(1));
    value.and_then(|value| value.parse().ok()).unwrap_or(0)
}
