//! How long a board takes to judge: the mean over several kinds, and the worst that a search for
//! slow boards can find. The peer is a plain backward search with a hash set.
//!
//!     cargo bench --bench validity

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::HashSet;
use std::hint::black_box;
use std::time::Instant;

use connect4::rules::{self, Disc, Game, Grid};
use support::{random_game, shuffled_grid};

fn ours(grid: &Grid) -> bool {
    rules::is_valid_board(grid)
}

fn plain(grid: &Grid) -> bool {
    fn unwind(mut grid: Grid, discs: usize, seen: &mut HashSet<Grid>) -> bool {
        discs == 0
            || seen.insert(grid)
                && (0..7).any(|column| {
                    let last = ['Y', 'R'][discs % 2];
                    let top = (0..6).find(|&row| grid[row][column] != '.');
                    top.filter(|&row| grid[row][column] == last).is_some_and(|row| {
                        grid[row][column] = '.';
                        let found = !rules::is_won(&grid) && unwind(grid, discs - 1, seen);
                        grid[row][column] = last;
                        found
                    })
                })
    }
    unwind(
        *grid,
        grid.as_flattened().iter().filter(|&&square| square != '.').count(),
        &mut HashSet::new(),
    )
}

fn microseconds(grids: &[Grid], judge: fn(&Grid) -> bool) -> f64 {
    let start = Instant::now();
    grids.iter().for_each(|grid| _ = black_box(judge(black_box(grid))));
    start.elapsed().as_secs_f64() * 1e6 / grids.len() as f64
}

/// Swaps discs for as long as that makes the board slower.
fn slow_board(rng: &mut fastrand::Rng) -> (f64, Grid) {
    let time = |grid: &Grid| microseconds(&[*grid], ours).min(microseconds(&[*grid], ours));
    let mut slowest = (0.0, shuffled_grid(rng, 42));
    for _ in 0..2500 {
        let mut grid = slowest.1;
        (0..rng.usize(1..4))
            .for_each(|_| grid.as_flattened_mut().swap(rng.usize(..42), rng.usize(..42)));
        let taken = time(&grid);
        if taken > slowest.0 * 0.98 {
            slowest = (taken, grid);
        }
    }
    slowest
}

fn main() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let played =
        (0..20_000).map(|n| random_game(rng, Disc::Red, n % 43).board().to_grid()).collect();
    let shuffled = (0..20_000).map(|n| shuffled_grid(rng, n % 43)).collect();
    let shuffles = std::iter::repeat_with(|| shuffled_grid(rng, 30));
    let is_stuck =
        |grid: &Grid| Game::from_grid(grid, Disc::Red) == Err(rules::Invalid::NoMoveOrder);
    let stuck = shuffles.filter(is_stuck).take(500).collect();
    let slowest = (0..24).map(|_| slow_board(rng)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1;

    let sets: [(&str, Vec<Grid>); 4] = [
        ("played", played),
        ("shuffled", shuffled),
        ("no move order", stuck),
        ("slowest found", vec![slowest; 20]),
    ];
    for (name, grids) in sets {
        assert!(grids.iter().all(|grid| ours(grid) == plain(grid)));
        let (own, peer) = (microseconds(&grids, ours), microseconds(&grids, plain));
        println!(
            "{name:14} {own:9.2} µs a board, plain search {peer:9.2} µs, ratio {:.2}",
            peer / own
        );
    }
    println!("slowest: {}", slowest.map(String::from_iter).join("/"));
}
