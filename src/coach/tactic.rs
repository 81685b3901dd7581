//! Wins in which each move of the winner completes a line or threatens to, so each reply is forced.

use connect4::rules::variant::{Game, Move};
use connect4::rules::{Disc, Outcome};

use super::threat::winning_moves;
use super::{after, ordered_moves};

/// The winner's moves in the longest run that is looked for.
const MAX_BLOWS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum TacticKind {
    Four,
    DoubleThreat,
    StackedThreat,
    Forcing,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tactic {
    pub kind: TacticKind,
    /// Both players', from the winner's first to the one that wins.
    pub moves: Vec<Move>,
}

impl Tactic {
    /// The mover's shortest tactic.
    pub fn find(game: &Game) -> Option<Self> {
        let attacker = game.next_player()?;
        if let Some(win) = winning_moves(&game.board(), attacker).next() {
            return Some(Self { kind: TacticKind::Four, moves: vec![win] });
        }
        let mut moves = force(&mut game.clone(), MAX_BLOWS - 1)?;
        moves.reverse();
        let wins_after = |first| winning_moves(&after(game, first).board(), attacker).count();
        let kind = match moves[..] {
            [first, _, _] if wins_after(first) > 1 => TacticKind::DoubleThreat,
            [_, block, win] if block == win && !win.is_pop() => TacticKind::StackedThreat,
            _ => TacticKind::Forcing,
        };
        Some(Self { kind, moves })
    }
}

/// The shortest run of at most `threats` threats that wins, last move first. The mover has no win
/// in one.
fn force(game: &mut Game, mut threats: usize) -> Option<Vec<Move>> {
    let (attacker, mut shortest) = (game.turn(), None);
    for step in ordered_moves(game) {
        if threats > 0 && game.play(step).is_ok() {
            if let Some(mut rest) = against_best_defence(game, attacker, threats - 1) {
                threats = rest.len() / 2 - 1;
                rest.push(step);
                shortest = Some(rest);
            }
            game.undo();
        }
    }
    shortest
}

fn against_best_defence(game: &mut Game, attacker: Disc, threats: usize) -> Option<Vec<Move>> {
    let threatened =
        winning_moves(&game.board(), attacker).next().filter(|_| game.outcome().is_none())?;
    let (mut defence, mut hopeless) = (None, None);
    for reply in game.legal_moves() {
        game.play(reply).ok()?;
        let (outcome, win) = (game.outcome(), winning_moves(&game.board(), attacker).next());
        game.undo();
        match (outcome, win) {
            (Some(Outcome::Win(winner)), _) if winner == attacker => {}
            (Some(_), _) => return None,
            // With a choice of defences, the reply is not forced.
            (None, None) => defence = Some(defence.map_or(Some(reply), |_| None)?),
            (None, Some(win)) if hopeless.is_none() || reply == threatened => {
                hopeless = Some(vec![win, reply]);
            }
            (None, Some(_)) => {}
        }
    }
    let Some(reply) = defence else { return hopeless };
    game.play(reply).ok()?;
    let rest = force(game, threats);
    game.undo();
    rest.map(|rest| [rest, vec![reply]].concat())
}
