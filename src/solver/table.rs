//! The transposition table, shared by all threads without locks.
//!
//! An entry is one atomic word, so no reader sees half of it:
//!
//! ```text
//! | tag 44 | age 3 | work 5 | lower bound 6 | upper bound 6 |
//! ```
//!
//! Keys have up to 56 bits and their hash is a bijection. Its top bits (12 or more) choose the bucket
//! and its low 44 are the tag, so two positions never pass for each other.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::bounds::Bounds;
use super::pages::{AGES, Pages, Zeroable, prefetch};

const WAYS: usize = 4;
const MIN_INDEX_BITS: u32 = 12;
const WORK_SHIFT: u32 = Bounds::BITS;
pub const WORK_BITS: u32 = 5;
pub const MAX_WORK: u32 = (1 << WORK_BITS) - 1;
const AGE_SHIFT: u32 = WORK_SHIFT + WORK_BITS;
const DATA_BITS: u32 = AGE_SHIFT + AGES.ilog2();
/// The bits of a word above the key.
const UNUSED_BITS: u32 = u64::BITS - Table::KEY_BITS as u32;
/// An entry of the present search counts as this much more work.
const FRESH_WORK: u32 = 8;
/// For mixing the halves of a wide key.
pub const WIDE_MULTIPLIER: u64 = 0xd6e8_feb8_6659_fd93;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// `MULTIPLIER * INVERSE` is 1, modulo 2^64.
const INVERSE: u64 = 0xf1de_83e1_9937_733d;

type Bucket = [AtomicU64; WAYS];

/// What is known about a position, and what it cost to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableEntry<W = u64> {
    pub key: W,
    pub bounds: Bounds,
    /// The binary logarithm of the nodes searched, up to [`MAX_WORK`].
    pub work: u32,
}

/// What the search asks of a table whose keys are `W`s.
pub trait Memory<W>: Sized + Send + Sync {
    type Bucket: Zeroable;

    /// The largest table that fits in `bytes`, or else the smallest there is.
    fn new(bytes: usize) -> io::Result<Self>;
    fn pages(&mut self) -> &mut Pages<Self::Bucket>;
    fn prefetch(&self, key: W);
    fn get(&self, key: W) -> Bounds;
    /// Adds to what is known about a position, at the cost of the bucket's cheapest entry.
    fn put(&self, entry: TableEntry<W>);
}

/// A hash of the two halves of a key. For a given high half it is a bijection.
#[inline(always)]
pub fn wide_hash(low: u64, high: u64) -> u64 {
    let mixed = low ^ high.wrapping_mul(WIDE_MULTIPLIER);
    // A product alone would let the top columns choose among few buckets.
    (mixed ^ mixed >> 32).wrapping_mul(MULTIPLIER)
}

/// How much an entry deserves its place.
#[inline(always)]
pub fn worth(work: u32, is_fresh: bool) -> u32 {
    work + FRESH_WORK * u32::from(is_fresh)
}

#[derive(Debug)]
pub struct Table(Pages<Bucket>);

impl Memory<u64> for Table {
    type Bucket = Bucket;

    /// At least 128 KB.
    fn new(bytes: usize) -> io::Result<Self> {
        Pages::new(bytes, MIN_INDEX_BITS).map(Self)
    }

    fn pages(&mut self) -> &mut Pages<Bucket> {
        &mut self.0
    }

    #[inline(always)]
    fn prefetch(&self, key: u64) {
        prefetch(self.locate(key).0);
    }

    #[inline(always)]
    fn get(&self, key: u64) -> Bounds {
        let (bucket, tag) = self.locate(key);
        let mut found = 0;
        for slot in bucket.iter().rev() {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable((word ^ tag) >> DATA_BITS == 0, word, found);
        }
        Bounds::unpack(found as u32)
    }

    #[inline(always)]
    fn put(&self, TableEntry { key, mut bounds, mut work }: TableEntry) {
        let (bucket, tag) = self.locate(key);
        let mut cheapest = u64::MAX;
        for (way, slot) in bucket.iter().enumerate() {
            let word = slot.load(Relaxed);
            if (word ^ tag) >> DATA_BITS == 0 {
                bounds = bounds.and(Bounds::unpack(word as u32));
                work = work.max(work_of(word));
                cheapest = way as u64;
                break;
            }
            let is_fresh = (word >> AGE_SHIFT) as u32 % AGES == self.0.age && word != 0;
            let worth = u64::from(worth(work_of(word), is_fresh));
            cheapest = cheapest.min(worth * WAYS as u64 + way as u64);
        }
        let data = u64::from(self.0.age << AGE_SHIFT | work << WORK_SHIFT | bounds.pack());
        bucket[cheapest as usize % WAYS].store(tag | data, Relaxed);
    }
}

impl Table {
    pub const KEY_BITS: usize = 56;

    #[inline(always)]
    fn locate(&self, key: u64) -> (&Bucket, u64) {
        let hash = key.wrapping_mul(MULTIPLIER << UNUSED_BITS);
        (self.0.bucket(hash), hash << MIN_INDEX_BITS)
    }

    /// Every entry that cost at least `min_work`, which must not be 0.
    pub fn entries(&self, min_work: u32) -> impl Iterator<Item = TableEntry> {
        self.0.iter().enumerate().flat_map(move |(index, bucket)| {
            let words = bucket.iter().map(|slot| slot.load(Relaxed));
            words.filter(move |&word| work_of(word) >= min_work).map(move |word| {
                let hash = (index as u64) << self.0.index_shift >> UNUSED_BITS | word >> DATA_BITS;
                let key = hash.wrapping_mul(INVERSE) << UNUSED_BITS >> UNUSED_BITS;
                TableEntry { key, bounds: Bounds::unpack(word as u32), work: work_of(word) }
            })
        })
    }
}

fn work_of(word: u64) -> u32 {
    (word >> WORK_SHIFT) as u32 & MAX_WORK
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;

    #[test]
    fn a_crowded_table_never_answers_for_another_key() {
        let table = Table::new(0).unwrap();
        let mut rng = fastrand::Rng::with_seed(1);
        let mut stored = HashMap::new();
        for _ in 0..100_000 {
            let (key, bounds) = (rng.u64(..1 << 56), Bounds::exactly(rng.i32(-18..=18)));
            assert_eq!(table.get(key), Bounds::unpack(0));
            table.put(TableEntry { key, bounds, work: rng.u32(1..20) });
            assert_eq!(table.get(key), bounds);
            assert!((0..56).all(|bit| table.get(key ^ 1 << bit) == Bounds::unpack(0)));
            stored.insert(key, bounds);
        }
        assert_eq!(table.entries(1).count(), WAYS << MIN_INDEX_BITS);
        assert!(table.entries(1).all(|entry| stored[&entry.key] == entry.bounds));
    }
}
