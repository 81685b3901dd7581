//! How often each position of a PopOut game has stood, so that a move need not look through them all.

use std::collections::HashMap;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};

use super::{Board, Disc};

/// A board, and its player to move.
type Position = (Board, Disc);

/// It counts by a hash of the position, so a count may be too high, and is never too low.
///
/// It follows from a game's moves, so it takes no part in comparing or hashing games.
#[derive(Clone, Default)]
pub struct PositionCounts(Option<Box<Counts>>);

#[derive(Clone, Default)]
struct Counts(HashMap<u32, u16>);

impl PositionCounts {
    /// `None` while nothing has been added.
    pub fn count(&self, position: Position) -> Option<usize> {
        Some(self.0.as_ref()?.0.get(&key(position)).map_or(0, |&count| count.into()))
    }

    pub fn add(&mut self, position: Position) {
        *self.0.get_or_insert_default().0.entry(key(position)).or_default() += 1;
    }

    pub fn remove(&mut self, position: Position) {
        if let Some(counts) = &mut self.0
            && let Some(count @ 2..) = counts.0.remove(&key(position))
        {
            counts.0.insert(key(position), count - 1);
        }
    }
}

fn key(position: Position) -> u32 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(position) as u32
}

impl PartialEq for PositionCounts {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for PositionCounts {}

impl Hash for PositionCounts {
    fn hash<H: Hasher>(&self, _: &mut H) {}
}

impl std::fmt::Debug for PositionCounts {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("..")
    }
}
