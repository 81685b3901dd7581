//! `uci`, against a plain client.

use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use connect4::rules::{Disc, Game, Move, Outcome};

use crate::support::run;

#[test]
fn it_plays_whole_games_and_answers_while_it_thinks() {
    let mut command = Command::new(env!("CARGO_BIN_EXE_connect4"));
    let mut engine =
        command.arg("uci").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut input = engine.stdin.take().unwrap();
    let mut lines = BufReader::new(engine.stdout.take().unwrap()).lines().map(Result::unwrap);
    let mut ask = |question: &str, answer: &str| {
        writeln!(input, "{question}").unwrap();
        let line =
            lines.find(|line| line.starts_with(answer) || line.starts_with("bestmove")).unwrap();
        line.strip_prefix(answer).expect("no move comes unasked").to_owned()
    };
    ask("uci", "uciok");
    for (levels, limits) in
        [([10, 3], "depth 5"), ([10, 9], "infinite"), ([1, 10], "wtime 5 btime 5")]
    {
        let mut game = Game::new(Disc::Red);
        let mut position = "position startpos moves".to_owned();
        while game.outcome().is_none() {
            let level = levels[game.moves().len() % 2];
            let mut go = format!("setoption name Level value {level}\n{position}\ngo {limits}");
            if limits == "infinite" {
                ask(&format!("{go}\nisready"), "readyok");
                go = "stop".into();
            }
            let square = ask(&go, "bestmove P@");
            game.play(Move::drop((square.as_bytes()[0] - b'a').into())).unwrap();
            assert_eq!(game.last_square().unwrap().to_string(), square);
            position += &format!(" P@{square}");
        }
        assert!(limits != "depth 5" || game.outcome() == Some(Outcome::Win(Disc::Red)));
    }
    writeln!(input, "quit").unwrap();
    assert!(engine.wait().unwrap().success());
}

#[test]
fn an_impossible_position_gets_no_move() {
    for position in ["startpos moves P@d2", "fen 7/7/7/3P3/7/7 b - - 0 1", "fen", "nonsense"] {
        let out = run(&["uci"], format!("position startpos\nposition {position}\ngo\n")).1;
        assert!(out.starts_with("info string") && out.ends_with("bestmove 0000\n"), "{out}");
    }
    let out =
        run(&["uci"], "joho position fen 7/7/7/7/ppp4/PPP4[PPpp] w - - 0 4\ngo movetime 5000\n").1;
    assert!(out.ends_with("score mate 1\nbestmove P@d1\n"), "{out}");
}
