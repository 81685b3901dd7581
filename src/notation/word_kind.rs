//! Whether words look like moves, squares or scores.

use super::characters::words;
use super::{Dialect, moves};

/// Fewer columns in a row, among words, are more likely a number or a result.
const FEWEST_MOVES_AMONG_WORDS: usize = 4;
/// A number so long is taken for moves even if one of its digits is no column.
const DIGITS_LIKE_MOVES: usize = 8;
const FEWEST_SQUARES_AMONG_WORDS: usize = 2;
const FULL_COLUMN: i32 = -1000;

pub fn is_square(word: &str) -> bool {
    matches!(word.as_bytes(), [b'a'..=b'j' | b'A'..=b'J', b'1'..=b'8'])
}

/// Between separators, the tenth column can have its own number.
pub fn is_list_with_tens(text: &str, dialect: Dialect) -> bool {
    let is_column = |word: &str| {
        let column = word.trim_start_matches(['p', 'P']);
        column.len() <= 1 || column == "10"
    };
    dialect.has_column_ten()
        && (text.contains('[') || words(text).count() > 2)
        && words(text).all(is_column)
}

/// One stray letter is a slip in a list, which must not pass for a word.
pub fn is_mostly_digits(word: &str) -> bool {
    let word = word.as_bytes();
    let digits = word.iter().filter(|byte| byte.is_ascii_digit()).count();
    let has_word = word.windows(2).any(|pair| pair.iter().all(u8::is_ascii_alphabetic));
    word.iter().all(u8::is_ascii_alphanumeric) && !has_word && digits * 2 > word.len()
}

/// Whether words that are no list still seem to hold one, or to name squares.
pub fn holds_moves(line: &str, dialect: Dialect) -> bool {
    let mut single_digits_in_a_row = 0;
    let mut square_names = 0;
    for word in line.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()) {
        let is_digits = word.chars().all(|c| c.is_ascii_digit());
        let is_columns = is_digits && word.chars().all(|c| moves::is_column(c, dialect));
        if is_digits && word.len() == 1 {
            single_digits_in_a_row += 1;
        } else {
            single_digits_in_a_row = 0;
        }
        if is_square(word) {
            square_names += 1;
        }
        if single_digits_in_a_row >= FEWEST_MOVES_AMONG_WORDS
            || (is_columns && word.len() >= FEWEST_MOVES_AMONG_WORDS)
            || (is_digits && word.len() >= DIGITS_LIKE_MOVES)
            || square_names >= FEWEST_SQUARES_AMONG_WORDS
        {
            return true;
        }
    }
    false
}

/// How many of these words, from the first on, are a position's scores.
pub fn count_scores(words: &[&str], dialect: Dialect) -> usize {
    let are_scores =
        |&count: &usize| words.get(..count).and_then(|it| scores(it, dialect)).is_some();
    [dialect.rules.columns(), 1].into_iter().find(are_scores).unwrap_or(0)
}

/// The words as one score, or as one for each column, if they can be that.
pub fn scores(words: &[&str], dialect: Dialect) -> Option<Vec<i32>> {
    if words.len() != 1 && words.len() != dialect.rules.columns() {
        return None;
    }
    let most = (dialect.rules.squares().len() as i32 + 1) / 2;
    let mut scores = Vec::new();
    for word in words {
        let score = word.parse().ok()?;
        if !(-most..=most).contains(&score) && score != FULL_COLUMN {
            return None;
        }
        scores.push(score);
    }
    Some(scores)
}
