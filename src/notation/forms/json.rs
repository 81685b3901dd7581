//! An object on one line, with `moves` as our commands print them, or with Kaggle's `board`.

use serde_json::{Map, Value};

use super::{Found, list, numbers};
use crate::notation::{Dialect, Foreign, MovesError, Problem, block, moves};
use crate::rules::Disc;

pub fn read(line: &str, mut dialect: Dialect) -> Option<Found> {
    let line = line.trim().trim_end_matches(',');
    if !line.starts_with('{') {
        return None;
    }
    let object: Map<String, Value> = serde_json::from_str(line).ok()?;
    let text = |key| object.get(key).and_then(Value::as_str);
    match text("first") {
        Some("Y" | "yellow") => dialect.first = Disc::Yellow,
        Some("R" | "red") => dialect.first = Disc::Red,
        _ => {}
    }
    if let Some(rules) = text("rules") {
        match moves::apply_note(rules, dialect) {
            Ok(Some(noted)) => dialect = noted,
            Ok(None) => {}
            Err(error) => return Some(Err(MovesError::Rules(error).into())),
        }
    }
    // Beside a board, `moves` may as well be the moves that are open.
    let mut found = if let Some(board) = object.get("board") {
        block::judge_line(numbers::rows(&board.to_string(), dialect)?, dialect)
    } else {
        match object.get("moves") {
            Some(Value::String(moves)) => list::read_moves(moves, dialect),
            Some(moves @ Value::Array(_)) => list::read_moves(&moves.to_string(), dialect),
            Some(_) => Err(Problem::Foreign(Foreign::NoMoves)),
            None if object.contains_key("ply") => Err(Problem::Foreign(Foreign::ReviewLine)),
            None => return None,
        }
    };
    if let Ok(reading) = &mut found
        && let Some(known_from) = object.get("known_from").and_then(Value::as_u64)
    {
        reading.known_from = reading.game.moves().len().min(known_from as usize);
    }
    Some(found)
}
