//! Help during a game: hints, warnings and threats.

use connect4::rules::{Disc, Game, Move};
use connect4::solver::Verdict;

use super::claim::Speaker;
use super::{Diagram, Names, choice, diagram, horizon, line_length, row_kind, with_choice};
use crate::coach::{
    self, Advice, Blunder, Claim, Danger, Evaluation, FORESEEABLE, Fact, Hint, Rows, TacticKind,
    Threat,
};
use crate::support::display::listed;
use crate::support::text::counted;

/// The first sentence names the move.
pub fn hint(game: &Game, hint: &Hint, names: Names) -> Diagram {
    let other = names[game.turn().other()];
    let four = line_length(game.rules());
    let mut diagram = reasons_for(game, hint, names);
    let why = match &hint.advice {
        Advice::Wins(why) => match (why.evaluation, &why.reason) {
            (Some(Evaluation::Win(1)), _) => {
                diagram.sentences.clear();
                ": it wins now (!) (▼)".into()
            }
            (Some(Evaluation::Win(moves @ ..=FORESEEABLE)), None) => {
                format!(": it wins in {moves} moves")
            }
            (_, None) => ": it is the strongest move".into(),
            (_, Some(_)) => ": it leads to a win".into(),
        },
        Advice::Blocks => format!(": it blocks a {four} (!)"),
        Advice::TooLate(wins) => {
            diagram.sentences.push(match wins[..] {
                [one, same] if one == same => format!("{other} then wins on top of it (!)."),
                _ => format!(
                    "{other} can make {four} in {} (!), and you can block only one.",
                    choice(wins)
                ),
            });
            ", but it is too late".into()
        }
        Advice::Prevents(Blunder { tactic, .. }) => match tactic.kind {
            TacticKind::Four => format!(": it gives {other} no {four}"),
            TacticKind::DoubleThreat => ": it stops a double threat".into(),
            TacticKind::StackedThreat => ": it stops a stacked threat".into(),
            TacticKind::Forcing => ": it stops a run of threats".into(),
        },
        Advice::Draws { moves, .. } if moves.len() == 1 => ": only that keeps the game even".into(),
        Advice::Draws { .. } => ": it keeps the game even".into(),
        Advice::LooksSafe { plies } => {
            diagram.sentences.push(horizon(*plies));
            ": it looks safe".into()
        }
        Advice::Provisional(verdict) => {
            diagram
                .sentences
                .push("You can play it now, or wait for the best move and its reason.".into());
            match verdict {
                Verdict::Win => ": it is a strong move".into(),
                Verdict::Draw => ": it keeps the game even".into(),
                Verdict::Loss => String::new(),
            }
        }
        Advice::Tests { loses_in: None } => ": it is the hardest move to answer".into(),
        Advice::Tests { loses_in: Some(moves) } => {
            let moves = counted(moves, "move");
            diagram.sentences.push(format!("{other} can win in {moves}, but has to find them."));
            ": it holds out longest".into()
        }
    };
    diagram.headed(format!("Try {}{why}.", choice(&[hint.step])))
}

/// The hint's picture and claims. A trap is told as what a careless move would allow.
pub(super) fn reasons_for(game: &Game, hint: &Hint, names: Names) -> Diagram {
    let annotated = hint.tell(game);
    if let Advice::Prevents(Blunder { careless, .. }) = hint.advice
        && let [Claim { at, fact: Fact::Reason(_, fact) }] = &annotated.claims[..]
    {
        let what = Speaker::at(at, names).reason(fact);
        let sentences = vec![format!("After a move like {}, {what}", choice(&[careless]))];
        return Diagram::new(annotated.figure, sentences);
    }
    diagram(annotated, names)
}

/// Why a move is held back.
pub fn danger(game: &Game, held: Move, danger: &Danger, names: Names) -> Diagram {
    let other = names[game.turn().other()];
    let four = line_length(game.rules());
    let sentence = match *danger {
        Danger::MissesWin(win) => format!("You can win now, {} (!) (▼).", with_choice(&[win])),
        Danger::AllowsWin(win) => format!("That lets {other} win {} (!) (▼).", with_choice(&[win])),
        Danger::AllowsTrap(..) => {
            format!("That lets {other} set a trap (!) (▼) that you cannot stop.")
        }
        Danger::Loses => format!("That pop makes {four} for {other}."),
    };
    Diagram::new(danger.figure(game, held), vec![sentence])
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
    if Rows::favouring(game.first(), game).is_some() {
        let first = names[game.first()];
        let second = names[game.first().other()];
        sentences.push(format!("Odd rows tend to go to {first}, and even rows to {second}."));
    }
    sentences
}

fn threat(threat: &Threat) -> String {
    let row = row_kind(Rows::of(threat.square));
    let note = if threat.is_playable {
        ", open now"
    } else if threat.is_undercut {
        ", too high"
    } else {
        ""
    };
    format!("column {} ({row}{note})", threat.square.column() + 1)
}
