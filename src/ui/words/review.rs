//! What a review says about moves and moments.

use connect4::rules::variant::Game;
use connect4::rules::{Disc, Outcome};

use super::{Names, choice, draw_cause, line_length, outcome, played};
use crate::coach::{Evaluation, FORESEEABLE, Judged, Kind, Moment, Review};
use crate::model::{Ending, Forfeit, Origin, Record};
use crate::support::display::{listed, sentence};
use crate::support::text::counted;

/// Nobody counts a far win in moves.
fn a_win(moves: u8) -> String {
    match moves {
        ..=1 => "a win on the spot".into(),
        2..=FORESEEABLE => format!("a win in {moves} moves"),
        _ => "a forced win".into(),
    }
}

/// What happened, without the better move.
pub fn moment(moment: &Moment, names: Names) -> String {
    let Judged { player, step, evaluation, best, .. } = moment.judged;
    let [who, other] = [player, player.other()].map(|disc| names[disc.index()]);
    let count = |evaluation| {
        if let Evaluation::Win(moves) | Evaluation::Loss(moves) = evaluation { moves } else { 0 }
    };
    let (missed, gave) = (
        format!("missed {}", a_win(count(best))),
        format!("gave {other} {}", a_win(count(evaluation))),
    );
    let what = match moment.kind {
        Kind::MissedWin => format!(" and {missed}"),
        Kind::DelayedWin => format!(" and {missed}, though the game stayed won"),
        Kind::Reversal if moment.is_about_a_miss() => format!(", {missed} and {gave}"),
        Kind::AllowedWin | Kind::Reversal => format!(" and {gave}"),
        Kind::Collapse => format!(
            ", already in trouble, and let {other} win in {}",
            counted(count(evaluation).max(1), "move")
        ),
    };
    format!("{who} {}{what}.", played(step))
}

/// The better moves, and what else there is to say.
pub fn moment_answer(moment: &Moment) -> Vec<String> {
    let better = choice(&moment.judged.better_moves());
    let answer = sentence(match moment.judged.best {
        Evaluation::Win(_) if moment.is_about_a_miss() => format!("{better} would have won"),
        Evaluation::Win(_) => format!("{better} would have stopped that, and even won"),
        Evaluation::Draw => format!("{better} would have stopped that, for a draw"),
        Evaluation::Open { .. } => format!("{better} would have kept the game open"),
        Evaluation::Loss(moves) => format!("{better} would have held out for {moves} moves"),
    });
    let repeats = (!moment.repeats.is_empty()).then(|| {
        let noun = if moment.repeats.len() == 1 { "move" } else { "moves" };
        format!("The same square was missed at {noun} {} too.", listed(&moment.repeats, "and"))
    });
    [Some(answer), repeats].into_iter().flatten().collect()
}

/// How the game stands after a move. `game` has that move on it.
pub fn standing(judged: &Judged, game: &Game, names: Names) -> String {
    match (game.outcome(), judged.evaluation.winner(judged.player), judged.evaluation) {
        (Some(Outcome::Win(winner)), ..) => {
            format!("That makes {} for {}.", line_length(game.rules()), names[winner.index()])
        }
        (Some(Outcome::Draw), ..) => format!("{} It is a draw.", draw_cause(game)),
        (None, Some((winner, moves)), _) => format!(
            "With best play, {} wins in {}.",
            names[winner.index()],
            counted(moves.max(1), "move")
        ),
        (None, None, Evaluation::Open { plies }) => {
            format!("Nobody can force a win within {}.", counted(plies.saturating_sub(1), "move"))
        }
        (None, None, _) => "With best play it is a draw.".into(),
    }
}

/// What to tell a player who has just tried this move.
pub fn feedback(judged: &Judged) -> String {
    let praise = match judged.evaluation {
        _ if !judged.kept_outcome() => "There was a better move.",
        Evaluation::Open { .. } => "",
        evaluation if evaluation == judged.best => "That is the best move.",
        Evaluation::Win(_) => "Good, though there is a quicker win.",
        _ => "Another move holds out longer.",
    };
    format!(
        "{} {praise}",
        sentence(format_args!("{} {}", choice(&[judged.step]), outcome(judged.evaluation)))
    )
    .trim_end()
    .into()
}

pub fn accuracy(review: &Review, player: Disc, names: Names) -> String {
    match (review.accuracy(player), names[player.index()]) {
        ((_, 0), name) if review.judged().all(|judged| judged.player != player) => {
            format!("{name} made no move.")
        }
        ((_, 0), name) => format!("{name} never had a move that could save the game."),
        ((kept, all), name) => {
            format!("{name} kept the best outcome with {kept} of {}.", counted(all, "move"))
        }
    }
}

/// What there is to say about the game as a whole.
pub fn remarks(record: &Record, review: &Review, names: Names) -> Vec<String> {
    let name = |player: Disc| names[player.index()];
    let origin = match record.origin {
        Origin::Empty => None,
        Origin::Board(discs) => Some(format!(
            "The first {discs} discs came as a board. Their order is unknown, so they are not judged."
        )),
        Origin::Dealt { discs, .. } => {
            Some(format!("The first {discs} discs were dealt as an even opening."))
        }
    };
    let last = review.judged().next_back().filter(|_| review.is_complete());
    let verdict = last.and_then(|last| {
        let ahead = last.evaluation.winner(last.player).map(|(winner, _)| winner);
        match (record.ending, ahead) {
            (Some(Ending::Forfeit { loser, by }), _) => {
                let how = if by == Forfeit::Time { "ran out of time" } else { "resigned" };
                let state = match (ahead, last.evaluation) {
                    (Some(winner), _) if winner == loser => "with a forced win on the board",
                    (Some(_), _) => "in a position that best play loses",
                    (None, Evaluation::Draw) => "in a position that best play draws",
                    (None, _) => "with no loss in sight",
                };
                Some(format!("{} {how} {state}.", name(loser)))
            }
            (_, Some(winner))
                if review.judged().all(Judged::kept_outcome) && review.horizon().is_none() =>
            {
                Some(format!(
                    "{} was winning from the first move that is judged, and never let it slip.",
                    name(winner)
                ))
            }
            (_, None) if review.moments.is_empty() => {
                let is_flawless =
                    review.judged().all(Judged::kept_outcome) && review.horizon().is_none();
                Some(match is_flawless {
                    true => "Neither player let anything slip.".into(),
                    false => "Neither player overlooked a win that was in sight.".into(),
                })
            }
            _ => None,
        }
    });
    let limit = review.horizon().filter(|_| review.is_complete()).map(|plies| {
        format!("Not every move is proved: there the computer looked {plies} or more moves ahead.")
    });
    [origin, verdict, limit].into_iter().flatten().collect()
}
