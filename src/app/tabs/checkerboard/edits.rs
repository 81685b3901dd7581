//! Undo and redo. Each entry holds only what changed, so memory grows in line with the edits.

use std::collections::VecDeque;
use std::mem::replace;

use connect4::checkerboard::Step;

use crate::model::Pattern;

pub const MAX_UNDO: usize = 10_000;

/// Applying it gives the change that takes it back.
struct Change {
    name: String,
    symbol: String,
    side: usize,
    /// These steps give way to `steps`.
    replaced: std::ops::Range<usize>,
    steps: Vec<Step>,
}

impl Change {
    fn between(old: &Pattern, new: Pattern) -> Self {
        let (before, after) = (&old.recipe.steps, &new.recipe.steps);
        let start = before.iter().zip(after).take_while(|(a, b)| a == b).count();
        let end = before[start..]
            .iter()
            .rev()
            .zip(after[start..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let (replaced, steps) =
            (start..before.len() - end, after[start..after.len() - end].to_vec());
        Self { name: new.name, symbol: new.recipe.symbol, side: new.recipe.side, replaced, steps }
    }

    fn apply(self, Pattern { name, recipe }: &mut Pattern) -> Self {
        Self {
            name: replace(name, self.name),
            symbol: replace(&mut recipe.symbol, self.symbol),
            side: replace(&mut recipe.side, self.side),
            replaced: self.replaced.start..self.replaced.start + self.steps.len(),
            steps: recipe.steps.splice(self.replaced, self.steps).collect(),
        }
    }
}

#[derive(Default)]
pub struct Edits {
    undo: VecDeque<Change>,
    redo: Vec<Change>,
}

impl Edits {
    pub fn change(&mut self, pattern: &mut Pattern, new: Pattern) {
        if self.undo.len() == MAX_UNDO {
            self.undo.pop_front();
        }
        self.undo.push_back(Change::between(pattern, new).apply(pattern));
        self.redo.clear();
    }

    /// With no edit left to take back, the pattern comes apart step by step. Returns whether
    /// anything changed.
    pub fn undo(&mut self, pattern: &mut Pattern) -> bool {
        let last_step = || {
            let mut shorter = pattern.clone();
            shorter.recipe.steps.pop().map(|_| Change::between(pattern, shorter))
        };
        let change = self.undo.pop_back().or_else(last_step);
        change.map(|change| self.redo.push(change.apply(pattern))).is_some()
    }

    pub fn redo(&mut self, pattern: &mut Pattern) -> bool {
        self.redo.pop().map(|change| self.undo.push_back(change.apply(pattern))).is_some()
    }

    /// How many steps the entries hold between them.
    #[cfg(test)]
    pub fn steps_held(&self) -> usize {
        self.undo.iter().chain(&self.redo).map(|change| change.steps.len()).sum()
    }
}
