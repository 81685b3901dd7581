//! Sets of squares as the bits of a `u128`: nine bits a column, from the bottom up. The ninth is
//! never a square, which keeps lines from wrapping into the next column.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::Rules;

const MAX_COLUMNS: usize = *Rules::COLUMNS.end();
const MAX_ROWS: usize = *Rules::ROWS.end();
const STRIDE: usize = MAX_ROWS + 1;
const FIRST_COLUMN: u128 = (1 << MAX_ROWS) - 1;
/// The lowest square of every column.
const BOTTOM: u128 = ((1 << (MAX_COLUMNS * STRIDE)) - 1) / ((1 << STRIDE) - 1);
const LARGEST_BOARD: u128 = BOTTOM * FIRST_COLUMN;
/// The distance between neighbours on a line: up, right, and the two diagonals.
const STEPS: [usize; 4] = [1, STRIDE, STRIDE - 1, STRIDE + 1];

/// The squares of every board, by its columns and rows. Every move needs one, and a look-up is
/// quicker than arithmetic on 128 bits.
static RECTANGLES: [[u128; MAX_ROWS + 1]; MAX_COLUMNS + 1] = {
    let mut all = [[0; MAX_ROWS + 1]; MAX_COLUMNS + 1];
    let mut columns = 0;
    while columns <= MAX_COLUMNS {
        let bottom = BOTTOM >> ((MAX_COLUMNS - columns) * STRIDE);
        let mut rows = 0;
        while rows <= MAX_ROWS {
            all[columns][rows] = bottom * ((1 << rows) - 1);
            rows += 1;
        }
        columns += 1;
    }
    all
};

/// A square of any board, named from the lower left corner so that it needs no size. It displays as
/// writers on the game name it: `a1` is that corner.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(
    /// The place of its bit, which is on the largest board.
    u8,
);

impl Square {
    /// The square with `height` squares below it, if the largest board has one. Both count from 0.
    pub const fn new(column: usize, height: usize) -> Option<Self> {
        if column < MAX_COLUMNS && height < MAX_ROWS {
            Some(Self((column * STRIDE + height) as u8))
        } else {
            None
        }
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
/// use connect4::rules::{Square, Squares};
///
/// let corner = Squares::from(Square::new(0, 0).unwrap());
/// assert_eq!(format!("{:?}", corner | corner.above()), "{a1, a2}");
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Squares(
    /// Only bits of the largest board, except in what [`Self::completions`] returns.
    u128,
);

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
        std::iter::from_fn(move || {
            let square = self.first()?;
            self.0 &= self.0 - 1;
            Some(square)
        })
    }

    /// The square on top of each.
    #[inline]
    #[must_use]
    pub const fn above(self) -> Self {
        Self(self.0 << 1 & LARGEST_BOARD)
    }

    /// The square under each.
    #[inline]
    #[must_use]
    pub const fn below(self) -> Self {
        Self(self.0 >> 1 & LARGEST_BOARD)
    }

    /// Those in one column.
    #[inline]
    #[must_use]
    pub const fn in_column(self, column: usize) -> Self {
        if column < MAX_COLUMNS {
            Self(self.0 & FIRST_COLUMN << (column * STRIDE))
        } else {
            Self::NONE
        }
    }

    /// Those at one height.
    #[inline]
    #[must_use]
    pub const fn at_height(self, height: usize) -> Self {
        if height < MAX_ROWS { Self(self.0 & BOTTOM << height) } else { Self::NONE }
    }

    /// Every straight line of `length` of these squares.
    pub fn lines(self, length: usize) -> impl Iterator<Item = Self> {
        // No board holds a longer line, and a much longer one would overflow the shifts.
        let length = length.clamp(1, MAX_COLUMNS + 1);
        STEPS.into_iter().flat_map(move |step| {
            let line: u128 = (0..length).map(|place| 1 << (place * step)).sum();
            Self(self.line_starts(length, step)).iter().map(move |start| Self(line << start.0))
        })
    }

    #[inline]
    pub(super) const fn rectangle(columns: usize, rows: usize) -> Self {
        Self(RECTANGLES[columns][rows])
    }

    /// From a byte for each column, as [`Self::column_bits`] gives it.
    #[inline]
    pub(super) fn of_columns(columns: impl DoubleEndedIterator<Item = u8>) -> Self {
        Self(columns.rfold(0, |all, column| all << STRIDE | u128::from(column)))
    }

    /// One column's squares as a byte, the lowest in the lowest bit.
    pub(crate) const fn column_bits(self, column: usize) -> u8 {
        (self.0 >> (column * STRIDE)) as u8
    }

    #[inline]
    pub(super) fn has_line(self, length: usize) -> bool {
        #[inline(always)]
        fn starts(squares: Squares, length: usize) -> u128 {
            let mut found = 0;
            for step in STEPS {
                found |= squares.line_starts(length, step);
            }
            found
        }
        // With the usual length known, the loops unroll into a few shifts.
        if length == 4 { starts(self, 4) != 0 } else { starts(self, length) != 0 }
    }

    /// The squares from which `length` of these follow each other, `step` bits apart.
    #[inline(always)]
    fn line_starts(self, length: usize, step: usize) -> u128 {
        let mut starts = self.0;
        let mut run = 1;
        // Two runs that touch or overlap make a longer one, so the length can double each time.
        while run < length {
            let more = run.min(length - run);
            starts &= starts >> (more * step);
            run += more;
        }
        starts
    }

    /// The squares that would complete a line of these. The caller masks off those that are on no
    /// board.
    #[inline]
    pub(super) fn completions(self, length: usize) -> Self {
        // With the length known, the loops unroll into a few shifts.
        #[inline(always)]
        fn of<const LENGTH: usize>(discs: u128) -> u128 {
            let mut found = 0;
            for step in STEPS {
                // At `run`, the squares that have so many discs in a row on that side of them.
                let mut before = [!0; LENGTH];
                let mut after = [!0; LENGTH];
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
