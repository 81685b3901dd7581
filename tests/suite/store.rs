//! The real binary on disks that fail, and the commands that move games in and out.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::{TempDir, tempdir};

use crate::support::pty::{self, BINARY, Terminal};
use crate::support::{exported, run_in, state_folder};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");

/// With a file of every kind. The match of version 2 is a second copy's.
fn old_home() -> TempDir {
    let home = tempdir().unwrap();
    let folder = state_folder(home.path());
    fs::create_dir_all(&folder).unwrap();
    for (sample, name) in [
        ("v3/match.json", "match.json"),
        ("v2/match.json", "match-2.json"),
        ("v1/match.json", "match-3.json"),
        ("v3/history.jsonl", "history.jsonl"),
        ("v2/puzzles.jsonl", "puzzles.jsonl"),
        ("v1/pattern.json", "pattern.json"),
        ("v1/hosted.json", "hosted.json"),
        ("v1/joined.json", "joined.json"),
    ] {
        fs::copy(Path::new(SAMPLES).join(sample), folder.join(name)).unwrap();
    }
    home
}

fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().flatten();
    let mut names: Vec<_> = entries.map(|entry| entry.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

#[test]
fn the_database_of_version_1_opens_whole() {
    let sample = Path::new(SAMPLES).join("database-v1");
    let home = tempdir().unwrap();
    let folder = state_folder(home.path());
    fs::create_dir_all(&folder).unwrap();
    fs::copy(sample.join("connect4.db"), folder.join("connect4.db")).unwrap();
    for kind in ["games", "puzzles", "parties"] {
        let expected = fs::read_to_string(sample.join(format!("{kind}.jsonl"))).unwrap();
        assert_eq!(run_in(home.path(), &["export", kind], ""), (0, expected, String::new()));
    }

    let mut game = Terminal::game(home.path(), &["--ascii"]);
    game.sees("4 wins").keys("\t").sees("Rainbow road, 8 x 16").sees("flies for Ann");
    assert_eq!(game.quit(), "24143643");

    let mut host = pty::command(BINARY, home.path());
    host.args(["host", "--plain", "--listen", "127.0.0.1:0"]);
    Terminal::spawn(host).sees("returns to this match");
}

#[test]
fn export_and_import_join_two_machines_and_a_bad_line_costs_only_itself() {
    let [old, new] = [old_home(), tempdir().unwrap()];
    let games = exported(old.path());
    fs::write(new.path().join("games.jsonl"), games.replacen('\n', "\n{\"id\":\n", 1)).unwrap();
    let (status, out, error) = run_in(new.path(), &["import", "games.jsonl"], "");
    assert_eq!((status, &*out), (1, "Added 7 games.\n"));
    assert!(error.contains("games.jsonl, line 2:"), "{error}");
    assert_eq!(
        run_in(new.path(), &["import", "-"], &*games).1,
        "Added 0 games. Already there: 7.\n"
    );
    assert_eq!(run_in(new.path(), &["stats"], ""), run_in(old.path(), &["stats"], ""));

    let puzzles = run_in(old.path(), &["export", "puzzles"], "");
    assert_eq!(run_in(new.path(), &["import", "-"], &*puzzles.1).1, "Added 2 puzzles.\n");
    assert_eq!(run_in(new.path(), &["export", "puzzles"], ""), puzzles);
    assert_eq!(run_in(new.path(), &["import", "nothing"], "").0, 2);
}

#[test]
fn in_a_read_only_folder_stats_answers_from_the_old_files() {
    const NOBODY: u32 = 65534;

    let home = old_home();
    let folder = state_folder(home.path());
    let before = names_in(&folder);
    // Root may write anywhere, so it runs a copy that anyone can reach, as somebody else.
    let program = home.path().join("connect4");
    assert!(Command::new("cp").arg(BINARY).arg(&program).status().unwrap().success());
    let mut stats = Command::new(program);
    stats.arg("stats").env_clear().env("HOME", home.path());
    if rustix::process::getuid().is_root() {
        stats.uid(NOBODY).gid(NOBODY);
    }
    fs::set_permissions(home.path(), fs::Permissions::from_mode(0o755)).unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o555)).unwrap();
    let output = stats.output().unwrap();
    fs::set_permissions(&folder, fs::Permissions::from_mode(0o755)).unwrap();

    assert_eq!(
        (output.status.code(), &*output.stderr, names_in(&folder)),
        (Some(0), &b""[..], before)
    );
    let migrated = run_in(home.path(), &["stats"], "").1;
    assert!(migrated.contains("Ann leads Ben 1-0") && migrated.as_bytes() == output.stdout);
}

#[test]
fn a_damaged_database_gives_way_to_its_backup_and_a_newer_one_is_left_alone() {
    let home = tempdir().unwrap();
    let database = state_folder(home.path()).join("connect4.db");
    Terminal::game(home.path(), &[]).keys("1212121n44").quit();
    fs::write(&database, "junk").unwrap();
    let mut game = Terminal::game(home.path(), &["--ascii"]);
    assert_eq!(game.sees("damaged").sees("1 win").quit(), "44 (Yellow first)");

    let connection = rusqlite::Connection::open(&database).unwrap();
    connection.pragma_update(None, "user_version", 2).unwrap();
    let before = fs::read(&database).unwrap();
    Terminal::game(home.path(), &[]).sees("newer version").keys("1212121").sees("Red wins").quit();
    let (status, out, error) = run_in(home.path(), &["stats"], "");
    assert!(status == 2 && out.is_empty() && error.contains("newer version"), "{error}");
    assert_eq!(fs::read(&database).unwrap(), before);
}

/// The library in `faults.c`, built.
struct Faults {
    folder: TempDir,
}

impl Faults {
    fn build() -> Self {
        let faults = Self { folder: tempdir().unwrap() };
        let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/support/faults.c");
        let mut compiler = Command::new("cc");
        compiler.args(["-shared", "-fPIC", source, "-ldl", "-o"]).arg(faults.path("faults.so"));
        assert!(compiler.status().unwrap().success());
        faults
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn variables(&self, fault: &str, call: u32) -> [(&'static str, String); 4] {
        [
            ("LD_PRELOAD", self.path("faults.so").display().to_string()),
            ("FAULT_NOTE", self.path("happened").display().to_string()),
            ("FAULT", fault.into()),
            ("FAULT_AT", call.to_string()),
        ]
    }

    fn game(&self, home: &Path, fault: &str, call: u32) -> Terminal {
        let mut command = pty::command(BINARY, home);
        command.arg("--plain");
        for (name, value) in self.variables(fault, call) {
            command.env(name, value);
        }
        Terminal::spawn(command)
    }

    /// Since it was last asked.
    fn has_happened(&self) -> bool {
        fs::remove_file(self.path("happened")).is_ok()
    }
}

/// How many rows each table has, and every game but for the date that a migration gives it.
fn contents(home: &Path) -> Vec<String> {
    let mut contents = Vec::new();
    for line in exported(home).lines() {
        let mut game: serde_json::Value = serde_json::from_str(line).unwrap();
        game["date"].take();
        contents.push(game.to_string());
    }
    contents.sort();
    let connection = rusqlite::Connection::open(state_folder(home).join("connect4.db")).unwrap();
    for table in
        ["players", "games", "matches", "sessions", "remote_sessions", "practice", "keyboard"]
    {
        let count = connection
            .query_row(&format!("SELECT count(*) FROM {table}"), [], |row| row.get::<_, i64>(0));
        contents.push(format!("{table}: {}", count.unwrap()));
    }
    contents
}

#[test]
fn a_migration_that_is_killed_or_fails_at_any_call_loses_nothing_and_doubles_nothing() {
    let faults = Faults::build();
    let untroubled = old_home();
    let old_names = names_in(&state_folder(untroubled.path()));
    let expected = contents(untroubled.path());
    for fault in ["kill", "fail"] {
        for call in 1.. {
            let home = old_home();
            let mut stats = Command::new(BINARY);
            stats
                .arg("stats")
                .env_clear()
                .env("HOME", home.path())
                .envs(faults.variables(fault, call));
            stats.stdout(Stdio::null()).stderr(Stdio::null()).status().unwrap();
            if !faults.has_happened() {
                assert!(call > 40, "only {call} calls were seen");
                break;
            }
            assert_eq!(contents(home.path()), expected, "{fault} at call {call}");
            assert_eq!(names_in(&state_folder(home.path()).join("before-2.0")), old_names);
        }
    }
}

#[test]
fn whichever_call_of_a_winning_move_is_killed_or_fails_the_score_and_the_history_agree() {
    let faults = Faults::build();
    let prepared = tempdir().unwrap();
    Terminal::game(prepared.path(), &["--moves", "121212"]).quit();
    let mut outcomes = Vec::new();
    for fault in ["kill", "fail"] {
        for call in 1.. {
            let home = tempdir().unwrap();
            let [from, to] = [&prepared, &home].map(|home| state_folder(home.path()));
            fs::create_dir_all(&to).unwrap();
            for name in ["connect4.db", "connect4.db.backup"] {
                fs::copy(from.join(name), to.join(name)).unwrap();
            }
            faults.game(home.path(), fault, call).keys("1\nq\n").exit_code();
            let has_happened = faults.has_happened();

            let mut again = Terminal::game(home.path(), &["--new", "--ascii"]);
            let is_in_score =
                again.sees("0 wins").sees("help").screen().contents().contains("1 win");
            again.quit();
            let is_in_history = exported(home.path()).contains("1212121");
            assert_eq!(is_in_score, is_in_history, "{fault} at call {call}");
            outcomes.push((fault, is_in_history));
            if !has_happened {
                break;
            }
        }
    }
    outcomes.dedup();
    assert_eq!(outcomes, [("kill", false), ("kill", true), ("fail", true)]);
}

#[test]
fn where_no_sync_works_the_game_is_saved_all_the_same_and_once() {
    let faults = Faults::build();
    let home = tempdir().unwrap();
    let mut game = faults.game(home.path(), "nosync", 0);
    assert_eq!(game.keys("1\n2\n1\n2\n1\n2\n1\nn\n4\nq\n").exit_code(), 0);
    assert!(faults.has_happened() && !game.has_written("cannot"), "{}", game.screen().contents());
    assert_eq!(exported(home.path()).lines().count(), 2);
    assert_eq!(Terminal::game(home.path(), &["--ascii"]).sees("1 win").quit(), "4 (Yellow first)");
}
