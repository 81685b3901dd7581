//! `connect4::rules::variant`.

use std::error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{BitAnd, BitOr, BitOrAssign, RangeInclusive, Sub};

use connect4::rules::variant::{
    Board, Game, Invalid, Move, MoveError, Rules, RulesError, Square, Squares,
};
use connect4::rules::{self, Disc, Outcome};

use crate::AutoTraits;

#[test]
fn board() {
    implements!(Board: Clone + Copy + Debug + Eq + Hash + AutoTraits);

    const_fn!(Board::new(rules: Rules) -> Board);
    const_fn!(Board::rules(board: &Board) -> Rules);
    const_fn!(Board::discs(board: &Board, disc: Disc) -> Squares);
    let _: fn(&Board) -> Squares = Board::occupied;
    let _: fn(&Board) -> Squares = Board::empty;
    let _: fn(&Board, Square) -> Option<Disc> = Board::get;
    let _: fn(&Board) -> Squares = Board::playable;
    let _: fn(&Board, usize) -> Option<Square> = Board::landing;
    let _: fn(&Board, Disc) -> Squares = Board::poppable;
    let _: fn(&Board, Disc) -> Squares = Board::threats;
    let _: fn(&Board, Disc) -> Option<Disc> = Board::winner;
    let _: fn(&Board, Disc, Move) -> Result<Board, MoveError> = Board::after;
    let _: fn(&Board) -> Vec<Vec<char>> = Board::to_rows;

    fn _moves(
        board: &Board,
        disc: Disc,
    ) -> impl Iterator<Item = Move> + Clone + AutoTraits + use<> {
        Board::moves(board, disc)
    }

    fn _lines(board: &Board, disc: Disc) -> impl Iterator<Item = Squares> + AutoTraits + use<> {
        Board::lines(board, disc)
    }
}

#[test]
fn game() {
    implements!(Game: Clone + Debug + Eq + Hash + AutoTraits);
    implements!(Game: for<'a> From<&'a rules::Game>);

    let _: fn(Rules, Disc) -> Game = Game::new;
    let _: fn(&Game) -> Option<rules::Game> = Game::to_classic;
    let _: fn(&Game) -> Rules = Game::rules;
    let _: fn(&Game) -> Disc = Game::first;
    let _: fn(&Game) -> &[Move] = Game::moves;
    let _: fn(&Game) -> Board = Game::board;
    let _: fn(&Game, usize) -> Disc = Game::player_of;
    let _: fn(&Game) -> Disc = Game::turn;
    let _: fn(&Game) -> Option<Disc> = Game::next_player;
    let _: fn(&Game) -> Option<Outcome> = Game::outcome;
    let _: fn(&Game) -> Option<Square> = Game::last_square;
    let _: fn(&mut Game, Move) -> Result<(), MoveError> = Game::play;
    let _: fn(&Game, Move) -> Result<Game, MoveError> = Game::after;
    let _: fn(&mut Game) -> Option<Move> = Game::undo;
    let _: fn(&Game, usize) -> Game = Game::truncated;
    let _: fn(&Game) -> usize = Game::repetitions;

    fn _from_rows(rules: Rules, rows: &[impl AsRef<[char]>], first: Disc) -> Result<Game, Invalid> {
        Game::from_rows(rules, rows, first)
    }

    fn _legal_moves(game: &Game) -> impl Iterator<Item = Move> + Clone + AutoTraits + use<> {
        Game::legal_moves(game)
    }
}

#[test]
fn moves() {
    implements!(Move: Clone + Copy + Debug + Eq + Ord + Hash + Display + AutoTraits);

    const_fn!(Move::drop(column: usize) -> Move);
    const_fn!(Move::pop(column: usize) -> Move);
    const_fn!(Move::column(step: Move) -> usize);
    const_fn!(Move::number(step: Move) -> usize);
    const_fn!(Move::is_pop(step: Move) -> bool);
}

#[test]
fn move_error() {
    implements!(MoveError: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    const _: MoveError = MoveError::GameOver;
    let _: fn(usize) -> MoveError = MoveError::NoSuchColumn;
    let _: fn(usize) -> MoveError = MoveError::ColumnFull;
    const _: MoveError = MoveError::NoPopping;
    let _: fn(usize) -> MoveError = MoveError::NothingToPop;
}

#[test]
fn rules() {
    implements!(Rules: Clone + Copy + Debug + Eq + Hash + Default + Display + AutoTraits);

    const _: Rules = Rules::CLASSIC;
    const _: RangeInclusive<usize> = Rules::COLUMNS;
    const _: RangeInclusive<usize> = Rules::ROWS;
    const _: RangeInclusive<usize> = Rules::CONNECT;
    let _: fn(usize, usize, usize) -> Result<Rules, RulesError> = Rules::new;
    const_fn!(Rules::with_pop_out(rules: Rules, pop_out: bool) -> Rules);
    const_fn!(Rules::columns(rules: Rules) -> usize);
    const_fn!(Rules::rows(rules: Rules) -> usize);
    const_fn!(Rules::connect(rules: Rules) -> usize);
    const_fn!(Rules::pop_out(rules: Rules) -> bool);
    const_fn!(Rules::squares(rules: Rules) -> Squares);

    fn _center_first(rules: Rules) -> impl Iterator<Item = usize> + Clone + AutoTraits {
        Rules::center_first(rules)
    }
}

#[test]
fn rules_error() {
    implements!(RulesError: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    let _: fn(usize) -> RulesError = RulesError::Columns;
    let _: fn(usize) -> RulesError = RulesError::Rows;
    let _: fn(usize) -> RulesError = RulesError::Connect;
    let _: fn(usize) -> RulesError = RulesError::LineTooLong;
}

#[test]
fn square() {
    implements!(Square: Clone + Copy + Eq + Ord + Hash + Display + Debug + AutoTraits);

    const_fn!(Square::new(column: usize, height: usize) -> Option<Square>);
    const_fn!(Square::column(square: Square) -> usize);
    const_fn!(Square::height(square: Square) -> usize);
}

#[test]
fn squares() {
    implements!(Squares: Clone + Copy + Default + Eq + Hash + Debug + AutoTraits);
    implements!(Squares: From<Square>);
    implements!(Squares: FromIterator<Square>);

    fn _bit_or<T: Into<Squares>>() {
        fn check<S: BitOr<T, Output = Squares>, T>() {}
        check::<Squares, T>();
    }

    fn _bit_or_assign<T: Into<Squares>>() {
        fn check<S: BitOrAssign<T>, T>() {}
        check::<Squares, T>();
    }
    implements!(Squares: BitAnd<Output = Squares>);

    fn _sub<T: Into<Squares>>() {
        fn check<S: Sub<T, Output = Squares>, T>() {}
        check::<Squares, T>();
    }

    const _: Squares = Squares::NONE;
    const_fn!(Squares::len(squares: Squares) -> usize);
    const_fn!(Squares::is_empty(squares: Squares) -> bool);
    const_fn!(Squares::contains(squares: Squares, square: Square) -> bool);
    const_fn!(Squares::first(squares: Squares) -> Option<Square>);
    const_fn!(Squares::above(squares: Squares) -> Squares);
    const_fn!(Squares::below(squares: Squares) -> Squares);
    const_fn!(Squares::in_column(squares: Squares, column: usize) -> Squares);
    const_fn!(Squares::at_height(squares: Squares, height: usize) -> Squares);

    fn _iter(squares: Squares) -> impl Iterator<Item = Square> + Clone + AutoTraits {
        Squares::iter(squares)
    }

    fn _lines(squares: Squares, length: usize) -> impl Iterator<Item = Squares> + AutoTraits {
        Squares::lines(squares, length)
    }
}

#[test]
fn invalid() {
    implements!(Invalid: Clone + Copy + Debug + Eq + error::Error + Display + AutoTraits);

    const _: Invalid = Invalid::PopOut;
    const _: Invalid = Invalid::Size;
    let _ = |row: usize, column: usize, found: char| Invalid::BadSquare { row, column, found };
    let _ = |row: usize, column: usize| Invalid::Floating { row, column };
    let _ = |red: usize, yellow: usize, first: Disc| Invalid::Counts { red, yellow, first };
    const _: Invalid = Invalid::NoMoveOrder;
    let _ = |row: usize, column: usize| Invalid::PlayedAfterWin { row, column };
    const _: Invalid = Invalid::Undecided;

    const_fn!(Invalid::cause(invalid: Invalid) -> &'static str);
    const_fn!(Invalid::place(invalid: Invalid) -> Option<(usize, usize)>);
}
