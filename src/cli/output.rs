//! Results, messages and the exit status.

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

use connect4::notation::{Problem, Reading, format_moves};
use connect4::rules::{Disc, Invalid, Move, Rules};
use connect4::solver::Progress;
use indicatif::{HumanCount, ProgressBar, ProgressState};
use serde::Serialize;
use serde_json::{Value, json};

use crate::support::display::escaped;

/// Ordered so that the greater of two is the one to report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Success,
    /// The input was read, and is invalid.
    Invalid,
    /// Wrong usage, or input that cannot be read.
    Unusable,
    Signal(u8),
}

impl Status {
    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Invalid => 1,
            Self::Unusable => 2,
            // As shells report a program that a signal has ended.
            Self::Signal(signal) => 128 + signal,
        }
    }

    pub fn of(problem: &Problem) -> Self {
        match problem {
            Problem::Invalid { invalid: Invalid::Undecided | Invalid::PopOut, .. } => {
                Self::Unusable
            }
            Problem::Invalid { .. } | Problem::Moves(_) => Self::Invalid,
            _ => Self::Unusable,
        }
    }
}

pub fn stdout() -> impl Write {
    BufWriter::new(io::stdout())
}

/// The fields from which the reader gets a game back. What is usual is left out.
#[derive(Serialize)]
pub struct GameFields {
    pub moves: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    first: Option<char>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    known_from: Option<usize>,
}

impl GameFields {
    pub fn of(Reading { game, known_from, .. }: &Reading) -> Self {
        let mut fields =
            Self { moves: format_moves(game), first: None, rules: None, known_from: None };
        if game.first() != Disc::Red {
            fields.first = Some(game.first().to_char());
        }
        if game.rules() != Rules::CLASSIC {
            fields.rules = Some(game.rules().to_string());
        }
        if *known_from > 0 {
            fields.known_from = Some(*known_from);
        }
        fields
    }
}

/// One JSON object with the fields of both, in their order.
pub fn joined(first: impl Serialize, more: Value) -> Value {
    let mut object = json!(first);
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// The numbers of the pops, or of the drops.
pub fn numbers(moves: &[Move], are_pops: bool) -> Vec<usize> {
    let mut numbers: Vec<_> =
        moves.iter().filter(|step| step.is_pop() == are_pops).map(|step| step.number()).collect();
    numbers.sort_unstable();
    numbers
}

/// Lets the bar say how far a long search has come.
pub fn show_search(bar: &ProgressBar, search: Progress) {
    let searched = move |_: &ProgressState, text: &mut dyn std::fmt::Write| {
        let _ = write!(text, ", {} searched", HumanCount(search.nodes()));
    };
    bar.set_style(bar.style().with_key("searched", searched));
}

/// Unlike `eprintln!`, this cannot panic, and lets no control character through.
pub fn message(text: impl Display) {
    let _ = writeln!(io::stderr(), "connect4: {}", escaped(&text.to_string()));
}
