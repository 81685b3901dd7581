use std::sync::LazyLock;

use super::{Column, Square};

/// Four squares in a row, a column or a diagonal.
///
/// ```
/// assert_eq!(connect4::rules::Line::all().len(), 69);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Line {
    squares: [Square; 4],
    /// The same four squares as a set.
    bits: u64,
}

/// The step from one square of a line to the next, as rows down and columns to the right.
const DIRECTIONS: [(usize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let mut lines = Vec::new();
    for start in Square::all() {
        for direction in DIRECTIONS {
            if let Some(line) = Line::starting_at(start, direction) {
                lines.push(line);
            }
        }
    }
    lines
});

impl Line {
    /// Every line on the board.
    pub fn all() -> &'static [Self] {
        &LINES
    }

    /// The squares from one end to the other.
    pub const fn squares(self) -> [Square; 4] {
        self.squares
    }

    pub(super) const fn is_in(self, squares: u64) -> bool {
        self.bits & !squares == 0
    }

    fn starting_at(start: Square, (down, right): (usize, isize)) -> Option<Self> {
        let at = |step: usize| {
            let index = start.column().index().checked_add_signed(right * step as isize)?;
            Square::new(start.row() + down * step, Column::new(index)?)
        };
        let squares = [start, at(1)?, at(2)?, at(3)?];
        let bits = squares.iter().map(|square| square.bit()).sum();
        Some(Self { squares, bits })
    }
}
