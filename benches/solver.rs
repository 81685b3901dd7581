//! Exact scores with one thread and no book, the table kept from line to line.
//!
//!     cargo bench --bench solver -- [FILE] [--columns N] [--rows N] [--connect N] [--table MB]
//!         [--discs N] [--peer BINARY]
//!
//! FILE has a move list and its score on each line, and every score is checked. Without it the
//! positions are seeded ones with about `--discs` discs. The peer is another build of `connect4`,
//! which takes turns with this one on the same lines.

#[path = "../tests/support/seeded.rs"]
mod seeded;

use std::collections::HashMap;
use std::io::Write;
use std::process::{Command, Stdio};
use std::time::Instant;

use connect4::notation::{Dialect, format_moves, parse_moves};
use connect4::rules::{Disc, Game, Rules};
use connect4::solver::{Cancel, Options, Solver};

const ROUNDS: usize = 5;
const SEEDED_POSITIONS: usize = 200;
/// What a seeded position may cost, so that none is trivial and none decides the mean.
const SEEDED_NODES: std::ops::Range<u64> = 2_000..3_000_000;

fn read(path: &str, rules: Rules) -> Vec<(Game, i32)> {
    let mut lines = Vec::new();
    for line in std::fs::read_to_string(path).expect("a readable file").lines() {
        let (moves, score) = line.split_once(' ').expect("moves and a score");
        let game = parse_moves(moves, Dialect::from(Disc::Red).rules(rules)).expect("legal moves");
        lines.push((game, score.trim().parse().expect("a score")));
    }
    lines
}

/// Milliseconds and nodes for each line.
fn ours(lines: &[(Game, i32)], table_bytes: usize) -> (f64, u64) {
    let start = Instant::now();
    let mut solver =
        Solver::new(Options::default().threads(1).book(false).table_bytes(table_bytes));
    for (game, score) in lines {
        assert_eq!(solver.score(game, &Cancel::new()).unwrap().points(), *score, "{game:?}");
    }
    let count = lines.len();
    (start.elapsed().as_secs_f64() * 1e3 / count as f64, solver.nodes() / count as u64)
}

/// Milliseconds for each line, with the start of the process.
fn through_program(binary: &str, rules: Rules, lines: &[(Game, i32)]) -> f64 {
    let input: String = lines.iter().map(|(game, _)| format_moves(game) + "\n").collect();
    let mut command = Command::new(binary);
    command.args(["solve", "--no-book", "--threads", "1"]);
    command.args(["--columns", &rules.columns().to_string(), "--rows", &rules.rows().to_string()]);
    command.args(["--connect", &rules.connect().to_string()]);
    let start = Instant::now();
    let mut peer = command.stdin(Stdio::piped()).stdout(Stdio::null()).spawn().expect("the peer");
    peer.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
    assert!(peer.wait().unwrap().success());
    start.elapsed().as_secs_f64() * 1e3 / lines.len() as f64
}

fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// The value of each option by its name, and the bare word under `file`.
fn arguments() -> HashMap<String, String> {
    let mut given = HashMap::new();
    // Cargo adds this one.
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    while let Some(word) = words.next() {
        if let Some(name) = word.strip_prefix("--") {
            given.insert(name.to_owned(), words.next().expect("a value"));
        } else {
            given.insert("file".to_owned(), word);
        }
    }
    given
}

fn main() {
    let given = arguments();
    let number = |name, default| given.get(name).map_or(default, |n| n.parse().expect("a number"));
    let rules = Rules::new(number("columns", 7), number("rows", 6), number("connect", 4)).unwrap();
    let discs = number("discs", rules.columns() * rules.rows() * 2 / 5);
    let lines = match given.get("file") {
        Some(path) => read(path, rules),
        None => seeded::positions(rules, discs - 2..discs + 3, SEEDED_NODES, 1)
            .take(SEEDED_POSITIONS)
            .collect(),
    };

    let mut times = Vec::new();
    let mut ratios = Vec::new();
    let mut nodes = 0;
    for _ in 0..ROUNDS {
        let (time, count) = ours(&lines, number("table", 64) << 20);
        times.push(time);
        nodes = count;
        if let Some(peer) = given.get("peer") {
            let own = through_program(env!("CARGO_BIN_EXE_connect4"), rules, &lines);
            ratios.push(through_program(peer, rules, &lines) / own);
        }
    }
    let time = median(times);
    print!("{rules}: {} lines, {time:.3} ms and {nodes} nodes each", lines.len());
    if !ratios.is_empty() {
        print!("; the peer's `solve` takes {:.2} times as long as ours", median(ratios));
    }
    println!();
}
