//! The real binary in a pty.

use std::fs;

use rusqlite::{Connection, OpenFlags};
use rustix::process::Signal;
use tempfile::TempDir;

use crate::support::pty::{BINARY, Terminal, command, eventually};
use crate::support::{self, exported, state_folder};

pub fn start(arguments: &[&str]) -> (TempDir, Terminal) {
    let home = tempfile::tempdir().unwrap();
    let terminal = Terminal::game(home.path(), arguments);
    (home, terminal)
}

/// Runs a shell script in which `$0` is the game.
pub fn script(home: &TempDir, script: &str) -> Terminal {
    let mut shell = command("/bin/sh", home.path());
    shell.args(["-c", script, BINARY]);
    Terminal::spawn(shell)
}

/// The first column of the first row, as text. It is empty while there is no such row.
pub fn stored(home: &TempDir, query: &str) -> String {
    let path = state_folder(home.path()).join("connect4.db");
    let database = Connection::open_with_flags(path, OpenFlags::SQLITE_OPEN_READ_ONLY);
    database.and_then(|it| it.query_row(query, [], |row| row.get(0))).unwrap_or_default()
}

pub fn resumed_moves(home: &TempDir) -> String {
    Terminal::game(home.path(), &[]).sees("Resumed your game").quit()
}

#[test]
fn arrows_and_enter_play_to_a_win_and_the_board_is_left_on_screen() {
    let (home, mut game) = start(&[]);
    game.keys("\r\r\x1b[C\r\r\x1b[C\r\r\x1b[C\r").sees("Red wins");
    assert_eq!(game.keys("q").exit_code(), 0);
    assert!(
        game.is_restored()
            && game.screen().contents().contains(". . . Y Y Y .\n. . . R R R R\nMoves: 4455667")
    );
    assert!(
        exported(home.path())
            .contains(r#""red":"Red","yellow":"Yellow","first":"red","moves":"4455667""#)
    );
}

#[test]
fn a_burst_of_keys_plays_to_a_draw() {
    assert_eq!(start(&[]).1.keys(support::DRAW).sees("Draw").quit(), support::DRAW);
}

#[test]
fn the_second_tab_lines_up_wide_symbols_and_saves_its_text() {
    let (home, mut game) = start(&[]);
    game.keys("\t").sees("Draughts").keys("s山\rz4\rd🍎\rm").sees("diagonal 🍎").sees("🍎   山");
    game.keys("f\r").sees("Saved as /").keys("f\r").sees("Overwrite");
    assert!(
        fs::read_to_string(home.path().join("checkerboard.txt"))
            .unwrap()
            .starts_with("🍎   山   \n")
    );
    assert_eq!(game.quit(), "");
    assert_eq!(game.screen().contents(), "");

    let mut again = Terminal::game(home.path(), &[]);
    again.keys("\t").sees("diagonal 🍎").keys("v");
    eventually("the save", || {
        stored(&home, "SELECT value FROM keyboard WHERE name = 'pattern'").contains("shift")
    });
    again.signal(Signal::KILL).exit_code();
    Terminal::game(home.path(), &[])
        .keys("\t")
        .sees("shift down")
        .keys("kMine\r")
        .sees("Mine is in your gallery");
    let printed = support::run_in(home.path(), &["checkerboard", "--pattern", "mine"], "").1;
    assert!(printed.starts_with("  山   🍎 \n"), "{printed}");
}

#[test]
fn a_finished_game_leads_into_its_review() {
    let (_home, mut game) = start(&[]);
    game.keys("2632415")
        .sees("Press w")
        .keys("w")
        .sees("How it ended")
        .keys("w")
        .sees("the turning point")
        .sees("Yellow played column 2");
    assert_eq!(game.sees("both ends").keys("ss").sees("Yellow played column 4").quit(), "2632415");
}

#[test]
fn the_computer_answers_and_a_hint_arrives() {
    let (home, mut game) = start(&["--vs", "perfect"]);
    game.keys("4");
    eventually("the only best reply", || exported(home.path()).contains("\"44\""));
    assert_eq!(game.quit(), "44");
    start(&["--moves", "4455"]).1.keys("i").sees("both ends open");
}

#[test]
fn a_second_copy_leaves_the_first_ones_game_alone() {
    let (home, mut first) = start(&[]);
    first.keys("4");
    eventually("the save", || exported(home.path()).contains("\"4\""));
    let mut second = Terminal::game(home.path(), &[]);
    second.sees("Another window").keys("17");
    assert_eq!(
        (first.quit(), second.quit(), resumed_moves(&home)),
        ("4".into(), "17".into(), "17".into())
    );
    let _holds_the_latest = Terminal::game(home.path(), &[]);
    assert_eq!(resumed_moves(&home), "4");
}

#[test]
fn play_goes_on_with_one_warning_when_nothing_can_be_written() {
    for line in ["echo > .local; echo > Library; exec \"$0\"", "ulimit -f 0; exec \"$0\""] {
        let home = tempfile::tempdir().unwrap();
        let mut game = script(&home, line);
        // It shows only when there is something to save.
        game.sees("Checkerboard")
            .keys("t")
            .sees("cannot be saved")
            .keys("1212121")
            .sees("Red wins")
            .sees("Press w")
            .keys("ww\x1b[H")
            .sees("Head to head: Red 1");
        assert_eq!(game.quit(), "1212121");
    }
}

#[test]
fn damaged_files_and_wrong_settings_are_reported() {
    let home = tempfile::tempdir().unwrap();
    let settings = home.path().join(".config/connect4");
    [&settings, &state_folder(home.path())]
        .iter()
        .for_each(|folder| fs::create_dir_all(folder).unwrap());
    fs::write(state_folder(home.path()).join("match.json"), "{").unwrap();
    fs::write(settings.join("settings.toml"), "red = 'Ann'\nmouse = 3").unwrap();
    Terminal::game(home.path(), &[]).sees("line 2").sees("damaged").sees("Ann").quit();
    assert_eq!(fs::read(state_folder(home.path()).join("before-2.0/match.json")).unwrap(), b"{");

    fs::write(settings.join("settings.toml"), "red = 'Ann'\nyellow = 'Ben'\nmouse = false")
        .unwrap();
    let mut game = Terminal::game(home.path(), &["--yellow", "Cy"]);
    game.sees("Ann to move").keys("4").sees("Cy to move");
    assert_eq!(game.screen().mouse_protocol_mode(), vt100::MouseProtocolMode::None);
}

#[test]
fn a_foreign_locale_gets_only_ascii_and_a_pty_with_no_size_gets_one() {
    let home = tempfile::tempdir().unwrap();
    for locale in ["LANG=C", "LANG=en_US.UTF-8 LC_ALL=de_DE.ISO-8859-1"] {
        let mut game = script(&home, &format!("{locale} exec \"$0\" --red Zoë"));
        assert!(game.sees("Zo? to move").keys("\t").sees("Gallery").bytes.is_ascii());
        game.quit();
    }
    script(&home, "/bin/stty rows 0 cols 0; exec \"$0\"").sees("Tab tabs  q quit").quit();
    script(&home, "/bin/stty rows 0 cols 0; COLUMNS=20 LINES=5 exec \"$0\"").sees("too small");
}

#[test]
fn without_an_alternate_screen_the_board_is_cleared_before_the_moves_are_printed() {
    let (_home, mut game) = start(&[]);
    game.keys("44").quit();
    let mut basic = vt100::Parser::default();
    basic.process(
        String::from_utf8_lossy(&game.bytes)
            .replace("\x1b[?1049h", "")
            .replace("\x1b[?1049l", "")
            .as_bytes(),
    );
    assert!(
        basic.screen().contents().starts_with("1 2 3 4 5 6 7\n")
            && basic.screen().contents().ends_with("Moves: 44")
    );
}

#[test]
fn ctrl_c_gets_past_an_endless_paste_and_a_result_outlasts_a_locked_database() {
    let (home, mut game) = start(&[]);
    game.keys("121212");
    eventually("the save", || exported(home.path()).contains("121212"));
    let other = Connection::open(state_folder(home.path()).join("connect4.db")).unwrap();
    other.execute_batch("BEGIN EXCLUSIVE").unwrap();
    game.keys("1").sees("Red wins").sees("locked").keys("n44\x1b[200~no end");
    drop(other);
    assert_eq!(game.quit(), "44 (Yellow first)");
    assert!(support::run_in(home.path(), &["stats"], "").1.starts_with("Red leads Yellow 1-0"));
    assert_eq!(resumed_moves(&home), "44 (Yellow first)");
}

#[test]
fn any_size_is_survived_and_a_hidden_board_takes_no_drops() {
    let (_home, mut game) = start(&[]);
    game.resize(0, 0).resize(1, 1).resize(29, 12).sees("too small").keys("4");
    // Ctrl-L repaints, which shows that the key before it has been read.
    let frames =
        |game: &Terminal| String::from_utf8_lossy(&game.bytes).matches("too small").count();
    let before = frames(&game);
    game.keys("\x0c").until("a repaint", |game| frames(game) > before);
    assert_eq!(
        game.resize(480, 154)
            .sees("Red to move")
            .keys("5")
            .resize(30, 12)
            .sees("Yellow to move")
            .resize(80, 24)
            .quit(),
        "5"
    );
}

#[test]
fn the_colours_suit_the_terminal() {
    let codes = ["\x1b[48;2;", "\x1b[48;5;", "\x1b[44m"];
    for (variables, expected) in [
        ("COLORTERM=truecolor", Some(0)),
        ("", Some(1)),
        ("TERM=linux", Some(2)),
        ("TERM=linux COLORTERM=truecolor", Some(2)),
        ("TERM=screen.xterm-256color STY=1.pts COLORTERM=truecolor", Some(1)),
        ("NO_COLOR=1 COLORTERM=truecolor", None),
    ] {
        let home = tempfile::tempdir().unwrap();
        let mut game = script(&home, &format!("{variables} exec \"$0\" --moves 45"));
        game.sees("help");
        assert_eq!(
            codes.map(|code| game.has_written(code)),
            [0, 1, 2].map(|index| Some(index) == expected),
            "{variables}"
        );
        if expected.is_none() {
            assert!(game.screen().cell(0, 2).unwrap().inverse());
            game.sees("█R█").sees("[Y]");
        }
    }
}

#[test]
fn a_flood_of_mouse_motion_loses_no_key_and_a_double_click_is_one_move() {
    let (_home, mut game) = start(&[]);
    let motion = "\x1b[<35;19;10M\x1b[<35;40;10M".repeat(2000);
    game.keys(format!("{motion}\r{motion}")).keys("\x1b[<0;61;10M\x1b[<0;61;10m".repeat(2));
    assert_eq!(game.quit(), "47");
}

#[test]
fn a_paste_is_never_keys() {
    let (_home, mut game) = start(&[]);
    assert!(game.screen().bracketed_paste());
    game.keys("\x1b[200~q 44 please\x1b[201~").sees("Paste refused");
    game.keys("\x1b[200~").keys("4".repeat(70_000)).sees("64 KB").keys("444\x1b[201~");
    game.keys("\x1b[200~ddec\x1b[201~c")
        .until("the clipboard code", |game| game.has_written("\x1b]52;c;NDQ1Mw=="));
    assert_eq!(game.quit(), "4453");
}

#[test]
fn keypad_enter_drops_and_stray_sequences_do_not() {
    let (_home, mut game) = start(&[]);
    assert!(game.has_written("\x1b>"));
    // The help closes once the lone Esc has been taken for a key; the rest comes after that.
    game.keys("\x1bOM\n\x1c?")
        .sees("Be the first")
        .keys("\x1b")
        .until("no help", |game| !game.screen().contents().contains("Be the first"));
    assert_eq!(game.keys("[1;5C").quit(), "44");
}

#[test]
fn the_clock_runs_out_by_itself() {
    start(&["--clock", "0.02"]).1.keys("4").sees("Red wins on time");
}

#[test]
fn a_board_can_be_piped_in_and_the_plain_game_resumes_at_a_terminal() {
    let home = tempfile::tempdir().unwrap();
    assert_eq!(
        script(&home, "echo 445 | \"$0\" --load -").sees("Yellow to move").keys("q").exit_code(),
        0
    );
    let mut plain = script(&home, "TERM=dumb exec \"$0\" --plain");
    assert_eq!(plain.sees("Resumed").keys("3\nq\n").exit_code(), 0);
    assert!(!plain.has_written("\x1b"));
    assert_eq!(resumed_moves(&home), "4453");
}

#[test]
fn a_line_can_be_edited_and_low_time_is_said_above_it() {
    let home = tempfile::tempdir().unwrap();
    let mut plain = script(&home, "exec \"$0\" --plain --clock 5");
    plain.sees("Red (R) to move").keys("4\r").sees("Yellow (Y) to move");
    assert_eq!(plain.keys("\x1b[A\r5x\x1b[D\x1b[3~\rq\r").exit_code(), 0);
    assert_eq!(resumed_moves(&home), "445");
    script(&home, "exec \"$0\" --plain --new --clock 0.1")
        .sees("to move")
        .keys("4\r")
        .sees("Time is low");
}

#[test]
fn long_work_shows_a_progress_bar() {
    let home = tempfile::tempdir().unwrap();
    script(&home, "exec \"$0\" solve -a --no-book --threads 1 ''").sees("0/1 positions");
}
