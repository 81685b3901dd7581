//! What a line of the plain game asks for.

use connect4::rules::variant::{Move, Rules};

use crate::keymap::CommandName;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    Move(Move),
    /// What this move would lead to.
    Ask(Move),
    /// The same as in the full-screen game.
    Command(CommandName),
    Board,
    Score,
    Review,
    Help,
    Quit,
}

pub const HELP: &str = "Type a column, or: u undo, r redo, i hint, i and a column to ask about it, x threats, \
                        b board, s score, f resign, n next game, w review, q quit.";

impl Request {
    pub fn parse(line: &str, rules: Rules) -> Option<Self> {
        let line = line.trim().to_lowercase();
        let asked = ["hint", "ask", "i", "?"]
            .iter()
            .find_map(|word| parse_move(line.strip_prefix(word)?, rules));
        Some(match &*line {
            "u" | "undo" => Self::Command(CommandName::Undo),
            "r" | "redo" => Self::Command(CommandName::Redo),
            "i" | "hint" => Self::Command(CommandName::Hint),
            "x" | "threats" => Self::Command(CommandName::Threats),
            "f" | "resign" => Self::Command(CommandName::Resign),
            "n" | "next" | "rematch" => Self::Command(CommandName::Next),
            "b" | "board" => Self::Board,
            "s" | "score" => Self::Score,
            "w" | "review" => Self::Review,
            "?" | "h" | "help" => Self::Help,
            "q" | "quit" => Self::Quit,
            _ => return asked.map(Self::Ask).or(parse_move(&line, rules).map(Self::Move)),
        })
    }
}

fn parse_move(text: &str, rules: Rules) -> Option<Move> {
    let popped = ["pop", "p"].iter().find_map(|word| text.trim().strip_prefix(word));
    let number = match popped.unwrap_or(text).trim().parse().ok()? {
        0 => 10,
        number => number,
    };
    (number <= rules.columns())
        .then(|| if popped.is_some() { Move::pop } else { Move::drop }(number - 1))
}
