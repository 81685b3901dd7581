//! Tables, PGN and FEN; and that no damage to a text makes it answer for a game that it did not hold.

use connect4::notation::{Dialect, Reader, format_board, format_moves, read_game};
use connect4::rules::{Board, Disc, Game};
use fastrand::Rng;

use crate::support::run;

const PGN: &str = "[Event \"A \\\"cup\\\"\"]\n[Variant \"cfour\"]\n\n1. P@d1 {a\n4455 } P@d2 (1... P@a1 (1... P@b1)) 2.P@e1! $1 ; 77\nP@c1 *\n";

/// Each entry's moves, or the first words of its problem.
fn entries(text: &str, dialect: Dialect) -> Vec<String> {
    let told = |entry: connect4::notation::Entry| match entry.reading {
        Ok(reading) => format_moves(&reading.game),
        Err(problem) => {
            problem.to_string().split_whitespace().take(6).collect::<Vec<_>>().join(" ")
        }
    };
    Reader::new(text.as_bytes(), dialect).map(|entry| told(entry.unwrap())).collect()
}

#[test]
fn a_table_is_read_whole_or_refused_whole() {
    let unknown = "this seems to be a table.";
    let misfit = "the row does not fit the";
    for (text, wanted) in [
        ("id,note,moves\n1,\"good\ngame\",4453\n2,Ann’s 5\" disc,335\n", &["4453", "335"][..]),
        ("id,moves,note\n1,4453,\"try\n5566\"\n", &["4453"]),
        ("id;moves\r\r\n1;4453.0\r\r\nid;moves\n2;335.0\n\n77\n", &["4453", "335", "77"]),
        ("position,score\n4453,-2\n4,4,1\n44,1\n", &["4453", misfit, "44"]),
        ("id,moves,note\n1,44,\"open\n2,55,x\n", &[misfit]),
        ("game,turn,player,column\n1,1,1,4\n1,2,2,4\n1,3,1,5\n", &[unknown]),
        ("1,1,1,4\n1,2,2,4\n1,3,1,5\n1,4,2,3\n", &[unknown]),
        ("4,4,1\n4,4,2\n4,4,3\n", &["441", "442", "443"]),
        ("Ann, Ben\n4453\n", &["4453"]),
    ] {
        assert_eq!(entries(text, Dialect::default()), wanted, "{text}");
    }
    let (status, out, error) = run(&["solve"], "game,turn,player,column\n1,1,1,4\n1,2,2,4\n");
    assert_eq!((status, &*out, error.lines().count()), (1, "", 1));
}

#[test]
fn pgn_and_fen_are_read() {
    let read = |text: &str| entries(text, Dialect::default());
    assert_eq!(read(&PGN.repeat(2)), ["4453", "4453"]);
    assert_eq!(read("[Rules \"PopOut\"]\n1. P@d1 P@e1 2. p4 1/2-1/2"), ["45p4"]);
    assert_eq!(read("[FEN \"7/7/7/7/7/3P3 b - - 0 1\"]\n1... P@d2 2. P@a1 *"), ["441"]);
    assert_eq!(read("[Variant \"chess960\"]\n1. e4 *"), ["the PGN has \"chess960\". It should"]);
    assert_eq!(read("[Event \"?\"]\n1. P@d1"), ["the PGN has no result, so"]);
    let board = |text: &str| {
        read_game(text.as_bytes(), Dialect::default()).map(|it| (it.board(), it.turn())).ok()
    };
    assert_eq!(board("7/7/7/7/3p3/2pPPP1[PPpp] b - - 0 3"), board("44536"));
    assert_eq!(board("7/7/7/7/3y3/2rry2 r 3"), board("4435"));
    assert_eq!(board("7/7/7/7/7/3p3 w - - 0 1"), board("4 (Yellow first)"));
    assert_eq!(board("7/7/7/7/7/3P3 w - - 0 1"), None);
}

#[test]
fn a_move_on_each_line_is_one_game_where_one_is_wanted() {
    for text in ["4\n4\n5\n3", "Our game\r\nd1\r\nd2\r\ne1\r\nc1\r\n"] {
        assert_eq!(format_moves(&read_game(text.as_bytes(), Dialect::default()).unwrap()), "4453");
    }
    assert_eq!(entries("4\n5\n", Dialect::default()), ["4", "5"]);
}

#[test]
fn what_stands_under_a_refused_board_is_refused_with_it() {
    let dots = ". . . . . . .\n";
    assert_eq!(run(&["solve"], dots.repeat(4) + "1 2 1 2 2 1 1\n").1, "");
    assert_eq!(run(&["solve"], dots.repeat(4) + "4453\n44\n\n4453\n").1, "4453 -2\n");
    assert!(run(&["check"], dots.repeat(5) + "1 2 1 2 2 1 1\n").1.starts_with("Valid"));
    let by_columns = "0 ".repeat(16) + "-1 1 0 0 0 1 -1 1" + &" 0".repeat(18);
    assert!(run(&["check"], by_columns).1.contains("column by column"));
}

/// The games in one of the forms that take several lines.
fn written(games: &[Game], form: usize) -> String {
    let mut text = String::from(["", "", "", "id,note,moves\n", "", ""][form]);
    for (game, id) in games.iter().zip(10..) {
        let rows = format_board(game.board()).split_once('\n').unwrap().1.to_owned();
        let moves = format_moves(game);
        text += &match form {
            0 => format!("Game A\n{}\n", format_board(game.board())),
            1 => rows.replace(' ', "") + "\n",
            2 => rows.replace('.', "0").replace('R', "1").replace('Y', "2") + "\n",
            3 => format!("{id},\"a note,\non two lines\",{moves}\n"),
            4 => format!("{{\n  \"moves\": \"{moves}\",\n  \"id\": \"x\"\n}}\n"),
            _ => {
                let mut pgn = "[Event \"?\"]\n[Variant \"cfour\"]\n\n".to_owned();
                for ply in 0..moves.len() {
                    let square = game.truncated(ply + 1).last_square().unwrap();
                    pgn += &if ply % 2 == 0 {
                        format!("{}. P@{square} ", ply / 2 + 1)
                    } else {
                        format!("P@{square}\n")
                    };
                }
                pgn.trim_end().to_owned() + " *\n\n"
            }
        };
    }
    text
}

#[test]
fn however_a_text_is_cut_or_a_line_is_spoilt_no_entry_is_answered_that_it_did_not_hold() {
    let mut random = Rng::with_seed(1);
    let mut answered = 0;
    for round in 0..8_000 {
        let mut games = vec![Game::new(Disc::Red); 3];
        for game in &mut games {
            for _ in 0..random.usize(5..30) {
                let _ = game.play(connect4::rules::Move::drop(random.usize(..7)));
            }
        }
        let text = written(&games, round % 6);
        let mut lines: Vec<_> = text.lines().map(String::from).collect();
        let place = random.usize(..lines.len());
        match random.u8(..5) {
            0 => lines.truncate(place),
            1 => _ = lines.drain(..place),
            2 => _ = lines.remove(place),
            3 => lines.insert(place, lines[place].clone()),
            _ => {
                let end = random.usize(..=lines[place].len());
                lines[place].insert(end, '?');
            }
        }
        let damaged = lines.join("\n");
        let held: Vec<Board> = games.iter().map(Game::board).collect();
        for is_line_by_line in [false, true] {
            let reader = Reader::new(damaged.as_bytes(), Dialect::default());
            for entry in if is_line_by_line { reader.line_by_line() } else { reader } {
                let entry = entry.unwrap();
                let Ok(reading) = entry.reading else { continue };
                // One line of digits with nothing around it is a list of moves, and an empty one the empty board.
                let is_blank = |index: usize| lines.get(index).is_none_or(String::is_empty);
                let stands_alone = is_blank(entry.line)
                    && (entry.line == 1
                        || is_blank(entry.line - 2)
                        || lines[entry.line - 2] == "Game A");
                // Headings with no board under them are also a game.
                let is_headings = lines.get(entry.line).is_some_and(|next| next == "1 2 3 4 5 6 7");
                // So are the full rows of ones and twos that a cut leaves at the top.
                let is_only_moves = lines
                    .iter()
                    .take_while(|line| !line.is_empty())
                    .all(|line| line.chars().all(|c| "12 ".contains(c)));
                let is_cut_row =
                    is_only_moves && lines[..entry.line].iter().all(|line| !line.is_empty());
                if !stands_alone && !is_cut_row && !is_headings && !is_blank(entry.line - 1) {
                    assert!(
                        held.contains(&reading.game.board()),
                        "line {} as {} in\n{damaged}",
                        entry.line,
                        format_moves(&reading.game)
                    );
                    answered += 1;
                }
            }
        }
    }
    assert!(answered > 20_000);
}
