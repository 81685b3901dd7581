//! The board as the search sees it. The search is compiled once for each [`Geometry`].
//!
//! A column takes `stride` bits, from its bottom square up to a spare bit, the roof, that keeps
//! lines from running into the next column.

use std::fmt::Debug;
use std::marker::PhantomData;

use super::lanes::Boards;
use super::position::Position;
use super::table::{Memory, Table};
use super::word::Word;
use crate::rules::Rules;

pub trait Geometry: Copy + Send + Sync {
    type Word: Word;
    type Table: Memory<Self::Word>;
    /// What a position carries to get the key of its mirror image cheaply.
    type Mirror: Copy + Debug + Send + Sync;
    const MAX_MOVES: usize;

    fn shape(&self) -> &Shape<Self::Word>;
    /// The length of a winning line.
    fn connect(self) -> u32;
    fn empty_mirror(self) -> Self::Mirror;
    fn mirror_after(self, position: &Position<Self>, square: Self::Word) -> Self::Mirror;
    /// One number for the position after a move and for its mirror image, and for no other.
    fn key_after(self, position: &Position<Self>, square: Self::Word) -> Self::Word;
    fn key(self, position: &Position<Self>) -> Self::Word;
}

#[derive(Clone, Debug)]
pub struct Shape<W> {
    pub stride: u32,
    pub columns: usize,
    pub rows: u32,
    pub squares: i32,
    pub board: W,
    pub bottom: W,
    pub top: W,
    pub roof: W,
    /// The top row, and every second one below it.
    pub top_parity: W,
    /// At index n, all but the top 2n rows.
    pub low_rows: [W; 5],
    /// All columns but the two at the edges; the middle ones and their neighbours; the middle ones.
    pub inner: W,
    pub central: W,
    pub middle: W,
    /// The bit of the first square.
    origin: u32,
}

/// A [`Shape`] whose masks have passed through `$word`. A macro, since it must serve constants too.
macro_rules! shape {
    ($columns:expr, $rows:expr, $stride:expr, $origin:expr, $word:path) => {{
        let (columns, rows, stride, origin): (u32, u32, u32, u32) =
            ($columns, $rows, $stride, $origin);
        let (bottom, column) = (feet(0, columns, stride) << origin, (1 << rows) - 1);
        let to_middle = (columns - 1) / 2;
        Shape {
            stride,
            columns: columns as usize,
            rows,
            squares: (columns * rows) as i32,
            board: $word(bottom * column),
            bottom: $word(bottom),
            top: $word(bottom << (rows - 1)),
            roof: $word(bottom << rows),
            top_parity: $word(bottom * (0b1010_1010 >> (8 - rows))),
            low_rows: [
                $word(bottom * column),
                $word(bottom * (column >> 2)),
                $word(bottom * (column >> 4)),
                $word(bottom * (column >> 6)),
                $word(0),
            ],
            inner: $word((feet(1, columns, stride) << origin) * column),
            central: $word((feet(to_middle - 1, columns, stride) << origin) * column),
            middle: $word((feet(to_middle, columns, stride) << origin) * column),
            origin,
        }
    }};
}

/// The bottom squares of the columns that have at least `margin` others on each side.
const fn feet(margin: u32, columns: u32, stride: u32) -> u128 {
    let (mut feet, mut column) = (0, margin);
    while column < columns - margin {
        feet |= 1 << (column * stride);
        column += 1;
    }
    feet
}

impl<W: Word> Shape<W> {
    pub fn square(&self, column: usize, height: usize) -> W {
        W::from_bits(1 << (self.origin as usize + column * self.stride as usize + height))
    }

    /// The column and the height of a square.
    #[inline(always)]
    pub fn place(&self, square: W) -> (usize, usize) {
        let index = index_of(square) as u32 - self.origin;
        ((index / self.stride) as usize, (index % self.stride) as usize)
    }

    pub fn mirrored(&self, bits: W) -> W {
        let mut rest = bits.to_bits() >> self.origin;
        let mut mirrored = 0;
        for _ in 0..self.columns {
            mirrored = mirrored << self.stride | rest & ((1 << self.stride) - 1);
            rest >>= self.stride;
        }
        W::from_bits(mirrored << self.origin)
    }
}

/// Seven columns and six rows, known to the compiler, with a byte for each column. The book is
/// keyed this way.
///
/// ```text
///  5 13 21 29 37 45 53
///  4 12 20 28 36 44 52
///  3 11 19 27 35 43 51
///  2 10 18 26 34 42 50
///  1  9 17 25 33 41 49
///  0  8 16 24 32 40 48
/// ```
///
/// The two spare bits above each column keep lines from wrapping into the next one, and swapping
/// the bytes mirrors the board.
#[derive(Clone, Copy, Debug)]
pub struct Classic;

const fn low_half(bits: u128) -> u64 {
    bits as u64
}

impl Geometry for Classic {
    type Word = u64;
    type Table = Table;
    type Mirror = ();
    const MAX_MOVES: usize = 7;

    #[inline(always)]
    fn shape(&self) -> &Shape<u64> {
        &const { shape!(7, 6, 8, 0, low_half) }
    }
    #[inline(always)]
    fn connect(self) -> u32 {
        4
    }
    fn empty_mirror(self) {}
    #[inline(always)]
    fn mirror_after(self, _: &Position, _: u64) {}
    #[inline(always)]
    fn key_after(self, position: &Position, square: u64) -> u64 {
        classic_key(position.mine | square, position.occupied | square)
    }
    fn key(self, position: &Position) -> u64 {
        classic_key(position.mine ^ position.occupied, position.occupied)
    }
}

/// Each column's byte holds the discs of the player who moved last, under a 1 that marks its height.
#[inline(always)]
fn classic_key(last_mover: u64, occupied: u64) -> u64 {
    let key = last_mover | (occupied + Classic.shape().bottom);
    key.min(key.swap_bytes() >> 8)
}

/// A board whose size is known only at run time.
pub struct Layout<W> {
    shape: Shape<W>,
    connect: u32,
    /// For each bit, its square in the mirror image.
    mirrored: [W; 128],
}

impl<W: Word> Layout<W> {
    pub fn new(rules: Rules) -> Self {
        let (columns, rows) = (rules.columns(), rules.rows());
        let stride = rows as u32 + 1;
        // In a pair of words, the first five columns end where the low one does.
        let origin = if size_of::<W>() > size_of::<u64>() { 64 - 5 * stride } else { 0 };
        let shape: Shape<W> = shape!(columns as u32, rows as u32, stride, origin, W::from_bits);
        let mut mirrored = [W::default(); 128];
        for (column, height) in (0..columns * rows).map(|index| (index / rows, index % rows)) {
            mirrored[index_of(shape.square(column, height))] =
                shape.square(columns - 1 - column, height);
        }
        Self { shape, connect: rules.connect() as u32, mirrored }
    }
}

#[inline(always)]
fn index_of<W: Word>(square: W) -> usize {
    square.to_bits().trailing_zeros() as usize % 128
}

pub const ANY_LENGTH: u32 = 0;

/// A [`Layout`] with the table `T`. The compiler knows the length of a line, unless that is [`ANY_LENGTH`].
pub struct AnySize<'a, W, T, const CONNECT: u32>(&'a Layout<W>, PhantomData<T>);

impl<'a, W, T, const CONNECT: u32> AnySize<'a, W, T, CONNECT> {
    pub fn new(layout: &'a Layout<W>) -> Self {
        Self(layout, PhantomData)
    }
}

impl<W, T, const CONNECT: u32> Clone for AnySize<'_, W, T, CONNECT> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<W, T, const CONNECT: u32> Copy for AnySize<'_, W, T, CONNECT> {}

/// A key holds the first player's discs, under a 1 that marks each column's height. A disc adds its
/// square to that number once, and a disc of the first player's twice.
impl<W: Word, T: Memory<W>, const CONNECT: u32> Geometry for AnySize<'_, W, T, CONNECT> {
    type Word = W;
    type Table = T;
    /// The key of the mirror image.
    type Mirror = W;
    const MAX_MOVES: usize = *Rules::COLUMNS.end();

    #[inline(always)]
    fn shape(&self) -> &Shape<W> {
        &self.0.shape
    }
    #[inline(always)]
    fn connect(self) -> u32 {
        if CONNECT == ANY_LENGTH { self.0.connect } else { CONNECT }
    }
    fn empty_mirror(self) -> W {
        self.shape().bottom
    }
    #[inline(always)]
    fn mirror_after(self, position: &Position<Self>, square: W) -> W {
        with_disc(position.mirror, self.0.mirrored[index_of(square)], position.discs)
    }
    #[inline(always)]
    fn key_after(self, position: &Position<Self>, square: W) -> W {
        let key = with_disc(own_key(self, position), square, position.discs);
        lesser(key, self.mirror_after(position, square))
    }
    fn key(self, position: &Position<Self>) -> W {
        lesser(own_key(self, position), position.mirror)
    }
}

#[inline(always)]
fn own_key<G: Geometry>(geometry: G, position: &Position<G>) -> G::Word {
    let first = position.mine ^ position.occupied.only_where(!is_even(position.discs));
    first | (position.occupied + geometry.shape().bottom)
}

#[inline(always)]
fn with_disc<W: Word>(key: W, square: W, discs: i32) -> W {
    key + square + square.only_where(is_even(discs))
}

/// All ones or zero.
#[inline(always)]
fn is_even(discs: i32) -> u64 {
    (discs as u64 % 2).is_zero()
}

#[inline(always)]
fn lesser<W: Word>(one: W, other: W) -> W {
    std::hint::select_unpredictable(one.to_bits() < other.to_bits(), one, other)
}
