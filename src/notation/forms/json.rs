//! An object with `moves`, as our commands print them, or with a `board`, as Kaggle does.

use serde_json::Value;

use super::list;
use crate::notation::entry::{BoardReader, Found};
use crate::notation::{Dialect, Foreign, MovesError, Part, Problem, moves};
use crate::rules::{Disc, Rules};

pub fn read(text: &str, dialect: Dialect, read_board: BoardReader) -> Option<Found> {
    let text = text.trim().trim_end_matches(',');
    if !text.starts_with('{') {
        return None;
    }
    let object: Value = serde_json::from_str(text).ok()?;
    let dialect = match dialect_of(&object, dialect) {
        Ok(dialect) => dialect,
        Err(problem) => return Some(Err(problem)),
    };
    let has = |key| object.get(key).is_some();
    // Beside a board, `moves` may as well be the moves that are open.
    let mut found = match (find(&object, "board"), object.get("moves")) {
        _ if has("steps") => Err(Problem::Foreign(Foreign::Episode)),
        (Some(_), _) if has("is_terminal") => Err(Problem::Foreign(Foreign::OpenSpielState)),
        (Some(board), _) => read_board(&board.to_string(), dialect)?,
        (None, Some(Value::String(moves))) => list::read_moves(moves, dialect),
        (None, Some(moves @ Value::Array(_))) => list::read_moves(&moves.to_string(), dialect),
        (None, Some(_)) => Err(Problem::Foreign(Foreign::NoMoves)),
        (None, None) if has("ply") => Err(Problem::Foreign(Foreign::ReviewLine)),
        (None, None) => return None,
    };
    if let Ok(reading) = &mut found
        && let Some(known_from) = object["known_from"].as_u64()
    {
        reading.known_from = reading.game.moves().len().min(known_from as usize);
    }
    Some(found)
}

/// At the top, or one level down, where Kaggle has its observation and its configuration.
fn find<'a>(object: &'a Value, key: &str) -> Option<&'a Value> {
    object.get(key).or_else(|| object.as_object()?.values().find_map(|inner| inner.get(key)))
}

pub fn dialect_of(object: &Value, mut dialect: Dialect) -> Result<Dialect, Problem> {
    let unclear =
        |value: &Value| Problem::Leftover { text: value.to_string(), could_be: Part::Rules };
    match &object["first"] {
        Value::Null => {}
        first if first == "Y" || first == "yellow" => dialect.first = Disc::Yellow,
        first if first == "R" || first == "red" => dialect.first = Disc::Red,
        other => return Err(unclear(other)),
    }
    if !object["rules"].is_null() {
        let note = object["rules"].as_str().unwrap_or_default();
        let noted = moves::apply_note(note, dialect).map_err(MovesError::Rules)?;
        dialect = noted.ok_or_else(|| unclear(&object["rules"]))?;
    }
    let measure = |keys: [&str; 2], usual| match keys.iter().find_map(|key| find(object, key)) {
        // A list under such a key is something else, such as the scores of the columns.
        None | Some(Value::Array(_) | Value::Null) => Ok(usual),
        Some(value) => value.as_u64().map(|count| count as usize).ok_or_else(|| unclear(value)),
    };
    let rules = Rules::new(
        measure(["columns", "width"], dialect.rules.columns())?,
        measure(["rows", "height"], dialect.rules.rows())?,
        measure(["inarow", "connect"], dialect.rules.connect())?,
    );
    Ok(dialect.rules(rules.map_err(MovesError::Rules)?.with_pop_out(dialect.rules.pop_out())))
}
