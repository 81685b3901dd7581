//! The forms that programs and data sets print, through the real commands.

use connect4::notation::{format_board, format_moves, moves_line};
use connect4::rules::{Disc, Game};
use serde_json::Value;

use crate::support::{self, prints, run};

fn objects(out: &str) -> Vec<Value> {
    out.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn joined<T>(
    items: impl IntoIterator<Item = T>,
    between: &str,
    write: impl FnMut(T) -> String,
) -> String {
    items.into_iter().map(write).collect::<Vec<_>>().join(between)
}

/// Each keeps the order of the moves.
fn move_lists(game: &Game) -> Vec<String> {
    let digits = format_moves(game);
    let squares: Vec<_> =
        (1..=game.moves().len()).map(|ply| game.truncated(ply).last_square().unwrap()).collect();
    let square = |at: &connect4::rules::Square| {
        format!("{}{}", char::from(b'a' + at.column() as u8), at.height() + 1)
    };
    let list = joined(digits.chars(), ", ", String::from);
    let turns: Vec<_> = squares
        .chunks(2)
        .zip(1..)
        .map(|(turn, number)| format!("{number}. {}", joined(turn, " ", square)))
        .collect();
    vec![
        digits.clone(),
        format!("{digits} 4"),
        format!("{digits} -12 a remark"),
        format!("{digits},1"),
        format!("{digits} 1 2 -1000 4 0 -3 7"),
        moves_line(game),
        list.replace(',', ""),
        format!("[{list}]"),
        format!("game = [{list}]"),
        format!("moves = [\n{}\n]", list.replace(", ", ",\n")),
        format!("{{\"score\":3,\"moves\":\"{digits}\"}}"),
        format!("https://example.org/play?r=1&moves={digits}&"),
        joined(&squares, " ", square),
        turns.join(" "),
        joined(turns.iter().rev(), "\n", String::clone),
        joined(digits.chars().zip(1..), " ", |(digit, number)| format!("{number}.{digit}")),
        format!(
            "[{}]",
            joined(squares.iter().zip(0..), ", ", |(at, index)| format!(
                "\"{}_{}\"",
                square(at)[..1].to_uppercase(),
                game.player_of(index)
            ))
        ),
        format!("History() = [{}]", joined(game.moves(), ", ", |step| step.column().to_string())),
    ]
}

fn boards(game: &Game) -> Vec<String> {
    let grid = crate::support::grid_of(game);
    let written = |cells: [&str; 3]| {
        grid.map(|row| row.map(|cell| cells[".RY".find(cell).unwrap()].to_owned()))
    };
    let rows = |cells, between: &str, after_row: &str| {
        joined(written(cells), after_row, |row| row.join(between))
    };
    let digits = ["0", "1", "2"];
    let uci = written(["b", "x", "o"]);
    vec![
        format_board(game.board()),
        rows([".", "R", "Y"], "", "/"),
        rows([".", "R", "Y"], "", ""),
        rows(digits, "", ""),
        rows(digits, "", "\n"),
        rows(digits, ",", "\n"),
        format!("[{}]", rows(digits, ", ", ", ")),
        format!("{{\"board\": [{}], \"mark\": 1}}", rows(digits, ", ", ", ")),
        format!("array([{}], dtype=int8)", rows(digits, ", ", ",\n       ")),
        format!("board = [[{}]]", rows(digits, ",", "],[")),
        format!("[[{}]]", rows(["0.", "1.", "2."], " ", "]\n [")),
        format!("[[{}]]", rows([" 0", " 1", "-1"], " ", "]\n [")),
        rows(
            ["0.000000000000000000e+00", "1.000000000000000000e+00", "-1.000000000000000000e+00"],
            " ",
            "\n",
        ),
        joined(0..42, ",", |cell| uci[5 - cell % 6][cell / 6].clone()) + ",win",
    ]
}

#[test]
fn random_games_in_every_form_read_back_through_every_command() {
    let rng = &mut fastrand::Rng::with_seed(1);
    let games = std::iter::repeat_with(|| support::random_game(rng, Disc::Red, 24));
    let games: Vec<_> = games.filter(|game| game.outcome().is_none()).take(8).collect();
    for (game, length) in games.into_iter().zip([24, 23, 22, 21].into_iter().cycle()) {
        let game = game.truncated(length);
        let (digits, lists) = (format_moves(&game), move_lists(&game));
        let mut forms = [lists.clone(), boards(&game)].concat();
        for command in [
            &["solve"][..],
            &["solve", "-a"],
            &["solve", "--json"],
            &["check"],
            &["check", "--json"],
            &["explain", "--json"],
        ] {
            forms.push(prints(command, &digits));
        }
        let text = joined(&forms, "", |form| {
            form.trim_end().to_owned()
                + if form.trim_end().lines().count() >= 6
                    && boards(&game).contains(form)
                    && !form.starts_with("array")
                {
                    "\n\n"
                } else {
                    "\n"
                }
        });
        for command in ["check", "solve", "explain"] {
            let answers = objects(&prints(&[command, "--json"], &text));
            assert_eq!(answers.len(), forms.len(), "{command} on\n{text}");
            for (answer, form) in answers.iter().zip(&forms) {
                let read =
                    connect4::notation::parse_moves(answer["moves"].as_str().unwrap(), Disc::Red)
                        .unwrap();
                let is_board = boards(&game).contains(form);
                assert!(
                    read.board() == game.board() && (is_board || read == game),
                    "{command}: {answer} for {form}"
                );
                assert_eq!(answer["known_from"].as_u64(), is_board.then_some(length as u64));
            }
        }
        assert_eq!(prints(&["move", "--level", "easy"], &text).lines().count(), forms.len());
        let form = &forms[rng.usize(..lists.len())];
        assert!(
            prints(&["--plain", "--moves", form], "").ends_with(&format!("Moves: {digits}\n")),
            "{form}"
        );
    }
    // A game without a mistake, since each one costs a search for its reason.
    let game = connect4::notation::parse_moves("444443", Disc::Red).unwrap();
    for form in move_lists(&game) {
        let moves = objects(&prints(&["review", "--json", "-"], &form));
        assert_eq!(joined(moves, "", |step| step["column"].to_string()), "444443", "{form}");
    }
}

#[test]
fn short_lines_keep_their_meaning_and_what_is_ambiguous_is_refused() {
    assert_eq!(
        prints(&["solve"], "1 2\n4 -1\n4 4 5 3\n[4, 4]\n4 4\n44,1\nddec 0\n1234567\n"),
        "1 2\n4 -1\n4453 -2\n44 1\n44 1\n44 1\nddec -2\n".to_owned()
            + &prints(&["solve", "1234567"], "")
    );
    for (line, readings) in
        [("1,2", ["moves 1 with", "moves 12."]), ("44 1 2", ["moves 44 with", "moves 4412."])]
    {
        let (status, out, error) = run(&["solve"], line);
        assert!(
            (status, &*out) == (1, "") && readings.iter().all(|words| error.contains(words)),
            "{error}"
        );
    }
    let (status, out, error) = run(&["check", "--json"], "1 2\n 1\n -2 -1 0 1 0 -1 -2\n44 53 21\n");
    let moves: Vec<_> = objects(&out).iter().map(|answer| answer["moves"].clone()).collect();
    assert_eq!((status, moves), (0, ["1", "", "", "445321"].map(Value::from).into()));
    assert!(error.contains("2 was taken for a score"), "{error}");
    assert_eq!(
        prints(&["solve", "--zero-based", "[3, 3, 4, 2]", "0011220"], "")
            .split_whitespace()
            .step_by(2)
            .collect::<Vec<_>>(),
        ["4453", "1122331"]
    );
}

#[test]
fn what_cannot_be_read_is_named_with_the_way_out() {
    let blank = |columns: usize| "|   ".repeat(columns) + "|\n";
    let planes = "[[[0 0]\n  [0 0]]\n\n [[1 0]\n  [0 1]]]".to_owned();
    for (text, words) in [
        (blank(8).repeat(7) + "|   | R | Y |   |   |   |   | R |", "8 columns and 8 rows"),
        (blank(8).repeat(5) + "|   | R | Y | R | Y | R | Y | R |", "--columns 8 --rows 6"),
        (blank(7).repeat(6) + "|   | R | Y |   |   |   |   |", "7 rows"),
        (",,,,,,,\n".repeat(7) + ",R,Y,,,,,R", "8 columns and 8 rows"),
        ("[2, 6, 0, 4]".into(), "--zero-based"),
        ("d1 d3".into(), "that disc lands on d2"),
        ("1. d1 d2 3. e1".into(), "number 2 is missing"),
        ("[\"A_Red\", \"B_Red\"]".into(), "take turns"),
        (planes, "PettingZoo"),
        (":red_circle::white_circle::white_circle::white_circle:\n".repeat(6), "shortcodes"),
        ("0,".repeat(42) + "1", "43 cells"),
        ("0 0 0 0 0 0 0\n".repeat(5) + "1 2 1 -1 0 0 0", "both 2 and -1"),
        ("1 2 0 0 0 0 0\n".to_owned() + &"0 0 0 0 0 0 0\n".repeat(5), "upside down"),
        (
            format!("\"{}...o...\\n..xx...\\n\"", ".......\\n".repeat(4)),
            "--symbols xo. if x is Red",
        ),
        ("My best game was 44536 on Friday".into(), "seems to hold moves"),
        ("Then came d1 and e1".into(), "seems to hold moves"),
        ("{\"status\":\"invalid\",\"moves\":null}".into(), "no move list"),
    ] {
        let (status, out, error) = run(&["check"], text.clone());
        let said = out + &error;
        assert!(
            status > 0 && said.contains(words) && said.lines().count() == 1,
            "{said} for\n{text}"
        );
    }
    let (status, _, error) = run(&["check"], format!("Game 4453\n{}", ".......\n".repeat(6)));
    assert!(status == 0 && error.contains("line 1 might hold moves"), "{error}");
}

#[test]
fn a_board_s_made_up_order_is_never_judged() {
    let board = ".R..Y../.YYYY../.YRYR../.YRRR../.RYYR../YRRRY.R";
    for text in [board.to_owned(), prints(&["check"], board), prints(&["check", "--json"], board)] {
        let out = prints(&["review", "-"], &text);
        assert!(
            out.contains("order is unknown") && !out.contains("missed") && !out.contains("kept"),
            "{out}"
        );
        assert_eq!(run(&["review", "--json", "-"], text).1, "");
    }
}

#[test]
fn solve_gives_one_json_line_for_each_entry() {
    let (status, out, _) = run(
        &["solve", "--json", "-a"],
        format!("4455\nhello\n1212121\n\n{}\n", &support::DRAW[..41]),
    );
    let answers = objects(&out);
    assert_eq!(
        out.lines().next(),
        Some(
            r#"{"moves":"4455","score":18,"verdict":"win","best_columns":[3,6],"columns":[-4,-3,18,2,2,18,-3]}"#
        )
    );
    assert!(
        status == 1
            && answers.len() == 5
            && answers[1]["error"].is_string()
            && answers[2]["error"].is_string()
    );
    assert_eq!(
        (&answers[3]["best_columns"][0], &answers[4]["columns"][0], &answers[4]["verdict"]),
        (&4.into(), &Value::Null, &"draw".into())
    );
}

#[test]
fn a_game_that_began_as_a_board_reads_back_with_its_order_still_unknown() {
    let board = "......./......./......./......./...Y.../..YRR..";
    let known_from =
        |text: &str| objects(&prints(&["check", "--json"], text))[0]["known_from"].clone();
    for typed in ["6\n", "6\n1\n7\n"] {
        let played = prints(&["--plain", "--moves", board], typed);
        let record = &played[played.find("The first 4 discs").unwrap()..];
        assert_eq!(known_from(record), 4, "{record}");
    }
    let note = connect4::notation::made_up_line(4);
    assert!(prints(&["explain", board], "").starts_with(&format!("{note}\nMoves: ")));
    // The last two wait for the next line, which might make them a title or a row.
    for moves in ["44536", "ddecf", "1 2 1 2 1 2 1"] {
        let answers = objects(&prints(&["check", "--json"], &format!("{note}\n{moves}\n44536")));
        assert_eq!([0, 1].map(|index| answers[index]["known_from"].as_u64()), [Some(4), None]);
    }
}

#[test]
fn no_line_is_lost_to_its_neighbours() {
    let moves_in = |options: &[&str], text: &str| -> Vec<Value> {
        let (_, out, _) = run(&[&["check", "--json"], options].concat(), text);
        objects(&out).iter().map(|answer| answer["moves"].clone()).collect()
    };
    assert_eq!(moves_in(&[], "ddec\n1122112\n"), ["4453", "1122112"]);
    assert_eq!(moves_in(&[], "ddec\n,,,,,,\n44\n"), ["4453", "44"]);
    assert_eq!(moves_in(&[], "1234567\n1122112\n"), ["1234567", "1122112"]);
    assert_eq!(moves_in(&[], "moves,score\n1. d1 d2,1\n4453,1\n"), ["44", "4453"]);
    assert_eq!(moves_in(&["--columns", "8"], "d e h\n"), ["458"]);
    assert_eq!(moves_in(&["--columns", "10", "--pop-out"], "[4, 10, p4]\n"), ["40p4"]);
}

#[test]
fn a_title_with_rules_that_no_game_can_have_is_not_passed_over() {
    for title in ["9 columns, 9 rows", "7 in a row", "\"columns\": 12,"] {
        let (status, out, error) = run(&["check"], format!("{title}\n44\n"));
        assert!(status > 0 && error.contains("line 1"), "{title}: {out}{error}");
    }
}

#[test]
fn the_advice_names_the_boards_own_symbols_and_cells() {
    let said = |options: &[&str], text: String| {
        let (_, out, error) = run(&[&["check"], options].concat(), text);
        out + &error
    };
    let small = said(&["--symbols", "XO."], ".......\n".repeat(5) + "..xox..\n");
    assert!(small.contains("--symbols xo."), "{small}");
    let long_cell = said(&[], ".,".repeat(38) + "RR,.,.,.\n");
    assert!(long_cell.contains("RR"), "{long_cell}");
}
