use std::time::{Duration, Instant};

use super::order::{self, Stack, TimeIsUp};
use super::{Board, ByColour, Disc, Move, Rules, Squares, is_valid_square};

/// A little under two seconds, so that the answer is out by then.
const PATIENCE: Duration = Duration::from_millis(1900);

/// Why a written board gives no game. Of several causes, the one listed first is given.
///
/// Rows and columns count from 0 and from the top left, as they are written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Invalid {
    /// A board cannot show how often it has been repeated, or how many discs have left it.
    #[error("a PopOut position is given as a move list, not as a board")]
    PopOut,
    /// The rows do not have the size that the rules name.
    #[error("the board does not have the rows and columns of its rules")]
    Size,
    /// A character other than `R`, `Y` and `.`.
    #[error(
        "{} holds {found:?}, which is neither a disc nor an empty square",
        place_in_words(*row, *column)
    )]
    BadSquare {
        /// The row of the first such square in reading order.
        row: usize,
        /// Its column.
        column: usize,
        /// What stands there.
        found: char,
    },
    /// A disc above an empty square.
    #[error("the disc at {} floats above an empty square", place_in_words(*row, *column))]
    Floating {
        /// The row of the first such disc in reading order.
        row: usize,
        /// Its column.
        column: usize,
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
    /// In every alternating order, a disc follows a winning line.
    #[error(
        "play went on after a {} was made, such as the one from {}",
        if *rules == Rules::CLASSIC { "four" } else { "line" },
        place_in_words(*row, *column)
    )]
    PlayedAfterWin {
        /// The row of one end of a line.
        row: usize,
        /// Its column.
        column: usize,
        /// The rules under which it is one.
        rules: Rules,
    },
    /// The search for a move order ran out of time. The board may be valid or not.
    #[error("it could not be decided within 2 s whether the discs can be dropped in turns")]
    Undecided,
}

impl Invalid {
    /// Its name, as `connect4 check --json` prints it.
    pub const fn cause(self) -> &'static str {
        match self {
            Self::PopOut => "pop-out",
            Self::Size => "size",
            Self::BadSquare { .. } => "bad-square",
            Self::Floating { .. } => "floating",
            Self::Counts { .. } => "counts",
            Self::NoMoveOrder => "no-move-order",
            Self::PlayedAfterWin { .. } => "played-after-win",
            Self::Undecided => "undecided",
        }
    }

    /// The row and the column at fault, where there is one.
    pub const fn place(self) -> Option<(usize, usize)> {
        match self {
            Self::BadSquare { row, column, .. }
            | Self::Floating { row, column }
            | Self::PlayedAfterWin { row, column, .. } => Some((row, column)),
            _ => None,
        }
    }
}

pub(super) fn validate(
    rules: Rules,
    rows: &[impl AsRef<[char]>],
    first: Disc,
) -> Result<(Board, Vec<Move>), Invalid> {
    let board = read(rules, rows)?;
    let floating = board.occupied() & board.empty().above();
    if let Some((row, column)) = first_place(floating, rules) {
        return Err(Invalid::Floating { row, column });
    }

    let counts = ByColour::from_fn(|disc| board.discs(disc).len());
    let Some(last) = last_mover(counts, first) else {
        return Err(Invalid::Counts { red: counts.red, yellow: counts.yellow, first });
    };

    // The classic board has at most 7^7 states, so its verdict never depends on the clock.
    let deadline = if rules == Rules::CLASSIC { None } else { Some(Instant::now() + PATIENCE) };
    if board.winner(last).is_none() {
        let moves = move_order(board, first, deadline)?.ok_or(Invalid::NoMoveOrder)?;
        return Ok((board, moves));
    }
    // One last disc must account for every line.
    for top in (board.tops() & board.discs(last)).iter() {
        let earlier = board.without(top.into());
        if earlier.winner(last).is_none()
            && let Some(mut moves) = move_order(earlier, first, deadline)?
        {
            moves.push(Move::drop(top.column()));
            return Ok((board, moves));
        }
    }
    move_order(board, first, deadline)?.ok_or(Invalid::NoMoveOrder)?;
    let (row, column) = first_place(squares_in_lines(board), rules).unwrap_or_default();
    Err(Invalid::PlayedAfterWin { row, column, rules })
}

/// Who dropped the last disc, if taking turns can produce these counts.
fn last_mover(counts: ByColour<usize>, first: Disc) -> Option<Disc> {
    match counts[first].checked_sub(counts[first.other()]) {
        Some(0) => Some(first.other()),
        Some(1) => Some(first),
        _ => None,
    }
}

/// On screen rows count from the bottom, so a message says which way.
fn place_in_words(row: usize, column: usize) -> String {
    format!("row {} from the top, column {}", row + 1, column + 1)
}

/// The row and the column, as they are written, of the first of these squares in reading order.
fn first_place(squares: Squares, rules: Rules) -> Option<(usize, usize)> {
    squares.iter().map(|square| (rules.rows() - 1 - square.height(), square.column())).min()
}

fn squares_in_lines(board: Board) -> Squares {
    let mut squares = Squares::NONE;
    for disc in Disc::ALL {
        for line in board.lines(disc) {
            squares |= line;
        }
    }
    squares
}

fn read(rules: Rules, rows: &[impl AsRef<[char]>]) -> Result<Board, Invalid> {
    if rules.pop_out() {
        return Err(Invalid::PopOut);
    }
    if rows.len() != rules.rows() || rows.iter().any(|row| row.as_ref().len() != rules.columns()) {
        return Err(Invalid::Size);
    }
    for (row, cells) in rows.iter().enumerate() {
        for (column, &found) in cells.as_ref().iter().enumerate() {
            if !is_valid_square(found) {
                return Err(Invalid::BadSquare { row, column, found });
            }
        }
    }
    Ok(Board::of_rows(rules, rows))
}

/// `board` must respect gravity, and have disc counts that fit `first`.
fn move_order(
    board: Board,
    first: Disc,
    deadline: Option<Instant>,
) -> Result<Option<Vec<Move>>, Invalid> {
    let stacks: Vec<_> = (0..board.rules().columns())
        .map(|column| Stack {
            first_player: board.discs(first).column_bits(column),
            height: board.occupied().in_column(column).len() as u8,
        })
        .collect();
    match order::find(&stacks, deadline) {
        Ok(Some(columns)) => {
            Ok(Some(columns.into_iter().map(|column| Move::drop(column.into())).collect()))
        }
        Ok(None) => Ok(None),
        Err(TimeIsUp) => Err(Invalid::Undecided),
    }
}
