//! `connect4 check` on long streams beside `wc -w`, and `connect4 review` on whole games beside
//! `connect4 solve -a` on the same positions in playing order. Also how soon a cancelled search
//! returns. Memory is read from Linux's /proc.
//!
//!     cargo bench --bench commands

#[path = "../tests/support/mod.rs"]
mod support;

use std::io::Write;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use connect4::notation::{format_board, format_moves};
use connect4::rules::{Disc, Game};
use connect4::solver::{Cancel, Options, Solver};

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

/// Seconds taken, and the peak memory in KB once all of the input has been sent.
fn run(program: &str, arguments: &[&str], input: &str, repeats: usize) -> (f64, u64) {
    let start = Instant::now();
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    (0..repeats).for_each(|_| stdin.write_all(input.as_bytes()).unwrap());
    let peak = support::process_status(child.id(), "VmHWM");
    drop(stdin);
    assert!(child.wait().unwrap().success());
    (start.elapsed().as_secs_f64(), peak)
}

/// A long, close game: the best move three times in four, else one that does not lose at once.
fn close_game(rng: &mut fastrand::Rng, solver: &mut Solver) -> Game {
    let mut game = Game::new(Disc::Red);
    while game.outcome().is_none() {
        let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
        let is_careful = game.moves().len() >= 4 && rng.u8(..4) > 0;
        let appeal = |column: &connect4::rules::Column| {
            let score = scores[column.index()].unwrap();
            let at_once = if score.moves_to_win() == Some(1) { score.verdict().sign() } else { 0 };
            (if is_careful { score.points() } else { at_once }, rng.u32(..))
        };
        game.play(game.playable().max_by_key(appeal).unwrap()).unwrap();
    }
    game
}

/// Milliseconds from cancelling a search of the empty board until it has returned.
fn cancel_delay(solver: &mut Solver) -> f64 {
    solver.clear();
    let cancel = Cancel::new();
    std::thread::scope(|scope| {
        let search = scope.spawn(|| solver.score(&Game::new(Disc::Red), &cancel).is_err());
        std::thread::sleep(Duration::from_millis(50));
        let start = Instant::now();
        cancel.cancel();
        assert!(search.join().unwrap());
        start.elapsed().as_secs_f64() * 1e3
    })
}

fn main() {
    let mut bookless = Solver::new(Options::default().book(false));
    // The first search also waits for the system to hand over the table's pages.
    println!("cancelling the first search: {:.2} ms", cancel_delay(&mut bookless));
    let mut delays: Vec<_> = (0..41).map(|_| cancel_delay(&mut bookless)).collect();
    delays.sort_by(f64::total_cmp);
    println!("cancelling a search: median {:.2} ms, worst {:.2} ms", delays[20], delays[40]);
    let rng = &mut fastrand::Rng::with_seed(1);
    let board =
        |n: usize| format_board(support::random_game(rng, Disc::Red, n % 43).board()) + "\n";
    let boards: String = (0..10_000).map(board).collect();
    for repeats in [10, 100] {
        let (seconds, peak) = run(BINARY, &["check", "--json"], &boards, repeats);
        let ratio = seconds / run("wc", &["-w"], &boards, repeats).0;
        println!(
            "check, {} boards: {seconds:.2} s ({ratio:.0} times wc -w), peak {peak} KB",
            repeats * 10_000
        );
    }

    let mut solver = Solver::default();
    let (mut backwards, mut forwards, mut moves) = (Vec::new(), Vec::new(), 0);
    for _ in 0..41 {
        let game = format_moves(&close_game(rng, &mut solver));
        let positions: String = (0..game.len()).map(|end| format!("{}\n", &game[..end])).collect();
        backwards.push(run(BINARY, &["review", &game], "", 0).0);
        forwards.push(run(BINARY, &["solve", "-a"], &positions, 1).0);
        moves += game.len();
    }
    println!("41 games of {} moves on average", moves / 41);
    for (name, mut times) in [("review", backwards), ("solve -a, forwards", forwards)] {
        times.sort_by(f64::total_cmp);
        println!("{name}: median {:.2} s, worst {:.2} s", times[20], times[40]);
    }
}
