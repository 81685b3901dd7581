use std::fmt;

use super::{COLUMNS, ROWS, bits};

/// One of the seven columns. It displays as people count it, from 1.
///
/// ```
/// use connect4::rules::Column;
///
/// assert_eq!(Column::new(3), Column::from_number(4));
/// assert_eq!(Column::CENTER.to_string(), "4");
/// assert_eq!(Column::new(7), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(
    /// Less than [`COLUMNS`].
    u8,
);

impl Column {
    /// Every column, from left to right.
    pub const ALL: [Self; COLUMNS] =
        [Self(0), Self(1), Self(2), Self(3), Self(4), Self(5), Self(6)];
    /// Every column, from the middle outwards: roughly the strongest first.
    pub const CENTER_FIRST: [Self; COLUMNS] =
        [Self(3), Self(2), Self(4), Self(1), Self(5), Self(0), Self(6)];
    /// The middle column.
    pub const CENTER: Self = Self(3);

    /// The column with this index, 0 to 6.
    pub const fn new(index: usize) -> Option<Self> {
        if index < COLUMNS { Some(Self(index as u8)) } else { None }
    }

    /// The column that people call by this number, 1 to 7.
    pub const fn from_number(number: usize) -> Option<Self> {
        Self::new(number.wrapping_sub(1))
    }

    /// 0 to 6.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// 1 to 7.
    pub const fn number(self) -> usize {
        self.index() + 1
    }
}

impl fmt::Display for Column {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// One of the 42 squares. It displays as people count it, from 1 and from the top.
///
/// ```
/// use connect4::rules::{Column, Square};
///
/// let square = Square::new(5, Column::CENTER).unwrap();
/// assert_eq!(square.to_string(), "row 6, column 4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Less than [`ROWS`].
    row: u8,
    column: Column,
}

impl Square {
    /// The square in this row, 0 (top) to 5 (bottom).
    pub const fn new(row: usize, column: Column) -> Option<Self> {
        if row < ROWS { Some(Self { row: row as u8, column }) } else { None }
    }

    /// Every square in reading order.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..ROWS as u8).flat_map(|row| Column::ALL.map(|column| Self { row, column }))
    }

    /// 0 (top) to 5 (bottom).
    pub const fn row(self) -> usize {
        self.row as usize
    }

    /// The column that holds the square.
    pub const fn column(self) -> Column {
        self.column
    }

    pub(crate) const fn bit(self) -> u64 {
        let height = ROWS - 1 - self.row();
        1 << (bits::STRIDE * self.column.index() + height)
    }

    /// The first of these squares in reading order.
    pub(crate) fn first_in(squares: u64) -> Option<Self> {
        if squares == 0 {
            return None;
        }
        Self::all().find(|square| squares & square.bit() != 0)
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "row {}, column {}", self.row + 1, self.column)
    }
}
