//! The rules on a plain array of characters, with Red first.

use super::{Board, COLUMNS, Disc, EMPTY, Game, ROWS, Rules};

/// An unchecked board: `R`, `Y` or `.` for each square, with row 0 at the top.
///
/// ```
/// use connect4::rules::{self, Grid};
///
/// let mut board: Grid = [['.'; 7]; 6];
/// board[5][3] = 'R';
/// assert!(rules::is_valid_board(&board) && rules::can_drop(&board, 3));
/// assert_eq!(rules::next_player(&board), 'Y');
/// assert_eq!(rules::open_columns(&board), [0, 1, 2, 3, 4, 5, 6]);
/// assert!(!rules::is_won(&board) && !rules::is_draw(&board));
/// ```
pub type Grid = [[char; COLUMNS]; ROWS];

/// True for `R`, `Y` and `.`.
pub fn is_valid_square(square: char) -> bool {
    square == EMPTY || Disc::from_char(square).is_some()
}

/// Whether some legal game produces the board. [`Game::from_rows`] also says why not.
pub fn is_valid_board(board: &Grid) -> bool {
    Game::from_rows(Rules::CLASSIC, board, Disc::Red).is_ok()
}

/// Whether the column exists and its top square is empty.
pub fn can_drop(board: &Grid, column: usize) -> bool {
    board[0].get(column) == Some(&EMPTY)
}

/// Every column for which [`can_drop`] holds, ascending.
pub fn open_columns(board: &Grid) -> Vec<usize> {
    (0..COLUMNS).filter(|&column| can_drop(board, column)).collect()
}

/// `R` or `Y` by the count of discs, or `.` for an invalid board.
pub fn next_player(board: &Grid) -> char {
    Game::from_rows(Rules::CLASSIC, board, Disc::Red).map_or(EMPTY, |game| game.turn().to_char())
}

/// Whether the board holds a four.
pub fn is_won(board: &Grid) -> bool {
    Board::of_rows(Rules::CLASSIC, board).winner(Disc::Red).is_some()
}

/// Whether the board is full and holds no four.
pub fn is_draw(board: &Grid) -> bool {
    Board::of_rows(Rules::CLASSIC, board).empty().is_empty() && !is_won(board)
}
