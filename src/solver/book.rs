//! The opening book, read in place. `docs/solver.md` describes the format.

use super::bounds::Bounds;
use crate::rules::COLUMNS;

const MAGIC: [u8; 4] = *b"C4B1";
const DIRECTORY_BITS: u32 = Bounds::BITS;
const GROUPS: usize = 1 << DIRECTORY_BITS;
const MAX_BYTES: usize = 4_000_000;
/// 2^32 over the golden ratio. It is odd, so multiplying by it keeps different codes different.
const SPREAD: u32 = 0x9e37_79b1;

type Word = [u8; 4];

#[derive(Clone, Copy)]
pub struct Book<'a> {
    /// Where each group of entries starts, and where the last one ends.
    directory: &'a [Word],
    /// Sorted within each group. Each is a code without its group's bits, and then the bounds.
    entries: &'a [Word],
}

impl<'a> Book<'a> {
    /// The most discs that a 32-bit code can describe.
    pub const MAX_DISCS: i32 = 14;
    /// The entries that fit after the magic word and the directory.
    pub const CAPACITY: usize = (MAX_BYTES - MAGIC.len()) / size_of::<Word>() - (GROUPS + 1);

    pub fn embedded() -> Option<Self> {
        static BYTES: &[u8] = include_bytes!("../../assets/book.bin");
        Self::read(BYTES)
    }

    pub fn read(bytes: &'a [u8]) -> Option<Self> {
        let (words, _) = bytes.strip_prefix(&MAGIC)?.as_chunks();
        let (directory, entries) = words.split_at_checked(GROUPS + 1)?;
        Some(Self { directory, entries })
    }

    /// The position must have at most [`Self::MAX_DISCS`] discs.
    pub fn get(self, key: u64) -> Bounds {
        let code = code(key);
        let group = group_of(code);
        let start = u32::from_le_bytes(self.directory[group]) as usize;
        let end = u32::from_le_bytes(self.directory[group + 1]) as usize;
        let entries = &self.entries[start..end];
        let rest = code << DIRECTORY_BITS >> DIRECTORY_BITS;
        match entries.binary_search_by_key(&rest, |&word| u32::from_le_bytes(word) >> Bounds::BITS)
        {
            Ok(index) => Bounds::unpack(u32::from_le_bytes(entries[index])),
            Err(_) => Bounds::UNKNOWN,
        }
    }

    /// The bytes of a book with these keys, which must all differ.
    pub fn write(positions: impl Iterator<Item = (u64, Bounds)>) -> Vec<u8> {
        let mut entries: Vec<_> =
            positions.map(|(key, bounds)| (code(key), bounds.pack())).collect();
        entries.sort_unstable();
        let mut bytes = MAGIC.to_vec();
        for group in 0..=GROUPS {
            let start = entries.partition_point(|&(code, _)| group_of(code) < group);
            bytes.extend((start as u32).to_le_bytes());
        }
        for (code, bounds) in entries {
            bytes.extend((code << Bounds::BITS | bounds).to_le_bytes());
        }
        bytes
    }
}

/// The number of discs in the position with this key.
pub fn discs_in(key: u64) -> i32 {
    key.to_le_bytes()[..COLUMNS].iter().map(|column| column.ilog2() as i32).sum()
}

/// A key in base 3, with 1 or 2 for each disc and 0 between columns, then spread over the groups.
fn code(key: u64) -> u32 {
    let mut code = 0u32;
    for &column in &key.to_le_bytes()[..COLUMNS] {
        code *= 3;
        for row in 0..column.ilog2() {
            code = code * 3 + 1 + u32::from(column >> row & 1);
        }
    }
    code.wrapping_mul(SPREAD)
}

fn group_of(code: u32) -> usize {
    (code >> (u32::BITS - DIRECTORY_BITS)) as usize
}
