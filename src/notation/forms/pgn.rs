//! A game in PGN, as cutechess writes the variant `cfour`: tags, then moves such as `P@d1`, then a result.

use super::{fen, squares};
use crate::notation::entry::Found;
use crate::notation::word_kind::is_square;
use crate::notation::{Dialect, MAX_MOVES, MovesError, Problem, Reading, moves};
use crate::rules::{Game, Move};

use std::collections::BTreeMap;

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];
const MAX_TAGS: usize = 100;
const MAX_WORDS: usize = 2 * MAX_MOVES;

/// The game that is being gathered, line by line.
#[derive(Default)]
pub struct Pgn {
    tags: BTreeMap<String, String>,
    /// Those outside the comments and the variations.
    words: Vec<String>,
    is_in_comment: bool,
    open_variations: usize,
}

pub fn is_start(line: &str) -> bool {
    tag(line).is_some()
        || line.split_whitespace().any(|word| {
            word.split_once("P@").is_some_and(|(_, rest)| rest.get(..2).is_some_and(is_square))
        })
}

pub fn tag(line: &str) -> Option<(&str, &str)> {
    let (name, value) = line.trim().strip_prefix('[')?.strip_suffix("\"]")?.split_once(" \"")?;
    (name.len() > 1 && name.chars().all(|c| c.is_ascii_alphanumeric())).then_some((name, value))
}

impl Pgn {
    /// Tags after moves are those of the next game.
    pub fn is_ended_by(&self, line: &str) -> bool {
        !self.words.is_empty() && tag(line).is_some()
    }

    pub fn is_complete(&self) -> bool {
        self.words.last().is_some_and(|word| RESULTS.contains(&word.as_str()))
    }

    pub fn add(&mut self, line: &str) {
        if let Some((name, value)) = tag(line) {
            if self.tags.len() < MAX_TAGS {
                self.tags.insert(name.into(), unescaped(value));
            }
            return;
        }
        let mut text = String::new();
        for character in line.chars() {
            match character {
                '}' => self.is_in_comment = false,
                _ if self.is_in_comment => {}
                '{' => self.is_in_comment = true,
                ';' => break,
                '(' => self.open_variations += 1,
                ')' if self.open_variations > 0 => self.open_variations -= 1,
                _ if self.open_variations > 0 => {}
                '.' => text.push_str(". "),
                _ => text.push(character),
            }
            if self.is_in_comment || self.open_variations > 0 {
                text.push(' ');
            }
        }
        self.words.truncate(MAX_WORDS);
        self.words.extend(text.split_whitespace().map(String::from));
    }

    pub fn play(&self, mut dialect: Dialect) -> Found {
        let tag = |name: &str| self.tags.get(name).map(String::as_str);
        let unreadable = |text: &str| Problem::Pgn(text.chars().take(20).collect());
        if let Some(variant) = tag("Variant")
            && !matches!(variant, "cfour" | "connect4")
        {
            return Err(unreadable(variant));
        }
        if let Some(rules) = tag("Rules") {
            dialect = moves::apply_note(rules, dialect)
                .map_err(MovesError::Rules)?
                .ok_or_else(|| unreadable(rules))?;
        }
        let mut reading = match tag("FEN") {
            Some(position) => {
                fen::read(position, dialect).ok_or_else(|| unreadable(position))??
            }
            None => Reading::from(Game::with_rules(dialect.rules, dialect.first)),
        };
        if !self.is_complete() {
            return Err(Problem::NoResult);
        }
        // The numbers show a line that is lost or doubled. After a position they may start anywhere.
        let mut offset = if tag("FEN").is_some() { None } else { Some(0) };
        for word in &self.words[..self.words.len() - 1] {
            let turn = reading.game.moves().len() as i64 / 2 + 1;
            let step = word.trim_start_matches("P@").trim_end_matches(['+', '#', '!', '?']);
            if let Some(Ok(number)) = word.strip_suffix('.').map(str::parse::<u16>) {
                if *offset.get_or_insert(turn - i64::from(number)) != turn - i64::from(number) {
                    return Err(Problem::MissingTurn(turn as usize));
                }
            } else if is_square(step) {
                squares::make(&mut reading.game, step, dialect)?;
            } else if let Some(Ok(digit)) = step.strip_prefix('p').map(str::parse::<char>) {
                let column = moves::column(
                    digit,
                    reading.game.moves().len() + 1,
                    dialect.zero_based(false),
                )?;
                moves::make(&mut reading.game, Move::pop(column))?;
            } else if word != "." && !word.starts_with('$') {
                return Err(unreadable(word));
            }
        }
        reading.tags = self.tags.clone();
        if let Some(result) = self.words.last()
            && let Some(stated) = reading.tags.insert("Result".into(), result.clone())
            && RESULTS.contains(&&*stated)
            && stated != *result
        {
            return Err(Problem::TwoResults);
        }
        Ok(reading)
    }
}

fn unescaped(value: &str) -> String {
    value.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect::<Vec<_>>().join("\\")
}
