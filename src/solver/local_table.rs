//! One thread's own table, for the questions that few more moves decide.
//!
//! Most probes are for these. They come back soon or never, and are cheap to search again,
//! so their table is small enough to stay in the CPU's cache, and the newest entry always wins.
//!
//! ```text
//! | lower bound 7 | upper bound 7 | the whole key 114 |
//! ```

use std::fmt;

use super::bounds::Bounds;
use super::pages::prefetch;
use super::table::wide_hash;
use super::word::Word;

/// For 512 KB.
const INDEX_BITS: u32 = 15;
const SLOTS: usize = 1 << INDEX_BITS;
const KEY_BITS: u32 = u128::BITS - Bounds::WIDE_BITS;
const KEY_MASK: u128 = (1 << KEY_BITS) - 1;

pub struct LocalTable(Box<[u128; SLOTS]>);

impl fmt::Debug for LocalTable {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.debug_struct("LocalTable").finish_non_exhaustive()
    }
}

impl LocalTable {
    pub fn new() -> Self {
        Self(vec![0; SLOTS].try_into().expect("the lengths are the same"))
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    #[inline(always)]
    pub fn prefetch(&self, key: impl Word) {
        prefetch(&self.0[slot(key)]);
    }

    #[inline(always)]
    pub fn get(&self, key: impl Word) -> Bounds {
        let entry = self.0[slot(key)];
        let is_this_key = entry & KEY_MASK == key.to_bits();
        let packed = (entry >> KEY_BITS) as u32;
        Bounds::unpack_wide(std::hint::select_unpredictable(is_this_key, packed, 0))
    }

    /// Adds to what is known about a position.
    #[inline(always)]
    pub fn put(&mut self, key: impl Word, bounds: Bounds) {
        debug_assert!(key.to_bits() <= KEY_MASK);
        let packed = bounds.and(self.get(key)).pack_wide();
        self.0[slot(key)] = u128::from(packed) << KEY_BITS | key.to_bits();
    }
}

#[inline(always)]
fn slot(key: impl Word) -> usize {
    let hash = wide_hash(key.to_bits() as u64, (key.to_bits() >> 64) as u64);
    (hash >> (u64::BITS - INDEX_BITS)) as usize
}

#[cfg(test)]
mod tests {
    use super::super::word::Pair;
    use super::*;

    #[test]
    fn bounds_add_up_and_a_key_that_shares_a_slot_never_gets_them() {
        let mut rng = fastrand::Rng::with_seed(1);
        let mut table = LocalTable::new();
        for _ in 0..20 {
            let bits = rng.u128(..=KEY_MASK);
            let key = Pair::from_bits(bits);
            table.put(key, Bounds::from_search(-39, -39));
            table.put(key, Bounds::from_search(39, 40));
            assert_eq!(table.get(key), Bounds { lower: -39, upper: 39 });

            // It differs in one half only.
            let half = if rng.bool() { 0 } else { 64 };
            let mut others = (1..).map(|change: u128| Pair::from_bits(bits ^ change << half));
            let rival = others.find(|&other| slot(other) == slot(key)).unwrap();
            assert_eq!(table.get(rival), Bounds::UNKNOWN);
            table.put(rival, Bounds::exactly(3));
            assert_eq!(table.get(rival), Bounds::exactly(3));
            assert_eq!(table.get(key), Bounds::UNKNOWN);
        }
    }
}
