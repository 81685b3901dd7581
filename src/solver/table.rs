//! The transposition table, shared by all threads without locks.
//!
//! An entry is one atomic word, so no reader sees half of it:
//!
//! ```text
//! | tag 44 | age 3 | work 5 | lower bound 6 | upper bound 6 |
//! ```
//!
//! Keys have 56 bits and their hash is a bijection. Its top bits (12 or more) choose the bucket
//! and its low 44 are the tag, so two positions never pass for each other.

use std::io;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use memmap2::{MmapMut, MmapRaw};

use super::bounds::Bounds;

const WAYS: usize = 4;
const MIN_INDEX_BITS: u32 = 12;
const DATA_BITS: u32 = 20;
const WORK_SHIFT: u32 = Bounds::BITS;
const AGE_SHIFT: u32 = WORK_SHIFT + 5;
const MULTIPLIER: u64 = 0x9e37_79b9_7f4a_7c15;
/// `MULTIPLIER * INVERSE` is 1, modulo 2^64.
const INVERSE: u64 = 0xf1de_83e1_9937_733d;

type Bucket = [AtomicU64; WAYS];

/// What is known about a position, and what it cost to find out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub key: u64,
    pub bounds: Bounds,
    /// The binary logarithm of the nodes searched, up to [`MAX_WORK`].
    pub work: u32,
}

pub const MAX_WORK: u32 = 31;

#[derive(Debug)]
pub struct Table {
    memory: MmapRaw,
    index_shift: u32,
    age: u64,
}

impl Table {
    /// The largest table that fits in `bytes`, but at least 128 KB.
    pub fn new(bytes: usize) -> io::Result<Self> {
        let index_bits = (bytes / size_of::<Bucket>()).max(1).ilog2().clamp(MIN_INDEX_BITS, 56);
        let memory = MmapMut::map_anon(size_of::<Bucket>() << index_bits)?;
        // Only a hint: without huge pages the table is slower, and as correct.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self { memory: memory.into(), index_shift: 64 - index_bits, age: 0 })
    }

    pub fn clear(&mut self) {
        self.buckets().iter().flatten().for_each(|slot| slot.store(0, Relaxed));
    }

    /// Lets the entries so far give way more easily to those of the next search.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % 8;
    }

    #[inline(always)]
    fn buckets(&self) -> &[Bucket] {
        // SAFETY: the mapping is page-aligned, zeroed, lives as long as `self`, and is reached
        // only through these atomics. A `Vec` would not get huge pages (see docs/solver.md).
        unsafe {
            let buckets = self.memory.len() / size_of::<Bucket>();
            std::slice::from_raw_parts(self.memory.as_mut_ptr().cast(), buckets)
        }
    }

    #[inline(always)]
    fn locate(&self, key: u64) -> (&Bucket, u64) {
        let hash = key.wrapping_mul(MULTIPLIER << 8);
        (&self.buckets()[(hash >> self.index_shift) as usize], hash << MIN_INDEX_BITS)
    }

    #[inline(always)]
    pub fn prefetch(&self, key: u64) {
        let (bucket, _) = self.locate(key);
        #[cfg(target_arch = "x86_64")]
        // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing. It lets the cache
        // misses of all children overlap (see docs/solver.md).
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(bucket.as_ptr().cast());
        }
        #[cfg(not(target_arch = "x86_64"))]
        std::hint::black_box(bucket[0].load(Relaxed));
    }

    #[inline(always)]
    pub fn get(&self, key: u64) -> Bounds {
        let (bucket, tag) = self.locate(key);
        let mut found = 0;
        for slot in bucket.iter().rev() {
            let word = slot.load(Relaxed);
            found = std::hint::select_unpredictable((word ^ tag) >> DATA_BITS == 0, word, found);
        }
        Bounds::unpack(found as u32)
    }

    /// Adds to what is known about a position, at the cost of the bucket's cheapest entry.
    #[inline(always)]
    pub fn put(&self, Entry { key, mut bounds, mut work }: Entry) {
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
            let fresh = u64::from((word >> AGE_SHIFT) % 8 == self.age && word != 0);
            let worth = u64::from(work_of(word)) + 8 * fresh;
            cheapest = cheapest.min(worth * WAYS as u64 + way as u64);
        }
        let data = self.age << AGE_SHIFT | u64::from(work << WORK_SHIFT | bounds.pack());
        bucket[cheapest as usize % WAYS].store(tag | data, Relaxed);
    }

    /// Every entry that cost at least `min_work`, which must not be 0.
    pub fn entries(&self, min_work: u32) -> impl Iterator<Item = Entry> {
        self.buckets().iter().enumerate().flat_map(move |(index, bucket)| {
            let words = bucket.iter().map(|slot| slot.load(Relaxed));
            words.filter(move |&word| work_of(word) >= min_work).map(move |word| {
                let hash = (index as u64) << self.index_shift >> 8 | word >> DATA_BITS;
                let key = hash.wrapping_mul(INVERSE) << 8 >> 8;
                Entry { key, bounds: Bounds::unpack(word as u32), work: work_of(word) }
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
            assert_eq!(table.get(key), Bounds::UNKNOWN);
            table.put(Entry { key, bounds, work: rng.u32(1..20) });
            assert_eq!(table.get(key), bounds);
            assert!((0..56).all(|bit| table.get(key ^ 1 << bit) == Bounds::UNKNOWN));
            stored.insert(key, bounds);
        }
        assert_eq!(table.entries(1).count(), WAYS << MIN_INDEX_BITS);
        assert!(table.entries(1).all(|entry| stored[&entry.key] == entry.bounds));
    }
}
