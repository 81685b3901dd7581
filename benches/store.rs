//! The migration and the standings of a long history, beside release 1.2 if its path is given.
//!
//!     cargo bench --bench store -- PATH/TO/CONNECT4-1.2

#[path = "../tests/support/mod.rs"]
mod support;

use std::collections::BTreeSet;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

const GAMES: usize = 200_000;
const ROUNDS: usize = 9;

/// The seconds that `stats --table` takes, and each player's results. Release 1.2 rates them differently.
fn standings(program: &str, home: &Path) -> (f64, BTreeSet<String>) {
    let mut command = Command::new(program);
    command.args(["stats", "--table", "--json"]).env_clear().env("HOME", home).env("APPDATA", home);
    let start = Instant::now();
    let output = command.output().unwrap();
    assert!(output.status.success() && !output.stdout.is_empty());
    let seconds = start.elapsed().as_secs_f64();
    let mut results = BTreeSet::new();
    for line in String::from_utf8(output.stdout).unwrap().lines() {
        let row: serde_json::Value = serde_json::from_str(line).unwrap();
        results.insert(
            ["player", "wins", "draws", "losses"].map(|key| row[key].to_string()).join(" "),
        );
    }
    (seconds, results)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() {
    let own = env!("CARGO_BIN_EXE_connect4");
    let peer = std::env::args().skip(1).find(|argument| !argument.starts_with("--"));
    let [own_home, peers_home] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    support::write_old_history(own_home.path(), GAMES);
    support::write_old_history(peers_home.path(), GAMES);

    let (migration, table) = standings(own, own_home.path());
    println!(
        "{GAMES} games: {migration:.2} s for their migration, the first standings and the backup"
    );
    let mut own_times = Vec::new();
    let mut peers_times = Vec::new();
    // They take turns, so that a busy moment slows both alike.
    for _ in 0..ROUNDS {
        own_times.push(standings(own, own_home.path()).0);
        if let Some(peer) = &peer {
            let (seconds, peers_table) = standings(peer, peers_home.path());
            assert!(peers_table == table, "the two tables differ");
            peers_times.push(seconds);
        }
    }
    let own_time = median(own_times);
    println!("the standings: {own_time:.3} s");
    if peer.is_some() {
        let peers_time = median(peers_times);
        println!(
            "the peer's: {peers_time:.3} s, so ours take {:.2} times as long",
            own_time / peers_time
        );
    }
}
