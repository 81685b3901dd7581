//! What a line asks for: a move, or a command by one of its words in the table of labels.

use connect4::rules::{Move, Rules};

use unicode_normalization::UnicodeNormalization;

use crate::keymap::{CommandName, Label};

#[derive(Clone, Debug, PartialEq)]
pub enum Typed {
    Move(Move),
    /// With the command's name, if it has a key, and with what follows its word.
    Word(Label, Option<CommandName>, String),
    Unknown,
}

impl Typed {
    /// The longest word that fits wins, and of equals the first label's.
    pub fn parse(line: &str, rules: Rules, labels: &[Label]) -> Self {
        let line = line.split_whitespace().collect::<Vec<_>>().join(" ");
        if let Some(step) = parse_move(&line, rules) {
            return Self::Move(step);
        }
        let mut best = Self::Unknown;
        let mut shortest_rest = usize::MAX;
        for &label in labels {
            let row = label.row();
            for (place, ways) in row.words.iter().enumerate() {
                for word in ways.split('|') {
                    if let Some(rest) = after_word(word, &line)
                        && rest.len() < shortest_rest
                    {
                        shortest_rest = rest.len();
                        best = Self::Word(label, row.names.get(place).copied(), rest.trim().into());
                    }
                }
            }
        }
        best
    }
}

/// A number may follow with no space.
fn after_word<'a>(word: &str, line: &'a str) -> Option<&'a str> {
    let (start, rest) = line.split_at_checked(word.len())?;
    let is_whole = rest.chars().next().is_none_or(|next| next == ' ' || next.is_ascii_digit());
    if start.eq_ignore_ascii_case(word) && is_whole { Some(rest) } else { None }
}

/// The usual way to type each command of these labels, once.
pub fn words_of(labels: impl IntoIterator<Item = Label>) -> Vec<&'static str> {
    let mut words = Vec::new();
    for ways in labels.into_iter().flat_map(|label| label.row().words) {
        let usual = ways.split('|').next().unwrap_or(ways);
        if !words.contains(&usual) {
            words.push(usual);
        }
    }
    words
}

pub fn parse_move(text: &str, rules: Rules) -> Option<Move> {
    let text = text.nfkc().collect::<String>().to_lowercase();
    let popped = text.strip_prefix("pop").or(text.strip_prefix('p'));
    let number: usize = match popped.unwrap_or(&text).trim().parse().ok()? {
        // As on the keyboard, and in the notation.
        0 => 10,
        number => number,
    };
    if number > rules.columns() {
        None
    } else if popped.is_some() {
        Some(Move::pop(number - 1))
    } else {
        Some(Move::drop(number - 1))
    }
}

/// And the rest, with its capitals.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}
