use crate::rules::{Board, Column, Disc, Game};

/// The moves as digits, such as `4453`.
pub fn format_moves(game: &Game) -> String {
    game.moves().iter().copied().map(digit).collect()
}

/// `Moves: 4453`, followed by `(Yellow first)` if Yellow began.
pub fn moves_line(game: &Game) -> String {
    let note = if game.first() == Disc::Yellow { " (Yellow first)" } else { "" };
    format!("Moves: {}{note}", format_moves(game))
}

/// A line of column numbers and the six rows, each ending in a newline.
pub fn format_board(board: Board) -> String {
    let rows = [Column::ALL.map(digit)].into_iter().chain(board.to_grid());
    rows.map(|row| row.map(String::from).join(" ") + "\n").collect()
}

fn digit(column: Column) -> char {
    char::from(b'0' + column.number() as u8)
}
