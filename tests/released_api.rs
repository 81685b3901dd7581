//! Uses every item of the library that release 1.0 had, in the ways that its types allow. Whatever
//! would stop such a program from compiling stops this one. Later releases only add to it.

// The types are spelled out on purpose, however many there are.
#![allow(clippy::type_complexity)]

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::str::FromStr;

use connect4::checkerboard::{self, Checkerboard, Pattern, Recipe, Step};
use connect4::notation::{
    self, Advice, Dialect, Entry, Lines, MovesError, Problem, ReadError, Reader, Symbols,
    SymbolsError,
};
use connect4::rules::{
    self, Board, Column, Disc, Game, Grid, Invalid, Line, MoveError, Outcome, Square,
};
use connect4::solver::{
    BookBuilder, Cancel, ColumnScores, Options, Score, SolveError, Solver, Verdict,
};

macro_rules! have {
    ($($type:ty),+: $($bounds:tt)+) => {{
        fn has<T: $($bounds)+>() {}
        $(has::<$type>();)+
    }};
}

#[test]
fn the_types_keep_their_traits() {
    have!(Board, Column, Disc, Line, Outcome, Square, Score, Verdict: Copy + Hash);
    have!(Invalid, MoveError, Advice, Dialect, MovesError, Symbols, SymbolsError, Options: Copy);
    have!(Game: Hash);
    have!(Column, Square, Verdict: Ord);
    have!(
        Board, Column, Disc, Game, Invalid, Line, MoveError, Outcome, Square, Advice, Dialect, Entry, MovesError, Problem, Symbols, SymbolsError,
        Score, Verdict, Checkerboard, checkerboard::Error, Pattern, Recipe, Step: Clone + Debug + Eq + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe
    );
    have!(BookBuilder, Cancel, Options: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    have!(Solver: Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    have!(Board, Dialect, Symbols, Cancel, Options, Solver: Default);
    have!(Column, Disc, Outcome, Square, Advice, Score, Checkerboard, Step: Display);
    have!(Invalid, MoveError, MovesError, Problem, ReadError, SymbolsError, SolveError, checkerboard::Error: std::error::Error + Send + Sync + 'static);
    have!(Symbols: FromStr<Err = SymbolsError>);
    have!(Problem: From<MovesError>);
    have!(ReadError: From<io::Error>);
    have!(Lines: Iterator<Item = Result<String, ReadError>>);
    have!(Reader: Iterator<Item = Result<Entry, ReadError>>);
}

#[test]
fn the_rules_keep_their_items() {
    const SQUARE: Square = Square::new(5, Column::from_number(4).unwrap()).unwrap();
    const FACTS: (usize, usize, usize, &str, char, Option<Disc>, Option<Column>) = (
        SQUARE.row(),
        SQUARE.column().index() + SQUARE.column().number(),
        Disc::Red.other().index(),
        Disc::Red.name(),
        Disc::Red.to_char(),
        Disc::from_char('Y'),
        Column::new(7),
    );
    const FAULT: (&str, Option<Square>) =
        (Invalid::NoMoveOrder.cause(), Invalid::NoMoveOrder.square());
    assert_eq!(
        (FACTS, FAULT),
        ((5, 7, 1, "Red", 'R', Some(Disc::Yellow), None), ("no-move-order", None))
    );
    let _: ([Column; 7], [Column; 7], [Disc; 2], usize, usize, char) =
        (Column::ALL, Column::CENTER_FIRST, Disc::ALL, rules::ROWS, rules::COLUMNS, rules::EMPTY);

    let mut game = Game::new(Disc::Red);
    let _: (Result<Square, MoveError>, Option<Column>, Result<Square, MoveError>) =
        (game.play(Column::CENTER), game.undo(), game.play(Column::CENTER));
    let _: (
        Disc,
        &[Column],
        Disc,
        Disc,
        Option<Disc>,
        Option<Outcome>,
        Option<Square>,
        Game,
        Vec<Column>,
    ) = (
        game.first(),
        game.moves(),
        game.player_of(0),
        game.turn(),
        game.next_player(),
        game.outcome(),
        game.last_square(),
        game.truncated(0),
        game.playable().collect(),
    );
    let board: Board = game.board();
    let _: (Option<Disc>, usize, Option<Square>, bool, Option<Line>) = (
        board.get(SQUARE),
        board.height(Column::CENTER),
        board.landing(Column::CENTER),
        board.completes_four(Disc::Red, Column::CENTER),
        board.winning_lines().next(),
    );
    let (grid, _, _): ([[char; 7]; 6], [Square; 4], Vec<Square>) =
        (board.to_grid(), Line::all()[0].squares(), Square::all().collect());
    let _: [fn(&Grid) -> bool; 3] = [rules::is_valid_board, rules::is_won, rules::is_draw];
    assert!(
        rules::is_valid_square('R')
            && rules::can_drop(&grid, 0)
            && rules::next_player(&grid) == 'Y'
    );
    assert_eq!(
        (rules::open_columns(&grid), Game::from_grid(&grid, Disc::Red), SQUARE.to_string()),
        ((0..7usize).collect(), Ok::<_, Invalid>(game), "row 6, column 4".into())
    );

    // These enums can be built, and matched with no wildcard.
    for invalid in [
        Invalid::BadSquare { square: SQUARE, found: '?' },
        Invalid::Floating { square: SQUARE },
        Invalid::Counts { red: 0usize, yellow: 0usize, first: Disc::Red },
        Invalid::PlayedAfterWin { square: SQUARE },
    ] {
        let (Invalid::BadSquare { .. }
        | Invalid::Floating { .. }
        | Invalid::Counts { .. }
        | Invalid::NoMoveOrder
        | Invalid::PlayedAfterWin { .. }) = invalid;
    }
    let (MoveError::ColumnFull(_) | MoveError::GameOver) = MoveError::ColumnFull(Column::CENTER);
    let (Outcome::Win(Disc::Red | Disc::Yellow) | Outcome::Draw) = Outcome::Draw;
    let (Verdict::Loss | Verdict::Draw | Verdict::Win) = Verdict::Win;
}

#[test]
fn the_notation_keeps_its_items() {
    let dialect = Dialect::default().first(Disc::Red).symbols(Symbols::default());
    let game: Game = notation::read_game(&b"44"[..], dialect).unwrap();
    let _: Result<Game, MovesError> = notation::parse_moves("44", Disc::Red);
    let _: ([String; 3], usize) = (
        [
            notation::format_board(game.board()),
            notation::format_moves(&game),
            notation::moves_line(&game),
        ],
        notation::MAX_LINE_BYTES,
    );
    let Entry { line, game: read, .. } = Reader::new(&b"44"[..], dialect).next().unwrap().unwrap();
    assert_eq!((line, read, Lines::new(&b"a\nb"[..]).count()), (1usize, Ok::<_, Problem>(game), 2));

    let (number, error) = (1usize, MoveError::GameOver);
    let _ = [
        MovesError::Zero { number },
        MovesError::NotAColumn { number, found: 'x' },
        MovesError::Mixed { number },
        MovesError::Illegal { number, error },
    ];
    let _ = (
        [Advice::LetterCase, Advice::UpsideDown, Advice::First(Disc::Red)],
        [SymbolsError::NotThree, SymbolsError::Reserved(',')],
    );
    let _ = [
        Problem::Moves(MovesError::Zero { number }),
        Problem::RowLength(number),
        Problem::OnItsSide,
        Problem::LongCell(String::new()),
        Problem::UnknownCharacter('x'),
    ];
    let _ = [
        ReadError::Io(io::Error::other("")),
        ReadError::Binary,
        ReadError::LineTooLong { line },
        ReadError::Nothing,
        ReadError::Several { line },
    ];
    let refusal = |text: &str| notation::read_game(text.as_bytes(), dialect).unwrap_err();
    assert!(matches!(
        refusal(&".......\n".repeat(5)),
        ReadError::Refused { line: 1, problem: Problem::RowCount(5) }
    ));
    assert!(matches!(
        refusal(&(".......\n".repeat(5) + "..XO...")),
        ReadError::Refused {
            problem: Problem::Invalid {
                invalid: Invalid::BadSquare { .. },
                advice: Some(Advice::Symbols)
            },
            ..
        }
    ));
}

#[test]
fn the_solver_and_the_checkerboard_keep_their_items() {
    let options = Options::default()
        .table_bytes(1usize)
        .threads(Options::MAX_THREADS.min(1))
        .book(true)
        .vectors(true);
    let (mut solver, game, cancel) = (Solver::new(options), Game::new(Disc::Red), Cancel::new());
    let score: Score = solver.score(&game, &cancel).unwrap();
    let _: (i32, Disc, Verdict, Option<Disc>, Option<usize>) =
        (score.points(), score.player(), score.verdict(), score.winner(), score.moves_to_win());
    let columns: ColumnScores = solver.columns(&game, &cancel, |_: Column, _: Score| ()).unwrap();
    let _: ([Option<Score>; 7], (), u64, i32, SolveError) = (
        columns,
        solver.clear(),
        solver.nodes(),
        const { Verdict::Win.sign() },
        SolveError::OutOfMemory(io::Error::other("")),
    );
    cancel.cancel();
    assert!(
        cancel.is_cancelled()
            && matches!(solver.verdict(&game, &cancel), Err::<Verdict, _>(SolveError::Cancelled))
    );
    let folder = tempfile::tempdir().unwrap();
    let built: io::Result<()> = BookBuilder::new(folder.path().join("saved"), 0u8, options).build(
        folder.path().join("book"),
        &cancel,
        |_: usize, _: usize| (),
    );
    assert_eq!(built.unwrap_err().kind(), io::ErrorKind::Interrupted);

    let steps = vec![
        Step::Diagonal("@".to_owned()),
        Step::DoubleWidth,
        Step::Overlay("o".to_owned(), 1usize),
        Step::ShiftDown,
    ];
    let mut board: Checkerboard =
        Recipe { symbol: "+".to_owned(), side: 2usize, steps }.build().unwrap();
    let _: [Result<(), checkerboard::Error>; 4] = [
        board.insert_diagonal("x"),
        board.double_width(),
        board.overlay(&Checkerboard::new("y", 1).unwrap()),
        Step::ShiftDown.apply(&mut board),
    ];
    let _: ((), usize, usize, Option<&str>, Vec<&str>) =
        (board.shift_down(), board.rows(), board.columns(), board.element(0, 0), board.symbols());
    let Pattern { name, recipe, .. }: Pattern = checkerboard::gallery().remove(0);
    assert_eq!(
        (name as &'static str, recipe.build()),
        ("Rotating digits", Ok(checkerboard::rotating_digits()))
    );
    assert_eq!(
        (
            Checkerboard::with_symbol("x").unwrap().rows(),
            checkerboard::MAX_CELLS,
            checkerboard::MAX_SYMBOL_BYTES
        ),
        (Checkerboard::DEFAULT_SIDE, 1usize << 24, 64usize)
    );
    use checkerboard::Error::*;
    let _ = [
        Size { rows: 0usize, columns: 0usize },
        SymbolLength(0usize),
        ControlCharacter('\0'),
        Invisible,
        OverlayTooLarge { overlay: (0usize, 0usize), board: (0usize, 0usize) },
    ];
}
