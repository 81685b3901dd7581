//! How long a board takes to judge: the mean over several kinds, and the worst that a search for
//! slow boards can find. The peer is a plain backward search with a hash set.
//!
//!     cargo bench --bench validity

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use connect4::rules::{self, COLUMNS, Disc, EMPTY, Game, Grid, ROWS};
use support::{random_game, shuffled_grid};

const SQUARES: usize = ROWS * COLUMNS;
const BOARDS_OF_A_KIND: usize = 20_000;
const CLIMBS: usize = 24;
const STEPS_OF_A_CLIMB: usize = 2500;
/// A climb also takes a board that is this share as slow, since the times are noisy.
const NEARLY_AS_SLOW: f64 = 0.98;

fn ours(grid: &Grid) -> bool {
    rules::is_valid_board(grid)
}

fn plain(grid: &Grid) -> bool {
    let discs = grid.as_flattened().iter().filter(|&&square| square != EMPTY).count();
    unwind(*grid, discs, &mut HashSet::new())
}

/// Whether the discs can be taken off in turns, with no four on the way.
fn unwind(grid: Grid, discs: usize, seen: &mut HashSet<Grid>) -> bool {
    if discs == 0 {
        return true;
    }
    if !seen.insert(grid) {
        return false;
    }
    let last_mover = if discs % 2 == 1 { 'R' } else { 'Y' };
    for column in 0..COLUMNS {
        if let Some(top) = (0..ROWS).find(|&row| grid[row][column] != EMPTY)
            && grid[top][column] == last_mover
        {
            let mut earlier = grid;
            earlier[top][column] = EMPTY;
            if !rules::is_won(&earlier) && unwind(earlier, discs - 1, seen) {
                return true;
            }
        }
    }
    false
}

fn microseconds(grids: &[Grid], judge: fn(&Grid) -> bool) -> f64 {
    let start = Instant::now();
    for grid in grids {
        black_box(judge(black_box(grid)));
    }
    start.elapsed().as_secs_f64() * 1e6 / grids.len() as f64
}

#[derive(Clone, Copy)]
struct Timed {
    grid: Grid,
    microseconds: f64,
}

/// Swaps discs for as long as that makes the board slower.
fn climb(rng: &mut fastrand::Rng) -> Timed {
    let mut slowest = Timed { grid: shuffled_grid(rng, SQUARES), microseconds: 0.0 };
    for _ in 0..STEPS_OF_A_CLIMB {
        let mut grid = slowest.grid;
        for _ in 0..rng.usize(1..4) {
            grid.as_flattened_mut().swap(rng.usize(..SQUARES), rng.usize(..SQUARES));
        }
        // The better of two, so that an interruption does not pass for a slow board.
        let taken = microseconds(&[grid], ours).min(microseconds(&[grid], ours));
        if taken > slowest.microseconds * NEARLY_AS_SLOW {
            slowest = Timed { grid, microseconds: taken };
        }
    }
    slowest
}

fn main() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let disc_counts = || (0..=SQUARES).cycle().take(BOARDS_OF_A_KIND);
    let played =
        disc_counts().map(|discs| support::grid_of(&random_game(rng, Disc::Red, discs))).collect();
    let shuffled = disc_counts().map(|discs| shuffled_grid(rng, discs)).collect();
    let mut stuck = Vec::new();
    while stuck.len() < 500 {
        let grid = shuffled_grid(rng, 30);
        if Game::from_rows(rules::Rules::CLASSIC, &grid, Disc::Red)
            == Err(rules::Invalid::NoMoveOrder)
        {
            stuck.push(grid);
        }
    }
    let peaks = (0..CLIMBS).map(|_| climb(rng));
    let slowest = peaks.max_by(|a, b| a.microseconds.total_cmp(&b.microseconds)).unwrap().grid;

    let sets: [(&str, Vec<Grid>); 4] = [
        ("played", played),
        ("shuffled", shuffled),
        ("no move order", stuck),
        ("slowest found", vec![slowest; 20]),
    ];
    for (name, grids) in sets {
        assert!(grids.iter().all(|grid| ours(grid) == plain(grid)));
        let own = microseconds(&grids, ours);
        let peer = microseconds(&grids, plain);
        println!(
            "{name:14} {own:9.2} µs a board, plain search {peer:9.2} µs, ratio {:.2}",
            peer / own
        );
    }
    println!("slowest: {}", slowest.map(String::from_iter).join("/"));
}
