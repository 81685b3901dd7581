use super::{ByColour, COLUMNS, Column, Disc, EMPTY, Grid, Line, ROWS, Square, bits};

/// Where the discs are. Boards come from a [`Game`](super::Game), so each one is valid.
///
/// ```
/// use connect4::rules::{Column, Disc, Game};
///
/// let mut game = Game::new(Disc::Red);
/// let square = game.play(Column::CENTER)?;
/// assert_eq!(game.board().get(square), Some(Disc::Red));
/// assert_eq!(game.board().to_grid()[5][3], 'R');
/// # Ok::<(), connect4::rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    /// No square is in both sets, and the spare bits are clear.
    discs: ByColour<u64>,
}

impl Board {
    /// The disc on a square.
    pub fn get(self, square: Square) -> Option<Disc> {
        Disc::ALL.into_iter().find(|&disc| self.bits(disc) & square.bit() != 0)
    }

    /// The number of discs in a column.
    pub fn height(self, column: Column) -> usize {
        (self.occupied() & bits::column(column.index())).count_ones() as usize
    }

    /// The square on which a disc would land, unless the column is full.
    pub fn landing(self, column: Column) -> Option<Square> {
        Square::new((ROWS - 1).checked_sub(self.height(column))?, column)
    }

    /// Whether a disc of this colour, dropped in the column, would make a four.
    pub fn completes_four(self, disc: Disc, column: Column) -> bool {
        self.landing(column).is_some_and(|square| bits::has_four(self.bits(disc) | square.bit()))
    }

    /// Every line that one colour fills.
    pub fn winning_lines(self) -> impl Iterator<Item = Line> {
        let ByColour { red, yellow } = self.discs;
        Line::all().iter().copied().filter(move |line| line.is_in(red) || line.is_in(yellow))
    }

    /// The board as `R`, `Y` and `.`.
    pub fn to_grid(self) -> Grid {
        let mut grid = [[EMPTY; COLUMNS]; ROWS];
        for square in Square::all() {
            if let Some(disc) = self.get(square) {
                grid[square.row()][square.column().index()] = disc.to_char();
            }
        }
        grid
    }

    /// The discs of a grid, unchecked. Any other character leaves its square empty.
    pub(super) fn from_grid(grid: &Grid) -> Self {
        let mut board = Self::default();
        for square in Square::all() {
            if let Some(disc) = Disc::from_char(grid[square.row()][square.column().index()]) {
                board.put(square, disc);
            }
        }
        board
    }

    pub(super) fn top(self, column: Column) -> Option<Square> {
        Square::new(ROWS - self.height(column), column)
    }

    pub(super) fn put(&mut self, square: Square, disc: Disc) {
        self.discs[disc] |= square.bit();
    }

    pub(super) fn without(self, square: Square) -> Self {
        Self { discs: self.discs.map(|discs| discs & !square.bit()) }
    }

    pub(super) fn winner(self) -> Option<Disc> {
        Disc::ALL.into_iter().find(|&disc| bits::has_four(self.bits(disc)))
    }

    pub(super) fn is_full(self) -> bool {
        self.occupied() == bits::BOARD
    }

    pub(crate) fn bits(self, disc: Disc) -> u64 {
        self.discs[disc]
    }

    pub(crate) fn occupied(self) -> u64 {
        self.discs.red | self.discs.yellow
    }
}
