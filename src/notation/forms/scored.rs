//! `MOVES SCORE`, the lines of `solve -a`, and moves with a remark behind them.

use crate::notation::characters::words;
use crate::notation::entry::{Found, Note, Reading};
use crate::notation::leftover::account_for;
use crate::notation::word_kind::{is_list_with_tens, scores};
use crate::notation::{Dialect, Problem, moves};
use crate::rules::Rules;

/// The published scores of the classic board after one move.
const AFTER_ONE_MOVE: [i32; 7] = [2, 1, 0, -1, 0, 1, 2];
/// As in `-18`.
const LONGEST_SCORE: usize = 3;

pub fn read(line: &str, dialect: Dialect) -> Option<Found> {
    // Brackets and bars make a list of moves; we print neither.
    if line.trim_start().starts_with(['[', '(', '{', '|']) {
        return None;
    }
    let all: Vec<_> = words(line).collect();
    let (&head, tail) = all.split_first()?;

    // The empty board has no moves before its scores, so its line starts with the space.
    if line.strip_prefix(' ').is_some_and(|rest| rest.starts_with(head)) {
        // On the classic board the empty board's score is 1, so any other digit is a move.
        let is_classic_move = dialect.rules == Rules::CLASSIC && head != "1";
        match scores(&all, dialect).as_deref() {
            Some(&[score]) if !is_moves(head, dialect) => {
                let is_one_digit = score.abs() < 10;
                return if is_one_digit { Some(position("", None, dialect)) } else { None };
            }
            Some(&[score]) if !is_classic_move && head.len() == 1 => {
                return Some(position("", Some(Note::Score(score)), dialect));
            }
            Some([_, _, ..]) if head.len() <= LONGEST_SCORE && !are_moves(&all, dialect) => {
                return Some(position("", None, dialect));
            }
            _ => {}
        }
    }
    read_moves_first(line, head, tail, dialect)
}

/// A line whose first word, `head`, may be all of its moves.
fn read_moves_first(line: &str, head: &str, tail: &[&str], dialect: Dialect) -> Option<Found> {
    let is_digits = head.starts_with(|c: char| c.is_ascii_digit())
        && head.chars().all(|c| c.is_ascii_digit() || matches!(c, 'p' | 'P'));
    let is_letters = head.chars().all(|c| c.is_ascii_alphabetic() && moves::is_column(c, dialect));
    if !is_digits && !is_letters {
        return None;
    }
    if tail.is_empty() {
        return Some(position(head, None, dialect));
    }
    if is_list_with_tens(line, dialect) {
        return None;
    }

    let is_one_move = head.len() == 1;
    let could_be_moves = are_moves(tail, dialect);
    match scores(tail, dialect).as_deref() {
        Some(&[score]) if is_one_move && is_digits && could_be_moves => {
            if !may_score(head, score, dialect) {
                None
            } else if line.contains([',', ';']) {
                Some(Err(ambiguous(head, tail)))
            } else {
                Some(position(head, Some(Note::Score(score)), dialect))
            }
        }
        // After one move, they may as well be a list with spaces, or with a slip in it.
        Some(all @ [_, _, ..]) if is_one_move => {
            let are_digits = tail.iter().all(|word| word.len() == 1);
            let is_possible = all.iter().max().is_some_and(|&best| may_score(head, best, dialect));
            if is_possible && !are_digits { Some(position(head, None, dialect)) } else { None }
        }
        // The tenth column may have been written out.
        Some([_]) if head == "10" && could_be_moves && dialect.has_column_ten() => {
            Some(Err(Problem::Ambiguous { alone: head.into(), joined: format!("0{}", tail[0]) }))
        }
        Some(_) => Some(position(head, None, dialect)),
        // A word of the letters a to g, in front of other words, is a title.
        None if !is_digits => None,
        None if could_be_moves && is_grouped(head, tail) => None,
        None if could_be_moves => Some(Err(ambiguous(head, tail))),
        None if is_benchmark_line(head, tail, dialect) => Some(position(head, None, dialect)),
        None if is_remark_on(head, tail, dialect) => {
            let after = line.split_once(head).map_or("", |(_, after)| after);
            Some(account_for("", after, dialect).and_then(|()| position(head, None, dialect)))
        }
        None => None,
    }
}

fn position(word: &str, note: Option<Note>, dialect: Dialect) -> Found {
    let reading = Reading::from(moves::play(word, dialect)?);
    Ok(Reading { word: Some(word.into()), notes: Vec::from_iter(note), ..reading })
}

fn ambiguous(head: &str, tail: &[&str]) -> Problem {
    Problem::Ambiguous { alone: head.into(), joined: format!("{head}{}", tail.concat()) }
}

/// Whether the word has only the digits of columns, and the `p` of a pop.
fn is_moves(word: &str, dialect: Dialect) -> bool {
    word.chars()
        .all(|c| matches!(c, 'p' | 'P') || (c.is_ascii_digit() && moves::is_column(c, dialect)))
}

fn are_moves(words: &[&str], dialect: Dialect) -> bool {
    words.iter().all(|word| is_moves(word, dialect))
}

/// Whether the board after this one move may have the score, exact or weak.
fn may_score(only_move: &str, score: i32, dialect: Dialect) -> bool {
    let Some(digit) = only_move.chars().next() else { return false };
    let Some(column) = moves::column_index(digit, dialect) else { return false };
    if dialect.rules != Rules::CLASSIC {
        return !dialect.rules.pop_out();
    }
    let known = AFTER_ONE_MOVE[column];
    score == known || score == known.signum()
}

/// Moves may be written in groups of one size, with a shorter one at the end.
fn is_grouped(head: &str, tail: &[&str]) -> bool {
    let size = |word: &str| word.trim_start_matches(['p', 'P']).len();
    let Some((last, others)) = tail.split_last() else { return true };
    others.iter().all(|word| size(word) == head.len()) && size(last) <= head.len()
}

/// Whether `tail`, which is not empty, comments on the moves in `head`. A short number in front of
/// words is a title instead.
fn is_remark_on(head: &str, tail: &[&str], dialect: Dialect) -> bool {
    let has_score = scores(&tail[..1], dialect).is_some();
    let is_meant = has_score || (head.len() > 1 && is_moves(head, dialect));
    let has_words = tail.iter().any(|word| word.len() > 1 && !is_moves(word, dialect));
    let is_list = head.len() == 1
        && tail[0].len() == 1
        && tail.get(1).is_some_and(|word| word.parse::<u64>().is_ok() || is_moves(word, dialect));
    is_meant && has_words && !is_list
}

/// Pons's solver prints the moves, the score, and then its nodes and its time.
fn is_benchmark_line(head: &str, tail: &[&str], dialect: Dialect) -> bool {
    let [score, nodes, time] = *tail else { return false };
    let are_counts = [nodes, time].iter().all(|count| count.parse::<u64>().is_ok());
    head.len() > 1 && !dialect.rules.pop_out() && scores(&[score], dialect).is_some() && are_counts
}
