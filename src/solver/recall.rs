//! Where one thread's search keeps its answers, and looks them up.
//!
//! The table is chosen by `plies`, the number of moves that can still bear on the question.

use super::book::Book;
use super::bounds::Bounds;
use super::geometry::Geometry;
use super::local_table::LocalTable;
use super::table::{Entry, MAX_WORK, Memory};
use super::word::Word;

/// The answers to shorter questions stay with the thread that found them.
pub const MIN_SHARED_PLIES: i32 = 16;

pub struct Recall<'a, G: Geometry> {
    pub shared: &'a G::Table,
    pub local: &'a mut LocalTable,
    pub book: Option<Book<'a>>,
}

impl<G: Geometry> Recall<'_, G> {
    #[cfg_attr(optimised, inline(always))]
    pub fn prefetch(&self, key: G::Word, plies: i32) {
        if plies >= MIN_SHARED_PLIES {
            self.shared.prefetch(key);
        } else {
            self.local.prefetch(key);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn get(&self, key: G::Word, discs: i32, plies: i32) -> Bounds {
        let bounds =
            if plies >= MIN_SHARED_PLIES { self.shared.get(key) } else { self.local.get(key) };
        match self.book {
            Some(book) if discs <= Book::MAX_DISCS => bounds.and(book.get(key.to_bits() as u64)),
            _ => bounds,
        }
    }

    /// From both tables, since the answer to a long question often settles a short one.
    pub fn all_about(&self, key: G::Word, discs: i32) -> Bounds {
        self.get(key, discs, MIN_SHARED_PLIES).and(self.local.get(key))
    }

    /// Records what a search of so many `nodes` found.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(&mut self, key: G::Word, plies: i32, bounds: Bounds, nodes: u64) {
        if plies >= MIN_SHARED_PLIES {
            // A search that is overtaken at once has taken no node.
            let work = nodes.max(1).ilog2().min(MAX_WORK);
            self.shared.put(Entry { key, bounds, work });
        } else {
            self.local.put(key, bounds);
        }
    }
}
