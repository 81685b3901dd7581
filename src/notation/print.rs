use std::fmt::Write;

use crate::rules::Disc;
use crate::rules::variant::{Board, Game, Move, Rules};

/// The moves as they are written, such as `4453` or `40p4`.
pub fn format_moves(game: &Game) -> String {
    let mut text = String::with_capacity(game.moves().len());
    for step in game.moves() {
        text.extend(step.is_pop().then_some('p'));
        text.push(digit(*step));
    }
    text
}

/// `Moves: 4453`, followed in brackets by the rules unless they are the classic ones, and by
/// `Yellow first` if Yellow began.
pub fn moves_line(game: &Game) -> String {
    let mut line = format!("Moves: {}", format_moves(game));
    // Writing to a string cannot fail.
    let _ = match (game.rules(), game.first()) {
        (Rules::CLASSIC, Disc::Red) => Ok(()),
        (Rules::CLASSIC, Disc::Yellow) => write!(line, " (Yellow first)"),
        (rules, Disc::Red) => write!(line, " ({rules})"),
        (rules, Disc::Yellow) => write!(line, " ({rules}, Yellow first)"),
    };
    line
}

/// A line of column numbers and the rows, each ending in a newline.
pub fn format_board(board: Board) -> String {
    with_headings(&board.to_rows())
}

pub(super) fn with_headings(rows: &[impl AsRef<[char]>]) -> String {
    let columns = rows.first().map_or(0, |row| row.as_ref().len());
    let headings: Vec<_> = (0..columns).map(Move::drop).map(digit).collect();
    let line = |row: &[char]| row.iter().map(char::to_string).collect::<Vec<_>>().join(" ") + "\n";
    [&headings[..]].into_iter().chain(rows.iter().map(AsRef::as_ref)).map(line).collect()
}

fn digit(step: Move) -> char {
    char::from(b'0' + (step.number() % 10) as u8)
}
