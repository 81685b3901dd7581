//! Puzzles in words and pictures.

use connect4::rules::{ByColour, Disc, Game, Outcome};

use super::hint::reasons_for;
use super::{COLOURS, choice, claims, side_by_side, with_choice};
use crate::app::tabs::puzzles::Duel;
use crate::app::{Drill, PuzzleEnd};
use crate::coach::{Advice, AnnotatedFigure, Assessment, Goal, Puzzle};
use crate::model::{Idea, Name};
use crate::words::Names;

pub const FINDING: &str = "Finding a puzzle";
pub const FIRST_PUZZLE: &str = "Five puzzles a day";
pub const NO_PROGRESS_YET: &str =
    "Puzzles come from your own games first. How you fare with each idea will show here.";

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

/// The same, to the person who solves it.
pub fn own_task(puzzle: &Puzzle) -> String {
    let what = match (puzzle.goal, puzzle.idea) {
        (Goal::Win, Idea::Four) => "Win in one move.",
        (Goal::Win, Idea::Plan) => "Find the plan that wins, and play it out.",
        (Goal::Win, _) => "Find the win.",
        (Goal::Defend, Idea::Plan) => "Find the plan that draws, and play it out.",
        (Goal::Defend, _) => "Find the defence.",
    };
    format!("You are {}. {what}", puzzle.situation.game.turn())
}

/// The first hint.
pub fn idea_hint(puzzle: &Puzzle) -> String {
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
            format!(
                "After one quiet move, you have a reply to all that {other} does, mostly on top."
            )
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

/// Empty for one that was made up.
pub fn source(puzzle: &Puzzle, is_repeat: bool) -> &'static str {
    if is_repeat {
        "You missed this one before"
    } else if puzzle.situation.played.is_some() {
        "From one of your games"
    } else {
        ""
    }
}

/// What is said once the puzzle has ended. `annotated` is what is shown.
pub fn verdict(drill: &Drill, puzzle: &Puzzle, annotated: &AnnotatedFigure) -> Vec<String> {
    let game = drill.exercise.game();
    let start = &puzzle.situation.game;
    let step = puzzle.solution.step;
    let shown = claims(&annotated.claims, COLOURS);
    let first = match drill.end() {
        Some(PuzzleEnd::Assessed(Assessment::Wrong { .. })) => {
            return refutation(drill, annotated, COLOURS);
        }
        Some(PuzzleEnd::Assessed(Assessment::Done)) => {
            return how_it_ended(game).into_iter().chain(shown).collect();
        }
        Some(PuzzleEnd::Assessed(Assessment::MissedFour)) => {
            return vec![format!("That makes no four, but {} (!) would.", choice(&[step]))];
        }
        Some(PuzzleEnd::Assessed(_)) => "That wins too, but here is a plainer way.".into(),
        _ if puzzle.goal == Goal::Win => format!("{} wins with {}.", start.turn(), choice(&[step])),
        _ => format!("The defence is {}.", choice(&puzzle.answers)),
    };
    let mut sentences = vec![first];
    if puzzle.goal == Goal::Defend {
        sentences.extend(shown);
    } else if puzzle.idea != Idea::Four {
        sentences.extend(reasons_for(start, &puzzle.solution, COLOURS).sentences);
    }
    sentences
}

pub fn how_it_ended(game: &Game) -> Option<String> {
    Some(match game.outcome()? {
        Outcome::Win(winner) => format!("{winner} makes four, and wins."),
        Outcome::Draw => "The board is full: you have held the draw.".into(),
    })
}

/// For a drill whose last move is wrong.
pub fn refutation(drill: &Drill, annotated: &AnnotatedFigure, names: Names) -> Vec<String> {
    let Some(&PuzzleEnd::Assessed(Assessment::Wrong { is_lost, reply, .. })) = drill.end() else {
        return Vec::new();
    };
    let other = names[drill.exercise.game().turn()];
    let verdict = if is_lost { "That (✕) loses." } else { "That (✕) lets the win slip." };
    let end = if is_lost { "can win from there" } else { "can make it a draw" };
    let mut sentences = vec![verdict.to_owned()];
    match reply {
        _ if !annotated.claims.is_empty() => sentences.extend(claims(&annotated.claims, names)),
        Some(reply) => {
            sentences.push(format!("{other} answers {}, and {end}.", with_choice(&[reply])))
        }
        None => sentences.push("The game is over.".into()),
    }
    sentences
}

pub fn duel_so_far(duel: &Duel) -> String {
    let points = side_by_side(
        duel.players.as_ref().map(Name::as_str),
        ByColour::from_fn(|it| duel.points(it) as u32),
    );
    format!("A duel, puzzle {} of {}: {points}", duel.finished + 1, 2 * Duel::EACH)
}

pub fn duel_result(duel: &Duel) -> String {
    let Some(winner) = duel.leader() else {
        return format!("A tie, {} all", duel.points(Disc::Red));
    };
    let points = format!("{} to {}", duel.points(winner), duel.points(winner.other()));
    format!("{} wins, {points}", duel.players[winner])
}
