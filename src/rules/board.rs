use super::{ByColour, Disc, EMPTY, Move, MoveError, Rules, Square, Squares};

/// Where the discs are. It knows nothing of turns, so it also serves to look ahead.
///
/// ```
/// use connect4::rules::{Board, Disc, Move, Rules};
///
/// let mut board = Board::new(Rules::CLASSIC);
/// for column in 2..5 {
///     board = board.after(Disc::Red, Move::drop(column))?;
/// }
/// assert_eq!(format!("{:?}", board.threats(Disc::Red)), "{b1, f1}");
/// # Ok::<(), connect4::rules::MoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Board {
    rules: Rules,
    /// Both sets lie within the rules' board, and no square is in both.
    discs: ByColour<Squares>,
}

impl Board {
    /// An empty board.
    pub const fn new(rules: Rules) -> Self {
        Self { rules, discs: ByColour { red: Squares::NONE, yellow: Squares::NONE } }
    }

    /// Its size, and what wins on it.
    pub const fn rules(&self) -> Rules {
        self.rules
    }

    /// The squares of one colour.
    #[inline]
    pub const fn discs(&self, disc: Disc) -> Squares {
        // A `const fn` cannot use `Index`.
        match disc {
            Disc::Red => self.discs.red,
            Disc::Yellow => self.discs.yellow,
        }
    }

    /// The squares with a disc.
    #[inline]
    pub fn occupied(&self) -> Squares {
        self.discs.red | self.discs.yellow
    }

    /// The squares without one.
    #[inline]
    pub fn empty(&self) -> Squares {
        self.rules.squares() - self.occupied()
    }

    /// The disc on a square.
    pub fn get(&self, square: Square) -> Option<Disc> {
        Disc::ALL.into_iter().find(|&disc| self.discs(disc).contains(square))
    }

    /// The squares on which a disc can land now.
    #[inline]
    pub fn playable(&self) -> Squares {
        self.empty() - self.empty().above()
    }

    /// The square on which a disc would land, unless the column is full.
    #[inline]
    pub fn landing(&self, column: usize) -> Option<Square> {
        self.empty().in_column(column).first()
    }

    /// The discs that this player could pop. There are none outside PopOut.
    #[inline]
    pub fn poppable(&self, disc: Disc) -> Squares {
        if self.rules.pop_out() { self.discs(disc).at_height(0) } else { Squares::NONE }
    }

    /// This player's drops from left to right, and then the pops.
    pub fn moves(&self, disc: Disc) -> impl Iterator<Item = Move> + Clone + use<> {
        let drops = self.playable().iter().map(|square| Move::drop(square.column()));
        drops.chain(self.poppable(disc).iter().map(|square| Move::pop(square.column())))
    }

    /// The empty squares that would complete a line of this colour, playable or not.
    #[inline]
    pub fn threats(&self, disc: Disc) -> Squares {
        self.discs(disc).completions(self.rules.connect()) & self.empty()
    }

    /// Every winning line of this colour.
    pub fn lines(&self, disc: Disc) -> impl Iterator<Item = Squares> + use<> {
        self.discs(disc).lines(self.rules.connect())
    }

    /// Who has a line. If a pop made one for both, it is `last_mover`.
    #[inline]
    pub fn winner(&self, last_mover: Disc) -> Option<Disc> {
        [last_mover, last_mover.other()].into_iter().find(|&disc| self.has_line(disc))
    }

    /// The board after this player's move.
    #[inline]
    pub fn after(&self, disc: Disc, step: Move) -> Result<Self, MoveError> {
        let column = step.column();
        if column >= self.rules.columns() {
            Err(MoveError::NoSuchColumn(step.number()))
        } else if !step.is_pop() {
            let square = self.landing(column).ok_or(MoveError::ColumnFull(step.number()))?;
            Ok(self.with(disc, square))
        } else if !self.rules.pop_out() {
            Err(MoveError::NoPopping)
        } else if self.poppable(disc).in_column(column).is_empty() {
            Err(MoveError::NothingToPop(step.number()))
        } else {
            Ok(self.with_column_moved(column, Squares::below))
        }
    }

    /// The rows from the top, as `R`, `Y` and `.`.
    pub fn to_rows(&self) -> Vec<Vec<char>> {
        let mut rows = vec![vec![EMPTY; self.rules.columns()]; self.rules.rows()];
        for disc in Disc::ALL {
            for square in self.discs(disc).iter() {
                rows[square.height()][square.column()] = disc.to_char();
            }
        }
        rows.reverse();
        rows
    }

    #[inline]
    pub(super) fn has_line(&self, disc: Disc) -> bool {
        self.discs(disc).has_line(self.rules.connect())
    }

    /// The board before this move, which must have been the last.
    pub(super) fn before(&self, disc: Disc, step: Move) -> Self {
        if !step.is_pop() {
            return self.without(self.tops().in_column(step.column()));
        }
        let mut board = self.with_column_moved(step.column(), Squares::above);
        board.discs[disc] |= self.rules.squares().in_column(step.column()).at_height(0);
        board
    }

    /// The highest disc of each column.
    pub(super) fn tops(&self) -> Squares {
        self.occupied() - self.occupied().below()
    }

    #[inline]
    fn with(mut self, disc: Disc, square: Square) -> Self {
        self.discs[disc] |= square;
        self
    }

    pub(super) fn without(self, squares: Squares) -> Self {
        Self { discs: self.discs.map(|discs| discs - squares), ..self }
    }

    /// The discs of these rows, the top one first, unchecked. Any other character leaves its square
    /// empty. The rows must have the rules' size.
    #[inline]
    pub(super) fn of_rows(rules: Rules, rows: &[impl AsRef<[char]>]) -> Self {
        let discs_of = |disc: Disc| {
            let column_bits = |column: usize| {
                let is_own = rows.iter().map(|row| row.as_ref()[column] == disc.to_char());
                is_own.fold(0, |above, is_own| above << 1 | u8::from(is_own))
            };
            Squares::of_columns((0..rules.columns()).map(column_bits))
        };
        Self { rules, discs: ByColour::from_fn(discs_of) }
    }

    fn with_column_moved(self, column: usize, moved: fn(Squares) -> Squares) -> Self {
        let shifted = |all: Squares| (all - all.in_column(column)) | moved(all.in_column(column));
        Self { discs: self.discs.map(shifted), ..self }
    }
}
