//! Reading and writing boards and move lists, through the library.

use std::io::{self, Read};

use connect4::notation::{self, Dialect, ReadError, Reader, read_game};
use connect4::rules::{Disc, Game};
use proptest::prelude::*;

use crate::support;

const ROWS: [&str; 6] = [".......", ".......", "...Y...", "...R...", "..YY..R", "RYRYR.R"];

fn read(text: impl AsRef<[u8]>) -> Result<Game, ReadError> {
    read_game(text.as_ref(), Dialect::default())
}

/// The rows, with each cell written by `cell`, and each row by the pattern around `@`.
fn rows(cell: impl Fn(char) -> String, between: &str, pattern: &str) -> Vec<String> {
    ROWS.map(|row| pattern.replace('@', &row.chars().map(&cell).collect::<Vec<_>>().join(between)))
        .into()
}

fn dotted(between: &str, pattern: &str) -> String {
    rows(String::from, between, pattern).join("\n")
}

fn blanked(blank: &str, between: &str, pattern: &str) -> String {
    rows(|cell| cell.to_string().replace('.', blank), between, pattern).join("\n")
}

/// Each line after its number and `gap`.
fn numbered(lines: String, gap: &str) -> String {
    lines.lines().zip(1..).map(|(line, number)| format!("{number}{gap}{line}\n")).collect()
}

fn forms() -> Vec<String> {
    let plain = dotted("", "@");
    let nested = ROWS.map(|row| row.chars().collect::<Vec<_>>());
    let mut forms = vec![
        ROWS.join("/"),
        ROWS.join(" / "),
        ROWS.join(" "),
        format!("Board: {}", ROWS.join("/")),
        format!("\u{feff}{plain}\x1a"),
        format!("Ray v Rory, 25/12/2026 (final)\n\n```text\n{plain}\n```\nWho wins?"),
        format!("1 2 3 4 5 6 7\n{}\n=============\n1 2 3 4 5 6 7", dotted(" ", "@")),
        format!("a b c d e f g\n\n{plain}\n0123456"),
        format!(
            "+-+-+-+-+-+-+-+\n{}\n+-+-+-+-+-+-+-+",
            blanked(" ", "|", "|@|").replace('\n', "\n+-+-+-+-+-+-+-+\n")
        ),
        format!("┌───┬───┐\n{}\n└───┴───┘", blanked(" ", " │ ", "│ @ │")),
        format!(
            "| 1 | 2 | 3 | 4 | 5 | 6 | 7 |\n|---|---|---|---|---|---|:-:|\n{}",
            blanked(" ", " | ", "| @ |")
        ),
        format!("Game 3,,,,,,\n,,,,,,\n{}\n,,,,,,", dotted(",", "@")),
        format!("Game 3;;;;;;\n;;;;;;\n{}\n;;;;;;", blanked("", ";", "@")),
        format!(
            "char[][] board = new char[6][7] {{\n{}\n}};",
            dotted("', '", "    {'@'}, // a row")
        ),
        format!("board = [{}]", dotted("' '", " ['@']")),
        format!("[{}]", dotted(", ", "[@]").replace('\n', ", ")),
        format!("{nested:?}"),
        format!("{nested:#?}"),
        format!("{ROWS:?}"),
        format!("{ROWS:#?}"),
        serde_json::json!({ "title": "Friday", "board": nested }).to_string(),
        serde_json::to_string_pretty(&serde_json::json!({ "board": nested }))
            .unwrap()
            .replace("\".\"", "null"),
        plain.replace("...", "…"),
        numbered(dotted(" ", "@"), " "),
        numbered(blanked("", ",", "@"), ","),
        numbered(blanked(" ", "|", "|@|"), " "),
        blanked(" ", "][", "[@]"),
        blanked("", "\t", "@"),
        blanked("", ",", ",@,,"),
        blanked("", ";", "@;").replacen(";\n", ";Checked by Ann\n", 1),
        blanked(" ", "|", "@"),
    ];
    for ending in ["\r", "\r\n", "\r\r\n", "\n\n", "\u{2028}", "\u{85}"] {
        forms.push(plain.replace('\n', ending));
    }
    for between in [" ", "  ", "\u{a0}", "\u{3000}", ",", ", ", ";", "\t", "|", " | "] {
        forms.push(dotted(between, "@"));
    }
    for pattern in ["    @", "\t@\t", "> @", "|@|", "\"@\"", "“@”", "@,,,,,,", "@ # a comment"]
    {
        forms.push(dotted("", pattern));
    }
    forms
}

#[test]
fn every_form_gives_the_same_board_in_every_encoding() {
    let expected = support::grid(&ROWS.join("/"));
    for form in forms() {
        let utf16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{feff}{form}").encode_utf16().flat_map(to_bytes).collect()
        };
        for bytes in [form.clone().into_bytes(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
            let game = read(bytes).unwrap_or_else(|error| panic!("{error} in\n{form}"));
            assert_eq!(game.board().to_rows(), expected, "{form}");
        }
    }
}

#[test]
fn a_stray_byte_is_harmless_in_a_title_or_a_remark_and_is_named_in_a_game() {
    let read_windows = |text: &str| {
        let bytes = text.bytes().map(|byte| if byte == b'~' { 0xb7 } else { byte });
        read(bytes.collect::<Vec<_>>()).map_err(|error| error.to_string())
    };
    let board = dotted("", "@");
    let floating = board.replacen('.', "R", 1);
    for game in [&*board, &floating, "4453", "1111111"] {
        for (stray, plain) in [("Zo~'s game", "Zoe's game"), ("~~~~ ~~~~~", "Igra pyat")] {
            let titled = |title| read_windows(&format!("{title}\r\n{game}"));
            assert_eq!(titled(stray), titled(plain));
        }
    }
    assert_eq!(read_windows("4453 // ~"), read_windows("4453"));
    let ellipses = board.replace("...", "~");
    for text in [&*dotted("~", "@"), &board.replace('.', "~"), &ellipses, "4~4~5~3", "44~53"] {
        assert!(read_windows(text).unwrap_err().contains("Save it as UTF-8"), "{text}");
    }
}

#[test]
fn each_refusal_names_its_cause_its_line_and_the_way_out() {
    let plain = dotted("", "@");
    let on_its_side: Vec<String> =
        (0..7).map(|column| ROWS.iter().map(|row| &row[column..=column]).collect()).collect();
    for (text, words) in [
        (plain.to_lowercase(), ["line 3", "'y'", "capitals"]),
        (plain.replace('R', "X").replace('Y', "O"), ["line 3", "'O'", "--symbols"]),
        (plain.replace('.', "-"), ["line 3", "'-'", "--symbols"]),
        (
            plain.lines().rev().collect::<Vec<_>>().join("\n"),
            ["line 1", "upside down", "top row first"],
        ),
        (on_its_side.join("\n"), ["line 1", "on its side", "Turn it"]),
        (
            format!("Title\n{}", plain.replace("..YY..R", "..YY.R")),
            ["line 6", "too short", "as a dot"],
        ),
        (
            blanked(" ", "|", "|@|").replace("| | |Y|Y|", "|Y|Y|"),
            ["line 5", "too short", "5 cells"],
        ),
        (ROWS[1..].join("\n"), ["line 1", "5 rows", "every row"]),
        (format!(".......\n{plain}"), ["line 1", "7 rows", "needs 6"]),
        (format!("..?....\n{plain}"), ["line 1", "'?'", "neither a disc"]),
        (plain.replacen(".......", "..hello", 1), ["line 1", "'h'", "column 3"]),
        (plain.replace("...R...", "mistake"), ["line 4", "'m'", "column 1"]),
        (ROWS.join("/").replace("RYRYR.R", "mistake"), ["line 1", "'m'", "row 6"]),
        (format!("....\n{plain}"), ["line 1", "too short", "4 cells"]),
        (dotted(",", "@").replace("R,Y,R", "R,YY,R"), ["line 6", "\"YY\"", "one character"]),
        (
            "......./......./......./......./......./...Y...".into(),
            ["line 1", "valid if Yellow began", "--first yellow"],
        ),
        ("4450".into(), ["line 1", "move 4", "count from 1"]),
        ("4 4 8".into(), ["line 1", "move 3", "1 to 7"]),
        ("44x3".into(), ["line 1", "move 3", "'x'"]),
        ("Moves: d4 5".into(), ["line 1", "move 2", "mixes digits and letters"]),
        ("\n1111111".into(), ["line 2", "move 7", "column 1 is full"]),
        ("12121213".into(), ["line 1", "move 8", "already over"]),
        (format!("{plain}\n\n{plain}"), ["line 8", "second board", "only one"]),
        ("Just some words".into(), ["no board", "no move list", "4453"]),
    ] {
        let message = read(&text).map(drop).expect_err(&text).to_string();
        assert!(words.iter().all(|word| message.contains(word)), "{message} for\n{text}");
    }
}

#[test]
fn other_alphabets_are_named_with_symbols() {
    for [red, yellow, empty] in [
        ["X", "O", "."],
        ["x", "o", "-"],
        ["1", "2", "0"],
        ["Y", "R", "_"],
        ["🔴", "🟡", "⚪\u{fe0f}"],
    ] {
        let dialect = Dialect::default().symbols([red, yellow, empty].concat().parse().unwrap());
        let cell = |cell| [red, yellow, empty]["RY.".find(cell).unwrap()].to_owned();
        for between in ["", " ", ","] {
            let game = read_game(rows(cell, between, "@").join("\n").as_bytes(), dialect).unwrap();
            assert_eq!(game.board().to_rows(), support::grid(&ROWS.join("/")));
        }
    }
    for text in ["XO", "XX.", "XO,", "XO.!", "XO\x1b"] {
        assert!(text.parse::<notation::Symbols>().is_err(), "{text:?}");
    }
}

#[test]
fn every_form_of_move_list_gives_the_same_game() {
    for text in [
        "4453",
        " 4 4 5 3 ",
        "4,4,5,3",
        "[4, 4, 5, 3]",
        "ddec",
        "D D E C",
        "Moves: 4453",
        "> moves: 4,4,5,3",
        "４４５３",
        "https://example.org/en/?pos=4453",
        "See <https://example.org/?lang=en&pos=4453&x=1>.",
        "Friday\r\n4453\r\n",
    ] {
        assert_eq!(notation::format_moves(&read(text).expect(text)), "4453");
    }
    assert_eq!(read("1234567").unwrap().moves().len(), 7);
}

#[test]
fn a_damaged_board_does_not_take_its_neighbours_with_it() {
    let plain = dotted("", "@");
    let text =
        format!("{plain}\n{plain}\n\n{}\n\n{plain}\n{}\n44", ROWS[1..].join("\n"), ROWS.join("/"));
    let entries = Reader::new(text.as_bytes(), Dialect::default()).map(|entry| entry.unwrap());
    let summary: Vec<_> =
        entries.map(|entry| (entry.line, entry.reading.map(|read| read.game).is_ok())).collect();
    assert_eq!(summary, [(1, true), (7, true), (14, false), (20, true), (26, true), (27, true)]);
}

#[test]
fn endless_input_is_streamed_or_refused_at_once() {
    assert!(matches!(
        read_game(io::repeat(b'.'), Dialect::default()),
        Err(ReadError::LineTooLong { line: 1 })
    ));
    assert!(matches!(read_game(io::repeat(0), Dialect::default()), Err(ReadError::Binary)));
    let boards = (dotted("", "@") + "\n").repeat(3);
    let mut reader = Reader::new(boards.as_bytes().chain(io::repeat(b'\n')), Dialect::default());
    assert!(reader.nth(2).unwrap().unwrap().reading.map(|read| read.game).is_ok());
}

/// Text made of the characters and words that the reader gives a meaning.
const LIKELY_TEXT: &str =
    "([RY.ry |,;\t\n\"'\\[\\](){}/:#>=\\-0-9é…\x1bpdxob_]|moves|board|first|_Red| rows){0,120}";

/// Any bytes, likely text, or one of the forms with one byte changed.
fn damaged_input() -> impl Strategy<Value = Vec<u8>> {
    let changed_form =
        (prop::sample::select(forms()), any::<(usize, u8)>()).prop_map(|(form, (place, byte))| {
            let mut bytes = form.into_bytes();
            let place = place % bytes.len();
            bytes[place] = byte;
            bytes
        });
    prop_oneof![any::<Vec<u8>>(), LIKELY_TEXT.prop_map(String::into_bytes), changed_form]
}

proptest! {
    #![proptest_config(support::seeded(1500))]

    #[test]
    fn whatever_we_print_reads_back_the_same(seed: u64, moves in 0..=42usize, first in 0..2usize) {
        let rng = &mut fastrand::Rng::with_seed(seed);
        let game = support::random_game(rng, Disc::ALL[first], moves);
        let board = notation::format_board(game.board());
        let line = notation::moves_line(&game);
        prop_assert_eq!(&read(&line).unwrap(), &game);
        prop_assert_eq!(&read(board.clone() + &line).unwrap(), &game);
        let dialect = Dialect::default().first(game.first());
        prop_assert_eq!(read_game(board.as_bytes(), dialect).unwrap().board(), game.board());
        if moves > 0 {
            let digits = notation::format_moves(&game);
            prop_assert_eq!(&read_game(digits.as_bytes(), dialect).unwrap(), &game);
        }
    }

    #[test]
    fn no_bytes_cause_a_panic_or_a_control_character(bytes in damaged_input()) {
        let rules = support::random_rules(&mut fastrand::Rng::with_seed(bytes.len() as u64));
        let dialect = Dialect::default().rules(rules).zero_based(bytes.len() % 2 == 0);
        let other = notation::Reader::new(&bytes[..], dialect);
        prop_assert!(other.line_by_line().count() <= bytes.len() + 1);
        for entry in Reader::new(&bytes[..], Dialect::default()) {
            let message = match entry.map(|entry| entry.reading.map(|read| read.game)) {
                Ok(Ok(_)) => continue,
                Ok(Err(problem)) => problem.to_string(),
                Err(error) => error.to_string(),
            };
            prop_assert!(!message.contains(char::is_control));
        }
    }
}
