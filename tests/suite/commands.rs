//! The commands of the real program, in pipes.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::support::{self, prints, run};

const BINARY: &str = env!("CARGO_BIN_EXE_connect4");
const EMPTY_ROWS: &str = "......./......./......./.......";

#[test]
fn check_answers_in_json_and_in_words() {
    let floating = format!("{EMPTY_ROWS}/...R.../.......");
    let (status, out, _) = run(
        &["check", "--json"],
        format!("4453\n{floating}\n{EMPTY_ROWS}/YYY..../RRRR...\n{}", support::DRAW),
    );
    let lines: Vec<_> = out.lines().collect();
    assert_eq!(status, 1);
    assert_eq!(
        lines[0],
        r#"{"status":"in_progress","cause":null,"next":"R","playable":[1,2,3,4,5,6,7],"moves":"4453"}"#
    );
    assert!(lines[1].starts_with(r#"{"status":"invalid","cause":"floating","next":null,"playable":[],"moves":null,"square":{"row":5,"column":4}"#));
    assert!(
        lines[2]
            .starts_with(r#"{"status":"red_won","cause":null,"next":null,"playable":[],"moves":""#)
    );
    assert!(lines[3].starts_with(r#"{"status":"draw""#));

    let board = format!("{EMPTY_ROWS}/......./...O...");
    assert_eq!(
        prints(&["check", "--first", "yellow", "--symbols", "XO."], &board),
        "Valid. Red to move. Playable columns: 1 2 3 4 5 6 7. Moves: 4 (Yellow first)\n"
    );
}

#[test]
fn input_that_cannot_be_used_is_named_on_stderr() {
    for (arguments, stdin, status, words) in [
        (&["check"][..], "", 2, "found no board"),
        (&["check"], "RY.....", 2, "line 1: the board has 1 row"),
        (&["check"], "\0\0\0", 2, "binary"),
        (&["check", "no\x1b[2Jfile"], "", 2, "cannot read no\\u{1b}[2Jfile"),
        (&["check", "."], "", 2, "."),
        (&["review", "4450"], "", 1, "columns count from 1"),
        (&["review", "hello"], "", 1, "move 1 is 'h'"),
        (&["--plain", "--moves", "1111111"], "", 1, "move 7"),
        (&["--plain", "--red", "a\x1b[2J"], "", 2, "control character"),
        (&["--\x1b[2J"], "", 2, "unexpected argument"),
        (&["--clock", "soon"], "", 2, "as in 3+2"),
        (&["solve", "--threads", "0"], "", 2, "1..=256"),
        (&["solve", "--pop-out", "--plies", "61", "4"], "", 2, "1..=60"),
        (&["check", "--columns", "5", "--rows", "4", "--connect", "6"], "", 2, "needs at least 6"),
        (&["review", "44p4"], "", 1, "Use --pop-out"),
        (&["--plain", "--best-of", "4"], "", 2, "odd number"),
        (&["--plain", "--red", "Ann", "--yellow", "ann"], "", 2, "different names"),
        (&["checkerboard", "--pattern", "Nope"], "", 2, "--list"),
        (&["checkerboard", "--recipe", "+ 4, spin"], "", 2, "is no step"),
        (&["checkerboard", "x", "4000", "--format", "svg"], "", 2, "at most 262144 cells"),
        (&[], "", 2, "--plain"),
    ] {
        let (actual, out, error) = run(arguments, stdin);
        assert!(
            (actual, &*out) == (status, "") && error.contains(words),
            "{arguments:?}: {actual} {error}"
        );
    }
}

#[test]
fn checkerboard_has_four_forms() {
    let board = |words: &[&str]| prints(&[&["checkerboard"], words].concat(), "");
    assert!(board(&[]).starts_with(&("1 2 3 4 5 6 7 8 ".repeat(4) + "\n8 1 2 3")));
    assert_eq!(board(&["5"]), "5   5   5   5   \n  5   5   5   5 \n".repeat(4));
    assert_eq!(board(&["$", "2"]), "$   \n  $ \n");
    assert_eq!(board(&["-", "3", "[]", "2"]), "[]   - \n  []   \n-   - \n");
    assert_eq!(board(&["--", "--x", "1"]), "--x \n");
    for (words, cause) in [
        (&["a", "2", "b"][..], "3 arguments"),
        (&["a", "x"], "\"x\" is not"),
        (&["a", "-3"], "\"-3\" is not"),
        (&["a", "4097"], "16777216"),
        (&["a", "2", "b", "3"], "does not fit"),
        (&["\x1b"], "control character"),
        (&["--x"], "--x"),
    ] {
        let (status, out, error) = run(&[&["checkerboard"], words].concat(), "");
        assert!(
            (status, &*out) == (2, "") && error.contains(cause) && error.contains("S M T N"),
            "{error}"
        );
    }
}

#[test]
fn solve_speaks_the_line_format() {
    assert_eq!(prints(&["solve"], "4455 99 ignored\r\n\n 1\n"), "4455 18\n 1\n 1\n");
    assert_eq!(prints(&["solve", "\x1bc?pos=4"], ""), "\\u{1b}c?pos=4 -1\n");
    assert_eq!(prints(&["solve", "-a", ""], ""), " -2 -1 0 1 0 -1 -2\n");
    assert_eq!(prints(&["solve", "-aw", ""], ""), " -1 -1 0 1 0 -1 -1\n");
    assert_eq!(
        prints(&["solve", "-a", &support::DRAW[..41]], ""),
        format!("{} -1000 -1000 -1000 0 -1000 -1000 -1000\n", &support::DRAW[..41])
    );

    let (status, out, error) =
        run(&["solve", "--no-book", "--threads", "2", "--stats"], "48\n1212121\n44553\n");
    assert_eq!((status, &*out), (1, "44553 -18\n"));
    assert!(
        ["line 1: move 2", "line 2: the game is over", "line 3: 0 nodes"]
            .iter()
            .all(|words| error.contains(words))
    );
}

#[test]
fn the_statistics_follow_their_score_where_both_streams_are_one() {
    let (both, writer) = std::io::pipe().unwrap();
    let mut solve = std::process::Command::new(BINARY);
    solve.args(["solve", "--stats", "4"]).stdout(writer.try_clone().unwrap()).stderr(writer);
    assert!(solve.status().unwrap().success());
    drop(solve);
    let text = std::io::read_to_string(both).unwrap();
    assert!(text.starts_with("4 -1\nconnect4: argument 1: 0 nodes"), "{text}");
}

#[test]
fn solve_answers_each_line_before_it_reads_the_next_and_a_closed_pipe_is_quiet() {
    let spawn = |arguments: &[&str]| {
        let mut command = std::process::Command::new(BINARY);
        command
            .args(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap()
    };
    for (arguments, line) in [
        (&["solve"][..], "\n"),
        (&["solve"], "4\n"),
        (&["solve", "--json"], "ddec\n"),
        (&["move"], "1234567\n"),
        (&["explain", "--json"], "4455\n"),
        (&["check"], "4\n"),
        (&["checkerboard", "x", "2000"], ""),
    ] {
        let mut child = spawn(arguments);
        let mut stdin = child.stdin.take().unwrap();
        stdin.write_all(line.as_bytes()).unwrap();
        assert!(BufReader::new(child.stdout.take().unwrap()).lines().next().is_some());
        let _ = stdin.write_all(line.as_bytes());
        drop(stdin);
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]));
    }
}

#[test]
fn review_answers_in_json_and_in_words() {
    assert_eq!(
        prints(&["review", "--json", "4"], ""),
        "{\"ply\":1,\"player\":\"R\",\"column\":4,\"score\":1,\"best_score\":1,\"best_columns\":[4],\"line\":\"\",\"reason\":null}\n"
    );
    let words = prints(&["review", "Moves: 2632415 (Yellow first)"], "");
    assert!(words.starts_with("Yellow wins after 7 moves."), "{words}");
    assert!(words.contains("Move 4, the turning point: Red played column 2 and gave Yellow a win in 2 moves. Column 4 was better."), "{words}");
    let reasons = prints(&["review", "--json", "2632"], "");
    assert!(reasons.ends_with("\"line\":\"\",\"reason\":{\"kind\":\"double-threat\",\"moves\":\"415\"},\"reason_after\":4}\n"), "{reasons}");
}

#[test]
fn the_plain_game_asks_again_announces_the_result_and_stops_at_the_end() {
    let out = prints(
        &["--plain", "--red", "Ann"],
        "1\n1\n1\n1\n1\n1\n1\nx\n8\n2\nu\nr\n2\n3\n3\ni\n4\n5\n",
    );
    for words in [
        "Column 1 is full",
        "not a column",
        "Try column 4: it wins now",
        "Ann wins\nHints: Ann 2, Yellow 0.\nMoves: 11111122334\n",
    ] {
        assert!(out.contains(words), "{words} in {out}");
    }
    // Every board of the transcript reads back, and the prompts pass as titles.
    assert_eq!(prints(&["check"], &out).lines().count(), 15);
    assert!(prints(&["--plain"], "4").ends_with("Which column, 1 to 7?\nMoves: 4\n"));
    assert!(prints(&["--plain", "--moves", &support::DRAW[..41]], "4\n").contains("\nDraw\n"));
}

#[test]
fn the_plain_game_says_how_much_of_the_order_is_still_made_up() {
    let board = "......./......./......./......./...YYY./...RRR.";
    let out = prints(&["--plain", "--moves", board], "u\nu\nu\nu\n1\n");
    assert!(out.contains("The first 2 discs came as a board"), "{out}");
    let last_entry = prints(&["check", "--json"], &out).lines().last().unwrap().to_owned();
    assert!(last_entry.ends_with(r#"1","known_from":2}"#), "{last_entry}");
}

#[test]
fn a_seed_repeats_the_computers_game() {
    let game = |seed| {
        prints(
            &["--plain", "--vs", "easy", "--computer", "red", "--seed", seed],
            "1\n2\n3\n4\n5\n6\n7\n",
        )
    };
    assert_eq!(game("1"), game("1"));
    assert_ne!(game("1"), game("2"));
}

#[test]
fn the_manual_and_the_completions_cover_every_command() {
    for arguments in [
        &["man"][..],
        &["--help"],
        &["completions", "bash"],
        &["completions", "zsh"],
        &["completions", "fish"],
    ] {
        let text = prints(arguments, "").to_lowercase();
        assert!(
            ["check", "solve", "review", "explain", "stats", "checkerboard", "ascii"]
                .iter()
                .all(|word| text.contains(word))
        );
    }
}

#[test]
fn the_manual_s_synopsis_has_the_options_values() {
    let page = prints(&["man"], "");
    assert!(
        page.contains(r"[\fB\-\-red\fR\ \fINAME\fR]")
            && page.contains(r"[\fB\-\-threads\fR\ \fIN\fR]")
    );
}

#[test]
fn explain_and_move_answer_each_position() {
    assert_eq!(
        prints(&["explain", "--json", "4455"], ""),
        "{\"moves\":\"4455\",\"winner\":\"R\",\"threats\":[],\"line\":\"\",\"reason\":{\"kind\":\"double-threat\",\"moves\":\"326\"}}\n"
    );
    assert!(
        prints(&["explain", "--json"], "44553")
            .contains(r#""threats":[{"square":"b1","player":"R"},{"square":"f1","player":"R"}]"#)
    );
    let words = prints(&["explain", "4455"], "");
    assert!(
        words.contains("1   .  !r!  r1 -R- -R- !r!  .\n") && words.contains("both ends open"),
        "{words}"
    );
    let runs_out =
        |moves| prints(&["explain", moves], "").contains("Yellow has run out of safe moves");
    assert!(runs_out("326615663752621323655335514271") && !runs_out("4455"));
    assert_eq!(prints(&["move", "", "121212", "12121"], ""), "4\n1\n1\n");
    assert_eq!(
        prints(&["move", "--level", "easy", "--columns", "10", "--seed", "1", "090909"], ""),
        "10\n"
    );
}

#[test]
fn check_knows_other_boards() {
    assert_eq!(
        prints(&["check", "--json", "--pop-out", "--columns", "10"], "4404"),
        "{\"status\":\"in_progress\",\"cause\":null,\"next\":\"R\",\"playable\":[1,2,3,4,5,6,7,8,9,10],\"poppable\":[4,10],\"moves\":\"4404\",\"rules\":\"10 columns, 6 rows, PopOut\"}\n"
    );
    let (status, out, _) =
        run(&["check", "--board", "small"], "....../....../....../R...../Y.....");
    assert!(status == 1 && out.starts_with("Invalid (no-move-order)"), "{out}");
}

#[test]
fn stats_reads_an_old_history() {
    let home = tempfile::tempdir().unwrap();
    let folder = support::state_folder(home.path());
    std::fs::create_dir_all(&folder).unwrap();
    let sample = include_str!("../samples/v1/history.jsonl");
    std::fs::write(folder.join("history.jsonl"), sample.replacen("Ben", "BEN", 1)).unwrap();
    let stats =
        |arguments: &[&str]| support::run_in(home.path(), &[&["stats"], arguments].concat(), "");
    assert!(stats(&["--json"]).1.starts_with(r#"{"players":["Ben","Zoë"],"wins":[1,1],"draws":0,"games":2,"started_by":[{"wins":[1,0],"draws":0}"#));
    assert!(stats(&["--player", "zoë"]).1.starts_with("Ben and Zoë are level at 1-1."));
    assert_eq!(stats(&["--player", "Cy"]).0, 2);
    assert_eq!(prints(&["stats", "--json"], ""), "");
}

#[test]
fn the_plain_game_plays_a_match_only_when_asked() {
    let game = "1\n2\n1\n2\n1\n2\n1\n";
    assert_eq!(prints(&["--plain"], &game.repeat(2)).matches(" wins\n").count(), 1);
    let out = prints(
        &["--plain", "--best-of", "3", "--warn", "yellow"],
        &format!("4\nu\ni 4\n{}f\ny\n{game}", "1\n2\n1\n2\n1\n2\n2\n1\n"),
    );
    for words in [
        "Took back Red's disc in column 4.",
        "Column 4 wins in 21.",
        "Red can make four in column 1.",
        "Careful. That lets Red win in column 1. Type another column, or 2 again",
        "The four runs from column 1, row 1 to column 1, row 4",
        "Score: Red 1, Yellow 0. The first to 2 takes the match.",
        "Does Yellow resign?",
    ] {
        assert!(out.contains(words), "{words} in {out}");
    }
    assert!(
        out.ends_with("Red wins by resignation\nScore: Red 2, Yellow 0. Red wins the match.\n"),
        "{out}"
    );
    assert!(
        prints(&["--plain", "--pop-out"], "4\n4\np4\n")
            .ends_with("Moves: 44p4 (7 columns, 6 rows, PopOut)\n")
    );
}

#[test]
fn checkerboard_has_a_gallery_recipes_and_formats() {
    let board = |words: &[&str]| prints(&[&["checkerboard"], words].concat(), "");
    assert!(board(&["--list"]).contains("\nCrossing: + 10, diagonal @\n"));
    assert_eq!(board(&["--pattern", "crossing"]), board(&["--recipe", "+ 10, diagonal @"]));
    assert_eq!(board(&["山", "2", "x", "1", "--format", "aligned"]), "x     \n   山 \n");
    assert_eq!(
        board(&["x", "1", "--format", "ansi"]),
        "\x1b[38;2;255;210;30;48;2;13;20;48mx \x1b[0m\n"
    );
    let svg = board(&["--recipe", "]]> 2, diagonal <&, shift, diagonal ]]>", "--format", "svg"]);
    assert!(
        svg.contains(">&lt;&amp;</text>")
            && svg.contains(">]]&gt;</text>")
            && svg.ends_with("</svg>\n"),
        "{svg}"
    );
}

#[test]
fn the_story_of_a_game_is_one_object() {
    let story =
        |arguments: &[&str]| prints(&[&["review", "--story", "--json"], arguments].concat(), "");
    assert_eq!(
        story(&["4545454"]).trim(),
        r#"{"winner":"R","ending":"unblocked","square":"d4","made_at":5,"last_chance":{"ply":6,"played":5,"better":[4]},"moment":{"ply":4,"cause":"block","columns":[4]}}"#
    );
    for (arguments, start) in [
        (&["4736245"][..], r#"{"winner":"R","ending":"double-threat","square":"e1","made_at":5,"#),
        (
            &["44"],
            r#"{"winner":null,"ending":"unfinished","square":null,"made_at":null,"last_chance":null,"moment":null}"#,
        ),
        (&[support::DRAW], r#"{"winner":null,"ending":"draw","square":null,"#),
        (&["--pop-out", "5271332246314257p3"], r#"{"winner":"R","ending":"pop","square":null,"#),
    ] {
        assert!(story(arguments).starts_with(start), "{}", story(arguments));
    }
}

#[test]
fn a_review_tells_the_story_first_and_a_proof_only_when_asked() {
    let review = prints(&["review", "4545454"], "");
    let parts =
        ["did not block", "With which move?", "would have broken", "Next time", "turning point"];
    assert!(parts.map(|part| review.find(part).unwrap()).is_sorted(), "{review}");
    assert!(
        !review.contains("take the other")
            && prints(&["review", "--proof", "4545454"], "").contains("take the other")
    );
    assert!(!prints(&["review", "--story", "4545454"], "").contains("turning point"));
    for untrue in ["never had", "in trouble", "even won", "winning from"] {
        for moves in ["4736245", "4141414", "1212121"] {
            assert!(!prints(&["review", moves], "").contains(untrue));
        }
    }
    let proof = prints(&["explain", "--proof", "345144246265456652"], "");
    assert!(
        proof.contains("the spare square")
            && !prints(&["explain", "345144246265456652"], "").contains("spare")
    );
}
