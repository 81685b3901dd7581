use crate::rules::{Board, Disc, Game, Move, Rules};

/// The moves as they are written, such as `4453` or `40p4`.
pub fn format_moves(game: &Game) -> String {
    let mut text = String::with_capacity(game.moves().len());
    for step in game.moves() {
        if step.is_pop() {
            text.push('p');
        }
        text.push(step.digit());
    }
    text
}

/// `Moves: 4453`, followed in brackets by the rules unless they are the classic ones, and by
/// `Yellow first` if Yellow began.
pub fn moves_line(game: &Game) -> String {
    let moves = format_moves(game);
    match (game.rules(), game.first()) {
        (Rules::CLASSIC, Disc::Red) => format!("Moves: {moves}"),
        (Rules::CLASSIC, Disc::Yellow) => format!("Moves: {moves} (Yellow first)"),
        (rules, Disc::Red) => format!("Moves: {moves} ({rules})"),
        (rules, Disc::Yellow) => format!("Moves: {moves} ({rules}, Yellow first)"),
    }
}

/// A line of column numbers and the rows, each ending in a newline.
pub fn format_board(board: Board) -> String {
    let columns = board.rules().columns();
    let headings: Vec<_> = (0..columns).map(Move::drop).map(Move::digit).collect();
    let mut text = spaced_line(&headings);
    for row in board.to_rows() {
        text += &spaced_line(&row);
    }
    text
}

fn spaced_line(cells: &[char]) -> String {
    let cells: Vec<_> = cells.iter().map(char::to_string).collect();
    cells.join(" ") + "\n"
}
