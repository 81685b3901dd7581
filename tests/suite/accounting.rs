//! No token of an entry is dropped unseen: it is used, or the entry is refused.

use connect4::notation::{
    Dialect, MAX_MOVES, Reading, format_moves, moves_line, parse_moves, read_one,
};
use connect4::rules::{Disc, Game, Move, Rules};
use fastrand::Rng;

use crate::support::{prints, run};

/// Each could be a move, a cell or the rules. The words among them are no remark that anyone makes.
const TOKENS: [&str; 16] = [
    "1",
    "2",
    "0",
    "5",
    "9",
    "-3",
    "55",
    "p3",
    "P4",
    "5x3",
    "d1",
    "R",
    "Y",
    "..RY...",
    "(Pop-Ot, 8 columns)",
    "(Yelow first)",
];

/// What stands before the tokens, between them, and after them.
type Form = [&'static str; 3];

const MOVE_LISTS: [Form; 8] = [
    ["", " ", ""],
    ["", ",", ""],
    ["[", ", ", "]"],
    ["game = [", ", ", "]"],
    ["Moves: ", " ", ""],
    ["{\"moves\":\"", " ", "\"}"],
    ["https://example.org/?pos=", "", ""],
    ["", "", " -2 a remark"],
];
const FLAT_BOARDS: [Form; 6] = [
    ["", ",", ""],
    ["", " ", ""],
    ["[", ", ", "]"],
    ["array([", ", ", "], dtype=int8)"],
    ["{\"board\": [", ", ", "], \"mark\": 1}"],
    ["board,turn\n\"", ",", "\",1"],
];

fn read(text: &str, rules: Rules) -> Option<Reading> {
    read_one(text.as_bytes(), Dialect::default().rules(rules)).ok()
}

fn written([before, between, after]: Form, tokens: &[String]) -> String {
    format!("{before}{}{after}", tokens.join(between))
}

fn mutated(mut tokens: Vec<String>, random: &mut Rng) -> Vec<String> {
    let token = random.choice(TOKENS).unwrap().to_owned();
    let place = random.usize(..tokens.len());
    match random.u8(..3) {
        0 => tokens.insert(place, token),
        1 => tokens[place] = token,
        _ => tokens.push(token),
    }
    tokens
}

fn is_score(text: &str) -> bool {
    text.parse::<i32>().is_ok_and(|score| score.abs() <= 21)
}

fn unfinished_game(rules: Rules, random: &mut Rng) -> Game {
    loop {
        let mut game = Game::with_rules(rules, Disc::Red);
        for _ in 0..random.usize(4..20) {
            let _ = random.choice(game.legal_moves().collect::<Vec<_>>()).map(|it| game.play(it));
        }
        if game.outcome().is_none() {
            return game;
        }
    }
}

#[test]
fn a_token_among_moves_is_a_move_or_the_list_is_refused() {
    let mut random = Rng::with_seed(1);
    let mut readings = 0;
    for _ in 0..20_000 {
        let rules = Rules::CLASSIC.with_pop_out(random.bool());
        let game = unfinished_game(rules, &mut random);
        let tokens: Vec<_> = game.moves().iter().map(Move::to_string).collect();
        let form = random.choice(MOVE_LISTS).unwrap();
        assert_eq!(
            read(&written(form, &tokens), rules).map(|it| it.game),
            Some(game),
            "{form:?} {tokens:?}"
        );

        let tokens = mutated(tokens, &mut random);
        let text = written(form, &tokens);
        let Some(reading) = read(&text, rules) else { continue };
        // The moves, and then a score for each column.
        if tokens.len() == 8
            && format_moves(&reading.game) == tokens[0].to_lowercase()
            && tokens[1..].iter().all(|it| is_score(it))
        {
            continue;
        }
        assert_eq!(format_moves(&reading.game), tokens.concat().to_lowercase(), "{text}");
        readings += 1;
    }
    assert!(readings > 1000);
}

#[test]
fn a_token_among_cells_is_a_cell_or_the_board_is_refused() {
    let mut random = Rng::with_seed(2);
    let cells = |game: &Game| -> Vec<String> {
        game.board()
            .to_rows()
            .concat()
            .iter()
            .map(|&it| ".RY".find(it).unwrap().to_string())
            .collect()
    };
    for _ in 0..8_000 {
        let tokens = cells(&unfinished_game(Rules::CLASSIC, &mut random));
        let form = random.choice(FLAT_BOARDS).unwrap();
        assert_eq!(cells(&read(&written(form, &tokens), Rules::CLASSIC).unwrap().game), tokens);

        let tokens = mutated(tokens, &mut random);
        let text = written(form, &tokens);
        if let Some(reading) = read(&text, Rules::CLASSIC) {
            assert_eq!(cells(&reading.game), tokens, "{text}");
        }
    }
}

#[test]
fn a_token_behind_an_entry_is_a_score_or_changes_the_reading() {
    let uci = format!("{}x,b,b,b,b,b,{}", "b,".repeat(18), "b,".repeat(18));
    let rows = "......./......./......./......./......./...R...";
    let numbers = format!("[{}1, 0, 0, 0]", "0, ".repeat(38));
    let entries = [
        "4453",
        "4453 -2",
        "4453 a remark",
        "4453 -2 980 45",
        "ddec",
        "d1 d2 e1 c1",
        "1. d1 d2 2. e1 c1",
        "Moves: 4453",
        "https://example.org/?pos=4453",
        "game = [4, 4, 5, 3]",
        "{\"moves\":\"4453\"}",
        "44 (8 columns, 7 rows)",
        "A_Red B_Yellow",
        &uci,
        rows,
        &format!("[{rows}]"),
        &numbers,
    ];
    for entry in entries {
        let before = read(entry, Rules::CLASSIC).expect(entry).game;
        // These name no column, so behind a game they are plainly remarks.
        for token in TOKENS.iter().filter(|token| !["R", "Y", "0", "9"].contains(token)) {
            let Some(after) = read(&format!("{entry} {token}"), Rules::CLASSIC) else { continue };
            let is_only_score =
                is_score(token) && !entry.contains(" -2") && !entry.contains("remark");
            let is_used = after.game.moves().len() > before.moves().len()
                && after.game.moves().starts_with(before.moves());
            assert!(is_used || (is_only_score && after.game == before), "{entry} {token}");
        }
    }
}

#[test]
fn what_was_once_misread_is_read_whole_or_refused_with_its_cause() {
    let cells = |last: &str| format!("{}{last}", "0,".repeat(35));
    let header: Vec<_> = (0..42).map(|number| format!("cell_{number}")).collect();
    let kaggle = |rules: &str| {
        let board = cells("1,2,0,0,0,0,0");
        format!(r#"{{"observation":{{"board":[{board}]}},"configuration":{{{rules}}}}}"#)
    };
    let indented = |json: &str| format!("{:#}", json.parse::<serde_json::Value>().unwrap());
    for (options, text, words) in [
        ("--pop-out", "3 5 -3 2 6".to_owned(), "p before a pop"),
        ("--pop-out", "2 6 P2 4".into(), "Moves: 26p24 ("),
        ("--pop-out", "35C4".into(), "a pop as p"),
        ("--pop-out", "35p3p535p3p54".into(), "the same board came up three times"),
        ("--columns 10", "10 6".into(), "or the moves 06"),
        ("--columns 4", "1212\n2121\n".repeat(3), "either the rows of one board, or a game each"),
        ("", "44 (8 columns, 7 rows).".into(), "Moves: 44 (8 columns, 7 rows)"),
        ("", "44 (8 columns, 7 rows, Yelow first)".into(), "either a remark, or rules"),
        ("", "4 4 99".into(), "move 3 is '9'"),
        ("--pop-out", "4 4".into(), "Moves: 44 ("),
        ("", "4453 then 55".into(), "more moves"),
        ("", "4453 // then 55".into(), "Moves: 4453"),
        ("", "4453 -2 980 45".into(), "Moves: 4453"),
        ("", "https://example.org/?pos=44&columns=8".into(), "or rules"),
        ("", format!("1,{},3_d", cells("1,-1,0,0,0,0,0")), "cells of a board"),
        (
            "",
            format!("turn,{},best\n1,{},3_d", header.join(","), cells("1,-1,0,0,0,0,0")),
            "Moves: 12",
        ),
        ("", "name;moves\nAnn;44\n".into(), "Moves: 44"),
        ("", kaggle(r#""inarow":5"#), "Moves: 12 (7 columns, 6 rows, 5 in a row)"),
        ("", indented(&kaggle(r#""inarow":5"#)), "5 in a row"),
        ("", kaggle(r#""columns":"wide""#), "or rules"),
        ("", r#"{"steps":[]}"#.into(), "an episode from Kaggle"),
        ("", "[Meta]\nVersion: 1\n\n[State]\n4\n3\n".into(), "saved by OpenSpiel"),
    ] {
        let arguments: Vec<_> = ["check"].into_iter().chain(options.split_whitespace()).collect();
        let (_, out, error) = run(&arguments, text.clone());
        let said = out + &error;
        assert!(said.contains(words) && said.lines().count() == 1, "{said} for\n{text}");
    }
    assert_eq!(prints(&["check"], &"1212121\n".repeat(40)).lines().count(), 40);
    assert_eq!(run(&["check"], "PopOut\n44\n").0, 2);
    assert_eq!(run(&["check"], "{\n".repeat(200_000)).0, 2);
}

#[test]
fn comments_and_our_own_pictures_are_no_games() {
    assert_eq!(prints(&["solve"], "# openings to look at\n4453\n"), "4453 -2\n");
    for moves in ["4455", "44", "445367371"] {
        let read_back = prints(&["check"], &prints(&["explain", moves], ""));
        assert!(
            read_back.lines().count() == 1 && read_back.ends_with(&format!("Moves: {moves}\n"))
        );
    }
    assert!(!run(&["check"], prints(&["review", "4545454"], "")).1.contains("1234567"));
}

#[test]
fn a_game_past_the_limit_is_refused_but_a_stored_one_is_still_played() {
    let rules = Rules::new(10, 8, 6).unwrap().with_pop_out(true);
    let mut random = Rng::with_seed(3);
    let mut game = Game::with_rules(rules, Disc::Red);
    while game.moves().len() <= MAX_MOVES {
        let step = random.choice(game.legal_moves().collect::<Vec<_>>()).unwrap();
        game.play(step).unwrap();
        if game.outcome().is_some() {
            game = game.truncated(game.moves().len().saturating_sub(random.usize(1..5)));
        }
    }
    assert!(run(&["check"], moves_line(&game)).2.contains("limit of 10000 moves"));
    assert_eq!(
        parse_moves(&moves_line(&game), Dialect::from(Disc::Red).rules(rules)).unwrap(),
        game
    );
    game.undo();
    assert_eq!(read(&moves_line(&game), rules).unwrap().game, game);
}
