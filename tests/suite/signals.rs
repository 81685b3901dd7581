//! The real binary in a pty, under signals and job control.

use std::fs;

use rustix::process::Signal;
use tempfile::TempDir;

use crate::pty::{resumed_moves, script, start, stored};
use crate::support::pty::{Terminal, eventually};
use crate::support::{exported, state_folder};

#[test]
fn a_signal_saves_restores_and_exits() {
    for signal in [Signal::TERM, Signal::HUP, Signal::INT, Signal::QUIT] {
        let (home, mut game) = start(&[]);
        assert_eq!(
            game.keys("445").sees("Yellow to move").signal(signal).exit_code(),
            128 + signal.as_raw() as u32
        );
        assert!(game.is_restored());
        assert_eq!(resumed_moves(&home), "445");
    }
}

#[test]
fn a_closed_window_ends_the_game_with_or_without_a_hangup_signal() {
    // The shell leads the session and ignores the signal, so in the second case none is sent on.
    for line in ["exec \"$0\"", "trap '' HUP; \"$0\"; echo $? > status"] {
        let home = tempfile::tempdir().unwrap();
        script(&home, line)
            .sees("Red to move")
            .keys("4")
            .sees("Yellow to move")
            .close()
            .exit_code();
        if line.contains("status") {
            let status = fs::read_to_string(home.path().join("status")).unwrap();
            assert!(matches!(&*status, "0\n" | "2\n" | "129\n"), "{status}");
        }
        assert_eq!(resumed_moves(&home), "4");
    }
}

#[test]
fn after_kill_9_the_game_the_names_and_the_score_are_back() {
    let (home, mut game) = start(&["--red", "Ann"]);
    game.keys("1212121n445");
    eventually("the save", || exported(home.path()).contains("\"445\""));
    game.signal(Signal::KILL).exit_code();
    let mut again = Terminal::game(home.path(), &["--ascii"]);
    assert_eq!(
        again.sees("Resumed").sees("Ann to move").sees("1 win").quit(),
        "445 (Yellow first)"
    );
    Terminal::game(home.path(), &["--new"]).quit();
    assert!(exported(home.path()).contains("\"445\""));
}

/// A shell with job control runs these lines, as one at a prompt would.
fn with_job_control(home: &TempDir, lines: &str) -> Terminal {
    script(home, &format!("set -m; {lines}"))
}

#[test]
fn ctrl_z_restores_and_fg_repaints() {
    let home = tempfile::tempdir().unwrap();
    let mut game = with_job_control(&home, "\"$0\" --no-mouse; echo stopped; read line; fg");
    game.sees("Red to move").keys("4\x1a").sees("stopped");
    assert!(game.is_restored() && game.has_written("\x1b[?1007r") && game.has_written("\x1b[<u"));
    assert_eq!(game.keys("\n").sees("Yellow to move").keys("5").quit(), "45");
    assert!(!game.has_written("\x1b[6n"), "it asked for the cursor's position");
}

#[test]
fn in_kitty_the_quit_key_s_late_release_does_not_reach_the_shell() {
    let home = tempfile::tempdir().unwrap();
    let mut game = script(&home, "\"$0\" --no-mouse; echo done; read line; echo \"got $line.\"");
    game.sees("Red to move").keys("\x1b[113u");
    game.writes("\x1b[<u\x1b[c").keys("\x1b[113;1:3u\x1b[?62;4c");
    game.sees("done").keys("ls\n").sees("got ls.");
    assert!(game.has_written("\x1b[?1007h\x1b[?1007r"));
}

#[test]
fn ctrl_z_with_no_shell_does_not_freeze_the_game() {
    assert_eq!(start(&[]).1.keys("4\x1a5").keys("66").sees("•").quit(), "4566");
}

#[test]
fn a_suspended_game_can_be_killed_even_after_bg() {
    for wake in ["", "bg; until jobs > jobs; grep -q Stopped jobs; do :; done;"] {
        let home = tempfile::tempdir().unwrap();
        let lines = format!("PATH=/bin:/usr/bin; \"$0\"; {wake} kill %1; kill -CONT %1; read line");
        let mut shell = with_job_control(&home, &lines);
        shell.sees("Red to move").keys("44\x1a").sees("Moves: 44");
        let session = stored(&home, "SELECT CAST(id AS TEXT) FROM sessions");
        let lock = fs::File::open(state_folder(home.path()).join("locks").join(session)).unwrap();
        eventually("a free lock", || lock.try_lock().is_ok() && lock.unlock().is_ok());
        assert_eq!(resumed_moves(&home), "44");
    }
}

#[test]
fn the_plain_game_at_a_terminal_hears_signals_and_lasts_an_evening() {
    let home = tempfile::tempdir().unwrap();
    for (signal, column) in [(Signal::INT, "4\n"), (Signal::HUP, "5\n")] {
        let mut plain = script(&home, "exec \"$0\" --plain --clock 10");
        plain.sees("Which column").keys(column).sees("plays column");
        let saved = || {
            let board = stored(&home, "SELECT board FROM sessions");
            serde_json::from_str::<serde_json::Value>(&board).unwrap_or_default()
        };
        eventually("the move's save", || {
            saved()["moves"].as_str().is_some_and(|moves| moves.ends_with(column.trim()))
        });
        let before = saved()["clock"]["left_ms"].clone();
        // A question takes time to answer, and the clock runs meanwhile.
        plain.keys("i 1\n").sees("Column 1 ").keys("b\n".repeat(200)).keys("s\n").sees("Score");
        assert_eq!(plain.signal(signal).exit_code(), 128 + signal.as_raw() as u32);
        assert_ne!(saved()["clock"]["left_ms"], before);
    }
    let mut plain = script(&home, "ulimit -f 0; exec \"$0\" --plain --moves 443356 --clock off");
    plain
        .keys("2\n")
        .sees("Score: Red 1")
        .writes("cannot be saved")
        .keys("w\n")
        .sees("both ends open")
        .sees("With which move?")
        .keys("7\n")
        .sees("Not column 7 (x).")
        .keys("s\n")
        .sees("Next time")
        .keys("w\n")
        .sees("Key moments")
        .keys("n\n")
        .sees("Yellow (Y) to move");
    assert_eq!(plain.keys("q\n").exit_code(), 0);
    plain.writes("could not be saved, and are lost");
}

#[test]
fn a_game_under_nohup_outlives_a_hang_up() {
    let home = tempfile::tempdir().unwrap();
    let line = "mkfifo ~/in; nohup \"$0\" --plain <~/in >~/out & exec 3>~/in; until [ -s ~/out ]; do sleep 0.02; done; kill -HUP $!; echo 4 >&3; exec 3>&-; wait $! && tail -1 ~/out";
    script(&home, line).sees("Moves: 4");
}
