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
use connect4::rules::{COLUMNS, Disc, Game, Move, ROWS};
use connect4::solver::{Cancel, Options, Solver};

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");

/// Odd, so that one of them is the median.
const SAMPLES: usize = 41;
const BOARDS: usize = 10_000;
/// So many moves are careless, so that the games differ.
const OPENING_MOVES: usize = 4;

struct Cost {
    seconds: f64,
    /// The peak memory once all of the input has been sent.
    peak_kb: u64,
}

fn run(program: &str, arguments: &[&str], input: &str, repeats: usize) -> Cost {
    let start = Instant::now();
    let mut child = Command::new(program)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let mut stdin = child.stdin.take().unwrap();
    for _ in 0..repeats {
        stdin.write_all(input.as_bytes()).unwrap();
    }
    let peak_kb = support::process_status(child.id(), "VmHWM");
    drop(stdin);
    assert!(child.wait().unwrap().success());
    Cost { seconds: start.elapsed().as_secs_f64(), peak_kb }
}

fn median_and_worst(mut samples: Vec<f64>) -> (f64, f64) {
    samples.sort_by(f64::total_cmp);
    (samples[samples.len() / 2], samples[samples.len() - 1])
}

/// A long, close game: the best move three times in four, else one that does not lose at once.
fn close_game(rng: &mut fastrand::Rng, solver: &mut Solver) -> Game {
    let mut game = Game::new(Disc::Red);
    while game.outcome().is_none() {
        let scores = solver.columns(&game, &Cancel::new(), |_, _| ()).unwrap();
        let is_careful = game.moves().len() >= OPENING_MOVES && rng.u8(..4) > 0;
        let appeal = |step: &Move| {
            let score = scores[step.column()].unwrap();
            let worth = if is_careful {
                score.points()
            } else if score.moves_to_win() == Some(1) {
                score.verdict().sign()
            } else {
                0
            };
            let tie_break = rng.u32(..);
            (worth, tie_break)
        };
        game.play(game.legal_moves().max_by_key(appeal).unwrap()).unwrap();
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

fn time_cancelling() {
    let mut bookless = Solver::new(Options::default().book(false));
    // The first search also waits for the system to hand over the table's pages.
    println!("cancelling the first search: {:.2} ms", cancel_delay(&mut bookless));
    let delays = (0..SAMPLES).map(|_| cancel_delay(&mut bookless)).collect();
    let (median, worst) = median_and_worst(delays);
    println!("cancelling a search: median {median:.2} ms, worst {worst:.2} ms");
}

fn time_check(rng: &mut fastrand::Rng) {
    let mut boards = String::new();
    for moves in (0..=ROWS * COLUMNS).cycle().take(BOARDS) {
        boards += &format_board(support::random_game(rng, Disc::Red, moves).board());
        boards += "\n";
    }
    for repeats in [10, 100] {
        let Cost { seconds, peak_kb } = run(BINARY, &["check", "--json"], &boards, repeats);
        let ratio = seconds / run("wc", &["-w"], &boards, repeats).seconds;
        let count = repeats * BOARDS;
        println!(
            "check, {count} boards: {seconds:.2} s ({ratio:.0} times wc -w), peak {peak_kb} KB"
        );
    }
}

fn time_review(rng: &mut fastrand::Rng) {
    let mut solver = Solver::default();
    let mut backwards = Vec::new();
    let mut forwards = Vec::new();
    let mut moves = 0;
    for _ in 0..SAMPLES {
        let game = format_moves(&close_game(rng, &mut solver));
        let positions: String = (0..game.len()).map(|end| format!("{}\n", &game[..end])).collect();
        backwards.push(run(BINARY, &["review", &game], "", 0).seconds);
        forwards.push(run(BINARY, &["solve", "-a"], &positions, 1).seconds);
        moves += game.len();
    }
    println!("{SAMPLES} games of {} moves on average", moves / SAMPLES);
    for (name, times) in [("review", backwards), ("solve -a, forwards", forwards)] {
        let (median, worst) = median_and_worst(times);
        println!("{name}: median {median:.2} s, worst {worst:.2} s");
    }
}

fn main() {
    let rng = &mut fastrand::Rng::with_seed(1);
    time_cancelling();
    time_check(rng);
    time_review(rng);
}
