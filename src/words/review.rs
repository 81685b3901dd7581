//! What a review says about moves, moments and tries.

use connect4::rules::{Game, Outcome};

use super::{Names, draw_cause, forfeited, line_length, outcome_of, played, result, thinking};
use crate::app::tabs::review::{Sparring, Study, TryEnd};
use crate::app::{Exercise, Shared};
use crate::coach::{Evaluation, Judged, KeyMoment, MAX_JUDGED, Review};
use crate::model::{Ending, Origin, Record};
use crate::support::text::counted;

pub const NO_GAME: &str = "No game to review yet.";
pub const PLAY_ONE: &str = "Play one, and see here how it was won.";
pub const NO_MOVES: &str = "No moves have been made, so there is nothing to review.";
pub const UNDER_WAY: &str = "This game is still under way.";
pub const THE_START: &str = "The start.";
pub const NO_ERRORS: &str = "There are none.";
pub const NO_STORY_YET: &str = "A game has a story once it is over.";
pub const WHAT_WAS_POSSIBLE: &str = "Here is what was possible.";
pub const WHAT_IT_ALLOWED: &str = "Here is what that move (✕) allowed.";
pub const KEY_MOMENTS: &str = "Key moments";

pub fn consent(yes_key: &str) -> String {
    format!(
        "A review shows who is winning, and how. It counts as a hint. Press {yes_key} to see it anyway."
    )
}

/// Where the cursor is.
pub fn cursor(study: &Study) -> String {
    let place = match study.tree.ply() {
        Some(ply) => format!("Move {ply} of {}", study.record.game.moves().len()),
        None => format!("Side line, move {}", study.tree.position().moves().len()),
    };
    if study.moment().is_some_and(|moment| moment.is_decisive) {
        return place + ", the turning point";
    }
    place
}

/// What the list of moments holds. The numbers of their moves follow it.
pub fn heading(study: &Study) -> String {
    let what = match study.focus {
        _ if study.exercise.is_some() => return "Your try".into(),
        Some(player) => format!("{}'s errors", study.record.names()[player]),
        None => KEY_MOMENTS.into(),
    };
    match study.moments.len() {
        0 => what,
        1 => format!("{what}: move"),
        _ => format!("{what}: moves"),
    }
}

/// "Ann wins after 7 moves."
pub fn summary(record: &Record) -> String {
    let moves = counted(record.game.moves().len(), "move");
    format!("{} after {moves}.", result(record.ending, record.names()))
}

pub fn standing_if_unfinished(record: &Record, review: &Review) -> Option<String> {
    if record.ending.is_some() {
        return None;
    }
    Some(standing(review.judged().next_back()?, &record.game, record.names()))
}

pub fn moment_title(moment: &KeyMoment) -> String {
    let turning_point = if moment.is_decisive { ", the turning point" } else { "" };
    format!("Move {}{turning_point}", moment.judged.ply)
}

pub fn waiting(shared: &Shared) -> String {
    if shared.solver.has_failed() {
        "The solver stopped.".into()
    } else {
        thinking(shared.thinking_frame())
    }
}

/// A move that is no moment, and how the game stands after it. `game` has that move on it.
pub fn ordinary_move(judged: &Judged, game: &Game, names: Names) -> Vec<String> {
    vec![
        format!("{} {}.", names[judged.player], played(judged.step)),
        standing(judged, game, names),
    ]
}

fn standing(judged: &Judged, game: &Game, names: Names) -> String {
    match (game.outcome(), judged.evaluation.winner(judged.player), judged.evaluation) {
        (Some(Outcome::Win(winner)), ..) => {
            format!("That makes {} for {}.", line_length(game.rules()), names[winner])
        }
        (Some(Outcome::Draw), ..) => format!("{} It is a draw.", draw_cause(game)),
        (None, Some((winner, moves)), _) => {
            format!(
                "With perfect play, {} wins in {}.",
                names[winner],
                counted(moves.max(1), "move")
            )
        }
        (None, None, Evaluation::Open { plies }) => {
            format!(
                "Nobody can force a win within {}.",
                counted(plies.saturating_sub(1) / 2, "move")
            )
        }
        (None, None, _) => "With perfect play it is a draw.".into(),
    }
}

/// The verdict on a move stands beside the name of the person who made it.
pub fn try_headline(exercise: &Exercise<Sparring>, names: Names) -> String {
    let name = names[exercise.player()];
    match exercise.end() {
        None if exercise.examiner.plan.is_some() => "Beat the plan".into(),
        None => format!("{name}'s try"),
        Some(TryEnd::Slipped) => format!("{name} slipped"),
        Some(TryEnd::Finished(Outcome::Draw)) => "Held".into(),
        Some(&TryEnd::Finished(Outcome::Win(winner))) if winner == exercise.player() => {
            "Converted".into()
        }
        Some(&TryEnd::Finished(outcome)) => result(Some(Ending::Board(outcome)), names),
    }
}

/// `prospects` are those of the position on the board, once they are known.
pub fn try_story(
    exercise: &Exercise<Sparring>,
    prospects: Option<Evaluation>,
    names: Names,
) -> String {
    let name = names[exercise.player()];
    let other = names[exercise.player().other()];
    let Sparring { plan, judged, .. } = &exercise.examiner;
    match (exercise.end(), judged) {
        (None, _) if plan.is_some() => format!("You are {name}. {other} answers only by the plan."),
        (None | Some(TryEnd::Slipped), Some(judged)) => feedback(judged),
        (None | Some(TryEnd::Slipped), None) => {
            let goal = match prospects {
                Some(Evaluation::Win(_)) => " You can win.",
                Some(Evaluation::Draw) => " You can hold a draw.",
                Some(Evaluation::Loss(_)) => " Hold out as long as you can.",
                Some(Evaluation::Open { .. }) | None => "",
            };
            format!("You are {name}, and {other} answers.{goal}")
        }
        (Some(TryEnd::Finished(Outcome::Draw)), _) => "You held the draw.".into(),
        (Some(&TryEnd::Finished(Outcome::Win(winner))), _) if winner == exercise.player() => {
            format!("You converted it: {name} wins.")
        }
        (Some(_), _) if plan.is_some() => "The plan held, as it does against every move.".into(),
        (Some(_), Some(judged)) if !judged.best.is_loss() => {
            "The loss lay beyond what the computer could see.".into()
        }
        (Some(_), _) => "Against perfect play, the game could not be saved from here.".into(),
    }
}

/// What to tell a player who has just tried this move.
fn feedback(judged: &Judged) -> String {
    let verdict = outcome_of(&[judged.step], judged.evaluation);
    let praise = match judged.evaluation {
        _ if !judged.kept_outcome() => "There was a better move.",
        Evaluation::Open { .. } => return verdict,
        evaluation if evaluation == judged.best => "No move is better.",
        Evaluation::Win(_) => "Good, though there is a quicker win.",
        _ => "Another move holds out longer.",
    };
    format!("{verdict} {praise}")
}

/// If a clock ran for the move that makes this ply.
pub fn move_time(record: &Record, ply: usize) -> Option<String> {
    let untimed = record.game.moves().len().checked_sub(record.move_times_ms.len())?;
    let time = record.move_times_ms.get(ply.checked_sub(untimed + 1)?)?;
    Some(format!("Move {ply} took {:.1} s", f64::from(*time) / 1000.0))
}

/// What there is to say about the game as a whole.
pub fn remarks(record: &Record, review: &Review) -> Vec<String> {
    let mut remarks = Vec::new();
    match record.origin {
        Origin::Empty => {}
        Origin::Board(discs) => remarks.push(format!(
            "The first {discs} discs came as a board. Their order is unknown, so they are not judged."
        )),
        Origin::HeadStart(start) => remarks.push(format!("The first {} discs were dealt as a head start for {}.", start.discs, record.names()[start.helped])),
Origin::Dealt { discs, .. } => {
            remarks.push(format!("The first {discs} discs were dealt as an even opening."));
        }
    }
    if review.is_cut_short(record) {
        remarks.push(format!("Only the last {MAX_JUDGED} moves are judged."));
    }
    if review.is_complete() {
        remarks.extend(verdict(record, review));
        if let Some(plies) = review.horizon() {
            remarks.push(format!(
                "Not every move is proved: there the computer looked {plies} or more moves ahead."
            ));
        }
    }
    remarks
}

/// For a game whose moments do not tell its story.
fn verdict(record: &Record, review: &Review) -> Option<String> {
    let names = record.names();
    let last = review.judged().next_back()?;
    let ahead = last.evaluation.winner(last.player).map(|(winner, _)| winner);
    if let Some(Ending::Forfeit { loser, by }) = record.ending {
        let how = forfeited(by);
        let position = match (ahead, last.evaluation) {
            (Some(winner), _) if winner == loser => "with a forced win on the board",
            (Some(_), _) => "in a position that perfect play loses",
            (None, Evaluation::Draw) => "in a position that perfect play draws",
            (None, _) => "with no loss in sight",
        };
        return Some(format!("{} {how} {position}.", names[loser]));
    }
    if review.is_cut_short(record) {
        return None;
    }
    let is_flawless = review.judged().all(Judged::kept_outcome) && review.horizon().is_none();
    match ahead {
        Some(winner) if is_flawless => {
            Some(format!("{} made no mistake that would have given the win away.", names[winner]))
        }
        Some(_) => None,
        None if !review.moments.is_empty() => None,
        None if is_flawless => Some("Neither player let anything slip.".into()),
        None => Some("Neither player overlooked a win that was in sight.".into()),
    }
}
