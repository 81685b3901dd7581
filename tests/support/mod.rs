//! Helpers for the tests and the benchmarks. Each of those uses only some of them.
#![allow(dead_code)]

#[cfg(unix)]
pub mod pty;

use connect4::rules::{Disc, Game, Grid, Rules};
use proptest::test_runner::{Config, RngSeed};

pub const DRAW: &str = "547125662261271266215743771576315353334444";

/// A board from its bottom rows, separated by `/`.
pub fn grid(rows: &str) -> Grid {
    let mut grid = [['.'; 7]; 6];
    for (row, text) in grid.iter_mut().rev().zip(rows.rsplit('/')) {
        for (square, character) in row.iter_mut().zip(text.chars()) {
            *square = character;
        }
    }
    grid
}

/// Of a classic game.
pub fn grid_of(game: &Game) -> Grid {
    let rows = game.board().to_rows();
    std::array::from_fn(|row| rows[row][..].try_into().unwrap())
}

/// Up to `moves` random moves on the classic board.
pub fn random_game(rng: &mut fastrand::Rng, first: Disc, moves: usize) -> Game {
    random_variant(rng, Rules::CLASSIC, first, moves)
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
    // `PROPTEST_CASES` turns a test into a long fuzzing run.
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    Config { cases, rng_seed: RngSeed::Fixed(4), failure_persistence: None, ..Config::default() }
}

/// A number from a process's status in Linux's /proc, or 0 where there is none.
pub fn process_status(id: impl std::fmt::Display, field: &str) -> u64 {
    let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap_or_default();
    let Some(rest) = status.lines().find_map(|line| line.strip_prefix(field)) else { return 0 };
    rest.split_whitespace().nth(1).and_then(|value| value.parse().ok()).unwrap_or(0)
}

pub fn random_rules(rng: &mut fastrand::Rng) -> Rules {
    loop {
        let columns = rng.usize(Rules::COLUMNS);
        let rows = rng.usize(Rules::ROWS);
        if let Ok(rules) = Rules::new(columns, rows, rng.usize(Rules::CONNECT)) {
            return rules;
        }
    }
}

/// Up to `moves` random moves, under any rules.
pub fn random_variant(rng: &mut fastrand::Rng, rules: Rules, first: Disc, moves: usize) -> Game {
    let mut game = Game::with_rules(rules, first);
    while let Some(step) = rng.choice(game.legal_moves().collect::<Vec<_>>())
        && game.moves().len() < moves
    {
        game.play(step).unwrap();
    }
    game
}

/// Runs the program in an empty home folder. Returns the exit status, stdout and stderr.
pub fn run(arguments: &[&str], stdin: impl Into<Vec<u8>>) -> (i32, String, String) {
    let home = tempfile::tempdir().unwrap();
    let (status, out, error) = run_in(home.path(), arguments, stdin);
    assert_eq!(home.path().read_dir().unwrap().count(), 0, "a script left files behind");
    if !arguments.contains(&"ansi") {
        assert!(!out.contains('\x1b') && !error.contains('\x1b'), "a script got an escape code");
    }
    (status, out, error)
}

pub fn run_in(
    home: &std::path::Path,
    arguments: &[&str],
    stdin: impl Into<Vec<u8>>,
) -> (i32, String, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_connect4"));
    command.env_clear().env("HOME", home).env("APPDATA", home).current_dir(home);
    let output = command.args(arguments).write_stdin(stdin).output().unwrap();
    let out = String::from_utf8(output.stdout).unwrap();
    let error = String::from_utf8(output.stderr).unwrap();
    (output.status.code().unwrap(), out, error)
}

#[track_caller]
pub fn prints(arguments: &[&str], stdin: &str) -> String {
    let (status, out, error) = run(arguments, stdin);
    assert_eq!((status, &*error), (0, ""), "{arguments:?}");
    out
}

/// What `connect4 export` prints.
#[track_caller]
pub fn exported(home: &std::path::Path) -> String {
    let (status, out, error) = run_in(home, &["export"], "");
    assert_eq!((status, &*error), (0, ""));
    out
}

/// A history of release 1.2, with random games between twenty people. It is written line by line:
/// a large process would be slow to fork, which would hide what a benchmark measures.
pub fn write_old_history(home: &std::path::Path, games: usize) {
    use std::io::Write;

    const PEOPLE: usize = 20;

    std::fs::create_dir_all(state_folder(home)).unwrap();
    let file = std::fs::File::create(state_folder(home).join("history.jsonl")).unwrap();
    let mut file = std::io::BufWriter::new(file);
    writeln!(file, r#"{{"version":3}}"#).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..games {
        let red = rng.usize(..PEOPLE);
        let yellow = (red + rng.usize(1..PEOPLE)) % PEOPLE;
        let line = serde_json::json!({
            "id": rng.u64(..1 << 53), "date": "2020-12-24T20:15:02",
            "red": format!("Player {red}"), "yellow": format!("Player {yellow}"), "first": "red",
            "moves": connect4::notation::format_moves(&random_game(&mut rng, Disc::Red, 42)),
            "out_of_time": false, "hints": [0, 0], "scored": true,
        });
        writeln!(file, "{line}").unwrap();
    }
    file.flush().unwrap();
}

pub fn state_folder(home: &std::path::Path) -> std::path::PathBuf {
    let inside =
        if cfg!(target_os = "macos") { "Library/Application Support" } else { ".local/state" };
    home.join(inside).join("connect4")
}
