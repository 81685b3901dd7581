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
    bits: u64,
}

static LINES: LazyLock<Vec<Line>> = LazyLock::new(|| {
    let directions = [(0, 1), (1, 0), (1, 1), (1, -1)];
    Square::all()
        .flat_map(|start| directions.map(|direction| Line::starting_at(start, direction)))
        .flatten()
        .collect()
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

    pub(crate) const fn bits(self) -> u64 {
        self.bits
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
