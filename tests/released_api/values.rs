//! What a program may have relied on beyond the signatures: constants, casts, texts and variants.

use std::io;

use connect4::checkerboard::{self, Checkerboard};
use connect4::notation::{self, Advice, Dialect, Lines, Problem, ReadError, Reader};
use connect4::rules::variant::Rules;
use connect4::rules::{self, Column, Disc, Game, Invalid, Square};
use connect4::solver::{BookBuilder, Cancel, Options, SolveError, Solver, Verdict};

#[test]
fn constants_keep_their_values() {
    assert_eq!((rules::ROWS, rules::COLUMNS, rules::EMPTY), (6, 7, '.'));
    assert_eq!((Rules::COLUMNS, Rules::ROWS, Rules::CONNECT), (4..=10, 4..=8, 3..=6));
    assert_eq!(notation::MAX_LINE_BYTES, 64 * 1024);
    assert_eq!(notation::variant::MADE_UP_ORDER, "One possible order.");
    assert_eq!(Options::MAX_THREADS, 256);
    assert_eq!(checkerboard::MAX_CELLS, 1 << 24);
    assert_eq!(checkerboard::MAX_SYMBOL_BYTES, 64);
    assert_eq!(checkerboard::MAX_STEPS, 256);
    assert_eq!(Checkerboard::with_symbol("x").unwrap().rows(), Checkerboard::DEFAULT_SIDE);
}

#[test]
fn enums_without_fields_keep_their_casts() {
    assert_eq!(Disc::ALL.map(|disc| disc as u8), [0, 1]);
    assert_eq!(
        [Verdict::Loss, Verdict::Draw, Verdict::Win].map(|verdict| verdict as u8),
        [0, 1, 2]
    );
}

#[test]
fn the_rules_count_and_name_as_they_did() {
    let square = Square::new(5, Column::from_number(4).unwrap()).unwrap();
    assert_eq!((square.row(), square.column().index(), square.column().number()), (5, 3, 4));
    assert_eq!(square.to_string(), "row 6, column 4");
    assert_eq!(Column::new(7), None);
    assert_eq!((Disc::Red.name(), Disc::Red.to_char(), Disc::Red.other().index()), ("Red", 'R', 1));
    assert_eq!(Disc::from_char('Y'), Some(Disc::Yellow));
    assert_eq!(Invalid::NoMoveOrder.cause(), "no-move-order");
    assert_eq!(Invalid::NoMoveOrder.square(), None);

    let mut game = Game::new(Disc::Red);
    assert_eq!(game.play(Column::CENTER), Ok(square));
    let grid = game.board().to_grid();
    assert!(rules::is_valid_square('R') && rules::can_drop(&grid, 0));
    assert_eq!(rules::next_player(&grid), 'Y');
    assert_eq!(rules::open_columns(&grid), [0, 1, 2, 3, 4, 5, 6]);
    assert_eq!(Game::from_grid(&grid, Disc::Red), Ok(game));
}

#[test]
fn the_classic_reader_answers_with_the_variants_of_the_first_release() {
    let read = |text: &str| notation::read_game(text.as_bytes(), Dialect::default());
    let entry = Reader::new(&b"44"[..], Dialect::default()).next().unwrap().unwrap();
    assert_eq!((entry.line, entry.game), (1, Ok(read("44").unwrap())));
    assert_eq!(Lines::new(&b"a\nb"[..]).count(), 2);

    let five_rows = ".......\n".repeat(5);
    assert!(matches!(
        read(&five_rows),
        Err(ReadError::Refused { line: 1, problem: Problem::RowCount(5) })
    ));
    let Err(ReadError::Refused { problem, .. }) = read(&(five_rows + "..XO...")) else {
        panic!("X and O are no discs");
    };
    assert!(matches!(
        problem,
        Problem::Invalid { invalid: Invalid::BadSquare { .. }, advice: Some(Advice::Symbols) }
    ));
}

#[test]
fn cancelled_work_fails_as_it_did() {
    let options = Options::default().table_bytes(1).threads(1);
    let cancel = Cancel::new();
    cancel.cancel();
    assert!(cancel.is_cancelled());
    let verdict = Solver::new(options).verdict(&Game::new(Disc::Red), &cancel);
    assert!(matches!(verdict, Err(SolveError::Cancelled)));

    let folder = tempfile::tempdir().unwrap();
    let builder = BookBuilder::new(folder.path().join("saved"), 0, options);
    let built = builder.build(folder.path().join("book"), &cancel, |_, _| ());
    assert_eq!(built.unwrap_err().kind(), io::ErrorKind::Interrupted);
}

#[test]
fn the_gallery_opens_with_the_rotating_digits() {
    let first = checkerboard::gallery().remove(0);
    assert_eq!(first.name, "Rotating digits");
    assert_eq!(first.recipe.build(), Ok(checkerboard::rotating_digits()));
}
