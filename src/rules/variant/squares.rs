//! Sets of squares as the bits of a `u128`: nine bits a column, from the bottom up. The ninth is
//! never a square, which keeps lines from wrapping into the next column.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

const STRIDE: usize = 9;
const COLUMN: u128 = 0xff;
/// The lowest square of ten columns.
const BOTTOM: u128 = ((1 << (10 * STRIDE)) - 1) / ((1 << STRIDE) - 1);
/// The distance between neighbours on a line: up, right, and the two diagonals.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];

/// A square of any board, named from the lower left corner so that it needs no size. It displays as
/// writers on the game name it: `a1` is that corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(u8);

impl Square {
    /// The square with `height` squares below it, if the largest board has one. Both count from 0.
    pub const fn new(column: usize, height: usize) -> Option<Self> {
        if column < 10 && height < 8 { Some(Self((column * STRIDE + height) as u8)) } else { None }
    }

    /// The column, from 0.
    #[inline]
    pub const fn column(self) -> usize {
        self.0 as usize / STRIDE
    }

    /// How many squares lie below it.
    #[inline]
    pub const fn height(self) -> usize {
        self.0 as usize % STRIDE
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.column() as u8), self.height() + 1)
    }
}

impl fmt::Debug for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// A set of squares, with `|`, `&` and `-`.
///
/// ```
/// use connect4::rules::variant::{Square, Squares};
///
/// let corner = Squares::from(Square::new(0, 0).unwrap());
/// assert_eq!(format!("{:?}", corner | corner.above()), "{a1, a2}");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares(u128);

impl Squares {
    /// No square.
    pub const NONE: Self = Self(0);

    /// How many there are.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether the square is one of them.
    #[inline]
    pub const fn contains(self, square: Square) -> bool {
        self.0 >> square.0 & 1 == 1
    }

    /// The lowest square of the leftmost column.
    #[inline]
    pub const fn first(self) -> Option<Square> {
        if self.0 == 0 { None } else { Some(Square(self.0.trailing_zeros() as u8)) }
    }

    /// Column by column from the left, each from the bottom up.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Square> + Clone {
        std::iter::from_fn(move || self.first().inspect(|_| self.0 &= self.0 - 1))
    }

    /// The square on top of each.
    #[inline]
    #[must_use]
    pub const fn above(self) -> Self {
        Self(self.0 << 1 & (BOTTOM * COLUMN))
    }

    /// The square under each.
    #[inline]
    #[must_use]
    pub const fn below(self) -> Self {
        Self(self.0 >> 1 & (BOTTOM * COLUMN))
    }

    /// Those in one column.
    #[inline]
    #[must_use]
    pub const fn in_column(self, column: usize) -> Self {
        Self(if column < 10 { self.0 & COLUMN << (column * STRIDE) } else { 0 })
    }

    /// Those at one height.
    #[inline]
    #[must_use]
    pub const fn at_height(self, height: usize) -> Self {
        Self(if height < 8 { self.0 & BOTTOM << height } else { 0 })
    }

    /// Every straight line of `length` of these squares.
    pub fn lines(self, length: usize) -> impl Iterator<Item = Self> {
        let length = length.clamp(1, 11);
        STEPS.into_iter().flat_map(move |step| {
            let line: u128 = (0..length).map(|place| 1 << (place * step)).sum();
            Self(self.line_starts(length, step)).iter().map(move |start| Self(line << start.0))
        })
    }

    #[inline]
    pub(super) const fn rectangle(columns: usize, rows: usize) -> Self {
        // Every move needs it, and a look-up is quicker than arithmetic on 128 bits.
        const ALL: &[[u128; 9]; 11] = &{
            let (mut all, mut index) = ([[0; 9]; 11], 0);
            while index < 11 * 9 {
                let (columns, rows) = (index / 9, index % 9);
                all[columns][rows] = (BOTTOM >> ((10 - columns) * STRIDE)) * ((1 << rows) - 1);
                index += 1;
            }
            all
        };
        Self(ALL[columns][rows])
    }

    pub(super) fn of_columns(columns: [u8; 8]) -> Self {
        Self(columns.iter().rfold(0, |all, &column| all << STRIDE | u128::from(column)))
    }

    /// One column's squares as a byte, the lowest in the lowest bit.
    pub(crate) const fn column_bits(self, column: usize) -> u8 {
        (self.0 >> (column * STRIDE)) as u8
    }

    #[inline]
    pub(super) fn has_line(self, length: usize) -> bool {
        let starts =
            |length| STEPS.into_iter().fold(0, |all, step| all | self.line_starts(length, step));
        // With the usual length known, the loops unroll into a few shifts.
        (if length == 4 { starts(4) } else { starts(length) }) != 0
    }

    #[inline(always)]
    fn line_starts(self, length: usize, step: usize) -> u128 {
        (1..length).fold(self.0, |starts, _| starts & starts >> step)
    }

    /// The squares, on the board or off it, that would complete a line of these.
    #[inline]
    pub(super) fn completions(self, length: usize) -> Self {
        // With the length known, the loops unroll into a few shifts.
        #[inline(always)]
        fn of<const LENGTH: usize>(discs: u128) -> u128 {
            let mut found = 0;
            for step in STEPS {
                let (mut before, mut after) = ([!0; LENGTH], [!0; LENGTH]);
                for run in 1..LENGTH {
                    before[run] = before[run - 1] & discs << (run * step);
                    after[run] = after[run - 1] & discs >> (run * step);
                }
                for run in 0..LENGTH {
                    found |= before[run] & after[LENGTH - 1 - run];
                }
            }
            found
        }
        Self(match length {
            3 => of::<3>(self.0),
            4 => of::<4>(self.0),
            5 => of::<5>(self.0),
            _ => of::<6>(self.0),
        })
    }
}

impl From<Square> for Squares {
    #[inline]
    fn from(square: Square) -> Self {
        Self(1 << square.0)
    }
}

impl FromIterator<Square> for Squares {
    fn from_iter<I: IntoIterator<Item = Square>>(squares: I) -> Self {
        squares.into_iter().fold(Self::NONE, |all, square| all | square)
    }
}

impl<T: Into<Self>> BitOr<T> for Squares {
    type Output = Self;
    #[inline]
    fn bitor(self, other: T) -> Self {
        Self(self.0 | other.into().0)
    }
}

impl<T: Into<Self>> BitOrAssign<T> for Squares {
    #[inline]
    fn bitor_assign(&mut self, other: T) {
        self.0 |= other.into().0;
    }
}

impl BitAnd for Squares {
    type Output = Self;
    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl<T: Into<Self>> Sub<T> for Squares {
    type Output = Self;
    #[inline]
    fn sub(self, other: T) -> Self {
        Self(self.0 & !other.into().0)
    }
}

impl fmt::Debug for Squares {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}
