//! What the plain game says about the state of things.

use connect4::notation::{format_board, made_up_line, moves_line};
use connect4::rules::{Disc, Game, Move, Outcome, Rules};

use super::prompt::Asked;
use super::{
    Medium, and_draws, clock_face, hints_taken, line_length, outcome_of, place, plays,
    side_by_side, spoken,
};
use crate::coach::{Danger, Scores};
use crate::model::{Match, Round};
use crate::support::display::listed;
use crate::words::figure::without_signs;

pub const HELP: &str = "Type a column, or: u undo, r redo, i hint, i and a column to ask about it, x threats, \
                        b board, s score, f resign, n next game, w review, q quit.";
pub const NOT_UTF_8: &str =
    "That line is not UTF-8. Save the file as UTF-8, or set the terminal to it.";
pub const NO_CLOCK: &str = "There is no clock. For one, type: set clock 3+2.";
pub const PAUSED: &str = "The clock is paused, until the next move.";
pub const GAME_IS_OVER: &str = "The game is over.";
pub const GUESS: &str = "Type a column, or s for the answer.";
pub const FITTING_LESSON: &str = "Type lesson to practise that.";
pub const HOW_TO_ASK: &str = "Type ask and a column, to hear what it leads to.";
pub const MORE_REVIEW: &str = "Type w again for the key moments.";
pub const REVIEW_COMES_LATER: &str = "The review comes after the game.";

/// A person's move and the computer's. More than that at once are a position, not moves.
const MAX_TOLD_MOVES: usize = 2;

pub fn not_understood() -> String {
    format!("That is not a column. {HELP}")
}

/// The board of a game that has not been printed before.
pub fn new_game(game: &Game) -> String {
    match game.rules() {
        Rules::CLASSIC => format!("\n{}", format_board(game.board())),
        rules => format!("{rules}.\n\n{}", format_board(game.board())),
    }
}

/// How the game came from `old` to where it is, and with pictures its board.
pub fn change(old: &Game, state: &Match, medium: Medium) -> String {
    let game = state.game();
    let names = state.names();
    let common = old.moves().iter().zip(game.moves()).take_while(|(old, new)| old == new).count();
    let mut lines = Vec::new();
    for (index, step) in old.moves().iter().enumerate().skip(common).rev() {
        let what = if step.is_pop() { "pop of" } else { "disc in" };
        let name = names[game.player_of(index)];
        lines.push(format!("Took back {name}'s {what} column {}.", step.number()));
    }
    let were_dealt = common < state.round().origin().dealt();
    let are_moves = game.moves().len() <= common + MAX_TOLD_MOVES && !were_dealt;
    if are_moves {
        for (index, &step) in game.moves().iter().enumerate().skip(common) {
            lines.push(match medium {
                Medium::Pictures => format!("{} {}.", names[game.player_of(index)], plays(step)),
                Medium::Speech => spoken::last_move(&game.truncated(index + 1), names),
            });
        }
    }
    match medium {
        Medium::Pictures => lines.push(format!("\n{}", format_board(game.board()))),
        // Two people who have swapped colours find the same discs.
        Medium::Speech if lines.is_empty() || !are_moves => {
            lines.push(spoken::board(&game.board(), names));
        }
        Medium::Speech => {}
    }
    lines.join("\n")
}

pub fn which_column(state: &Match, mover: Disc) -> String {
    let rules = state.terms().rules;
    let mut turn = format!("{} ({}) to move", state.names()[mover], mover.to_char());
    if let Some(clock) = state.round().clock.as_ref() {
        turn += &format!(", {} left", clock_face(clock.left(mover)));
    }
    let pop = if rules.pop_out() { ", with p before it to pop" } else { "" };
    format!("{turn}. Which column, 1 to {}{pop}?", rules.columns())
}

pub fn what_next(state: &Match) -> String {
    let next = if state.winner().is_some() { "a rematch" } else { "the next game" };
    format!("Type n for {next}, w for the review, u to undo or q to quit.")
}

pub fn yes_or_no(Asked { title, text }: &Asked) -> String {
    format!("{title} {text} Type y or n.")
}

/// A move has been held back.
pub fn careful(state: &Match, held: Move, danger: &Danger) -> String {
    let typed = |step: Move| format!("{}{}", if step.is_pop() { "p" } else { "" }, step.number());
    let better = match *danger {
        Danger::MissesWin(win) => format!("{} to win", typed(win)),
        _ => "another column".into(),
    };
    let why = without_signs(&super::danger(state.game(), held, danger, state.names()).sentences[0]);
    format!("Careful. {why} Type {better}, or {} again to play it anyway.", typed(held))
}

/// Columns that lead to the same are named together, the best first.
pub fn outcomes(scores: &Scores) -> String {
    let mut all = scores.0.clone();
    all.sort_by_key(|&(step, evaluation)| (-evaluation.rank(), step));
    let mut sentences = Vec::new();
    for alike in all.chunk_by(|(_, one), (_, next)| one == next) {
        let moves: Vec<_> = alike.iter().map(|&(step, _)| step).collect();
        sentences.push(outcome_of(&moves, alike[0].1));
    }
    sentences.join(" ")
}

/// The lines that can be made now, the mover's first.
pub fn playable_lines(state: &Match, mover: Disc) -> Vec<String> {
    let board = state.game().board();
    let four = line_length(board.rules());
    let mut sentences = Vec::new();
    for player in [mover, mover.other()] {
        let squares = board.threats(player) & board.playable();
        if !squares.is_empty() {
            let columns = listed(squares.iter().map(|square| square.column() + 1), "or");
            let name = state.names()[player];
            sentences.push(format!("{name} can make {four} in column {columns}."));
        }
    }
    sentences
}

/// The winning lines, the result and the hints.
pub fn ending(state: &Match) -> Vec<String> {
    let game = state.game();
    let four = line_length(game.rules());
    let mut lines = Vec::new();
    if let Some(Outcome::Win(winner)) = game.outcome() {
        for line in game.board().lines(winner) {
            let (Some(from), Some(to)) = (line.first(), line.iter().last()) else { continue };
            lines.push(format!(
                "The {four} runs from {} to {}, with rows counted from the bottom.",
                place(from),
                place(to)
            ));
        }
    }
    lines.push(super::result_at_the_board(state));
    lines.extend(hints_taken(state.names(), state.round().hints));
    lines
}

/// These lines and then the moves, if there are any. A made-up order is marked above them.
pub fn with_moves(round: &Round, mut lines: Vec<String>) -> Vec<String> {
    if round.origin().made_up() > 0 {
        lines.insert(0, made_up_line(round.origin().made_up()));
    }
    if round.move_count() > 0 {
        lines.push(moves_line(&round.game));
    }
    lines
}

/// Read aloud, moves that are written together are one huge number.
pub fn moves(game: &Game, made_up: usize, medium: Medium) -> String {
    let list = match medium {
        Medium::Pictures => moves_line(game),
        Medium::Speech => format!("The moves are {}.", listed(game.moves(), "and")),
    };
    if made_up > 0 { format!("{}\n{list}", made_up_line(made_up)) } else { list }
}

pub fn score(state: &Match) -> String {
    let tally = state.tally();
    let score =
        format!("Score: {}{}.", side_by_side(state.names(), tally.wins), and_draws(tally.draws));
    match (state.winner(), state.terms().target()) {
        (Some(winner), _) => format!("{score} {} wins the match.", state.names()[winner]),
        (None, Some(target)) => format!("{score} The first to {target} takes the match."),
        (None, None) => score,
    }
}
