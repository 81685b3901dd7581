//! What a review says about moves, moments and tries.

use connect4::rules::variant::Game;
use connect4::rules::{Disc, Outcome};

use super::{Names, choice, draw_cause, line_length, outcome, played, result};
use crate::app::Exercise;
use crate::app::tabs::review::{Sparring, Study, TryEnd};
use crate::coach::{Evaluation, FORESEEABLE, Judged, Kind, Moment, Review};
use crate::model::{Ending, Forfeit, Origin, Record};
use crate::support::display::{listed, sentence};
use crate::support::text::counted;

pub const NO_GAME: &str = "No game to review yet.";
pub const PLAY_ONE: &str = "Play one, and see here where it turned.";
pub const NO_MOVES: &str = "No moves have been made, so there is nothing to review.";
pub const UNDER_WAY: &str = "This game is still under way.";
pub const SOLVER_STOPPED: &str = "The solver stopped.";
pub const THE_START: &str = "The start.";
pub const NO_ERRORS: &str = "There are none.";
pub const LOST_FOR_GOOD: &str = "The game was lost for good here.";

pub fn consent(yes_key: &str) -> String {
    format!(
        "A review shows who is winning, and how. It counts as a hint. Press {yes_key} to see it anyway."
    )
}

pub fn invitation_to_beat_plan(key: &str) -> String {
    format!("Press {key} to try to beat it.")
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

/// What the list of moments holds.
pub fn heading(study: &Study) -> String {
    match study.focus {
        _ if study.exercise.is_some() => "Your try".into(),
        Some(player) => format!("{}'s errors", study.record.names()[player]),
        None => "Key moments".into(),
    }
}

/// "Ann wins after 7 moves.", and for an unfinished game how it stands.
pub fn summary(record: &Record, review: &Review) -> String {
    let moves = counted(record.game.moves().len(), "move");
    let summary = format!("{} after {moves}.", result(record.ending, record.names()));
    match review.judged().next_back() {
        Some(last) if record.ending.is_none() => {
            format!("{summary} {}", standing(last, &record.game, record.names()))
        }
        _ => summary,
    }
}

/// Nobody counts a far win in moves.
fn a_win(moves: u8) -> String {
    match moves {
        ..=1 => "a win on the spot".into(),
        2..=FORESEEABLE => format!("a win in {moves} moves"),
        _ => "a forced win".into(),
    }
}

/// 0 where nobody wins.
fn winners_moves(evaluation: Evaluation) -> u8 {
    match evaluation {
        Evaluation::Win(moves) | Evaluation::Loss(moves) => moves,
        Evaluation::Draw | Evaluation::Open { .. } => 0,
    }
}

/// What happened, without the better move.
pub fn moment(moment: &Moment, names: Names) -> String {
    let Judged { player, step, evaluation, best, .. } = moment.judged;
    let other = names[player.other()];
    let missed = format!("missed {}", a_win(winners_moves(best)));
    let gave = format!("gave {other} {}", a_win(winners_moves(evaluation)));
    let what = match moment.kind {
        Kind::MissedWin => format!(" and {missed}"),
        Kind::DelayedWin => format!(" and {missed}, though the game stayed won"),
        Kind::Reversal if moment.is_about_a_miss() => format!(", {missed} and {gave}"),
        Kind::AllowedWin | Kind::Reversal => format!(" and {gave}"),
        Kind::Collapse => {
            let moves = counted(winners_moves(evaluation).max(1), "move");
            format!(", already in trouble, and let {other} win in {moves}")
        }
    };
    format!("{} {}{what}.", names[player], played(step))
}

/// The better moves, and what else there is to say.
pub fn moment_answer(moment: &Moment) -> Vec<String> {
    let better = choice(&moment.judged.better_moves());
    let answer = match moment.judged.best {
        Evaluation::Win(_) if moment.is_about_a_miss() => format!("{better} would have won"),
        Evaluation::Win(_) => format!("{better} would have stopped that, and even won"),
        Evaluation::Draw => format!("{better} would have stopped that, for a draw"),
        Evaluation::Open { .. } => format!("{better} would have kept the game open"),
        Evaluation::Loss(moves) => format!("{better} would have held out for {moves} moves"),
    };
    let mut sentences = vec![sentence(answer)];
    if !moment.repeats.is_empty() {
        let noun = if moment.repeats.len() == 1 { "move" } else { "moves" };
        let plies = listed(&moment.repeats, "and");
        sentences.push(format!("The same square was missed at {noun} {plies} too."));
    }
    sentences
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
            format!("With best play, {} wins in {}.", names[winner], counted(moves.max(1), "move"))
        }
        (None, None, Evaluation::Open { plies }) => {
            format!("Nobody can force a win within {}.", counted(plies.saturating_sub(1), "move"))
        }
        (None, None, _) => "With best play it is a draw.".into(),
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
        (Some(_), _) => "The game could not be saved from here.".into(),
    }
}

/// What to tell a player who has just tried this move.
fn feedback(judged: &Judged) -> String {
    let verdict =
        sentence(format_args!("{} {}", choice(&[judged.step]), outcome(judged.evaluation)));
    let praise = match judged.evaluation {
        _ if !judged.kept_outcome() => "There was a better move.",
        Evaluation::Open { .. } => return verdict,
        evaluation if evaluation == judged.best => "That is the best move.",
        Evaluation::Win(_) => "Good, though there is a quicker win.",
        _ => "Another move holds out longer.",
    };
    format!("{verdict} {praise}")
}

/// A sentence for each player, unless no move is judged.
pub fn accuracy(review: &Review, names: Names) -> Vec<String> {
    if review.judged().next().is_none() {
        return Vec::new();
    }
    let of = |player: Disc| {
        let name = names[player];
        let has_moved = review.judged().any(|judged| judged.player == player);
        match review.accuracy(player) {
            _ if !has_moved => format!("{name} made no move."),
            (_, 0) => format!("{name} never had a move that could save the game."),
            (kept, all) => {
                format!("{name} kept the best outcome with {kept} of {}.", counted(all, "move"))
            }
        }
    };
    Disc::ALL.map(of).into()
}

/// What there is to say about the game as a whole.
pub fn remarks(record: &Record, review: &Review) -> Vec<String> {
    let mut remarks = Vec::new();
    match record.origin {
        Origin::Empty => {}
        Origin::Board(discs) => remarks.push(format!(
            "The first {discs} discs came as a board. Their order is unknown, so they are not judged."
        )),
        Origin::Dealt { discs, .. } => {
            remarks.push(format!("The first {discs} discs were dealt as an even opening."));
        }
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
        let how = if by == Forfeit::Time { "ran out of time" } else { "resigned" };
        let position = match (ahead, last.evaluation) {
            (Some(winner), _) if winner == loser => "with a forced win on the board",
            (Some(_), _) => "in a position that best play loses",
            (None, Evaluation::Draw) => "in a position that best play draws",
            (None, _) => "with no loss in sight",
        };
        return Some(format!("{} {how} {position}.", names[loser]));
    }
    let is_flawless = review.judged().all(Judged::kept_outcome) && review.horizon().is_none();
    match ahead {
        Some(winner) if is_flawless => Some(format!(
            "{} was winning from the first move that is judged, and never let it slip.",
            names[winner]
        )),
        Some(_) => None,
        None if !review.moments.is_empty() => None,
        None if is_flawless => Some("Neither player let anything slip.".into()),
        None => Some("Neither player overlooked a win that was in sight.".into()),
    }
}
