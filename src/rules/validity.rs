use super::{Board, ByColour, Column, Disc, Grid, Square, bits, is_valid_square, order};

/// Why no legal game produces a board. Of several causes, the one listed first is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Invalid {
    /// A character other than `R`, `Y` and `.`.
    #[error("{} holds {found:?}, which is neither a disc nor an empty square", in_words(*square))]
    BadSquare {
        /// The first such square in reading order.
        square: Square,
        /// What stands there.
        found: char,
    },
    /// A disc above an empty square.
    #[error("the disc at {} floats above an empty square", in_words(*square))]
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
    #[error("play went on after a four was made, such as the one from {}", in_words(*square))]
    PlayedAfterWin {
        /// One end of a four.
        square: Square,
    },
}

fn in_words(square: Square) -> String {
    super::place_in_words(square.row(), square.column().index())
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

/// Who dropped the last disc, if taking turns can produce these counts.
pub(super) fn last_mover(counts: ByColour<usize>, first: Disc) -> Option<Disc> {
    match counts[first].checked_sub(counts[first.other()]) {
        Some(0) => Some(first.other()),
        Some(1) => Some(first),
        _ => None,
    }
}

/// `board` must respect gravity, and have disc counts that fit `first`.
fn move_order(board: Board, first: Disc) -> Option<Vec<Column>> {
    let stacks = Column::ALL.map(|column| order::Stack {
        first_player: (board.bits(first) >> (bits::STRIDE * column.index())) as u8,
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

    let counts = ByColour::from_fn(|disc| board.bits(disc).count_ones() as usize);
    let Some(last) = last_mover(counts, first) else {
        return Err(Invalid::Counts { red: counts.red, yellow: counts.yellow, first });
    };

    let moves = move_order(board, first).ok_or(Invalid::NoMoveOrder)?;
    let Some(four) = board.winning_lines().next() else {
        return Ok((board, moves));
    };
    // One last disc must account for every four.
    for column in Column::ALL {
        let Some(top) = board.top(column) else { continue };
        let earlier = board.without(top);
        if board.get(top) == Some(last)
            && earlier.winner().is_none()
            && let Some(mut moves) = move_order(earlier, first)
        {
            moves.push(column);
            return Ok((board, moves));
        }
    }
    Err(Invalid::PlayedAfterWin { square: four.squares()[0] })
}
