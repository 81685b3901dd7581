//! What a move leads to, in letters and in words.

use connect4::rules::Move;

use super::choice;
use crate::coach::{Evaluation, Scores};
use crate::support::display::sentence;
use crate::support::text::counted;

/// A move's outcome in parts, for the little room above its column.
pub struct OutcomeParts {
    pub letter: char,
    pub verb: &'static str,
    pub short_verb: &'static str,
    /// What joins the verb to the count.
    pub link: &'static str,
    /// The winner's moves, or the moves for which there is no winner.
    pub count: Option<u8>,
}

pub fn outcome_parts(evaluation: Evaluation) -> OutcomeParts {
    let (letter, verb, short_verb, count) = match evaluation {
        Evaluation::Win(moves) => ('W', "wins", "win", Some(moves)),
        Evaluation::Draw => ('D', "draws", "draw", None),
        // A pop that makes the other player's line.
        Evaluation::Loss(0) => ('L', "loses", "lose", None),
        Evaluation::Loss(moves) => ('L', "loses", "lose", Some(moves)),
        Evaluation::Open { plies } => ('S', "safe", "safe", Some(plies / 2)),
    };
    let link = if evaluation.verdict().is_some() { "in" } else { "for" };
    OutcomeParts { letter, verb, short_verb, link, count }
}

/// "W3", "D" or "L1".
pub fn outcome_letters(evaluation: Evaluation) -> String {
    let OutcomeParts { letter, count, .. } = outcome_parts(evaluation);
    count.map_or(letter.into(), |count| format!("{letter}{count}"))
}

/// What the letters mean: a sentence for each kind of outcome among these, the best first.
pub fn outcome_legend(scores: &Scores) -> Vec<String> {
    let mut evaluations: Vec<_> = scores.0.iter().map(|&(_, evaluation)| evaluation).collect();
    evaluations.sort_by_key(|evaluation| -evaluation.rank());
    evaluations.dedup_by_key(|evaluation| evaluation.verdict());
    let explained = |it: Evaluation| format!("{} {}.", outcome_letters(it), outcome(it));
    evaluations.into_iter().map(explained).collect()
}

/// "wins in 5", "draws", "loses in 4" or "is safe for 6 moves", said of a move.
fn outcome(evaluation: Evaluation) -> String {
    let OutcomeParts { verb, count, .. } = outcome_parts(evaluation);
    match count {
        Some(count) if evaluation.verdict().is_none() => {
            format!("is safe for {}", counted(count, "move"))
        }
        Some(count) => format!("{verb} in {count}"),
        None => verb.into(),
    }
}

pub fn meaning_of_safe(plies: u8) -> String {
    format!("Safe: no loss within {}.", counted(plies / 2, "move"))
}

pub(super) fn horizon(plies: u8) -> String {
    format!("The computer looked {plies} moves ahead, and proved nothing beyond that.")
}

/// "Column 3 or 6 wins in 5."
pub fn outcome_of(moves: &[Move], evaluation: Evaluation) -> String {
    sentence(format_args!("{} {}", choice(moves), outcome(evaluation)))
}
