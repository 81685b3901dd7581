//! `MOVES SCORE`, the lines of `solve -a`, and moves with a remark behind them.

use super::{Found, list, words};
use crate::notation::entry::{Note, Reading};
use crate::notation::{Dialect, Problem, moves};
use crate::rules::variant::Rules;

const FULL_COLUMN: i32 = -1000;
/// The published scores of the classic board after one move.
const AFTER_ONE_MOVE: [i32; 7] = [2, 1, 0, -1, 0, 1, 2];

pub fn read(line: &str, dialect: Dialect) -> Option<Found> {
    // Brackets and bars make a list of moves; we print neither.
    let is_plain = !line.trim_start().starts_with(['[', '(', '{', '|']);
    let all: Vec<_> = words(line).collect();
    let (&head, tail) = all.split_first().filter(|_| is_plain)?;
    let are_columns = |word: &&str| {
        word.chars().all(|c| c == 'p' || c.is_ascii_digit() && moves::column(c, 1, dialect).is_ok())
    };
    let could_be_moves = tail.iter().all(are_columns);
    let position = |word: &str, note: Option<Note>| {
        let reading = Reading::from(moves::play(word, dialect)?);
        Ok(Reading { word: Some(word.into()), notes: Vec::from_iter(note), ..reading })
    };

    // The empty board has no moves before its scores, so its line starts with the space.
    if line.strip_prefix(' ').is_some_and(|rest| rest.starts_with(head)) {
        let is_classic_move = dialect.rules == Rules::CLASSIC && head != "1";
        match scores(&all, dialect).as_deref() {
            Some(&[score]) if !are_columns(&head) => {
                return Some(position("", None)).filter(|_| score.abs() < 10);
            }
            Some(&[score]) if !is_classic_move && head.len() == 1 => {
                return Some(position("", Some(Note::Score(score))));
            }
            Some([_, _, ..]) if head.len() <= 3 && !all.iter().all(are_columns) => {
                return Some(position("", None));
            }
            _ => {}
        }
    }

    let is_digits = head.starts_with(|c: char| c.is_ascii_digit())
        && head.chars().all(|c| c.is_ascii_digit() || c == 'p');
    let is_letters = head.chars().all(|c| c.is_ascii_alphabetic())
        && head.chars().all(|c| moves::column(c, 1, dialect).is_ok());
    let is_spaced = !line.contains([',', ';']);
    let ambiguous = || Problem::Ambiguous { alone: head.into(), joined: all.concat() };
    match (scores(tail, dialect).as_deref(), head.len()) {
        _ if !is_digits && !is_letters => None,
        _ if tail.is_empty() => Some(position(head, None)),
        _ if list::is_list_with_tens(line, dialect) => None,
        (Some(&[score]), 1) if is_digits && could_be_moves => {
            let known = moves::column(head.chars().next()?, 1, dialect).ok()?;
            let known = AFTER_ONE_MOVE.get(known).filter(|_| dialect.rules == Rules::CLASSIC);
            let is_its_score = known.is_none_or(|&known| score == known || score == known.signum());
            is_its_score.then(|| match is_spaced {
                true => position(head, Some(Note::Score(score))),
                false => Err(ambiguous()),
            })
        }
        (Some(_), 1) if tail.iter().all(|word| word.len() == 1) && tail.len() > 1 => None,
        (Some(_), _) => Some(position(head, None)),
        // A short number in front of words is a title, and so is a word of the letters a to g.
        (None, length) if !could_be_moves => {
            let has_score = scores(&tail[..1], dialect).is_some();
            let has_remark = tail.iter().any(|word| word.len() > 1 && !are_columns(word));
            let is_meant = length > 1 && are_columns(&head) || has_score;
            let is_list = length == 1 && tail[0].len() == 1 && tail.get(1).is_some_and(are_columns);
            (is_digits && is_meant && has_remark && !is_list).then(|| position(head, None))
        }
        // Moves may be written in groups of one size.
        (None, length) => {
            let size = |word: &str| word.trim_start_matches('p').len();
            let (last, others) = tail.split_last()?;
            let is_grouped = others.iter().all(|word| size(word) == length) && size(last) <= length;
            (is_digits && !is_grouped).then(|| Err(ambiguous()))
        }
    }
}

/// The words as one score, or as one for each column, if they can be that.
fn scores(words: &[&str], dialect: Dialect) -> Option<Vec<i32>> {
    let most = (dialect.rules.squares().len() as i32 + 1) / 2;
    let score = |word: &&str| {
        word.parse().ok().filter(|&n| (-most..=most).contains(&n) || n == FULL_COLUMN)
    };
    [1, dialect.rules.columns()]
        .contains(&words.len())
        .then(|| words.iter().map(score).collect())?
}
