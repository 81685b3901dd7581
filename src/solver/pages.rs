//! The memory of a table. A `Vec` would not get huge pages, and the prefetch lets the cache misses
//! of all moves overlap; `docs/solver.md` has the gains that pay for the `unsafe`.

use std::io;
use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::AtomicU64;

use memmap2::{MmapMut, MmapRaw};

/// # Safety
///
/// All zeros must be a value of the type, and its alignment at most that of a page.
pub unsafe trait Zeroable {}

// SAFETY: any bits make an atomic integer.
unsafe impl<const N: usize> Zeroable for [AtomicU64; N] {}

/// A table's buckets and its age. They start as zeros, and take memory only where touched.
#[derive(Debug)]
pub struct Pages<T> {
    memory: MmapRaw,
    /// Leaves the bits of a hash that choose its bucket.
    pub index_shift: u32,
    /// Counts the searches, modulo [`AGES`].
    pub age: u32,
    buckets: PhantomData<T>,
}

pub const AGES: u32 = 8;

impl<T: Zeroable> Pages<T> {
    /// As many buckets as fit in `bytes`, rounded down to a power of two.
    pub fn new(bytes: usize, min_index_bits: u32) -> io::Result<Self> {
        let index_bits = (bytes / size_of::<T>()).max(1).ilog2().clamp(min_index_bits, 56);
        let memory = MmapMut::map_anon(size_of::<T>() << index_bits)?;
        // Only a hint: without huge pages the table is slower, and as correct.
        #[cfg(target_os = "linux")]
        let _ = memory.advise(memmap2::Advice::HugePage);
        Ok(Self {
            memory: memory.into(),
            index_shift: 64 - index_bits,
            age: 0,
            buckets: PhantomData,
        })
    }

    #[inline(always)]
    pub fn bucket(&self, hash: u64) -> &T {
        &self[(hash >> self.index_shift) as usize]
    }

    /// Lets the entries so far give way more easily to those of the next search.
    pub fn grow_older(&mut self) {
        self.age = (self.age + 1) % AGES;
    }

    pub fn clear(&mut self) {
        // SAFETY: this is the whole mapping, and `&mut self` shows that nobody is reading it.
        unsafe { self.memory.as_mut_ptr().write_bytes(0, self.memory.len()) }
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned, began as zeros, and lives as long as `self`.
        unsafe {
            std::slice::from_raw_parts(
                self.memory.as_ptr().cast(),
                self.memory.len() / size_of::<T>(),
            )
        }
    }
}

/// Asks the CPU to fetch what will soon be read. It does nothing except on x86-64.
#[inline(always)]
pub fn prefetch<T>(place: &T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 CPU has SSE, and a prefetch changes nothing.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(place).cast());
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = place;
}
