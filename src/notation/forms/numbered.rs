//! Moves with their numbers, `1. d1 d2 2. e1` or `1.4 2.4 3.5`, on any lines and in any order.

use std::collections::BTreeMap;

use super::squares;
use crate::notation::characters::words;
use crate::notation::entry::Found;
use crate::notation::word_kind::is_square;
use crate::notation::{Dialect, Problem};

/// More than any board has squares, which bounds the memory.
const MAX_NUMBER: usize = 200;

pub struct Numbered {
    /// The moves by their number. There is at least one turn, and each has one move or two.
    turns: BTreeMap<usize, Vec<String>>,
}

impl Numbered {
    pub fn read(line: &str) -> Option<Self> {
        let mut turns = BTreeMap::<usize, Vec<_>>::new();
        let mut current = None;
        for mut word in words(line) {
            if let Some((digits, rest)) = word.split_once('.') {
                let number = digits.parse().ok()?;
                if !(1..=MAX_NUMBER).contains(&number) || turns.contains_key(&number) {
                    return None;
                }
                turns.insert(number, Vec::new());
                current = Some(number);
                word = rest;
            }
            if word.is_empty() {
                continue;
            }
            let is_column = matches!(word.as_bytes(), [b'0'..=b'9' | b'a'..=b'j']);
            if !is_column && !is_square(word) {
                return None;
            }
            turns.get_mut(&current?)?.push(word.into());
        }
        if turns.is_empty() || !turns.values().all(|moves| matches!(moves.len(), 1 | 2)) {
            return None;
        }
        Some(Self { turns })
    }

    /// Takes in the next line's moves, or gives them back if they belong to another game.
    pub fn join(&mut self, mut other: Self) -> Option<Self> {
        if other.turns.keys().any(|number| self.turns.contains_key(number)) {
            return Some(other);
        }
        self.turns.append(&mut other.turns);
        None
    }

    /// Whether it has more than its first turn, and no gap.
    pub fn seems_whole(&self) -> bool {
        self.turns.len() > 1 && self.missing().is_none()
    }

    fn missing(&self) -> Option<usize> {
        (1..=self.turns.len()).find(|number| !self.turns.contains_key(number))
    }

    /// Every turn but the last has as many moves as the longest. There must be no gap.
    fn short_turn(&self) -> Option<usize> {
        let longest = self.turns.values().map(Vec::len).max()?;
        (1..self.turns.len()).find(|number| self.turns[number].len() < longest)
    }

    pub fn play(&self, dialect: Dialect) -> Found {
        if let Some(number) = self.missing().or_else(|| self.short_turn()) {
            return Err(Problem::MissingTurn(number));
        }
        squares::play(self.turns.values().flatten().map(String::as_str), dialect)
    }
}
