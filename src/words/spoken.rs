//! The game for someone who listens: no picture, and the commonest sentences are the shortest.

use std::time::Duration;

use connect4::rules::{Board, Disc, Game, Rules, Square};

use super::{Diagram, Names, line_length, place, standings};
use crate::coach::{self, Frame, Mark, Sign};
use crate::model::party::MAX_GUESTS;
use crate::model::{Career, Choice, Match, Pair, Setting};
use crate::support::display::{escaped, listed};
use crate::support::text::counted;
use crate::words::figure::without_signs;

pub const LOW_TIME: &str = "Time is low.";
pub const WELCOME: &str = "Type a column's number, or help.";
pub const HELP: &str = "Type a column's number to drop a disc there. To hear the board: last, board, \
    threats, column and a number, row and a number. Rows count from the bottom. For help: hint, or \
    hint and a column. For the match: undo, redo, score, time, resign, next, review. Also: set-up, \
    party, standings, lessons, puzzles, quit.";
pub const NOT_UNDERSTOOD: &str = "That is no column or command. Type help for the list.";
pub const GUESS: &str = "Type a column, or answer. Type board to hear that position.";
pub const MORE_REVIEW: &str = "Type review again for the key moments.";
pub const HOW_TO_SET: &str = "To change one, type set, its name and a value, as in: set clock 3+2. \
    Also: swap colours, even out, new match.";
pub const HOW_TO_EVEN_OUT: &str = "Type even out, and then off, or red or yellow. After the colour may come: head start, or a lot.";
pub const LAST_IS_UNKNOWN: &str = "The discs came as a board, so the last move is unknown.";
pub const ONLY_THIS_RUN: &str = "The input is no terminal, so only this run's games count.";
pub const BACK_AT_THE_GAME: &str = "Back at the game.";

/// The others are asked for by a player's name.
const MAX_TOLD_PAIRS: usize = 8;

/// A game that has not been heard of before.
pub fn new_game(state: &Match) -> String {
    let game = state.game();
    let mut sentences = Vec::new();
    if game.moves().is_empty() {
        sentences.push("New game.".to_owned());
    }
    if game.rules() != Rules::CLASSIC {
        sentences.push(format!("{}.", game.rules()));
    }
    if game.rules().pop_out() {
        sentences.push("To pop, type p before the column.".into());
    }
    if !game.moves().is_empty() {
        sentences.push(board(&game.board(), state.names()));
    }
    sentences.join(" ")
}

pub fn last_move(game: &Game, names: Names) -> String {
    let name = names[game.turn().other()];
    match (game.moves().last(), game.last_square()) {
        (None, _) => "No move has been made.".into(),
        (Some(_), Some(square)) => format!("{name}: {}.", place(square)),
        (Some(pop), None) => format!("{name} pops column {}.", pop.number()),
    }
}

pub fn prompt(state: &Match, mover: Disc) -> String {
    let name = state.names()[mover];
    match state.round().clock.as_ref() {
        Some(clock) if clock.is_low(mover) => format!("{name}, {}?", duration(clock.left(mover))),
        _ => format!("{name}?"),
    }
}

pub fn what_next(state: &Match) -> String {
    let next = if state.winner().is_some() { "a rematch" } else { "another game" };
    format!("Type next for {next}, or review, undo or quit.")
}

pub fn time_left(state: &Match) -> String {
    let Some(clock) = state.round().clock.as_ref() else { return "There is no clock.".into() };
    let of = |player| format!("{} has {}.", state.names()[player], duration(clock.left(player)));
    Disc::ALL.map(of).join(" ")
}

fn duration(left: Duration) -> String {
    let seconds = left.as_millis().div_ceil(1000);
    match (seconds / 60, seconds % 60) {
        (0, seconds) => counted(seconds, "second"),
        (minutes, 0) => counted(minutes, "minute"),
        (minutes, seconds) => {
            format!("{} {}", counted(minutes, "minute"), counted(seconds, "second"))
        }
    }
}

/// `number` counts from 1, and may be anything.
pub fn column(board: &Board, number: usize, names: Names) -> String {
    let rules = board.rules();
    if !(1..=rules.columns()).contains(&number) {
        return format!("The columns go from 1 to {}.", rules.columns());
    }
    let discs = discs_in(board, number - 1, names);
    if discs.is_empty() {
        return format!("Column {number} is empty.");
    }
    format!("Column {number}, from the bottom: {discs}.")
}

fn discs_in(board: &Board, column: usize, names: Names) -> String {
    let squares = (0..board.rules().rows()).filter_map(|height| Square::new(column, height));
    let mut words: Vec<_> = squares.filter_map(|square| Some(names[board.get(square)?])).collect();
    if words.len() == board.rules().rows() {
        words.push("and it is full");
    }
    words.join(", ")
}

/// `number` counts from 1 at the bottom, and may be anything.
pub fn row(board: &Board, number: usize, names: Names) -> String {
    let rules = board.rules();
    if !(1..=rules.rows()).contains(&number) {
        return format!("The rows go from 1 to {}.", rules.rows());
    }
    let mut parts = Vec::new();
    for player in Disc::ALL {
        let own = board.discs(player).at_height(number - 1);
        if !own.is_empty() {
            let noun = if own.len() == 1 { "column" } else { "columns" };
            let columns = listed(own.iter().map(|square| square.column() + 1), "and");
            parts.push(format!("{} in {noun} {columns}", names[player]));
        }
    }
    if parts.is_empty() {
        return format!("Row {number} is empty.");
    }
    format!("Row {number}: {}.", parts.join("; "))
}

pub fn board(board: &Board, names: Names) -> String {
    if board.occupied().is_empty() {
        return "The board is empty.".into();
    }
    let mut sentences = vec!["From the bottom up.".to_owned()];
    let mut has_empty_columns = false;
    for column in 0..board.rules().columns() {
        let discs = discs_in(board, column, names);
        if discs.is_empty() {
            has_empty_columns = true;
        } else {
            sentences.push(format!("Column {}: {discs}.", column + 1));
        }
    }
    if has_empty_columns {
        sentences.push("The rest is empty.".into());
    }
    sentences.join(" ")
}

pub fn threats(game: &Game, names: Names) -> String {
    let mut sentences = Vec::new();
    for threat in coach::threats(&game.board()) {
        let when = if threat.is_playable { ", which can be played now" } else { "" };
        sentences.push(format!(
            "{} threatens {}{when}.",
            names[threat.player],
            place(threat.square)
        ));
    }
    if sentences.is_empty() {
        return format!("No empty square would make {}.", line_length(game.rules()));
    }
    sentences.join(" ")
}

impl Diagram {
    /// The headlines, the imagined discs, the sentences, and then each empty square with a sign
    /// that those have not placed.
    pub fn to_words(&self, names: Names) -> String {
        let (headlines, others) = self.sentences.split_at(self.headlines);
        let mut parts = headlines.to_vec();
        for (&(player, _, square), number) in self.figure.line.iter().zip(1..) {
            let start = if number == 1 { "Imagine disc" } else { "Disc" };
            if let Some(square) = square {
                parts.push(format!("{start} {number}: {} at {}.", names[player], place(square)));
            }
        }
        parts.extend_from_slice(others);
        let said = parts.join(" ");
        let frame = &self.figure.end;
        for &Mark { square, player, sign } in &frame.marks {
            let meaning = match sign {
                _ if frame.board.get(square).is_some() || said.contains(&place(square)) => continue,
                Sign::Key => "has a line through",
                Sign::Good => "should play",
                Sign::Bad => "must not play",
                Sign::Claimed => "gets",
                Sign::Imagined(_) | Sign::Contested | Sign::Pop | Sign::Fours(_) => continue,
            };
            parts.push(format!("{} {meaning} {}.", names[player], place(square)));
        }
        if frame.marks.iter().any(|mark| matches!(mark.sign, Sign::Fours(_))) {
            parts.push(counts_of_fours(frame));
        }
        without_signs(&parts.join(" "))
    }
}

/// Those of the lowest marked square of each column.
fn counts_of_fours(frame: &Frame) -> String {
    let mut parts = Vec::new();
    let mut marks = frame.marks.clone();
    marks.sort_by_key(|mark| mark.square);
    marks.dedup_by_key(|mark| mark.square.column());
    for mark in marks {
        if let Sign::Fours(count) = mark.sign {
            parts.push(format!("{count} at {}", place(mark.square)));
        }
    }
    format!("Fours: {}.", parts.join("; "))
}

/// Each under the name by which it is set.
pub fn set_up(choices: &[Choice]) -> String {
    let told = |choice: &Choice| match choice {
        Choice::Person(_, None) => format!("{}: no name.", choice.setting()),
        _ => setting(choice),
    };
    choices.iter().map(told).collect::<Vec<_>>().join(" ")
}

fn setting(choice: &Choice) -> String {
    format!("{}: {}.", choice.setting(), value_of(choice))
}

pub(super) fn value_of(choice: &Choice) -> String {
    match choice {
        Choice::OwnKeys(is_on)
        | Choice::Outcomes(is_on)
        | Choice::Bell(is_on)
        | Choice::PopOut(is_on) => if *is_on { "on" } else { "off" }.into(),
        _ => choice.to_string(),
    }
}

pub fn no_such_setting(name: &str) -> String {
    format!("There is no setting {name:?}. Type set-up for the list.")
}

pub fn bad_value(setting: Setting, advice: impl std::fmt::Display) -> String {
    format!("For {setting}, {advice}.")
}

pub fn careers<'a>(all: impl Iterator<Item = &'a Career>) -> Vec<String> {
    all.take(MAX_GUESTS).map(standings::career).collect()
}

/// The latest pair comes first, and has its details told.
pub fn standings(pairs: &[&Pair]) -> String {
    let Some(latest) = pairs.first() else { return standings::NO_GAMES.into() };
    let mut sentences = vec![format!("{}.", standings::lead(latest))];
    sentences.extend(standings::pair_facts(latest));
    for pair in pairs.iter().take(MAX_TOLD_PAIRS).skip(1) {
        sentences.push(format!("{}.", standings::lead(pair)));
    }
    if pairs.len() > MAX_TOLD_PAIRS {
        let others = counted(pairs.len() - MAX_TOLD_PAIRS, "more pair");
        sentences.push(format!("For {others}, type standings and a name."));
    }
    sentences.join(" ")
}

/// `words` are the commands that apply.
pub fn choices(takes_a_move: bool, words: &[&str]) -> String {
    let column = if takes_a_move { "a column, " } else { "" };
    format!("Type {column}{}.", listed(words, "or"))
}

pub fn nobody_is_called(name: &str) -> String {
    format!("Nobody in the history is called {}.", escaped(name))
}
