//! Every sentence, for the screen and the commands alike. The rest of the program deals in data.

mod claim;
pub mod figure;
mod files;
pub mod game;
pub mod help;
mod hint;
pub mod keys;
pub mod lesson;
mod notice;
mod outcomes;
pub mod page;
pub mod party;
pub mod pattern;
pub mod plain;
pub mod practice;
pub mod profile;
pub mod prompt;
pub mod puzzle;
pub mod remote;
pub mod review;
pub mod set_up;
pub mod spoken;
pub mod standings;
pub mod story;
pub mod study;

use std::time::Duration;

use connect4::rules::{ByColour, Disc, Game, Move, Outcome, Rules, Square};

pub use claim::{claim, claims, diagram};
pub use figure::{Alphabet, Diagram, Medium};
pub use files::{gallery_mistake, problem, setting_mistake};
pub use hint::{danger, hint, threat_summary};
pub use notice::{notice, notices};
use outcomes::horizon;
pub use outcomes::{
    OutcomeParts, meaning_of_safe, outcome_legend, outcome_letters, outcome_of, outcome_parts,
};

use crate::coach::Rows;
use crate::model::{Ending, Forfeit, Match, Preset};
use crate::support::display::listed;
use crate::support::text::counted;

/// What the players are called.
pub type Names<'a> = ByColour<&'a str>;

pub const COLOURS: Names = ByColour { red: Disc::Red.name(), yellow: Disc::Yellow.name() };

/// The repetitions that draw a game of PopOut.
const DRAWING_REPETITIONS: usize = 3;

/// Minutes and seconds, rounded up so that 0:00 means that the time is gone.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// One to three dots, which move from frame to frame while the solver works.
pub fn thinking_dots(frame: u64) -> &'static str {
    [".  ", ".. ", "..."][(frame % 3) as usize]
}

pub fn thinking(frame: u64) -> String {
    format!("Thinking{}", thinking_dots(frame))
}

pub fn window_too_small((width, height): (u16, u16)) -> String {
    format!("Window too small. Make it {width}x{height} or more.")
}

/// How many hints each player took, if either did.
pub fn hints_taken(names: Names, hints: ByColour<u32>) -> Option<String> {
    if hints == ByColour::both(0) {
        return None;
    }
    Some(format!("Hints: {}.", side_by_side(names, hints)))
}

/// "Ann 2, Ben 0".
fn side_by_side(names: Names, counts: ByColour<u32>) -> String {
    format!("{} {}, {} {}", names.red, counts.red, names.yellow, counts.yellow)
}

/// What follows a score: nothing, or the number of draws after a comma.
fn and_draws(draws: u32) -> String {
    if draws == 0 { String::new() } else { format!(", {}", counted(draws, "draw")) }
}

pub fn result(ending: Option<Ending>, names: Names) -> String {
    match ending {
        None => "Unfinished".into(),
        Some(Ending::Board(Outcome::Draw)) => "Draw".into(),
        Some(Ending::Board(Outcome::Win(winner))) => format!("{} wins", names[winner]),
        Some(Ending::Forfeit { loser, by: Forfeit::Time }) => {
            format!("{} wins on time", names[loser.other()])
        }
        Some(Ending::Forfeit { loser, by: Forfeit::Resignation }) => {
            format!("{} wins by resignation", names[loser.other()])
        }
    }
}

/// Of the game at the board. One that came already finished was won by nobody who sits there.
pub fn result_at_the_board(state: &Match) -> String {
    let names = if state.round().is_earned { state.names() } else { COLOURS };
    result(state.round().ending(), names)
}

fn forfeited(by: Forfeit) -> &'static str {
    match by {
        Forfeit::Time => "ran out of time",
        Forfeit::Resignation => "resigned",
    }
}

/// How a game on the board came to be drawn.
fn draw_cause(game: &Game) -> &'static str {
    if game.repetitions() >= DRAWING_REPETITIONS {
        "The same board came up three times."
    } else {
        "The board is full."
    }
}

fn preset_name(preset: Preset) -> &'static str {
    match preset {
        Preset::Classic => "Classic",
        Preset::Small => "Small",
        Preset::Large => "Large",
        Preset::FiveInARow => "Five in a row",
        Preset::PopOut => "PopOut",
    }
}

/// "four", or whatever length of line wins.
fn line_length(rules: Rules) -> &'static str {
    count_word(rules.connect())
}

fn count_word(count: usize) -> &'static str {
    match count {
        ..=2 => "two",
        3 => "three",
        4 => "four",
        5 => "five",
        _ => "six",
    }
}

/// Rows count from the bottom.
fn place(square: Square) -> String {
    format!("column {}, row {}", square.column() + 1, square.height() + 1)
}

/// "column 3", "column 3 or 6", "popping column 2".
fn choice(moves: &[Move]) -> String {
    let (pops, drops): (Vec<Move>, Vec<Move>) = moves.iter().partition(|step| step.is_pop());
    let columns = |moves: &[Move]| listed(moves.iter().map(|step| step.number()), "or");
    let mut ways = Vec::new();
    if !drops.is_empty() {
        ways.push(format!("column {}", columns(&drops)));
    }
    if !pops.is_empty() {
        ways.push(format!("popping column {}", columns(&pops)));
    }
    ways.join(", or ")
}

/// "in column 3", "by popping column 2", "with column 3, or popping column 2".
fn with_choice(moves: &[Move]) -> String {
    let word = if moves.iter().all(|step| step.is_pop()) {
        "by"
    } else if moves.iter().any(|step| step.is_pop()) {
        "with"
    } else {
        "in"
    };
    format!("{word} {}", choice(moves))
}

fn row_kind(rows: Rows) -> &'static str {
    match rows {
        Rows::Odd => "odd",
        Rows::Even => "even",
    }
}

/// "played column 3", "popped column 2".
fn played(step: Move) -> String {
    format!("{} column {}", if step.is_pop() { "popped" } else { "played" }, step.number())
}

/// "plays column 3", "pops column 2".
fn plays(step: Move) -> String {
    format!("{} column {}", if step.is_pop() { "pops" } else { "plays" }, step.number())
}
