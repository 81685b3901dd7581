use std::fmt;
use std::ops::RangeInclusive;

use super::Squares;

/// The size of the board, the length of a winning line, and whether discs may be popped out.
///
/// ```
/// use connect4::rules::Rules;
///
/// assert_eq!(Rules::new(7, 6, 4), Ok(Rules::CLASSIC));
/// assert_eq!(Rules::new(9, 6, 5)?.to_string(), "9 columns, 6 rows, 5 in a row");
/// assert!(Rules::new(5, 4, 6).is_err());
/// # Ok::<(), connect4::rules::RulesError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    // Each number is within its range, and a line fits on the board.
    columns: u8,
    rows: u8,
    connect: u8,
    pop_out: bool,
}

/// Why there are no such [`Rules`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// The number is outside [`Rules::COLUMNS`].
    #[error("a board has 4 to 10 columns, not {0}")]
    Columns(usize),
    /// The number is outside [`Rules::ROWS`].
    #[error("a board has 4 to 8 rows, not {0}")]
    Rows(usize),
    /// The number is outside [`Rules::CONNECT`].
    #[error("a line has 3 to 6 discs, not {0}")]
    Connect(usize),
    /// A line of this length is longer than both sides of the board.
    #[error("{0} in a row needs at least {0} columns or {0} rows")]
    LineTooLong(usize),
}

impl Default for Rules {
    fn default() -> Self {
        Self::CLASSIC
    }
}

impl Rules {
    /// Seven columns, six rows, four in a row, and no popping.
    pub const CLASSIC: Self = Self { columns: 7, rows: 6, connect: 4, pop_out: false };
    /// How many columns a board may have.
    pub const COLUMNS: RangeInclusive<usize> = 4..=10;
    /// How many rows a board may have.
    pub const ROWS: RangeInclusive<usize> = 4..=8;
    /// How long a winning line may be.
    pub const CONNECT: RangeInclusive<usize> = 3..=6;

    /// Rules without popping, in which `connect` discs in a row win.
    pub fn new(columns: usize, rows: usize, connect: usize) -> Result<Self, RulesError> {
        if !Self::COLUMNS.contains(&columns) {
            Err(RulesError::Columns(columns))
        } else if !Self::ROWS.contains(&rows) {
            Err(RulesError::Rows(rows))
        } else if !Self::CONNECT.contains(&connect) {
            Err(RulesError::Connect(connect))
        } else if connect > columns.max(rows) {
            Err(RulesError::LineTooLong(connect))
        } else {
            Ok(Self {
                columns: columns as u8,
                rows: rows as u8,
                connect: connect as u8,
                pop_out: false,
            })
        }
    }

    /// The same board, on which players may or may not pop their discs out of the bottom row.
    #[must_use]
    pub const fn with_pop_out(self, pop_out: bool) -> Self {
        Self { pop_out, ..self }
    }

    /// The width.
    pub const fn columns(self) -> usize {
        self.columns as usize
    }

    /// The height.
    pub const fn rows(self) -> usize {
        self.rows as usize
    }

    /// The length of a winning line.
    pub const fn connect(self) -> usize {
        self.connect as usize
    }

    /// Whether this is PopOut.
    pub const fn pop_out(self) -> bool {
        self.pop_out
    }

    /// Every square of the board.
    #[inline]
    pub const fn squares(self) -> Squares {
        Squares::rectangle(self.columns(), self.rows())
    }

    /// The columns from the middle outwards, the left one of a pair first.
    pub fn center_first(self) -> impl Iterator<Item = usize> + Clone {
        let columns = self.columns();
        let middle = (columns - 1) / 2;
        (0..columns).map(move |rank| {
            let distance = rank.div_ceil(2);
            let is_left = rank % 2 == columns % 2;
            if is_left { middle - distance } else { middle + distance }
        })
    }
}

/// Names the size, and whatever else is not as in the classic game.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} columns, {} rows", self.columns, self.rows)?;
        if self.connect != Self::CLASSIC.connect {
            write!(f, ", {} in a row", self.connect)?;
        }
        if self.pop_out {
            f.write_str(", PopOut")?;
        }
        Ok(())
    }
}
