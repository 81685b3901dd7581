//! An object on one line, with `moves` as our commands print them, or with Kaggle's `board`.

use serde_json::{Map, Value};

use super::{Found, list, numbers};
use crate::notation::{Dialect, Foreign, MovesError, Problem, block, moves};
use crate::rules::Disc;

pub fn read(line: &str, mut dialect: Dialect) -> Option<Found> {
    let line = Some(line.trim().trim_end_matches(',')).filter(|line| line.starts_with('{'))?;
    let object: Map<String, Value> = serde_json::from_str(line).ok()?;
    let text = |key| object.get(key).and_then(Value::as_str);
    match text("first") {
        Some("Y" | "yellow") => dialect.first = Disc::Yellow,
        Some("R" | "red") => dialect.first = Disc::Red,
        _ => {}
    }
    match text("rules").and_then(|rules| moves::noted(rules, dialect)) {
        Some(Ok(noted)) => dialect = noted,
        Some(Err(error)) => return Some(Err(MovesError::Rules(error).into())),
        None => {}
    }
    // Beside a board, `moves` may as well be the moves that are open.
    let board = object.get("board").map(Value::to_string);
    let mut found = match (&board, object.get("moves")) {
        (Some(board), _) => block::judge_line(numbers::rows(board, dialect)?, dialect),
        (_, Some(Value::String(moves))) => list::read_moves(moves, dialect),
        (_, Some(moves @ Value::Array(_))) => list::read_moves(&moves.to_string(), dialect),
        (_, Some(_)) => Err(Problem::Foreign(Foreign::NoMoves)),
        (_, None) if object.contains_key("ply") => Err(Problem::Foreign(Foreign::ReviewLine)),
        (_, None) => return None,
    };
    if let (Ok(reading), Some(known_from)) =
        (&mut found, object.get("known_from").and_then(Value::as_u64))
    {
        reading.known_from = reading.game.moves().len().min(known_from as usize);
    }
    Some(found)
}
