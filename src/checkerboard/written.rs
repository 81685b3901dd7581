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
    let (mut parts, mut words, mut rest) = (Vec::new(), Vec::new(), text.trim_start());
    while !rest.is_empty() {
        let end = rest.find(ends_word).unwrap_or(rest.len());
        let (word, after) = quoted(rest).unwrap_or((rest[..end].into(), &rest[end..]));
        words.extend(Some(word).filter(|word| !word.is_empty()));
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

/// The symbol in quotes at the start of the text, and what follows. A quote inside it is doubled.
fn quoted(text: &str) -> Option<(String, &str)> {
    let (mut symbol, mut rest) = (String::new(), text.strip_prefix('"')?);
    loop {
        let (piece, after) = rest.split_once('"')?;
        symbol += piece;
        let Some(more) = after.strip_prefix('"') else {
            return after.chars().next().is_none_or(ends_word).then_some((symbol, after));
        };
        (symbol, rest) = (symbol + "\"", more);
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let written = |symbol: &str| match symbol.contains(ends_word) || symbol.contains('"') {
            true => format!("\"{}\"", symbol.replace('"', "\"\"")),
            false => symbol.into(),
        };
        write!(f, "{} {}", written(&self.symbol), self.side)?;
        for run in self.steps.chunk_by(|one, next| one == next) {
            match &run[0] {
                Step::Diagonal(symbol) => write!(f, ", diagonal {}", written(symbol)),
                Step::DoubleWidth => write!(f, ", double"),
                Step::Overlay(symbol, side) => write!(f, ", overlay {} {side}", written(symbol)),
                Step::ShiftDown => write!(f, ", shift"),
            }?;
            if run.len() > 1 {
                write!(f, " x{}", run.len())?;
            }
        }
        Ok(())
    }
}
