use super::{Checkerboard, Recipe};

const GALLERY: &str = include_str!("../../assets/gallery.txt");
const ROTATING_DIGITS: &str = "Rotating digits";

/// A named recipe.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// A short title.
    pub name: &'static str,
    /// How to build it.
    pub recipe: Recipe,
}

/// The patterns that come with the program.
///
/// ```
/// assert!(connect4::checkerboard::gallery().iter().all(|pattern| pattern.recipe.build().is_ok()));
/// ```
pub fn gallery() -> Vec<Pattern> {
    let lines = GALLERY.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
    lines.map(|line| parse(line).expect("the embedded gallery is well formed")).collect()
}

/// The 8 x 32 board whose rows are the digits 1 to 8, each row turned one step further.
///
/// ```
/// assert!(connect4::checkerboard::rotating_digits().to_string().starts_with("1 2 3 4 5 6 7 8 1"));
/// ```
pub fn rotating_digits() -> Checkerboard {
    let pattern = gallery().into_iter().find(|pattern| pattern.name == ROTATING_DIGITS);
    pattern.expect("the gallery has the digits").recipe.build().expect("their recipe is sound")
}

fn parse(line: &'static str) -> Option<Pattern> {
    let (name, recipe) = line.split_once(": ")?;
    Some(Pattern { name, recipe: recipe.parse().ok()? })
}
