//! What a line of the plain game asks for.

use connect4::rules::{Move, Rules};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Typed {
    Move(Move),
    /// What this move would lead to.
    Ask(Move),
    Undo,
    Redo,
    Hint,
    Threats,
    Resign,
    Next,
    Board,
    Score,
    Review,
    Help,
    Quit,
}

impl Typed {
    pub fn parse(line: &str, rules: Rules) -> Option<Self> {
        let line = line.trim().to_lowercase();
        Some(match &*line {
            "u" | "undo" => Self::Undo,
            "r" | "redo" => Self::Redo,
            "i" | "hint" => Self::Hint,
            "x" | "threats" => Self::Threats,
            "f" | "resign" => Self::Resign,
            "n" | "next" | "rematch" => Self::Next,
            "b" | "board" => Self::Board,
            "s" | "score" => Self::Score,
            "w" | "review" => Self::Review,
            "?" | "h" | "help" => Self::Help,
            "q" | "quit" => Self::Quit,
            _ => match after_any(&["hint", "ask", "i", "?"], &line) {
                Some(rest) => Self::Ask(parse_move(rest, rules)?),
                None => Self::Move(parse_move(&line, rules)?),
            },
        })
    }
}

fn parse_move(text: &str, rules: Rules) -> Option<Move> {
    let popped = after_any(&["pop", "p"], text.trim());
    let number: usize = match popped.unwrap_or(text).trim().parse().ok()? {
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

/// What follows the first of these words that the text starts with.
fn after_any<'a>(words: &[&str], text: &'a str) -> Option<&'a str> {
    words.iter().find_map(|word| text.strip_prefix(word))
}

/// And the rest, with its capitals.
pub fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    (word, rest.trim())
}
