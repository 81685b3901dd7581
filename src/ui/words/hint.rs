//! Help during a game: hints, warnings and threats.

use connect4::rules::Disc;
use connect4::rules::variant::{Game, Move, Square};

use super::lesson::tactic_sentences;
use super::{Figure, Lesson, Mark, Names, Sign, choice, horizon, line_length};
use crate::coach::{
    self, Advice, Danger, Evaluation, Explanation, FORESEEABLE, Hint, Reason, Tactic, Threat,
};
use crate::support::display::listed;
use crate::support::text::counted;

/// The first sentence names the move.
pub fn hint(game: &Game, Hint { step, advice }: &Hint, names: Names) -> Lesson {
    let opponent = game.turn().other();
    let other = names[opponent];
    let four = line_length(game.rules());
    let attempt = format!("Try {}", choice(&[*step]));
    let only_words = |sentences| Lesson::without_signs(game, sentences);
    match advice {
        Advice::Wins(why) => winning_hint(game, why, &attempt, names),
        Advice::Blocks => Lesson {
            figure: Figure::of_wins(game, opponent),
            sentences: vec![format!("{attempt}: it blocks a {four}.")],
        },
        Advice::TooLate(wins) => {
            let why = match wins[..] {
                [one, same] if one == same => format!("{other} then wins on top of it."),
                _ => format!(
                    "{other} can make {four} in {}, and you can block only one.",
                    choice(wins)
                ),
            };
            let sentences = vec![format!("{attempt}, but it is too late."), why];
            Lesson { figure: Figure::of_wins(game, opponent), sentences }
        }
        Advice::Prevents { careless, tactic } => {
            trap(game, *careless, tactic, names).headed(format!("{attempt}: it avoids a trap."))
        }
        Advice::Draws { moves, plan } => {
            let keeps = if moves.len() == 1 { "only that keeps" } else { "it keeps" };
            let headline = format!("{attempt}: {keeps} the game even.");
            if plan.is_none() {
                return only_words(vec![headline]);
            }
            let why = Explanation {
                evaluation: Some(Evaluation::Draw),
                winner: None,
                line: vec![*step],
                reason: plan.clone(),
            };
            Lesson::of(game, &why, names).headed(headline)
        }
        Advice::LooksSafe { plies } => {
            only_words(vec![format!("{attempt}: it looks safe."), horizon(*plies)])
        }
        Advice::Tests { loses_in: None } => {
            only_words(vec![format!("{attempt}: it is the hardest move to answer.")])
        }
        Advice::Tests { loses_in: Some(moves) } => only_words(vec![
            format!("{attempt}: it holds out longest."),
            format!("{other} can win in {}, but has to find them.", counted(moves, "move")),
        ]),
    }
}

fn winning_hint(game: &Game, why: &Explanation, attempt: &str, names: Names) -> Lesson {
    match (&why.reason, why.evaluation) {
        (_, Some(Evaluation::Win(1))) => Lesson {
            sentences: vec![format!("{attempt}: it wins now.")],
            ..Lesson::of(game, why, names)
        },
        (Some(_), _) => Lesson::of(game, why, names).headed(format!("{attempt}: it wins.")),
        (None, Some(Evaluation::Win(moves @ ..=FORESEEABLE))) => {
            Lesson::without_signs(game, vec![format!("{attempt}: it wins in {moves} moves.")])
        }
        (None, _) => {
            Lesson::without_signs(game, vec![format!("{attempt}: it is the strongest move.")])
        }
    }
}

/// What a careless move would allow.
fn trap(game: &Game, careless: Move, tactic: &Tactic, names: Names) -> Lesson {
    let why = Explanation {
        evaluation: None,
        winner: Some(game.turn().other()),
        line: vec![careless],
        reason: Some(Reason::Tactic(tactic.clone())),
    };
    let mut sentences = tactic_sentences(&why.end_of_line(game), tactic, names);
    sentences[0].insert_str(0, &format!("After a move such as {}, ", choice(&[careless])));
    Lesson { figure: Figure::of(game, &why), sentences }
}

/// Why a move is held back, and the square to look at.
pub fn danger(game: &Game, danger: Danger, names: Names) -> (String, Option<Mark>) {
    let mover = game.turn();
    let other = names[mover.other()];
    let square_of = |step: Move| {
        if step.is_pop() {
            Square::new(step.column(), 0)
        } else {
            game.board().landing(step.column())
        }
    };
    let hole =
        |square: Option<Square>, player| Some(Mark { square: square?, player, sign: Sign::Hole });
    match danger {
        Danger::MissesWin(win) => {
            (format!("You can win now, with {}.", choice(&[win])), hole(square_of(win), mover))
        }
        Danger::AllowsWin(win, lands) => (
            format!("That lets {other} win with {}.", choice(&[win])),
            hole(lands.or(square_of(win)), mover.other()),
        ),
        Danger::Loses => {
            (format!("That pop makes {} for {other}.", line_length(game.rules())), None)
        }
    }
}

/// One sentence for each player's threats, and what the rows mean.
pub fn threat_summary(game: &Game, names: Names) -> Vec<String> {
    let threats = coach::threats(&game.board());
    let mut sentences = Vec::new();
    for player in Disc::ALL {
        let own: Vec<_> = threats.iter().filter(|it| it.player == player).map(threat).collect();
        if !own.is_empty() {
            sentences.push(format!("{} threatens {}.", names[player], listed(own, "and")));
        }
    }
    if threats.is_empty() {
        let four = line_length(game.rules());
        sentences.push(format!("Nobody has a threat: no empty square would make {four}."));
    }
    // With an even number of rows, answering on top gives the second player the even ones.
    if game.rules().rows().is_multiple_of(2) && !game.rules().pop_out() {
        let first = names[game.first()];
        let second = names[game.first().other()];
        sentences.push(format!("Odd rows tend to go to {first}, and even rows to {second}."));
    }
    sentences
}

fn threat(threat: &Threat) -> String {
    let row = if threat.square.height().is_multiple_of(2) { "odd" } else { "even" };
    let note = if threat.is_playable {
        ", open now"
    } else if threat.is_undercut {
        ", too high"
    } else {
        ""
    };
    format!("column {} ({row}{note})", threat.square.column() + 1)
}
