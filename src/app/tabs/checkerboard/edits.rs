//! Undo and redo. Each entry holds only what changed, so memory grows in line with the edits.

use std::collections::VecDeque;
use std::mem::replace;

use connect4::checkerboard::Step;

use crate::model::Pattern;

const MAX_UNDO: usize = 10_000;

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
        let before = &old.recipe.steps;
        let after = &new.recipe.steps;
        let same_start = count_same(before.iter(), after.iter());
        let same_end =
            count_same(before[same_start..].iter().rev(), after[same_start..].iter().rev());
        Self {
            replaced: same_start..before.len() - same_end,
            steps: after[same_start..after.len() - same_end].to_vec(),
            name: new.name,
            symbol: new.recipe.symbol,
            side: new.recipe.side,
        }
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

fn count_same<'a>(
    one: impl Iterator<Item = &'a Step>,
    other: impl Iterator<Item = &'a Step>,
) -> usize {
    one.zip(other).take_while(|(one, other)| one == other).count()
}

/// The changes fit only the pattern that they were made to, so it must change through this alone.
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
        let change = match self.undo.pop_back() {
            Some(change) => change,
            None if pattern.recipe.steps.is_empty() => return false,
            None => {
                let mut shorter = pattern.clone();
                shorter.recipe.steps.pop();
                Change::between(pattern, shorter)
            }
        };
        self.redo.push(change.apply(pattern));
        true
    }

    pub fn redo(&mut self, pattern: &mut Pattern) -> bool {
        let Some(change) = self.redo.pop() else { return false };
        self.undo.push_back(change.apply(pattern));
        true
    }

    /// How many steps the entries hold between them.
    #[cfg(test)]
    pub fn steps_held(&self) -> usize {
        self.undo.iter().chain(&self.redo).map(|change| change.steps.len()).sum()
    }
}
