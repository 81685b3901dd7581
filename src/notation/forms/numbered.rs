//! Moves with their numbers, `1. d1 d2 2. e1` or `1.4 2.4 3.5`, on any lines and in any order.

use std::collections::BTreeMap;

use super::{Found, squares, words};
use crate::notation::{Dialect, Problem};

/// More than any board has squares, which bounds the memory.
const MAX_NUMBER: usize = 200;

#[derive(Default)]
pub struct Numbered(BTreeMap<usize, Vec<String>>);

impl Numbered {
    pub fn read(line: &str) -> Option<Self> {
        let (mut turns, mut number) = (BTreeMap::<usize, Vec<_>>::new(), None);
        for mut word in words(line) {
            if let Some((digits, rest)) = word.split_once('.') {
                let next = digits.parse().ok().filter(|next| (1..=MAX_NUMBER).contains(next))?;
                turns.insert(next, Vec::new()).is_none().then_some(())?;
                (number, word) = (Some(next), rest);
            }
            match word.as_bytes() {
                [] => {}
                [b'0'..=b'9' | b'a'..=b'j'] => turns.get_mut(&number?)?.push(word.into()),
                _ if squares::is_square(word) => turns.get_mut(&number?)?.push(word.into()),
                _ => return None,
            }
        }
        let are_turns = turns.values().all(|moves| matches!(moves.len(), 1 | 2));
        (number.is_some() && are_turns).then_some(Self(turns))
    }

    /// Takes in the next line's moves, or gives them back if they belong to another game.
    pub fn join(&mut self, mut other: Self) -> Option<Self> {
        if other.0.keys().any(|number| self.0.contains_key(number)) {
            return Some(other);
        }
        self.0.append(&mut other.0);
        None
    }

    /// Whether it has more than its first turn, and no gap.
    pub fn seems_whole(&self) -> bool {
        self.0.len() > 1 && self.missing().is_none()
    }

    fn missing(&self) -> Option<usize> {
        (1..=self.0.len()).find(|number| !self.0.contains_key(number))
    }

    pub fn play(&self, dialect: Dialect) -> Found {
        // Every turn but the last has as many moves as the first.
        let sizes = || self.0.values().map(Vec::len);
        let short = sizes().position(|size| Some(size) != sizes().max()).map(|index| index + 1);
        match self.missing().or(short.filter(|&number| number < self.0.len())) {
            Some(number) => Err(Problem::MissingTurn(number)),
            None => squares::play(self.0.values().flatten().map(String::as_str), dialect),
        }
    }
}
