//! Puzzles in words and pictures.

use std::cmp::Ordering;

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Square};

use super::hint::reasons_for;
use super::{COLOURS, choice, claims, place};
use crate::app::tabs::puzzles::{Duel, OpenPuzzle, PuzzleEnd, PuzzleHelp};
use crate::coach::{Advice, Assessment, Goal, Puzzle, Telling};
use crate::model::{Idea, IdeaRecord, Name};

pub const FINDING: &str = "Finding a puzzle";
pub const NO_PROGRESS_YET: &str =
    "Puzzles come from your own games first. The ideas that you miss will show here.";

pub fn idea_name(idea: Idea) -> &'static str {
    match idea {
        Idea::Four => "Four in a row",
        Idea::DoubleThreat => "Double threat",
        Idea::StackedThreat => "Stacked threat",
        Idea::Forcing => "Forcing moves",
        Idea::Plan => "Plan",
    }
}

pub fn task(puzzle: &Puzzle) -> String {
    let mover = puzzle.situation.game.turn();
    match (puzzle.goal, puzzle.idea) {
        (Goal::Win, Idea::Four) => format!("{mover} to move and win in one."),
        (Goal::Win, _) => format!("{mover} to move and win."),
        (Goal::Defend, _) => format!("{mover} to move. Find the defence."),
    }
}

/// The first hint.
fn idea_hint(puzzle: &Puzzle) -> String {
    let other = puzzle.situation.game.turn().other();
    match (puzzle.goal, puzzle.idea) {
        (Goal::Win, Idea::Four) => "Four in a row: look for three that need one more.".into(),
        (Goal::Win, Idea::DoubleThreat) => "A double threat: make two threats at once.".into(),
        (Goal::Win, Idea::StackedThreat) => {
            "A stacked threat: make two threats, one on top of the other.".into()
        }
        (Goal::Win, Idea::Forcing) => {
            format!("Forcing moves: make threats that {other} must block, until one is too many.")
        }
        (_, Idea::Plan) => {
            format!("A plan: after one quiet move, you have an answer to all that {other} does.")
        }
        (Goal::Defend, _) if puzzle.solution.advice == Advice::Blocks => {
            format!("Four in a row: {other} needs only one more.")
        }
        (Goal::Defend, Idea::Four) => format!("Four in a row: do not open a square for {other}."),
        (Goal::Defend, Idea::DoubleThreat) => format!("{other} is after a double threat."),
        (Goal::Defend, Idea::StackedThreat) => {
            format!("{other} is after a stacked threat: two, one on top of the other.")
        }
        (Goal::Defend, Idea::Forcing) => format!("{other} is after a run of forcing moves."),
    }
}

/// What to do next, while the puzzle is being solved. `square` is the one that a hint shows.
pub fn instructions(open: &OpenPuzzle, square: Option<Square>) -> Vec<String> {
    let is_hinted = open.exercise.examiner.help != PuzzleHelp::None;
    let has_been_answered = open.exercise.moves().len() >= 2;
    let mut sentences = Vec::new();
    if let Some(square) = square {
        sentences.push(format!("Play at {}.", place(square)));
    } else if has_been_answered {
        sentences.push(format!("Good. {} blocks. Go on.", open.exercise.player().other()));
    } else if !is_hinted {
        sentences.push(task(&open.puzzle));
    }
    if is_hinted {
        sentences.push(idea_hint(&open.puzzle));
    }
    sentences
}

/// Whose turn it is, or how it has ended. `player` is given if they are to be named.
pub fn headline(open: &OpenPuzzle, player: Option<&Name>) -> String {
    match (open.end(), player) {
        (None, Some(name)) => format!("{name} to move"),
        (None, None) => format!("{} to move", open.exercise.player()),
        (Some(_), _) if open.is_wrong() => "Not quite".into(),
        (Some(PuzzleEnd::AnswerShown), _) => "The answer".into(),
        (Some(_), _) if open.result == Some(true) => "Solved".into(),
        (Some(_), _) => "Right. It will come back".into(),
    }
}

/// Empty for one that was made up.
pub fn source(open: &OpenPuzzle) -> &'static str {
    if open.is_repeat {
        "You missed this one before"
    } else if open.puzzle.situation.played.is_some() {
        "From one of your games"
    } else {
        ""
    }
}

/// The answer, and why it is right.
pub fn solution(puzzle: &Puzzle) -> Vec<String> {
    let game = &puzzle.situation.game;
    let step = puzzle.solution.step;
    let headline = match (puzzle.goal, game.board().landing(step.column())) {
        (_, Some(square)) if puzzle.solution.advice == Advice::Blocks => {
            format!("{} would make four at {}.", game.turn().other(), place(square))
        }
        (Goal::Win, _) => format!("{} wins with {}.", game.turn(), choice(&[step])),
        (Goal::Defend, _) => format!("The defence is {}.", choice(&puzzle.answers)),
    };
    let mut sentences = vec![headline];
    if !(puzzle.goal == Goal::Win && puzzle.idea == Idea::Four) {
        sentences.extend(reasons_for(game, &puzzle.solution, COLOURS).sentences);
    }
    sentences
}

/// What is said once the puzzle has ended. `telling` is what is shown.
pub fn verdict(open: &OpenPuzzle, telling: &Telling) -> Vec<String> {
    let game = open.exercise.game();
    let mut sentences = solution(&open.puzzle);
    match open.end() {
        Some(PuzzleEnd::Assessed(Assessment::Planned(_))) => {
            return claims(&telling.claims, COLOURS);
        }
        Some(PuzzleEnd::Assessed(Assessment::Wrong { why, reply })) => {
            return refutation(game, why.winner == Some(game.turn()), *reply, telling);
        }
        Some(PuzzleEnd::Assessed(Assessment::Slower)) => {
            sentences.insert(0, "That wins too, but here is a plainer way.".into());
        }
        _ if game.outcome().is_some() => _ = sentences.remove(0),
        _ => {}
    }
    sentences
}

fn refutation(game: &Game, is_lost: bool, reply: Option<Move>, telling: &Telling) -> Vec<String> {
    let mut sentences =
        vec![if is_lost { "That loses." } else { "That lets the win slip." }.to_owned()];
    let end = if is_lost { "can force a win" } else { "holds the draw" };
    match reply {
        _ if !telling.claims.is_empty() => sentences.extend(claims(&telling.claims, COLOURS)),
        Some(reply) => {
            sentences.push(format!("{} answers in {}, and {end}.", game.turn(), choice(&[reply])));
        }
        None => sentences.push("The board is full.".into()),
    }
    sentences
}

pub fn trend(record: &IdeaRecord) -> &'static str {
    match record.trend {
        Some(Ordering::Greater) => "better",
        Some(Ordering::Equal) => "steady",
        Some(Ordering::Less) => "worse",
        None => "",
    }
}

pub fn duel_result(duel: &Duel) -> String {
    let Some(winner) = duel.leader() else {
        return format!("A tie, {} all", duel.points(Disc::Red));
    };
    let points = format!("{} to {}", duel.points(winner), duel.points(winner.other()));
    format!("{} wins, {points}", duel.players[winner])
}
