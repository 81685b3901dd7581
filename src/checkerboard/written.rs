//! A recipe as a line of text: `+ 10, diagonal @, shift x3`.

use std::fmt;
use std::str::FromStr;

use super::{MAX_STEPS, Recipe, Step};

/// Why a text is no recipe.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecipeError {
    /// It does not start with a symbol and a size.
    #[error("a recipe starts with a symbol and a size, as in: + 10, diagonal @")]
    Start,
    /// These words, between two commas, are no step.
    #[error("{0:?} is no step. Write diagonal SYMBOL, double, overlay SYMBOL SIZE or shift")]
    Step(String),
    /// There are more than [`MAX_STEPS`].
    #[error("{}", super::Error::TooManySteps)]
    TooManySteps,
}

/// Symbols that hold a space or a comma stand in double quotes, and `x3` repeats a step.
///
/// ```
/// use connect4::checkerboard::Recipe;
///
/// let recipe: Recipe = r#"+ 10, diagonal ", ", shift, shift"#.parse()?;
/// assert_eq!(recipe.to_string(), r#"+ 10, diagonal ", ", shift x2"#);
/// # Ok::<(), connect4::checkerboard::RecipeError>(())
/// ```
impl FromStr for Recipe {
    type Err = RecipeError;

    fn from_str(text: &str) -> Result<Self, RecipeError> {
        let mut parts = split(text).into_iter();
        let start = parts.next().unwrap_or_default();
        let [symbol, side] = &start[..] else { return Err(RecipeError::Start) };
        let side = side.parse().map_err(|_| RecipeError::Start)?;
        let mut steps = Vec::new();
        for part in parts.filter(|part| !part.is_empty()) {
            let words: Vec<_> = part.iter().map(String::as_str).collect();
            let (step, times) =
                repeated_step(&words).ok_or_else(|| RecipeError::Step(words.join(" ")))?;
            if times > MAX_STEPS - steps.len() {
                return Err(RecipeError::TooManySteps);
            }
            steps.extend(std::iter::repeat_n(step, times));
        }
        Ok(Self { symbol: symbol.clone(), side, steps })
    }
}

fn repeated_step(words: &[&str]) -> Option<(Step, usize)> {
    let (step, rest) = match (&*words.first()?.to_lowercase(), &words[1..]) {
        ("diagonal", [symbol, rest @ ..]) => (Step::Diagonal((*symbol).into()), rest),
        ("double", ["width", rest @ ..] | rest) => (Step::DoubleWidth, rest),
        ("overlay", [symbol, "at", side, rest @ ..] | [symbol, side, rest @ ..]) => {
            (Step::Overlay((*symbol).into(), side.parse().ok()?), rest)
        }
        ("shift", ["down", rest @ ..] | rest) => (Step::ShiftDown, rest),
        _ => return None,
    };
    match rest {
        [] => Some((step, 1)),
        [times] => Some((step, times.strip_prefix('x')?.parse().ok()?)),
        _ => None,
    }
}

/// The words between the commas.
fn split(text: &str) -> Vec<Vec<String>> {
    let mut parts = Vec::new();
    let mut words = Vec::new();
    let mut rest = text.trim_start();
    while !rest.is_empty() {
        let (word, after) = quoted_word(rest).unwrap_or_else(|| bare_word(rest));
        if !word.is_empty() {
            words.push(word);
        }
        if after.starts_with(',') {
            parts.push(std::mem::take(&mut words));
        }
        rest = after.strip_prefix(',').unwrap_or(after).trim_start();
    }
    parts.push(words);
    parts
}

fn ends_word(character: char) -> bool {
    character.is_whitespace() || character == ','
}

/// The word at the start of the text, and what follows.
fn bare_word(text: &str) -> (String, &str) {
    let (word, after) = text.split_at(text.find(ends_word).unwrap_or(text.len()));
    (word.into(), after)
}

/// The symbol in quotes at the start of the text, and what follows. A quote inside it is doubled.
fn quoted_word(text: &str) -> Option<(String, &str)> {
    let mut symbol = String::new();
    let mut rest = text.strip_prefix('"')?;
    loop {
        let (inside, after) = rest.split_once('"')?;
        symbol += inside;
        if let Some(more) = after.strip_prefix('"') {
            symbol.push('"');
            rest = more;
        } else if after.chars().next().is_none_or(ends_word) {
            return Some((symbol, after));
        } else {
            return None;
        }
    }
}

/// The symbol, in quotes if it would not read back without them.
fn as_word(symbol: &str) -> String {
    if symbol.contains(ends_word) || symbol.contains('"') {
        format!("\"{}\"", symbol.replace('"', "\"\""))
    } else {
        symbol.into()
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", as_word(&self.symbol), self.side)?;
        for run in self.steps.chunk_by(|one, next| one == next) {
            match &run[0] {
                Step::Diagonal(symbol) => write!(f, ", diagonal {}", as_word(symbol))?,
                Step::DoubleWidth => write!(f, ", double")?,
                Step::Overlay(symbol, side) => write!(f, ", overlay {} {side}", as_word(symbol))?,
                Step::ShiftDown => write!(f, ", shift")?,
            }
            if run.len() > 1 {
                write!(f, " x{}", run.len())?;
            }
        }
        Ok(())
    }
}
