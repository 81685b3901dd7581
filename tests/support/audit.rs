//! Checks what `connect4 explain --json` says of a classic game, against the solver and a plain
//! replay. Whoever includes this must include `program` too.

#[path = "replay.rs"]
mod replay;

use connect4::notation::moves_line;
use connect4::rules::{Disc, Game, Move};
use connect4::solver::{Cancel, Score, Solver};
use serde_json::Value;

use crate::program::{BINARY, Computer, Program};
use replay::{Place, Plain, Plan};

/// The size of a plan, as the docs promise it.
const MAX_PAIRS: usize = 3;
const MAX_SPARE: usize = 2;

/// `connect4 explain --json`. Its solver's table lasts from one position to the next.
pub struct Explainer(Program);

impl Explainer {
    pub fn start() -> Self {
        Self(Program::start(BINARY, &["explain", "--json"]))
    }

    pub fn explain(&mut self, game: &Game) -> Value {
        serde_json::from_str(&self.0.ask(game)).unwrap()
    }
}

/// A game between two shallow players.
pub fn plausible_game(seed: u64) -> Game {
    let mut computer = Computer::new(BINARY, "medium", seed);
    let mut game = Game::new(Disc::Red);
    while game.outcome().is_none() {
        game.play(computer.choose(&game)).unwrap();
    }
    game
}

pub fn score(game: &Game, solver: &mut Solver) -> Score {
    solver.score(game, &Cancel::new()).unwrap()
}

/// Panics unless all that the explanation claims is true.
pub fn audit(game: &Game, why: &Value, solver: &mut Solver) {
    let context = format!("{}: {why}", moves_line(game));
    let winner = colour(&why["winner"]);
    assert_eq!(winner, score(game, solver).winner(), "the winner is wrong in {context}");

    let mut end = game.clone();
    for column in columns(&why["line"]) {
        let before = score(&end, solver);
        end.play(Move::drop(column)).unwrap();
        let after = score(&end, solver);
        assert_eq!(after.winner(), winner, "the line changes the outcome in {context}");
        if Some(before.player()) != winner {
            assert_eq!(after.points(), -before.points(), "the defence is weak in {context}");
        }
    }

    let reason = &why["reason"];
    match reason["kind"].as_str() {
        None => assert!(reason.is_null(), "the reason has no kind in {context}"),
        Some("plan") => audit_plan(&end, reason, winner, &context),
        Some(_) => audit_tactic(&end, reason, winner, &context),
    }
}

fn audit_tactic(game: &Game, tactic: &Value, winner: Option<Disc>, context: &str) {
    assert_eq!(Some(game.turn()), winner, "the tactic is not the winner's in {context}");
    let moves = columns(&tactic["moves"]);
    assert!(plain(game).is_forced_win(&moves), "the tactic fails in {context}");
}

fn audit_plan(game: &Game, reason: &Value, winner: Option<Disc>, context: &str) {
    let owner = game.turn().other();
    assert_eq!(colour(&reason["owner"]), Some(owner), "the owner is to move in {context}");
    // Only a plan that wins names a four.
    let must_win = !list(&reason["four"]).is_empty();
    let plans_winner = if must_win { Some(owner) } else { None };
    assert_eq!(plans_winner, winner, "the plan has another outcome in {context}");

    let plan = Plan {
        pairs: list(&reason["pairs"]).iter().map(pair).collect(),
        spare: list(&reason["spare"]).iter().map(place).collect(),
        must_win,
    };
    assert!(plan.pairs.len() <= MAX_PAIRS, "too many pairs in {context}");
    assert!(plan.spare.len() <= MAX_SPARE, "too many spare squares in {context}");
    let Some(lost) = plain(game).against_plan(&plan) else {
        panic!("the plan fails in {context}");
    };
    for square in list(&reason["kept"]) {
        assert!(!lost.contains(&place(square)), "{square} is not kept in {context}");
    }
}

fn plain(game: &Game) -> Plain {
    Plain::after(game.moves().iter().map(|step| step.column()))
}

fn list(value: &Value) -> &[Value] {
    value.as_array().unwrap()
}

fn colour(value: &Value) -> Option<Disc> {
    match value.as_str()? {
        "R" => Some(Disc::Red),
        "Y" => Some(Disc::Yellow),
        other => panic!("{other} is no colour"),
    }
}

/// From a move list such as `326`.
fn columns(moves: &Value) -> Vec<usize> {
    moves.as_str().unwrap().bytes().map(|digit| usize::from(digit - b'1')).collect()
}

/// From a square's name, such as `d1`.
fn place(square: &Value) -> Place {
    let &[letter, digit] = square.as_str().unwrap().as_bytes() else {
        panic!("{square} is no square");
    };
    (usize::from(letter - b'a'), usize::from(digit - b'1'))
}

fn pair(squares: &Value) -> [Place; 2] {
    [place(&squares[0]), place(&squares[1])]
}
