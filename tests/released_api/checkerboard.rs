//! `connect4::checkerboard`.

use std::error;
use std::fmt::{Debug, Display};
use std::str::FromStr;

use connect4::checkerboard::{self, Checkerboard, Error, Pattern, Recipe, RecipeError, Step, View};

use crate::AutoTraits;

#[test]
fn free_items() {
    const _: usize = checkerboard::MAX_CELLS;
    const _: usize = checkerboard::MAX_SYMBOL_BYTES;
    const _: usize = checkerboard::MAX_STEPS;
    let _: fn() -> Vec<Pattern> = checkerboard::gallery;
    let _: fn() -> Checkerboard = checkerboard::rotating_digits;
}

#[test]
fn pattern() {
    implements!(Pattern: Clone + Debug + Eq + AutoTraits);

    let _: fn(Pattern) -> &'static str = |pattern| pattern.name;
    let _: fn(Pattern) -> Recipe = |pattern| pattern.recipe;
}

#[test]
fn checkerboard() {
    implements!(Checkerboard: Clone + Debug + Eq + Display + AutoTraits);

    const _: usize = Checkerboard::DEFAULT_SIDE;
    let _: fn(&str, usize) -> Result<Checkerboard, Error> = Checkerboard::new;
    let _: fn(&str) -> Result<Checkerboard, Error> = Checkerboard::with_symbol;
    let _: fn(&Checkerboard) -> usize = Checkerboard::rows;
    let _: fn(&Checkerboard) -> usize = Checkerboard::columns;
    let _: fn(&Checkerboard, usize, usize) -> Option<&str> = Checkerboard::element;
    let _: fn(&Checkerboard) -> Vec<&str> = Checkerboard::symbols;
    let _: fn(&mut Checkerboard, &str) -> Result<(), Error> = Checkerboard::insert_diagonal;
    let _: fn(&mut Checkerboard) -> Result<(), Error> = Checkerboard::double_width;
    let _: fn(&mut Checkerboard, &Checkerboard) -> Result<(), Error> = Checkerboard::overlay;
    let _: fn(&mut Checkerboard) = Checkerboard::shift_down;
}

#[test]
fn recipe() {
    implements!(Recipe: Clone + Debug + Eq + Display + AutoTraits);
    implements!(Recipe: FromStr<Err = RecipeError>);

    let _: fn(Recipe) -> String = |recipe| recipe.symbol;
    let _: fn(Recipe) -> usize = |recipe| recipe.side;
    let _: fn(Recipe) -> Vec<Step> = |recipe| recipe.steps;
    let _ = |symbol, side, steps| Recipe { symbol, side, steps };

    let _: fn(&Recipe) -> Result<Checkerboard, Error> = Recipe::build;
    let _: fn(&Recipe) -> Result<View, Error> = Recipe::view;
}

#[test]
fn step() {
    implements!(Step: Clone + Debug + Eq + Display + AutoTraits);

    let _: fn(String) -> Step = Step::Diagonal;
    const _: Step = Step::DoubleWidth;
    let _: fn(String, usize) -> Step = Step::Overlay;
    const _: Step = Step::ShiftDown;

    let _: fn(&Step, &mut Checkerboard) -> Result<(), Error> = Step::apply;
}

#[test]
fn view() {
    implements!(View: Clone + Debug + PartialEq + AutoTraits);

    let _: fn(&View) -> usize = View::rows;
    let _: fn(&View) -> usize = View::columns;
    let _: fn(&View) -> &[String] = View::symbols;
    let _: fn(&View, usize, usize) -> Option<usize> = View::symbol_at;
    let _: fn(&View, usize, &mut Vec<u16>) = View::fill_row;
}

#[test]
fn recipe_error() {
    implements!(RecipeError: Clone + Debug + Eq + error::Error + Display + AutoTraits);

    const _: RecipeError = RecipeError::Start;
    let _: fn(String) -> RecipeError = RecipeError::Step;
    const _: RecipeError = RecipeError::TooManySteps;
}

#[test]
fn error() {
    implements!(Error: Clone + Debug + Eq + error::Error + Display + AutoTraits);

    let _ = |rows: usize, columns: usize| Error::Size { rows, columns };
    let _: fn(usize) -> Error = Error::SymbolLength;
    let _: fn(char) -> Error = Error::ControlCharacter;
    const _: Error = Error::Invisible;
    let _ =
        |overlay: (usize, usize), board: (usize, usize)| Error::OverlayTooLarge { overlay, board };
    const _: Error = Error::TooManySteps;
}
