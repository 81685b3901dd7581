//! Checkerboard patterns, through the library.

use connect4::checkerboard::{Checkerboard, Error, Recipe, Step, gallery, rotating_digits};
use proptest::prelude::*;

use crate::support;

type Plain = Vec<Vec<String>>;

fn plain(symbol: &str, side: usize) -> Plain {
    (0..side)
        .map(|row| (0..side).map(|column| [symbol, " "][(row + column) % 2].into()).collect())
        .collect()
}

/// The step must fit.
fn apply_plainly(step: &Step, rows: &mut Plain) {
    match step {
        Step::Diagonal(symbol) => {
            for (index, row) in rows.iter_mut().enumerate() {
                row[index] = symbol.clone();
            }
        }
        Step::DoubleWidth => {
            for row in rows {
                row.extend_from_within(..);
            }
        }
        Step::ShiftDown => rows.rotate_right(1),
        Step::Overlay(symbol, side) => {
            for (row, new) in rows.iter_mut().zip(plain(symbol, *side)) {
                row[..*side].clone_from_slice(&new);
            }
        }
        _ => unreachable!("no strategy makes {step}"),
    }
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        "[a-c山]{1,2}".prop_map(Step::Diagonal),
        Just(Step::DoubleWidth),
        Just(Step::ShiftDown),
        ("[a-c]", 1..9usize).prop_map(|(symbol, side)| Step::Overlay(symbol, side)),
    ]
}

proptest! {
    #![proptest_config(support::seeded(300))]

    #[test]
    fn agrees_with_a_plain_grid_of_strings(side in 1..8usize, steps in prop::collection::vec(step(), 0..9)) {
        let mut board = Checkerboard::new("a", side).unwrap();
        let mut rows = plain("a", side);
        for step in steps {
            let fits = !matches!(step, Step::Overlay(_, top) if top > side);
            prop_assert_eq!(step.apply(&mut board).is_ok(), fits);
            if fits {
                apply_plainly(&step, &mut rows);
            }
        }
        let text: String = rows.iter().map(|row| row.join(" ") + " \n").collect();
        prop_assert_eq!(board.to_string(), text);
        let width = rows[0].len();
        prop_assert_eq!(board.element(side - 1, width - 1), Some(&*rows[side - 1][width - 1]));
        for (row, column) in [(side, 0), (0, width), (usize::MAX, usize::MAX)] {
            prop_assert_eq!(board.element(row, column), None);
        }
    }
}

#[test]
fn the_digits_rotate() {
    let board = rotating_digits();
    assert_eq!((board.rows(), board.columns()), (8, 32));
    for row in 0..8 {
        for column in 0..32 {
            let digit = (column + 8 - row) % 8 + 1;
            assert_eq!(board.element(row, column).unwrap(), digit.to_string());
        }
    }
}

#[test]
fn limits_are_refused_and_change_nothing() {
    for side in [0, 4097, usize::MAX] {
        assert!(matches!(Checkerboard::new("x", side), Err(Error::Size { .. })));
    }
    for symbol in
        ["", " ", "\u{200b}", "\u{301}", "\u{2800}", "a\n", "\x1b[2J", "a\u{202e}", &"x".repeat(65)]
    {
        assert!(Checkerboard::with_symbol(symbol).is_err(), "{symbol:?}");
    }
    for symbol in [&"x".repeat(64), "👩‍💻"] {
        assert!(Checkerboard::with_symbol(symbol).is_ok(), "{symbol:?}");
    }
    assert!(Checkerboard::new("x", 4096).unwrap().double_width().is_err());

    let mut small = Checkerboard::new("x", 3).unwrap();
    let mut wide = Checkerboard::new("o", 2).unwrap();
    wide.double_width().unwrap();
    assert_eq!(
        small.overlay(&wide),
        Err(Error::OverlayTooLarge { overlay: (2, 4), board: (3, 3) })
    );
    assert_eq!(small, Checkerboard::new("x", 3).unwrap());
}

#[test]
fn the_gallery_holds_the_classic_patterns() {
    let boards: Vec<_> = gallery()
        .iter()
        .map(|pattern| pattern.recipe.build().unwrap())
        .map(|board| (board.rows(), board.columns(), board.symbols().concat()))
        .collect();
    for (rows, columns, symbols) in
        [(4, 4, "$"), (20, 20, "[]"), (10, 10, "+@"), (8, 32, "!&"), (10, 10, "@~"), (8, 8, "012")]
    {
        assert!(boards.contains(&(rows, columns, symbols.into())), "{symbols}");
    }
}

fn any_recipe() -> impl Strategy<Value = Recipe> {
    let symbol =
        || "[a-c]|[a-c\", :x山]{1,3}".prop_filter("visible", |symbol| !symbol.trim().is_empty());
    let step = prop_oneof![
        symbol().prop_map(Step::Diagonal),
        Just(Step::DoubleWidth),
        (symbol(), 1..5usize).prop_map(|(symbol, side)| Step::Overlay(symbol, side)),
        Just(Step::ShiftDown),
    ];
    (symbol(), 1..8usize, prop::collection::vec(step, 0..10))
        .prop_map(|(symbol, side, steps)| Recipe { symbol, side, steps })
}

proptest! {
    #![proptest_config(support::seeded(600))]

    #[test]
    fn a_recipe_s_view_is_its_board_and_its_text_reads_back(recipe in any_recipe()) {
        prop_assert_eq!(recipe.to_string().parse::<Recipe>(), Ok(recipe.clone()));
        prop_assert_eq!(recipe.view().is_ok(), recipe.build().is_ok());
        let (Ok(view), Ok(board)) = (recipe.view(), recipe.build()) else { return Ok(()) };
        let mut cells = Vec::new();
        for row in 0..board.rows() {
            view.fill_row(row, &mut cells);
            for column in 0..=board.columns() {
                let place = view.symbol_at(row, column);
                let symbol = place.map(|place| &*view.symbols()[place]);
                prop_assert_eq!(symbol, board.element(row, column));
                prop_assert_eq!(place, cells.get(column).map(|&cell| cell.into()));
            }
        }
        for index in 0..recipe.steps.len() {
            let mut shorter = recipe.clone();
            shorter.steps.remove(index);
            prop_assert_eq!(shorter.view().unwrap() == view, shorter.build().unwrap() == board);
        }
    }
}
