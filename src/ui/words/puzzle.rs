//! Puzzles in words and pictures.

use std::cmp::Ordering;

use connect4::rules::variant::Game;

use super::{COLOURS, Figure, Lesson, Sign, choice, place};
use crate::coach::{Advice, Assessment, Explanation, Goal, Puzzle, Reason};
use crate::model::{Idea, Showing};

pub fn idea_name(idea: Idea) -> &'static str {
    match idea {
        Idea::Four => "Four in a row",
        Idea::DoubleThreat => "Double threat",
        Idea::StackedThreat => "Stacked threat",
        Idea::Forcing => "Forcing moves",
        Idea::Plan => "Answering on top",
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
            format!("Answering on top: after one quiet move, you need only follow {other}.")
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

/// The answer on the puzzle's own board, and why it is right.
pub fn solution(puzzle: &Puzzle) -> Lesson {
    let (game, step) = (&puzzle.situation.game, puzzle.solution.step);
    let mut lesson = super::hint(game, &puzzle.solution, COLOURS);
    let (mover, other) = (game.turn(), game.turn().other());
    let square = game.board().landing(step.column());
    lesson.sentences[0] = match (puzzle.goal, &puzzle.answers[..]) {
        _ if puzzle.solution.advice == Advice::Blocks => {
            format!("{other} would make four at {}.", square.map(place).unwrap_or_default())
        }
        (Goal::Win, _) => format!("{mover} wins with {}.", choice(&[step])),
        (Goal::Defend, answers) => format!("The defence is {}.", choice(answers)),
    };
    lesson
}

/// What is to be seen once the last move of `game` has ended the puzzle.
pub fn assessment(puzzle: &Puzzle, game: &Game, assessment: &Assessment) -> Lesson {
    let other = game.turn();
    let opening = |text: String, lesson: Lesson| Lesson {
        sentences: [vec![text], lesson.sentences].concat(),
        ..lesson
    };
    match assessment {
        Assessment::Planned(why) => Lesson::of(game, why, COLOURS),
        Assessment::Slower => {
            opening("That wins too, but here is a plainer way.".into(), solution(puzzle))
        }
        Assessment::Done | Assessment::GoesOn { .. } => {
            let mut lesson = solution(puzzle);
            if game.outcome().is_some() {
                lesson.figure = Figure::plain(game);
                lesson.sentences.remove(0);
            }
            lesson
        }
        Assessment::Wrong { why, reply } => {
            let is_lost = why.winner == Some(other);
            let mut lesson = Lesson::of(game, why, COLOURS);
            if !is_lost || lesson.figure.signs.is_empty() || is_too_deep(why, puzzle) {
                let mut figure = Figure::plain(game);
                let answered = reply.and_then(|reply| Some((reply, game.after(reply).ok()?)));
                let end = if is_lost { "can force a win" } else { "holds the draw" };
                let sentence = answered.map_or("The board is full.".into(), |(reply, next)| {
                    figure.board = next.board();
                    figure.signs.extend(next.last_square().map(|at| (at, other, Sign::Number(1))));
                    format!("{other} answers in {}, and {end}.", choice(&[reply]))
                });
                lesson = Lesson { figure, sentences: vec![sentence] };
            }
            lesson.figure = lesson.figure.blame(game);
            opening(if is_lost { "That loses." } else { "That lets the win slip." }.into(), lesson)
        }
    }
}

/// A refutation that is much harder than the puzzle would only bury the board in signs.
fn is_too_deep(why: &Explanation, puzzle: &Puzzle) -> bool {
    let is_plan = matches!(why.reason, Some(Reason::Plan(..)));
    puzzle.idea != Idea::Plan && (is_plan || why.line.len() > 4)
}

pub fn trend(showing: &Showing) -> &'static str {
    match showing.trend {
        Some(Ordering::Greater) => "better",
        Some(Ordering::Equal) => "steady",
        Some(Ordering::Less) => "worse",
        None => "",
    }
}
