use std::fmt;

use super::Rules;

/// A column that some board has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Column(usize);

impl Column {
    /// The column with this index, from 0.
    pub const fn new(index: usize) -> Option<Self> {
        if index < *Rules::COLUMNS.end() { Some(Self(index)) } else { None }
    }
}

impl From<Column> for Move {
    fn from(Column(index): Column) -> Self {
        Self::drop(index)
    }
}

/// A disc dropped into a column, or popped out of its bottom. It displays as it is written: the
/// column's digit, with `0` for the tenth, after a `p` for a pop.
///
/// ```
/// use connect4::rules::Move;
///
/// assert_eq!(format!("{}{}", Move::drop(9), Move::pop(3)), "0p4");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move {
    is_pop: bool,
    column: u8,
}

impl Move {
    /// A drop into the column with this index, from 0.
    pub const fn drop(column: usize) -> Self {
        // No board has so many columns, so the rules refuse the move either way.
        let column = if column < u8::MAX as usize { column as u8 } else { u8::MAX };
        Self { is_pop: false, column }
    }

    /// A pop out of the column with this index, from 0.
    pub const fn pop(column: usize) -> Self {
        Self { is_pop: true, ..Self::drop(column) }
    }

    /// The column's index, from 0.
    pub const fn column(self) -> usize {
        self.column as usize
    }

    /// The column as people count it, from 1.
    pub const fn number(self) -> usize {
        self.column() + 1
    }

    /// The column as it is written. The tenth is `0`.
    pub(crate) fn digit(self) -> char {
        char::from(b'0' + (self.number() % 10) as u8)
    }

    /// Whether a disc leaves the board.
    pub const fn is_pop(self) -> bool {
        self.is_pop
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", if self.is_pop { "p" } else { "" }, self.digit())
    }
}

/// Why a move cannot be made. The game is unchanged and the turn is kept. Columns count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum MoveError {
    /// The game has ended.
    #[error("the game is already over")]
    GameOver,
    /// The board is not so wide.
    #[error("there is no column {0}")]
    NoSuchColumn(usize),
    /// The column has no empty square.
    #[error("column {0} is full")]
    ColumnFull(usize),
    /// The rules have no pops.
    #[error("discs can be popped only in PopOut")]
    NoPopping,
    /// The column is empty, or its lowest disc is the opponent's.
    #[error("column {0} has no disc of the mover's at the bottom")]
    NothingToPop(usize),
}
