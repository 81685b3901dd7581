use super::{Board, Column, Disc, Grid, Square, bits, is_valid_square, order};

/// Why no legal game produces a board. Of several causes, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    /// A character other than `R`, `Y` and `.`.
    #[error("{} holds {found:?}, which is neither a disc nor an empty square", written(*square))]
    BadSquare {
        /// The first such square in reading order.
        square: Square,
        /// What stands there.
        found: char,
    },
    /// A disc above an empty square.
    #[error("the disc at {} floats above an empty square", written(*square))]
    Floating {
        /// The first such disc in reading order.
        square: Square,
    },
    /// Disc counts that taking turns cannot produce.
    #[error(
        "Red has {red} and Yellow has {yellow}, but {first} moves first and so must have as many \
         discs as {}, or one more", first.other()
    )]
    Counts {
        /// The number of red discs.
        red: usize,
        /// The number of yellow discs.
        yellow: usize,
        /// Who was said to move first.
        first: Disc,
    },
    /// The discs cannot be dropped in alternating order.
    #[error("the discs cannot have been dropped in turns")]
    NoMoveOrder,
    /// In every alternating order, a disc follows a four.
    #[error("play went on after a four was made, such as the one from {}", written(*square))]
    PlayedAfterWin {
        /// One end of a four.
        square: Square,
    },
}

fn written(square: Square) -> String {
    super::written(square.row(), square.column().index())
}

impl Invalid {
    /// `bad-square`, `floating`, `counts`, `no-move-order` or `played-after-win`.
    pub const fn cause(self) -> &'static str {
        match self {
            Self::BadSquare { .. } => "bad-square",
            Self::Floating { .. } => "floating",
            Self::Counts { .. } => "counts",
            Self::NoMoveOrder => "no-move-order",
            Self::PlayedAfterWin { .. } => "played-after-win",
        }
    }

    /// The square at fault, where there is one.
    pub const fn square(self) -> Option<Square> {
        match self {
            Self::BadSquare { square, .. }
            | Self::Floating { square }
            | Self::PlayedAfterWin { square } => Some(square),
            Self::Counts { .. } | Self::NoMoveOrder => None,
        }
    }
}

/// `board` must respect gravity, and have disc counts that fit `first`.
fn move_order(board: Board, first: Disc) -> Option<Vec<Column>> {
    let stacks = Column::ALL.map(|column| order::Stack {
        first_player: (board.bits(first) >> (8 * column.index())) as u8,
        height: board.height(column) as u8,
    });
    // With at most 7^7 states, the search needs no deadline.
    let indices = order::find(&stacks, None).ok()??;
    Some(indices.into_iter().map(|index| Column::ALL[usize::from(index)]).collect())
}

pub(super) fn validate(grid: &Grid, first: Disc) -> Result<(Board, Vec<Column>), Invalid> {
    let at = |square: Square| grid[square.row()][square.column().index()];
    if let Some(square) = Square::all().find(|&square| !is_valid_square(at(square))) {
        return Err(Invalid::BadSquare { square, found: at(square) });
    }

    let board = Board::from_grid(grid);
    let supported = board.occupied() << 1 | bits::BOTTOM;
    if let Some(square) = Square::first_in(board.occupied() & !supported) {
        return Err(Invalid::Floating { square });
    }

    let count = |disc| board.bits(disc).count_ones() as usize;
    let last = match count(first).checked_sub(count(first.other())) {
        Some(0) => first.other(),
        Some(1) => first,
        _ => {
            let [red, yellow] = Disc::ALL.map(count);
            return Err(Invalid::Counts { red, yellow, first });
        }
    };

    let moves = move_order(board, first).ok_or(Invalid::NoMoveOrder)?;
    let Some(four) = board.winning_lines().next() else {
        return Ok((board, moves));
    };
    // One last disc must account for every four.
    Column::ALL
        .into_iter()
        .filter_map(|column| board.top(column))
        .filter(|&top| board.get(top) == Some(last) && board.without(top).winner().is_none())
        .find_map(|top| {
            let mut moves = move_order(board.without(top), first)?;
            moves.push(top.column());
            Some((board, moves))
        })
        .ok_or(Invalid::PlayedAfterWin { square: four.squares()[0] })
}
