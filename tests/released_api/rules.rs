//! `connect4::rules`.

use std::error;
use std::fmt::{Debug, Display};
use std::hash::Hash;

use connect4::rules::{
    self, Board, Column, Disc, Game, Grid, Invalid, Line, MoveError, Outcome, Square,
};

use crate::AutoTraits;

#[test]
fn free_items() {
    const _: usize = rules::ROWS;
    const _: usize = rules::COLUMNS;
    const _: char = rules::EMPTY;
    let _: fn(Grid) -> [[char; 7]; 6] = std::convert::identity;
    let _: fn(&Grid, usize) -> bool = rules::can_drop;
    let _: fn(&Grid) -> bool = rules::is_draw;
    let _: fn(&Grid) -> bool = rules::is_valid_board;
    let _: fn(char) -> bool = rules::is_valid_square;
    let _: fn(&Grid) -> bool = rules::is_won;
    let _: fn(&Grid) -> char = rules::next_player;
    let _: fn(&Grid) -> Vec<usize> = rules::open_columns;
}

#[test]
fn board() {
    implements!(Board: Clone + Copy + Debug + Default + Eq + Hash + AutoTraits);

    let _: fn(Board, Square) -> Option<Disc> = Board::get;
    let _: fn(Board, Column) -> usize = Board::height;
    let _: fn(Board, Column) -> Option<Square> = Board::landing;
    let _: fn(Board, Disc, Column) -> bool = Board::completes_four;
    let _: fn(Board) -> Grid = Board::to_grid;

    fn _winning_lines(board: Board) -> impl Iterator<Item = Line> + AutoTraits {
        Board::winning_lines(board)
    }
}

#[test]
fn disc() {
    implements!(Disc: Clone + Copy + Debug + Eq + Hash + Display + AutoTraits);

    const _: Disc = Disc::Red;
    const _: Disc = Disc::Yellow;

    fn _is_exhaustive(value: Disc) {
        match value {
            Disc::Red | Disc::Yellow => {}
        }
    }

    const _: [Disc; 2] = Disc::ALL;
    const_fn!(Disc::other(disc: Disc) -> Disc);
    const_fn!(Disc::index(disc: Disc) -> usize);
    const_fn!(Disc::name(disc: Disc) -> &'static str);
    const_fn!(Disc::to_char(disc: Disc) -> char);
    const_fn!(Disc::from_char(letter: char) -> Option<Disc>);
}

#[test]
fn game() {
    implements!(Game: Clone + Debug + Eq + Hash + AutoTraits);

    let _: fn(Disc) -> Game = Game::new;
    let _: fn(&Grid, Disc) -> Result<Game, Invalid> = Game::from_grid;
    let _: fn(&Game) -> Disc = Game::first;
    let _: fn(&Game) -> &[Column] = Game::moves;
    let _: fn(&Game) -> Board = Game::board;
    let _: fn(&Game, usize) -> Disc = Game::player_of;
    let _: fn(&Game) -> Disc = Game::turn;
    let _: fn(&Game) -> Option<Disc> = Game::next_player;
    let _: fn(&Game) -> Option<Outcome> = Game::outcome;
    let _: fn(&Game) -> Option<Square> = Game::last_square;
    let _: fn(&mut Game, Column) -> Result<Square, MoveError> = Game::play;
    let _: fn(&mut Game) -> Option<Column> = Game::undo;
    let _: fn(&Game, usize) -> Game = Game::truncated;

    fn _playable(game: &Game) -> impl Iterator<Item = Column> + AutoTraits + use<> {
        Game::playable(game)
    }
}

#[test]
fn move_error() {
    implements!(MoveError: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    let _: fn(Column) -> MoveError = MoveError::ColumnFull;
    const _: MoveError = MoveError::GameOver;

    fn _is_exhaustive(value: MoveError) {
        match value {
            MoveError::ColumnFull(_) | MoveError::GameOver => {}
        }
    }
}

#[test]
fn outcome() {
    implements!(Outcome: Clone + Copy + Debug + Eq + Hash + Display + AutoTraits);

    let _: fn(Disc) -> Outcome = Outcome::Win;
    const _: Outcome = Outcome::Draw;

    fn _is_exhaustive(value: Outcome) {
        match value {
            Outcome::Win(_) | Outcome::Draw => {}
        }
    }
}

#[test]
fn line() {
    implements!(Line: Clone + Copy + Debug + Eq + Hash + AutoTraits);

    let _: fn() -> &'static [Line] = Line::all;
    const_fn!(Line::squares(line: Line) -> [Square; 4]);
}

#[test]
fn column() {
    implements!(Column: Clone + Copy + Debug + Eq + Ord + Hash + Display + AutoTraits);

    const _: [Column; 7] = Column::ALL;
    const _: [Column; 7] = Column::CENTER_FIRST;
    const _: Column = Column::CENTER;
    const_fn!(Column::new(index: usize) -> Option<Column>);
    const_fn!(Column::from_number(number: usize) -> Option<Column>);
    const_fn!(Column::index(column: Column) -> usize);
    const_fn!(Column::number(column: Column) -> usize);
}

#[test]
fn square() {
    implements!(Square: Clone + Copy + Debug + Eq + Ord + Hash + Display + AutoTraits);

    const_fn!(Square::new(row: usize, column: Column) -> Option<Square>);
    const_fn!(Square::row(square: Square) -> usize);
    const_fn!(Square::column(square: Square) -> Column);

    fn _all() -> impl Iterator<Item = Square> + AutoTraits {
        Square::all()
    }
}

#[test]
fn invalid() {
    implements!(Invalid: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    let _ = |square: Square, found: char| Invalid::BadSquare { square, found };
    let _ = |square: Square| Invalid::Floating { square };
    let _ = |red: usize, yellow: usize, first: Disc| Invalid::Counts { red, yellow, first };
    const _: Invalid = Invalid::NoMoveOrder;
    let _ = |square: Square| Invalid::PlayedAfterWin { square };

    fn _is_exhaustive(value: Invalid) {
        match value {
            Invalid::BadSquare { .. }
            | Invalid::Floating { .. }
            | Invalid::Counts { .. }
            | Invalid::NoMoveOrder
            | Invalid::PlayedAfterWin { .. } => {}
        }
    }

    const_fn!(Invalid::cause(invalid: Invalid) -> &'static str);
    const_fn!(Invalid::square(invalid: Invalid) -> Option<Square>);
}
