//! What stands around a game on its line. Every form hands that over, so nothing is dropped unseen.

use super::characters::words;
use super::row::{FEWEST_CELLS, Row};
use super::word_kind::{count_scores, holds_moves, is_mostly_digits, is_square};
use super::{Dialect, Part, Problem, moves};

/// In lower case. Words that hold one of these may be about the rules.
const RULE_WORDS: [&str; 9] = [
    "column",
    "rows",
    "in a row",
    "inarow",
    "popout",
    "pop out",
    "pop-out",
    "first)",
    "yellow first",
];
/// So much of the text is kept, for the message.
const QUOTED_CHARACTERS: usize = 40;

/// `before` may be a label or a title, and `after` scores and then a remark.
pub fn account_for(before: &str, after: &str, dialect: Dialect) -> Result<(), Problem> {
    // Most lines have neither, and a file may have millions.
    if before.is_empty() && after.is_empty() {
        return Ok(());
    }
    let remark = after.split(" //").next().unwrap_or(after);
    let all: Vec<_> = words(remark).collect();
    let unscored = &all[count_scores(&all, dialect)..];
    let is_cell = |word: &&str| matches!(*word, "0" | "1" | "2" | "-1");
    let (text, could_be) = if names_rules(before) {
        (before, Part::Rules)
    } else if holds_moves(before, dialect) {
        (before, Part::Moves)
    } else if names_rules(remark) {
        (remark, Part::Rules)
    } else if unscored.iter().copied().filter(is_cell).count() >= dialect.rules.squares().len() / 2
        || unscored.iter().any(|word| is_row(word, dialect))
    {
        (remark, Part::Cells)
    } else if could_be_moves(unscored, dialect) {
        (remark, Part::Moves)
    } else {
        return Ok(());
    };
    Err(Problem::Leftover { text: text.trim().chars().take(QUOTED_CHARACTERS).collect(), could_be })
}

fn names_rules(text: &str) -> bool {
    let text = text.to_lowercase();
    RULE_WORDS.iter().any(|word| text.contains(word)) || text.trim_end().ends_with(" first")
}

fn is_row(word: &str, dialect: Dialect) -> bool {
    let row = Row::split(word, dialect);
    row.cells.len() >= FEWEST_CELLS && row.cells.iter().all(|&cell| dialect.symbols.contains(cell))
}

/// A number that has a name, as in `mark: 1`, is that name's.
fn could_be_moves(words: &[&str], dialect: Dialect) -> bool {
    let mut is_named = false;
    for word in words {
        let core = word.trim_matches(|c: char| !c.is_alphanumeric());
        let is_pop = matches!(core.as_bytes(), [b'p' | b'P', b'0'..=b'9', ..]);
        let columns = core.chars().filter(|&c| c.is_ascii_digit() && moves::is_column(c, dialect));
        let is_list = is_mostly_digits(core) && 2 * columns.count() >= core.len();
        if !is_named && (is_pop || is_list || is_square(core)) {
            return true;
        }
        is_named = word.ends_with([':', '=']);
    }
    false
}
