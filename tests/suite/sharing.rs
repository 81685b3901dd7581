//! PGN, GIFs and a player's page, through the commands.

use std::path::Path;

use connect4::rules::{Disc, Game, Move};
use serde_json::{Value, json};

fn run_in(home: &Path, arguments: &[&str], input: &str) -> (bool, String) {
    let mut command = assert_cmd::Command::new(env!("CARGO_BIN_EXE_connect4"));
    let output = command
        .env_clear()
        .env("HOME", home)
        .current_dir(home)
        .args(arguments)
        .write_stdin(input)
        .output()
        .unwrap();
    (output.status.success(), String::from_utf8(output.stdout).unwrap())
}

const GAMES: &str = r#"{"id":1,"date":"2026-12-20T10:00:00","red":"O’N \"B\" \\","yellow":"Ben","first":"red","moves":"4455667","out_of_time":false,"hints":[0,0],"scored":true,"wins_match":true,"starred":true,"title":"Ours"}
{"id":2,"date":"2026-12-21T10:00:00","red":"Ann","yellow":"Computer (level 3)","computers":[null,"3"],"first":"yellow","moves":"445","resigned":"red","hints":[0,0],"scored":true}
{"id":3,"date":"2026-12-22T10:00:00","red":"Ann","yellow":"Ben","first":"red","moves":"40p4","rules":"10 columns, 6 rows, PopOut","lost_on_time":true,"hints":[0,0],"scored":true}
{"id":4,"date":"2026-12-23T10:00:00","red":"Ann","yellow":"Ben","first":"red","moves":"1212121","known_from":3,"hints":[0,0],"scored":true}
{"id":5,"date":"2026-12-24T10:00:00","red":"Ann","yellow":"Ben","first":"red","moves":"4132","known_from":2,"dealt":3,"hints":[0,0],"scored":true}
"#;

#[test]
fn every_kind_of_game_comes_back_from_pgn_once() {
    let [one, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    assert!(run_in(one.path(), &["import", "-"], GAMES).0);
    let pgn = run_in(one.path(), &["export", "--format", "pgn"], "").1;
    assert!(
        pgn.contains("[Result \"1-0\"]")
            && pgn.contains("1. P@d1 P@d2 2. P@e1")
            && pgn.contains("[FEN \"7/7/7/7/P6/Pp5 b"),
        "{pgn}"
    );
    assert_eq!(run_in(other.path(), &["import", "-"], &pgn), (true, "Added 5 games.\n".into()));
    assert_eq!(run_in(other.path(), &["export"], "").1, GAMES);
    assert_eq!(run_in(one.path(), &["import", "-"], &pgn).1, "Added 0 games. Already there: 5.\n");

    let foreign = "[White \"Cy\"]\n[Black \"Dee\"]\n\n1. P@d1 0-1\n".repeat(2);
    let untrue = "[White \"Cy\"]\n1. P@a1 P@b1 2. P@a2 P@b2 3. P@a3 P@b3 4. P@a4 0-1\n";
    assert_eq!(
        run_in(one.path(), &["import", "-"], &(foreign + untrue)),
        (false, "Added 2 games.\n".into())
    );
    for tag in [
        "[Result \"1-0\"]",
        "[Termination \"illegal move\"]",
        "[White \"Some engine with a very long name\"]",
    ] {
        assert_eq!(
            run_in(one.path(), &["import", "-"], &format!("{tag}\n1. P@d1 0-1")),
            (false, "Added 0 games.\n".into())
        );
    }
    let long = format!("[Black \"{}\"]\n", "x".repeat(30));
    let story = run_in(one.path(), &["review", "-"], &(long + &untrue.replace("0-1", "1-0"))).1;
    assert!(story.starts_with("Cy wins"), "{story}");
}

#[test]
fn a_players_page_counts_the_endings_that_review_tells() {
    let home = tempfile::tempdir().unwrap();
    let mut random = fastrand::Rng::with_seed(2);
    let mut lines = String::new();
    let mut wanted = json!({ "wins": {}, "losses": {} });
    for id in 0..12 {
        let mut game = Game::new(Disc::Red);
        while game.outcome().is_none() {
            let _ = game.play(Move::drop(random.usize(..7)));
        }
        let moves = connect4::notation::format_moves(&game);
        let story: Value = serde_json::from_str(
            &run_in(home.path(), &["review", "--story", "--json", &moves], "").1,
        )
        .unwrap();
        let count = &mut wanted[if story["winner"] == "R" { "wins" } else { "losses" }]
            [story["ending"].as_str().unwrap()];
        *count = json!(count.as_u64().unwrap_or(0) + 1);
        let date = format!("2026-12-{}T10:00:00", 15 + id);
        lines += &format!(
            "{}\n",
            json!({ "id": id, "date": date, "red": "Ann", "yellow": "Ben", "first": "red", "moves": moves, "hints": [0, 0], "scored": true })
        );
    }
    run_in(home.path(), &["import", "-"], &lines);
    // The second time, the findings come from the database.
    for _ in 0..2 {
        let page: Value = serde_json::from_str(
            &run_in(home.path(), &["stats", "--progress", "--player", "ann", "--json"], "").1,
        )
        .unwrap();
        assert_eq!((&page["wins"], &page["losses"]), (&wanted["wins"], &wanted["losses"]));
        let weeks: Vec<_> = page["weeks"]
            .as_array()
            .unwrap()
            .iter()
            .map(|it| format!("{} {}", it["from"], it["games"]))
            .collect();
        assert_eq!(weeks, ["\"2026-12-14\" 6", "\"2026-12-21\" 6"]);
    }
    assert!(
        run_in(home.path(), &["stats", "--progress", "--player", "Ben"], "")
            .1
            .contains("8 more games will show a trend")
    );
    let spoken = run_in(
        home.path(),
        &["--spoken", "--red", "Cy"],
        "1\n2\n1\n2\n1\n3\n4\n5\n1\nstandings Cy\n",
    )
    .1;
    assert!(
        spoken.contains("How Cy wins. unblocked four: 1.") && spoken.contains(": 1 of 2."),
        "{spoken}"
    );
}

#[test]
fn a_gif_ends_on_the_last_board_and_replaces_no_file_unasked() {
    let home = tempfile::tempdir().unwrap();
    assert!(run_in(home.path(), &["gif", "45p4121212", "a.gif", "--pop-out"], "").0);
    assert!(!run_in(home.path(), &["gif", "4", "a.gif"], "").0);
    let mut film =
        gif::Decoder::new(std::fs::File::open(home.path().join("a.gif")).unwrap()).unwrap();
    let palette = film.global_palette().unwrap().to_vec();
    let mut pixels = std::collections::HashMap::new();
    while let Some(frame) = film.read_next_frame().unwrap() {
        for (at, &index) in (0_u32..).zip(&*frame.buffer) {
            pixels.insert(
                (
                    u32::from(frame.left) + at % u32::from(frame.width),
                    u32::from(frame.top) + at / u32::from(frame.width),
                ),
                index,
            );
        }
    }
    let cell = |column: u32| match palette[usize::from(pixels[&(42 + 48 * column, 272)]) * 3..] {
        [200..=255, 200..=255, ..] => 'Y',
        [200..=255, ..] => 'R',
        _ => '.',
    };
    assert_eq!((0..7).map(cell).collect::<String>(), "YR..Y..");
}

#[test]
fn a_game_is_shared_from_its_story_in_a_line_game() {
    let home = tempfile::tempdir().unwrap();
    let sharing = "share ours.pgn\nshare ours.pgn\nn\nshare ours.txt\nshare\nback\nquit\n";
    let input = format!("4\n4\n5\n5\n6\n6\n7\nexplore\n{sharing}");
    let (_, heard) = run_in(home.path(), &["--spoken", "--red", "Ann"], &input);
    for sentence in ["ours.pgn\n", "Overwrite the file?", "End the name with .gif or .pgn."] {
        assert!(heard.contains(sentence), "{heard}");
    }
    assert!(
        std::fs::read_to_string(home.path().join("ours.pgn")).unwrap().contains("[White \"Ann\"]")
    );
    let suggested = heard.split_whitespace().find(|word| word.contains("Ann-v-Yellow")).unwrap();
    assert!(std::fs::read(home.path().join(suggested)).unwrap().starts_with(b"GIF89a"));
}
