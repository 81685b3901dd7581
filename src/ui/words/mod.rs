//! Every sentence about a game, for the screen and the commands alike.

mod figure;
pub mod puzzle;
mod reason;
mod review;
mod standings;

use std::time::Duration;

use connect4::rules::variant::{Game, Move, Rules, Square};
use connect4::rules::{Disc, Outcome};

pub use figure::{Figure, Sign};
pub use reason::{Lesson, danger, hint, threat_summary};
pub use review::{accuracy, feedback, moment, moment_answer, remarks, standing};
pub use standings::{and_draws, form, lead, pair_facts};

use crate::coach::Evaluation;
use crate::model::{Ending, Forfeit, Preset};
use crate::support::display::listed;

/// What the players are called, Red first.
pub type Names<'a> = [&'a str; 2];

pub const COLOURS: Names = [Disc::Red.name(), Disc::Yellow.name()];

/// Minutes and seconds, rounded up so that 0:00 means that the time is gone.
pub fn clock_face(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

/// How many hints each player took, if either did.
pub fn hints_taken([red, yellow]: Names, hints: [u32; 2]) -> Option<String> {
    (hints != [0, 0]).then(|| format!("Hints: {red} {}, {yellow} {}.", hints[0], hints[1]))
}

pub fn result(ending: Option<Ending>, names: Names) -> String {
    let winner = ending.and_then(Ending::winner).map_or("", |winner| names[winner.index()]);
    match ending {
        None => "Unfinished".into(),
        Some(Ending::Board(Outcome::Draw)) => "Draw".into(),
        Some(Ending::Board(Outcome::Win(_))) => format!("{winner} wins"),
        Some(Ending::Forfeit { by: Forfeit::Time, .. }) => format!("{winner} wins on time"),
        Some(Ending::Forfeit { by: Forfeit::Resignation, .. }) => {
            format!("{winner} wins by resignation")
        }
    }
}

/// How a game on the board came to be drawn.
pub fn draw_cause(game: &Game) -> &'static str {
    if game.repetitions() >= 3 {
        "The same board came up three times."
    } else {
        "The board is full."
    }
}

/// The name of a board that is not the classic one, long and short.
pub fn board_names(rules: Rules) -> Option<[String; 2]> {
    let short = match Preset::of(rules) {
        Some(Preset::Classic) => return None,
        Some(preset) => preset_name(preset).into(),
        None if rules.pop_out() => "PopOut".into(),
        None => "Custom".into(),
    };
    Some([rules.to_string(), short])
}

pub fn preset_name(preset: Preset) -> &'static str {
    match preset {
        Preset::Classic => "Classic",
        Preset::Small => "Small",
        Preset::Large => "Large",
        Preset::FiveInARow => "Five in a row",
        Preset::PopOut => "PopOut",
    }
}

/// "four", or whatever length of line wins.
pub fn line_length(rules: Rules) -> &'static str {
    count_word(rules.connect())
}

fn count_word(count: usize) -> &'static str {
    ["two", "three", "four", "five", "six"][count.clamp(2, 6) - 2]
}

/// Rows count from the bottom.
pub fn place(square: Square) -> String {
    format!("column {}, row {}", square.column() + 1, square.height() + 1)
}

/// "column 3", "column 3 or 6", "popping column 2".
pub fn choice(moves: &[Move]) -> String {
    let kind = |is_pop: bool| {
        let numbers: Vec<_> =
            moves.iter().filter(|step| step.is_pop() == is_pop).map(|step| step.number()).collect();
        (!numbers.is_empty()).then(|| {
            format!("{}column {}", if is_pop { "popping " } else { "" }, listed(numbers, "or"))
        })
    };
    [kind(false), kind(true)].into_iter().flatten().collect::<Vec<_>>().join(", or ")
}

/// "played column 3", "popped column 2".
pub fn played(step: Move) -> String {
    format!("{} column {}", if step.is_pop() { "popped" } else { "played" }, step.number())
}

/// A letter, a word and a count, for the little room above a column.
pub fn outcome_parts(evaluation: Evaluation, is_short: bool) -> (char, &'static str, Option<u8>) {
    let (letter, words, count) = match evaluation {
        Evaluation::Win(moves) => ('W', ["wins", "win"], Some(moves)),
        Evaluation::Draw => ('D', ["draws", "draw"], None),
        Evaluation::Loss(moves) => ('L', ["loses", "lose"], Some(moves).filter(|&moves| moves > 0)),
        Evaluation::Open { .. } => ('?', ["open"; 2], None),
    };
    (letter, words[usize::from(is_short)], count)
}

/// "wins in 5", "draws" or "loses in 4", said of a move.
pub fn outcome(evaluation: Evaluation) -> String {
    match (evaluation, outcome_parts(evaluation, false)) {
        (Evaluation::Open { plies }, _) => {
            format!("leaves the game open for at least {plies} more moves")
        }
        (_, (_, verb, Some(count))) => format!("{verb} in {count}"),
        (_, (_, verb, None)) => verb.into(),
    }
}

pub fn horizon(plies: u8) -> String {
    format!("The computer looked {plies} moves ahead, and proved nothing beyond that.")
}
