//! The transposition table for keys of 57 to 90 bits, which leave no room for a whole entry in one
//! atomic word.
//!
//! A bucket is a cache line with five entries of 96 bits and a version, which is odd while a thread
//! writes. A reader who sees it change has learnt nothing, so no mix of two entries is believed.
//!
//! ```text
//! | hash of the key's low 64 bits: its low 48 | key's high 26 | age 3 | work 5 | lower 7 | upper 7 |
//! ```
//!
//! For given high bits the hash is a bijection, and its top bits (16 or more) choose the bucket.

use std::io;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use super::bounds::Bounds;
use super::pages::{AGES, Pages, Zeroable, prefetch};
use super::table::{MAX_WORK, Memory, TableEntry, WORK_BITS, wide_hash, worth};
use super::word::Word;

const WAYS: usize = 5;
/// An entry's worth and its way share a number, in which the way takes this much room.
const WAY_SPAN: u32 = WAYS.next_power_of_two() as u32;
const MIN_INDEX_BITS: u32 = 16;
const WORK_SHIFT: u32 = Bounds::WIDE_BITS;
const AGE_SHIFT: u32 = WORK_SHIFT + WORK_BITS;
const DATA_BITS: u32 = AGE_SHIFT + AGES.ilog2();
/// The bits that the five columns in each half of a wide key never use.
const SPARE_BITS: u32 = 64 - 5 * 9;

#[derive(Debug)]
#[repr(C, align(64))]
pub struct Bucket {
    heads: [AtomicU64; WAYS],
    tails: [AtomicU32; WAYS],
    version: AtomicU32,
}

// SAFETY: it holds only atomic integers.
unsafe impl Zeroable for Bucket {}

#[derive(Debug)]
pub struct WideTable(Pages<Bucket>);

impl WideTable {
    /// The key's bucket, and the head and the tail of its entry without the data.
    #[inline(always)]
    fn locate(&self, key: impl Word) -> (&Bucket, u64, u32) {
        let (low, high) = (key.to_bits() as u64, (key.to_bits() >> 64) as u64);
        let (low, high) = (low | high & ((1 << SPARE_BITS) - 1), high >> SPARE_BITS);
        let hash = wide_hash(low, high);
        let head = hash << MIN_INDEX_BITS | high & 0xffff;
        let tail = ((high >> MIN_INDEX_BITS) as u32) << DATA_BITS;
        (self.0.bucket(hash), head, tail)
    }
}

impl<W: Word> Memory<W> for WideTable {
    type Bucket = Bucket;

    /// At least 4 MB.
    fn new(bytes: usize) -> io::Result<Self> {
        Pages::new(bytes, MIN_INDEX_BITS).map(Self)
    }

    fn pages(&mut self) -> &mut Pages<Bucket> {
        &mut self.0
    }

    #[inline(always)]
    fn prefetch(&self, key: W) {
        prefetch(self.locate(key).0);
    }

    #[inline(always)]
    fn get(&self, key: W) -> Bounds {
        let (bucket, head, tail) = self.locate(key);
        let version = bucket.version.load(Acquire);
        let mut found = 0;
        for way in (0..WAYS).rev() {
            let data = bucket.tails[way].load(Relaxed) ^ tail;
            let difference =
                (bucket.heads[way].load(Relaxed) ^ head) | u64::from(data >> DATA_BITS);
            found = std::hint::select_unpredictable(difference == 0, data, found);
        }
        fence(Acquire);
        let is_whole = bucket.version.load(Relaxed) == version & !1;
        Bounds::unpack_wide(if is_whole { found } else { 0 })
    }

    #[inline(always)]
    fn put(&self, TableEntry { key, mut bounds, mut work }: TableEntry<W>) {
        let (bucket, head, tail) = self.locate(key);
        let version = bucket.version.fetch_or(1, Acquire);
        if version % 2 == 1 {
            return;
        }
        fence(Release);
        let mut cheapest = u32::MAX;
        for way in 0..WAYS {
            let data = bucket.tails[way].load(Relaxed);
            let its_work = data >> WORK_SHIFT & MAX_WORK;
            if bucket.heads[way].load(Relaxed) == head && (data ^ tail) >> DATA_BITS == 0 {
                bounds = bounds.and(Bounds::unpack_wide(data));
                work = work.max(its_work);
                cheapest = way as u32;
                break;
            }
            let is_fresh = (data >> AGE_SHIFT) % AGES == self.0.age && data != 0;
            cheapest = cheapest.min(worth(its_work, is_fresh) * WAY_SPAN + way as u32);
        }
        let way = ((cheapest % WAY_SPAN) as usize).min(WAYS - 1);
        bucket.heads[way].store(head, Relaxed);
        let data = self.0.age << AGE_SHIFT | work << WORK_SHIFT | bounds.pack_wide();
        bucket.tails[way].store(tail | data, Relaxed);
        bucket.version.store(version.wrapping_add(2), Release);
    }
}

#[cfg(test)]
mod tests {
    use super::super::word::Pair;
    use super::*;

    /// The bits of ten columns of eight rows.
    const USED: std::ops::Range<u32> = SPARE_BITS..SPARE_BITS + 90;

    #[test]
    fn crowding_threads_never_get_the_answer_for_another_key() {
        let table = <WideTable as Memory<Pair>>::new(0).unwrap();
        let bounds_of = |key: u128| Bounds::exactly((key % 79) as i32 - 39);
        let crowd = |seed| {
            let (mut rng, mut found) = (fastrand::Rng::with_seed(seed), 0);
            for _ in 0..200_000 {
                let key = rng.u128(..1 << 90) << SPARE_BITS;
                table.put(TableEntry {
                    key: Pair::from_bits(key),
                    bounds: bounds_of(key),
                    work: 1,
                });
                let known = table.get(Pair::from_bits(key));
                assert!([bounds_of(key), Bounds::UNKNOWN].contains(&known));
                found += usize::from(known != Bounds::UNKNOWN);
                for other in [(); 4].map(|()| key ^ 1 << rng.u32(USED)) {
                    assert_eq!(table.get(Pair::from_bits(other)), Bounds::UNKNOWN);
                }
            }
            assert!(found > 190_000);
        };
        std::thread::scope(|scope| {
            for seed in 0..3 {
                scope.spawn(move || crowd(seed));
            }
        });
    }
}
