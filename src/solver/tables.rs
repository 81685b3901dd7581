//! Where one thread's search keeps its answers, and looks them up.
//!
//! The table is chosen by `plies`, the number of moves that can still bear on the question.

use super::book::Book;
use super::bounds::Bounds;
use super::geometry::Geometry;
use super::local_table::LocalTable;
use super::table::{MAX_WORK, Memory, TableEntry};
use super::word::Word;

const MIN_SHARED_PLIES: i32 = 16;

/// The answers to shorter questions stay with the thread that found them.
#[inline(always)]
pub fn is_shared(plies: i32) -> bool {
    plies >= MIN_SHARED_PLIES
}

pub struct Tables<'a, G: Geometry> {
    pub shared: &'a G::Table,
    pub local: &'a mut LocalTable,
    pub book: Option<Book<'a>>,
}

impl<G: Geometry> Tables<'_, G> {
    #[cfg_attr(optimised, inline(always))]
    pub fn prefetch(&self, key: G::Word, plies: i32) {
        if is_shared(plies) {
            self.shared.prefetch(key);
        } else {
            self.local.prefetch(key);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn get(&self, key: G::Word, discs: i32, plies: i32) -> Bounds {
        let bounds = if is_shared(plies) { self.shared.get(key) } else { self.local.get(key) };
        self.with_book(bounds, key, discs)
    }

    /// The answer to a long question often settles a short one.
    pub fn get_from_both(&self, key: G::Word, discs: i32) -> Bounds {
        self.with_book(self.shared.get(key).and(self.local.get(key)), key, discs)
    }

    #[cfg_attr(optimised, inline(always))]
    fn with_book(&self, bounds: Bounds, key: G::Word, discs: i32) -> Bounds {
        match self.book {
            Some(book) if discs <= Book::MAX_DISCS => bounds.and(book.get(key.to_bits() as u64)),
            _ => bounds,
        }
    }

    /// Records what a search of so many `nodes` found.
    #[cfg_attr(optimised, inline(always))]
    pub fn put(&mut self, key: G::Word, plies: i32, bounds: Bounds, nodes: u64) {
        if is_shared(plies) {
            self.share(key, bounds, nodes);
        } else {
            self.local.put(key, bounds);
        }
    }

    #[cfg_attr(optimised, inline(always))]
    pub fn share(&self, key: G::Word, bounds: Bounds, nodes: u64) {
        // A search that is overtaken at once has taken no node.
        let work = nodes.max(1).ilog2().min(MAX_WORK);
        self.shared.put(TableEntry { key, bounds, work });
    }
}
